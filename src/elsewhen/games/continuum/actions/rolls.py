"""The plain roll of a trait, and what every roll of a pool shares."""

from collections.abc import Iterator
from typing import Annotated, Any

from elsewhen import engine
from elsewhen.engine import Give, Given, LeaveOut, Number, Option, Pick, Refusal, Text, Who, find, listing
from elsewhen.games.continuum.actions import factors, parameters
from elsewhen.games.continuum.actions.parameters import FlawDice, Stunts, Weakness
from elsewhen.games.continuum.rules import mechanics
from elsewhen.games.continuum.rules.character import COMBAT_ROLES
from elsewhen.games.continuum.rules.mechanics import DIFFICULTIES, MOST_DICE, CheckResult, Hand
from elsewhen.games.continuum.rules.world import Play
from elsewhen.games.continuum.sheet import choices
from elsewhen.report import Audience

WAVED = "Waved through by the GM"
NO_TRAIT = {"unfamiliar": 1, "familiar": 2}


def tell_throw(play: Play, hand: Hand, stunts: int, botch: bool) -> None:
    """What happened to the actor's own dice, which everyone can see."""
    pool = hand.pool(play.rulings.flaws)
    if hand.flaw and not pool.minus:
        play.say(f"The flaw leaves {pool.dice} of {hand.dice} dice.", "flaws", to="all")
    if stunts:
        bought = "A 6 buys a dramatic stunt" if stunts == 1 else f"{stunts} sixes buy dramatic stunts"
        play.say(f"{bought}.", "stunts", to="all")
    if botch and play.rulings.botch == "flavour":
        play.say("All ones: something goes badly wrong, but the total stands.", "botches", to="all")


def tell_botch(play: Play) -> None:
    play.verdict("All ones. Botched!", "bad", "botches", to="all")


def roll_waved(roll: engine.Roll[Any], play: Play) -> None:
    """Settle a call that the GM waves through, just as if the roll had been made with `waved`."""
    result = roll.mechanic(play)(play.chance)
    roll.tell(play, result)
    roll.apply(play, result)


def trait_label(play: Play, trait: str | None, otherwise: str) -> str:
    """The names of a veiled opponent's traits are as secret as the rest of its sheet."""
    return trait.capitalize() if trait in NO_TRAIT else trait if trait and not play.veiled(play.actor_id) else otherwise


def _traits(play: Play) -> dict[str, Option]:
    return choices.traits(play) | {name: Option(name.title(), f"no trait, {n}d6") for name, n in NO_TRAIT.items()}


def _pool(play: Play, given: Given) -> int:
    name = given.get("trait")
    if name is None:
        raise Refusal(f"Say which trait to roll: {listing(_traits(play))}.", "trait", Give("trait"))
    return NO_TRAIT.get(name) or max(1, parameters.trait_named(play, name).dice)


def _against(play: Play, given: Given) -> int | None:
    if "target" not in given:
        return None
    if "target_trait" not in given:
        raise Refusal("The target has nothing to roll.", "target_trait", Give(("target_trait", "against")))
    target = play[given["target"]]
    dice = {role: target.use(role).dice for role in COMBAT_ROLES} | NO_TRAIT
    dice |= {trait.name: max(1, trait.dice) for trait in target.traits}
    return dice[find(given["target_trait"], {name: name for name in dice}, f"trait of {target.name}'s called")]


class Check(engine.Roll[CheckResult]):
    """Roll a trait against a Difficulty, against somebody else's dice, or just to see."""

    example = "--pool 4 --difficulty hard"
    outcomes = {"success": "good", "rolled": "plain", "failure": "bad", "botch": "bad"}
    target_number = "difficulty"
    gm_dice = ("Against",)
    stakes = {"total": "Total", "stunts": "Stunts"}

    trait: Annotated[str | None, Pick("The trait to roll", _traits, campaign=True)] = None
    pool: Annotated[int, Number("Dice to roll", 1, MOST_DICE, sheet=_pool, gm=True)]
    difficulty: Annotated[int | None, Number("The total to reach", names=DIFFICULTIES, secret="always")] = None
    target: Annotated[str | None, Who("Who opposes it", parameters.others, campaign=True, gm=True, folded=True)] = None
    target_trait: Annotated[str | None, Text("The trait that they roll", campaign=True, gm=True, folded=True)] = None
    against: Annotated[int | None, Number("Dice that oppose it", 1, MOST_DICE, sheet=_against, folded=True)] = None
    weakness: Weakness = None
    flaw: FlawDice = 0
    stunts: Stunts = 0

    def hand(self, play: Play) -> Hand:
        return Hand(self.pool, trait_label(play, self.trait, "Pool"), self.flaw, self.stunts)

    def mechanic(self, play: Play) -> engine.Mechanic[CheckResult]:
        if self.against is None:
            return engine.bind(mechanics.check, play.rulings, self.hand(play), self.difficulty)
        if self.difficulty is not None:
            raise Refusal(
                "A roll cannot have both a Difficulty and dice against it.",
                "against",
                LeaveOut("difficulty"),
                LeaveOut("against"),
            )
        return engine.bind(mechanics.opposed, play.rulings, self.hand(play), self.against)

    def factors(self, play: Play) -> Iterator[engine.Factor]:
        yield from factors.own_dice("pool", self.hand(play).label, self.pool, self.flaw)
        yield from factors.difficulty(self.difficulty)
        yield from factors.dice_against("against", "Their roll", self.against)

    def heading(self, play: Play) -> str:
        what = trait_label(play, self.trait, "Check")
        return f"{what} against {play[self.target].name}" if self.target else what

    def tell(self, play: Play, result: CheckResult) -> None:
        tell_throw(play, self.hand(play), result.stunts, result.botch)
        if result.outcome == "botch":
            tell_botch(play)
        elif result.outcome == "rolled":
            play.verdict(f"Total {result.total}.", rule="rolling", to="all")
        elif result.against is None:
            if self.flaw and play.rulings.flaws == "subtract-roll":
                play.say(f"Less the flaw, the total is {result.total}.", "flaws", to="all")
            self._verdict(play, result, f"{result.total} against {difficulty_name(self.difficulty or 0)}", "table")
        else:
            fumble = ", which is a botch" if result.opponent_botch else ""
            self._verdict(play, result, f"{result.total} against {result.against}{fumble}", "all")

    def _verdict(self, play: Play, result: CheckResult, working: str, to: Audience) -> None:
        play.verdict(f"{working}. {result.outcome.title()}.", self.outcomes[result.outcome], "rolling", to=to)


def difficulty_name(difficulty: int) -> str:
    name = next((name for name, number in DIFFICULTIES.items() if number == difficulty), None)
    return f"{name} ({difficulty})" if name else f"Difficulty {difficulty}"
