"""Continuum's rolls."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.chance import Chance, Contest, Pool, Question, Thrown
from elsewhen.engine import Refusal, Result
from elsewhen.games.continuum.rules.character import BASE_HEALTH, Weapon
from elsewhen.games.continuum.rules.rulings import FlawRuling, Rulings

DIFFICULTIES = {"Average": 5, "Difficult": 10, "Hard": 20, "Very Hard": 30, "Exceptional": 40, "Insane": 50}
MOST_DICE = 100
MOST_SOAKED = 6
ASK = -1
"""In place of a number of stunts: ask at each 6."""
STUNT = Question(
    "A 6! Take the extra die, or a dramatic stunt?",
    {"explode": "Extra die", "stunt": "Stunt"},
    stakes="The 6 counts either way. A stunt adds style to the story, and nothing to your total.",
)
ATTACK_OUTCOMES = {"success": "hit", "failure": "miss", "botch": "botch"}

DailyPace: TypeAlias = Literal["rest", "exertion", "reckless"]


def plain_pool(dice: int, label: str, enough: int | None = None) -> Pool:
    """A sheet can be set to anything by hand, so the limit is kept here. Eye contact may take a pool one past it."""
    if not 1 <= dice <= MOST_DICE + 1:
        raise Refusal(f"{label} has {dice} dice; set it to between 1 and {MOST_DICE}.")
    return Pool(dice, label, enough=enough)


class Hand(Struct, frozen=True, cache_hash=True):
    """The dice that someone picks up, with the flaw that hampers them and the sixes to spend on stunts."""

    dice: int
    label: str
    flaw: int = 0
    stunts: int = 0

    def pool(self, flaws: FlawRuling, enough: int | None = None) -> Pool:
        dice, minus = (max(1, self.dice - self.flaw), 0) if flaws == "fewer-dice" else (self.dice, self.flaw)
        hold = STUNT if self.stunts == ASK else self.stunts
        return replace(plain_pool(dice, self.label, enough), hold=hold, minus=minus, minus_label="Flaw")


def botches(rulings: Rulings, thrown: Thrown) -> bool:
    return thrown.all_ones and rulings.botch == "fails"


def prevails(rulings: Rulings, lead: int) -> bool:
    """Whether the actor wins an opposed roll by being this far ahead."""
    return lead > 0 or (lead == 0 and rulings.ties == "actor")


def against_difficulty(rulings: Rulings, thrown: Thrown, difficulty: int | None) -> str:
    if botches(rulings, thrown):
        return "botch"
    if difficulty is None:
        return "rolled"
    return "success" if thrown.total >= difficulty else "failure"


def against_roll(rulings: Rulings, ours: Thrown, theirs: Thrown, lead: int) -> str:
    if botches(rulings, ours):
        return "botch"
    return "success" if botches(rulings, theirs) or prevails(rulings, lead) else "failure"


@lru_cache(256)
def contest(flaws: FlawRuling, hand: Hand, against: int, label: str) -> Contest:
    """Odds ask for the same one in each of hundreds of runs, so it is made once."""
    return Contest(hand.pool(flaws), plain_pool(against, label), only_means=True)


class CheckResult(Result, frozen=True, gc=False):
    total: int
    stunts: int
    botch: bool
    against: int | None = None
    opponent_botch: bool | None = None


def check(chance: Chance, rulings: Rulings, hand: Hand, difficulty: int | None) -> CheckResult:
    thrown = chance.ask(hand.pool(rulings.flaws, enough=difficulty or 0))
    return CheckResult(against_difficulty(rulings, thrown, difficulty), thrown.total, thrown.held, thrown.all_ones)


def opposed(chance: Chance, rulings: Rulings, hand: Hand, against: int) -> CheckResult:
    ours, theirs = chance.ask(contest(rulings.flaws, hand, against, "Against"))
    outcome = against_roll(rulings, ours, theirs, ours.total - theirs.total)
    return CheckResult(outcome, ours.total, ours.held, ours.all_ones, theirs.total, theirs.all_ones)


class Blow(Struct, frozen=True, kw_only=True):
    """Everything that decides one attack."""

    hand: Hand
    defence: int
    hard: bool = False
    bonus: int = 0
    multiplier: int = 1
    armour: int = 0
    """The target's."""
    worn_armour: int = 0
    """The attacker's."""

    @classmethod
    def using(
        cls, weapon: Weapon | None, hand: Hand, defence: int, *, martial: bool, armour: int, worn_armour: int
    ) -> Self:
        """Bare hands do Soft damage, unless the attack is a martial art."""
        blow = cls(hand=hand, defence=defence, hard=martial, armour=armour, worn_armour=worn_armour)
        return replace(blow, hard=True, bonus=weapon.bonus, multiplier=weapon.multiplier) if weapon else blow

    @property
    def kind(self) -> Literal["soft", "hard"]:
        return "hard" if self.hard else "soft"

    def damage(self, margin: int) -> int:
        return max(1, margin * self.multiplier + self.bonus - self.armour)


