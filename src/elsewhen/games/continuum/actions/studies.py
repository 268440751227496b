"""A GM's questions about whole fights and about spells."""

from collections.abc import Iterable
from itertools import count
from math import sqrt
from typing import Annotated, Literal

from elsewhen import engine
from elsewhen.chance import spread
from elsewhen.engine import Findings, Flag, Give, Levels, Number, Pick, Refusal, Who, listing, scene_options
from elsewhen.games.continuum.rules import mechanics, paying
from elsewhen.games.continuum.rules.character import COMBAT_ROLES, Character
from elsewhen.games.continuum.rules.fighting import Fighter, describe
from elsewhen.games.continuum.rules.mechanics import MOST_DICE, AttackSpellResult, Hand
from elsewhen.games.continuum.rules.opponents import Opponent
from elsewhen.games.continuum.rules.world import Play
from elsewhen.report import percent

MOST_HEALTH = 1000
MOST_FIGHTERS = 24
MOST_SPELL_DICE = 20
FIRST_BLOW = {"roll": "Roll initiative", "a": "First fighter", "b": "Second fighter"}


def _must_be_within_limits(sheets: Iterable[Character]) -> None:
    for sheet in sheets:
        numbers = {"Health": (sheet.health, MOST_HEALTH)}
        numbers |= {f"{role} dice": (sheet.use(role).dice, MOST_DICE) for role in COMBAT_ROLES}
        for what, (number, most) in numbers.items():
            if not 0 < number <= most:
                raise Refusal(f"{sheet.name} has {number} {what}; a fight can be worked out for 1 to {most:,}.")


class Duel(engine.Study):
    """Who wins a fight between two, and how long it takes: solved, not sampled."""

    example = "bill.txt odile.txt --first roll"

    a: Annotated[str, Who("One side", label="First fighter", positional=True)]
    b: Annotated[str, Who("The other", label="Second fighter", positional=True)]
    first: Annotated[Literal["roll", "a", "b"], Pick("Who strikes first", FIRST_BLOW, label="First blow")] = "roll"

    def study(self, play: Play) -> Findings:
        from elsewhen.games.continuum.rules.duels import solve

        a, b = play[self.a], play[self.b]
        _must_be_within_limits((a, b))
        for sheet in (a, b):
            if sheet.condition():
                raise Refusal(f"{sheet.name} is {sheet.condition()} already; a duel needs two who are standing.")
        duel = solve(play.rulings, a, b, self.first)
        first = {"a": f"{a.name} strikes first", "b": f"{b.name} strikes first", "roll": "Initiative is rolled once"}
        return Findings(
            lines=[
                *(self._side(ours, theirs) for ours, theirs in ((a, b), (b, a))),
                f"{first[self.first]}, and nobody soaks or spends Fate. It lasts {duel.rounds:.1f} rounds on average.",
            ],
            odds={"a": duel.a, "b": duel.b},
            labels={"a": f"{a.name} wins", "b": f"{b.name} wins"},
            means={"rounds": duel.rounds},
            error=duel.error,
        )

    def _side(self, ours: Character, theirs: Character) -> str:
        kind = Fighter(ours).blow(Fighter(theirs)).kind
        return f"{ours.name} {describe(Fighter(ours))}, and must deal {theirs.left(kind)} {kind.title()}."


def _kinds(play: Play) -> dict[str, str]:
    return {key: opponent.name for key, opponent in play.bestiary.items()}


class Simulate(engine.Study):
    """Will three thugs kill the party? Fight a scene thousands of times, from everyone's present wounds."""

    example = "--opponents 'thug 3'"

    scene: Annotated[str | None, Pick("The scene, if not the opponents in play", scene_options, campaign=True)] = None
    opponents: Annotated[
        dict[str, int],
        Levels(Pick("More opponents to try out, as in 'thug 3'", _kinds), MOST_FIGHTERS, campaign=True, folded=True),
    ] = {}
    tactics: Annotated[
        Literal["spread", "gang-up"], Pick("Attack at random, or the foe nearest to going down", campaign=True)
    ] = "spread"

    def study(self, play: Play) -> Findings:
        from elsewhen.games.continuum.rules.melees import MOST_ROUNDS, Melee

        party = [Fighter.of(play, who) for who, sheet in play.party.items() if not sheet.condition()]
        opponents = self._opponents(play)
        if not party:
            raise Refusal("There is no party standing; add characters to a campaign.", "scene")
        if not opponents:
            raise Refusal("There are no opponents standing.", "scene", Give(("scene", "opponents")))
        if (fighters := len(party) + len(opponents)) > MOST_FIGHTERS:
            raise Refusal(f"That makes {fighters} fighters; a simulation takes {MOST_FIGHTERS} at most.", "opponents")
        for fighter in (*party, *opponents):
            fighter.served = {}
        _must_be_within_limits(fighter.sheet for fighter in (*party, *opponents))
        gang_up = self.tactics == "gang-up"
        melee = Melee(play.rulings, party, opponents)
        trials = melee.affordable_trials(gang_up)
        # One seed, so that asking twice gives one answer.
        fought = melee.simulate(trials, gang_up, seed=0)
        margin, aim = 1.96 * sqrt(0.25 / trials), "the foe nearest to going down" if gang_up else "a random foe"
        undecided = {"undecided": fought.undecided} if fought.undecided else {}
        names = (fighter.sheet.name for fighter in party)
        return Findings(
            lines=[
                f"Simulated, not solved: {trials:,} fights of {len(party)} against {len(opponents)}, lasting "
                f"{fought.rounds:.1f} rounds on average.",
                f"The opponents: {listing((fighter.sheet.name for fighter in opponents), 'and')}.",
                f"The margin of error is {percent(margin)} either way, 19 times in 20.",
                f"Tactics assumed: in order of initiative, everyone attacks {aim} with their present weapon and "
                "traits. Nobody casts, soaks, spends Fate or runs.",
            ],
            odds={"party": fought.party_wins, "opponents": fought.opponents_win} | undecided,
            labels={"party": "The party wins", "opponents": "The opponents win"}
            | dict.fromkeys(undecided, f"Still going after {MOST_ROUNDS} rounds"),
            means={"rounds": fought.rounds},
            error=margin,
            table=[("Who", "Goes down", "Dies"), *zip(names, fought.down, fought.dead, strict=True)],
        )

    def _opponents(self, play: Play) -> list[Fighter]:
        if self.scene:
            cast = [who for who, member in play.state.characters.items() if member.scene == self.scene]
        else:
            cast = [] if self.opponents else [who for who in play.on_stage if who not in play.party]
        kinds = [play.bestiary[key] for key, n in self.opponents.items() for _ in range(n)]
        extras = [Fighter(kind.character(play)) for kind in kinds if isinstance(kind, Opponent)]
        return [Fighter.of(play, who) for who in cast if not play[who].condition()] + extras


