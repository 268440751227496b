"""Casting a spell."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.chance import Question
from elsewhen.engine import Flag, Give, Given, LeaveOut, Levels, Number, Pick, Refusal, Text, Who
from elsewhen.games.continuum.actions import factors, parameters, senses
from elsewhen.games.continuum.actions.health import strike
from elsewhen.games.continuum.actions.parameters import FlawDice, Stunts, Waved, Weakness
from elsewhen.games.continuum.actions.rolls import WAVED, difficulty_name, roll_waved, tell_botch, tell_throw
from elsewhen.games.continuum.actions.upkeep import Upkeep
from elsewhen.games.continuum.rules import mechanics, paying, rounds
from elsewhen.games.continuum.rules.mechanics import DIFFICULTIES, MOST_DICE, AttackSpellResult, Hand, SpellResult
from elsewhen.games.continuum.rules.world import KeptSpell, Play, side_of
from elsewhen.games.continuum.sheet import choices

GUIDE = "Also its cost: a light 1, a fire 5, a killing 10, wards 20, weather 30, time 40"


def _pool(play: Play, given: Given) -> int:
    if "trait" in given:
        trait = parameters.trait_named(play, given["trait"])
        return trait.dice_for("magic") or max(1, trait.dice)
    if dice := play.actor.best_for("magic").dice:
        return dice
    raise Refusal(f"{play.actor.name} has no trait that is marked for magic.", "trait", Give("trait"))


def _resistance(play: Play, given: Given) -> int | None:
    hostile = given.get("target") not in (None, play.who) and not given.get("helpful")
    return play[given["target"]].resistance_dice if hostile else None


class Spell(engine.Roll[SpellResult]):
    """Pay Health and roll a Magic trait. As an attack, it does twice its cost, less Resistance."""

    example = "--pool 4 --difficulty 10 --resistance 1"
    outcomes = {"success": "good", "failure": "bad", "botch": "bad"}
    target_number = "difficulty"
    gm_dice = ("Resistance",)
    stakes = {"damage": "Damage", "stunts": "Stunts"}

    difficulty: Annotated[int, Number(GUIDE, 1, names=DIFFICULTIES)]
    effect: Annotated[str, Text("What it is meant to do", campaign=True)] = ""
    target: Annotated[str | None, Who("Whom it wounds or helps, within the caster's senses", campaign=True)] = None
    helpful: Annotated[bool, Flag("It helps someone, so it has a side effect and upkeep", campaign=True)] = False
    hostile: Annotated[bool, Flag("It is an attack, even on a friend", campaign=True, folded=True)] = False
    illusion: Annotated[bool, Flag("An illusion, at half the cost")] = False
    eye_contact: Annotated[bool, Flag("Eye contact, for one more die")] = False
    payer: Annotated[str | None, Pick("Whose Health pays, if not the caster's", paying.payers, campaign=True)] = None
    split: Annotated[
        dict[str, int], Levels(Pick("Shares that others pay, as in 'Tam 6'", paying.payers), campaign=True, folded=True)
    ] = {}
    permanent: Annotated[bool, Flag("It lasts, and the Health is lost for good", campaign=True, folded=True)] = False
    trait: Annotated[str | None, Pick("The trait to cast with", choices.traits, campaign=True, folded=True)] = None
    pool: Annotated[int, Number("Dice of the Magic trait", 1, MOST_DICE, sheet=_pool, gm=True)]
    resistance: Annotated[int | None, Number("The target's dice", 0, MOST_DICE, sheet=_resistance, gm=True)] = None
    cost: Annotated[int | None, Number("The GM's price for a pact or Wishcraft", gm=True, folded=True)] = None
    weakness: Weakness = None
    flaw: FlawDice = 0
    stunts: Stunts = 0
    waved: Waved = None
    keeper: str = ""
    """Who will pay the upkeep, if it helps someone. `prepare` finds out."""

    @classmethod
    def narrow(cls, given: Given, play: Play) -> dict[str, list[str]]:
        living = [who for who in paying.payers(play) if who in play.world.stores or play.condition(who) != "dead"]
        return {"payer": living, "split": living}

    @property
    def hand(self) -> Hand:
        return Hand(self.pool + self.eye_contact, "Magic", self.flaw, self.stunts)

    @property
    def price(self) -> int:
        return mechanics.spell_cost(self.difficulty, self.illusion) if self.cost is None else self.cost

    def payment(self, play: Play) -> dict[str, int]:
        return paying.shares(self.price, self.split, self.payer or play.actor_id)

    def mechanic(self, play: Play) -> engine.Mechanic[SpellResult]:
        if self.waved:
            return engine.bind(mechanics.waved_spell, self.waved, self.price, self.resistance)
        return engine.bind(mechanics.spell, play.rulings, self.hand, self.difficulty, self.price, self.resistance)

    @classmethod
    def at_stake(cls, play: Play) -> str:
        return f"Health equal to the Difficulty, even if it fails. You have {play.actor.left('magic')} of your own."

    def factors(self, play: Play) -> Iterator[engine.Factor]:
        yield from factors.own_dice("pool", "Your magic", self.pool, self.flaw)
        yield from factors.difficulty(self.difficulty)
        yield from factors.dice_against("resistance", "Their Resistance", self.resistance)
        kind: engine.FactorKind = "helps" if self.eye_contact else "possible"
        yield engine.Factor(kind, "Eye contact", {"eye_contact": not self.eye_contact})

    def heading(self, play: Play) -> str:
        on = f" on {play[self.target].name}" if self.target else ""
        return f"{'Illusion' if self.illusion else 'Spell'}{on}{f': {self.effect}' if self.effect else ''}"

    def prepare(self, play: Play) -> bool:
        if self.helpful and self.hostile:
            raise Refusal("A spell cannot both help and attack.", "hostile", LeaveOut("helpful"), LeaveOut("hostile"))
        parameters.must_be_able(play, self.target)
        rounds.warn_of_second_turn(play, play.actor_id)
        helps = self._helps(play)
        if not paying.agreed(play, self.payment(play), self.permanent):
            play.say("The spell is not cast, and nothing is spent.", "paying", to="all")
            return False
        if helps:
            self.keeper = play.actor_id if self.permanent else self._keeper(play)
        return True

    def _helps(self, play: Play) -> bool:
        """A spell on someone else is an attack unless it says otherwise, but about a friend a person is asked."""
        target, party = self.target, play.party
        if self.helpful or target == play.who:
            return True
        if target and play.warnings and not self.hostile and (target in party or play.who not in party):
            name = play[target].name
            answers = {"help": f"Help {name}", "attack": f"Attack, for up to {2 * self.price} damage"}
            if _ask_caster(play, f"Is this spell meant to help {name}, or to hurt?", answers) == "help":
                self.resistance = None
                return True
        else:
            parameters.warn_if_down(play, target)
        return False

    def _keeper(self, play: Play) -> str:
        """Whoever pays most, unless the caster picks another. A friend who does not agree leaves it to the caster."""
        payment, caster = self.payment(play), play.actor_id
        payers = dict.fromkeys([*sorted(payment, key=lambda payer: -payment[payer]), caster])
        if not play.warnings or len(payers) == 1:
            return next(payer for payer in payers if paying.gives_freely(play, payer))
        names = {payer: paying.payer_name(play, payer) for payer in payers}
        keeper = _ask_caster(play, "Who keeps the spell up? It will cost Health every day.", names)
        question = f"Does {names[keeper]} keep {play.actor.name}'s spell up, paying Health every day?"
        agreed = paying.gives_freely(play, keeper) or play.confirm(question, "Keep it up", keeper)
        return keeper if agreed else caster

    def tell(self, play: Play, result: SpellResult) -> None:
        tell_throw(play, self.hand, result.stunts, result.botch)
        totals = WAVED if self.waved else f"{result.total} against {difficulty_name(self.difficulty)}"
        if result.outcome == "botch":
            tell_botch(play)
        elif result.outcome == "failure":
            play.verdict(f"{totals}. The spell fails.", "bad", "spells", to="all")
        elif isinstance(result, AttackSpellResult):
            resisted = f", less {2 * result.cost - result.damage} resisted" if self.resistance else ""
            play.say(f"{result.cost} Health × 2{resisted} = {result.damage}.", "attack-spells", to="all")
            ending = f"It strikes for {result.damage} Magic" if result.damage else "It works, and is wholly resisted"
            play.verdict(f"{totals}. {ending}.", "good" if result.damage else "mixed", "attack-spells", to="all")
        else:
            play.verdict(f"{totals}. The spell works.", "good", "spells", to="all")
        play.say(f"It costs {result.cost} Health{'' if result.outcome == 'success' else ' all the same'}.", to="all")

    def apply(self, play: Play, result: SpellResult) -> None:
        works, target = result.outcome == "success", parameters.still_there(play, self.target)
        rounds.begin_turn(play, play.actor_id)
        for payer, points in self.payment(play).items():
            paying.pay(play, payer, points, permanent=self.permanent and works)
        if isinstance(result, AttackSpellResult) and result.damage and target:
            strike(play, target, "magic", result.damage)
        if works and (self.keeper or self.permanent) and target == self.target:
            self._keep(play)
        senses.remind_of_spell(play, {play.actor_id, *self.payment(play)})
        rounds.end_turn(play, play.actor_id)

    def wave(self, play: Play, likeliest: SpellResult | None, *, success: bool) -> None:
        roll_waved(replace(self, waved="success" if success else "failure"), play)

    def _keep(self, play: Play) -> None:
        """Upkeep starts at the least that it could be, until the GM sets it."""
        who, key = play.actor_id, play.new_id()
        spell = side_of(play, who).spells[key] = KeptSpell(
            name=self.effect or f"{play.actor.name}'s spell on {play[self.target or who].name}",
            caster=who,
            payer=self.keeper or who,
            upkeep=0 if self.permanent else 1,
            permanent=self.permanent,
            secret=play.secret,
            own_secret=play.secret and not play.gm,
        )
        if self.keeper:
            daily = f", and {paying.payer_name(play, spell.payer)} pays Health for every day that it is kept up"
            play.say(f"It has a side effect{daily * spell.upkeep}.", "lasting-spells", to="all")
            label = f"Name the side effect of {spell.name}" + ", and set its upkeep" * spell.upkeep
            play.offer(label, Upkeep, None, {"spell": key})


def _ask_caster(play: Play, question: str, answers: dict[str, str]) -> str:
    """Ask whoever is casting: the character's player, or the GM who acts for them."""
    return play.chance.choose(Question(question, answers, "gm" if play.gm else None))
