"""Lantern: lamplighters keep the Dark out of a town that is running out of Oil."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Annotated, Self, TypeAlias

from elsewhen import documents, engine
from elsewhen.chance import Chance, Question
from elsewhen.engine import Button, Fact, Meter, Number, Panel, Refusal, Text

FULL_FLASK = 3
STAKES = "The Oil is gone until you Refill, whatever the die shows."
BURN = Question("Burn a measure of Oil for another die?", {"no": "Save it", "burn": "Burn it"}, stakes=STAKES)


class Lamplighter(engine.Character):
    nerve: int = 1
    oil: int = FULL_FLASK


class Rulings(engine.Rulings):
    flame: Annotated[int, Number("Sides of the die that Oil adds", 4, 12)] = 6


Play: TypeAlias = engine.Play[Lamplighter, engine.World, engine.Pack, Rulings]


class Ventured(engine.Result, frozen=True):
    light: int
    burnt: int


def venture(chance: Chance, rulings: Rulings, nerve: int, oil: int, dark: int) -> Ventured:
    """Light is a d6 plus Nerve, and must match the Dark. Having seen the die, one may burn Oil for another."""
    light, burnt = chance.roll(6, "Wick") + nerve, 0
    if oil and chance.choose(BURN) == "burn":
        light, burnt = light + chance.roll(rulings.flame, "Flame"), 1
    return Ventured("success" if light >= dark else "failure", light, burnt)


def thrift(result: Ventured) -> tuple[int, int]:
    """Best play wants success first, and then to save Oil."""
    return result.outcome == "success", -result.burnt


class Venture(engine.Roll[Ventured]):
    """Carry the lantern somewhere that it is not wanted."""

    example = "--nerve 2 --oil 1 --dark 7"
    outcomes = {"success": "good", "failure": "bad"}
    target_number = "dark"

    dark: Annotated[int, Number("How deep the Dark is", 1, 20, secret="always")] = 6
    nerve: Annotated[int, Number("Nerve", 0, 3, gm=True, sheet=lambda play, given: play.actor.nerve)] = 1
    oil: Annotated[int, Number("Oil at hand", 0, FULL_FLASK, gm=True, sheet=lambda play, given: play.actor.oil)] = 0

    def mechanic(self, play: Play) -> engine.Mechanic[Ventured]:
        return engine.bind(venture, play.rulings, self.nerve, self.oil, self.dark)

    def best_play(self) -> engine.Policy[Ventured]:
        return thrift

    def tell(self, play: Play, result: Ventured) -> None:
        play.say(f"Light {result.light}, with Nerve {self.nerve}.", to="all")
        verdict = "gives way" if result.outcome == "success" else "closes in"
        play.verdict(f"The Dark of {self.dark} {verdict}.", self.outcomes[result.outcome])

    def apply(self, play: Play, result: Ventured) -> None:
        play.actor.oil = max(0, play.actor.oil - result.burnt)


class Refill(engine.Action):
    """Fill the flask at the chandler's."""

    example = "--who Wren"

    def perform(self, play: Play) -> None:
        if play.actor.oil == FULL_FLASK:
            raise Refusal("The flask is full; burn some Oil first.")
        play.actor.oil = FULL_FLASK
        play.say(f"{play.actor.name} fills the flask.")


class Calling(engine.Step):
    """Who carries the lantern? Every point of Nerve above 1 costs a measure of Oil to start with."""

    name: Annotated[str, Text("Their name")]
    nerve: Annotated[int, Number("Added to every die", 1, 3)] = 1

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls(name=random.choice(["Wren", "Tallow", "Old Moth", "Ember"]), nerve=random.randint(1, 3))

    def apply(self, play: Play) -> None:
        play.actor.name, play.actor.nerve, play.actor.oil = self.name, self.nerve, FULL_FLASK + 1 - self.nerve


def check(lamplighter: Lamplighter, pack: engine.Pack, rulings: Rulings) -> Iterator[documents.Problem]:
    for label, number in (("Nerve", lamplighter.nerve), ("Oil", lamplighter.oil)):
        if not 0 <= number <= 3:
            yield documents.Problem("error", f"{label} is {number}; make it 0 to 3.", label)


def sheet(pack: engine.Pack) -> documents.Layout[Lamplighter]:
    fields = documents.Text("Name", "name"), documents.Number("Nerve", "nerve"), documents.Number("Oil", "oil")
    return documents.Layout("Lantern", Lamplighter, fields)


def glance(play: Play) -> list[Meter | Fact]:
    return [Meter("Oil", play.actor.oil, FULL_FLASK), Fact("Nerve", str(play.actor.nerve))]


def panels(play: Play) -> list[Panel]:
    return [Panel("The round", [Button("Venture", Venture, detail=f"d6+{play.actor.nerve}"), Button("Refill", Refill)])]


GAME = engine.Game(
    title="Lantern",
    blurb="Lamplighters keep the Dark out of a town that is running out of Oil.",
    credit="An example game by the Elsewhen authors.",
    folder=Path(__file__).parent,
    character=Lamplighter,
    world=engine.World,
    pack=engine.Pack,
    rulings=Rulings,
    actions=[Venture, Refill],
    steps=[Calling],
    sheet=sheet,
    check=check,
    glance=glance,
    sheet_panels=panels,
    odds_tables=[engine.OddsTable("With Oil to burn", Venture, {"oil": "1"}, {"dark": "4..12", "nerve": "0..3"})],
)