class Strength(engine.Study):
    """The Difficulty at which an attack spell is most likely to drop its target."""

    example = "--pool 5 --resistance 1 --health 12"

    caster: Annotated[str | None, Who("Who casts")] = None
    target: Annotated[str | None, Who("At whom")] = None
    eye_contact: Annotated[bool, Flag("Eye contact, for one more die")] = False
    pool: Annotated[int | None, Number("Magic dice, in place of a caster's", 1, MOST_SPELL_DICE, folded=True)] = None
    resistance: Annotated[int | None, Number("Resistance dice", 0, MOST_SPELL_DICE, folded=True)] = None
    health: Annotated[int | None, Number("The Health that the target has left", 1, folded=True)] = None

    def study(self, play: Play) -> Findings:
        hand, resistance, health = self._numbers(play)
        chances: dict[int, tuple[float, float]] = {}
        for difficulty in count((health + 1) // 2):
            casts = spread(engine.bind(mechanics.spell, play.rulings, hand, difficulty, difficulty, resistance))
            works = sum(n for cast, n in casts.weights if cast.outcome == "success")
            drops = sum(n for cast, n in casts.weights if isinstance(cast, AttackSpellResult) and cast.damage >= health)
            chances[difficulty] = works / casts.total, drops / casts.total
            best = max(chances, key=lambda each: chances[each][1])
            # A stronger spell cannot drop anyone more often than this one works.
            if chances[difficulty][0] <= chances[best][1]:
                break
        rows = [(each, *pair) for each, pair in chances.items() if abs(each - best) <= 5]
        setting = f"{hand.dice} dice against {health} Health and Resistance {resistance}"
        return Findings(
            lines=[f"With {setting}, Difficulty {best} is likeliest to kill.", *self._affordable(play, best, chances)],
            odds={"drops": chances[best][1]},
            labels={"drops": f"Difficulty {best} kills"},
            means={"difficulty": best},
            table=[("Difficulty and cost", "Works", "Kills"), *rows],
        )

    def _numbers(self, play: Play) -> tuple[Hand, int, int]:
        pool = self.pool or (play[self.caster].best_for("magic").dice if self.caster else 0)
        target = play[self.target] if self.target else Character()
        resistance = target.resistance_dice if self.resistance is None else self.resistance
        if not pool:
            raise Refusal("No caster has a trait that is marked for magic.", "pool", Give(("pool", "caster")))
        if not (health := self.health or target.left("magic")):
            raise Refusal(f"{target.name} is dead already; pick another target.", "target")
        if max(pool, resistance) > MOST_SPELL_DICE or health > MOST_HEALTH or resistance < 0:
            raise Refusal(f"This can be worked out for {MOST_SPELL_DICE} dice and {MOST_HEALTH:,} Health at most.")
        return Hand(pool + self.eye_contact, "Magic"), resistance, health

    def _affordable(self, play: Play, best: int, chances: dict[int, tuple[float, float]]) -> list[str]:
        """Whether the caster can afford it."""
        if not self.caster:
            return []
        people = (self.caster, *paying.foci(play, play[self.caster]))
        budget = sum(max(0, paying.health_to_give(play, who) - 1) for who in people)
        budget += sum(store.left for store in play.world.stores.values())
        said = f"{play[self.caster].name}, their Foci and any stores can pay {budget} Health without a death"
        if budget >= best:
            return [f"{said}."]
        kills, within = max(((kills, each) for each, (_, kills) in chances.items() if each <= budget), default=(0, 0))
        if not kills:
            return [f"{said}, which is too little to kill."]
        return [f"{said}; within that, Difficulty {within} is best, at {percent(kills)}."]