class AttackResult(Result, frozen=True, gc=False):
    attack: int
    defence: int
    margin: int
    damage: int
    kind: Literal["soft", "hard"]
    stunts: int
    botch: bool
    opponent_botch: bool


def attack(chance: Chance, rulings: Rulings, blow: Blow) -> AttackResult:
    ours, theirs = chance.ask(contest(rulings.flaws, blow.hand, blow.defence, "Defence"))
    total = ours.total - blow.worn_armour
    outcome = against_roll(rulings, ours, theirs, total - theirs.total)
    margin = damage = 0
    if outcome == "success":
        margin = max(0, total - theirs.total)
        damage = blow.damage(margin)
    outcome = ATTACK_OUTCOMES[outcome]
    return AttackResult(
        outcome, total, theirs.total, margin, damage, blow.kind, ours.held, ours.all_ones, theirs.all_ones
    )


def waved_attack(chance: Chance, blow: Blow, hits: bool, margin: int) -> AttackResult:
    """Nobody rolls, so the margin is the GM's to name."""
    outcome, margin, damage = ("hit", margin, blow.damage(margin)) if hits else ("miss", 0, 0)
    return AttackResult(outcome, 0, 0, margin, damage, blow.kind, 0, False, False)


class FateResult(Result, frozen=True):
    nasty: bool


def fate(chance: Chance, rulings: Rulings) -> FateResult:
    """These dice neither explode nor botch."""
    player, gm = chance.roll(6, "Player"), chance.roll(6, "GM")
    return FateResult("blip" if prevails(rulings, player - gm) else "nothing", nasty=player == 1)


class SpellResult(Result, frozen=True):
    total: int
    cost: int
    stunts: int
    botch: bool


class AttackSpellResult(SpellResult, frozen=True):
    damage: int


def spell_cost(difficulty: int, illusion: bool) -> int:
    return (difficulty + 1) // 2 if illusion else difficulty


def spell(
    chance: Chance, rulings: Rulings, hand: Hand, difficulty: int, cost: int, resistance: int | None
) -> SpellResult:
    """With a Resistance, even of no dice, it is an attack: 2 damage for each Health, less that roll."""
    thrown = chance.ask(hand.pool(rulings.flaws, enough=difficulty))
    cast = SpellResult(
        against_difficulty(rulings, thrown, difficulty), thrown.total, cost, thrown.held, thrown.all_ones
    )
    return _resisted(chance, cast, resistance)


def waved_spell(chance: Chance, outcome: str, cost: int, resistance: int | None) -> SpellResult:
    """The Health is still paid, and the target still resists."""
    return _resisted(chance, SpellResult(outcome, 0, cost, 0, False), resistance)


def _resisted(chance: Chance, cast: SpellResult, resistance: int | None) -> SpellResult:
    if resistance is None:
        return cast
    damage = 2 * cast.cost if cast.outcome == "success" else 0
    if damage and resistance:
        damage = max(0, damage - chance.ask(plain_pool(resistance, "Resistance", enough=damage)).total)
    return AttackSpellResult(cast.outcome, cast.total, cast.cost, cast.stunts, cast.botch, damage)


def initiative(chance: Chance, pools: Mapping[str, Pool], rolled: Mapping[str, Sequence[int]]) -> dict[str, list[int]]:
    """Everyone's totals, to be compared in turn. Those who are level roll again, and nobody botches."""
    totals = {who: list(rolled.get(who, ())) for who in pools}

    def level(who: str) -> bool:
        mine = totals[who]
        return not mine or any(theirs[: len(mine)] == mine for other, theirs in totals.items() if other != who)

    while rolling := [who for who in pools if level(who)]:
        for who in rolling:
            totals[who].append(chance.ask(pools[who]).total)
    return totals


def health_roll(chance: Chance, dice: int) -> int:
    return chance.ask(plain_pool(dice, "Health")).total if dice else 0


def starting_health(rulings: Rulings, roll: int) -> int:
    """Someone with no dice to roll has the base, under every ruling."""
    if rulings.health == "12-plus-roll":
        return BASE_HEALTH + roll
    return max(BASE_HEALTH, roll) if rulings.health == "at-least-12" else roll or BASE_HEALTH


def daily_healing(heal_rate: int, pace: DailyPace) -> int:
    """Exertion costs a point of the Heal Rate, which for an ordinary person is the whole of their base."""
    return {"rest": heal_rate, "exertion": max(0, heal_rate - 1), "reckless": 0}[pace]


def price_of_next_die(dice: int) -> int:
    """In experience, for a trait of any kind. A new trait has no dice yet."""
    return 6 * (dice + 1)
