"""Making a character, a step at a time."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Annotated, Self

from elsewhen import engine
from elsewhen.documents import Problem
from elsewhen.engine import Budget, Flag, Given, Levels, Many, Option, Pick, Refusal, Text
from elsewhen.games.continuum.rules.character import (
    ARCHETYPES,
    MOST_FLAW_DICE,
    MOST_STARTING_DICE,
    Archetype,
    Flaw,
    Kind,
    Trait,
)
from elsewhen.games.continuum.rules.pack import StockFlaw, StockTrait
from elsewhen.games.continuum.rules.world import Play
from elsewhen.games.continuum.sheet import checks, choices
from elsewhen.games.continuum.sheet.marks import Marking, usual_numbers
from elsewhen.games.continuum.sheet.random_picks import random_traits, some
from elsewhen.games.continuum.sheet.starting_health import Health


def _must_be_legal(problems: Iterable[Problem], field: str) -> None:
    if errors := [problem.message for problem in problems if problem.severity == "error"]:
        raise Refusal(" ".join(errors), field)


class Concept(engine.Step):
    """Who are you? The world keeps changing its past, and you are one of the few who might notice."""

    name: Annotated[str, Text("The character's name")]
    archetype: Annotated[
        Archetype | None, Pick("Awakened, unless you pick another", choices.ARCHETYPES, blank="Not chosen yet")
    ] = None
    about: Annotated[str, Text("Who they are, in a line", label="Summary")] = ""
    player: Annotated[str, Text("Your own name", folded=True)] = ""

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        first, surname = play.pack.random_row("first-names", random), play.pack.random_row("surnames", random)
        name = f"{first} {surname}".strip() or "Nobody Yet"
        archetype = random.choice(ARCHETYPES)
        return cls(name=name, archetype=archetype, about=play.pack.random_row(f"{archetype}-lives", random))

    def apply(self, play: Play) -> None:
        sheet = play.actor
        sheet.name, sheet.summary, sheet.player = self.name, self.about, self.player
        sheet.archetype = self.archetype or "awakened"
        sheet.resistance = sheet.usual_resistance


class Bond(engine.Step):
    """A Focus who is bound to a Mage stays themselves when the timeline shifts. An unbound one changes with it."""

    mage: Annotated[str, Text("The Mage's name, if there is one yet")] = ""

    @classmethod
    def applies(cls, play: Play) -> bool:
        return play.actor.archetype == "focus"

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        title = random.choice(["Doctor", "Madame", "Old"])
        return cls(mage=f"{title} {play.pack.random_row('surnames', random)}".strip())

    def apply(self, play: Play) -> None:
        play.actor.mage = self.mage


class Pact(engine.Step):
    """A Servant's power is on loan. From what, and at what price? The GM settles the small print."""

    pact: Annotated[str, Text("The Entity, and what it took")] = ""

    @classmethod
    def applies(cls, play: Play) -> bool:
        return play.actor.archetype == "servant"

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls(pact=play.pack.random_row("pacts", random))

    def apply(self, play: Play) -> None:
        play.actor.pact = self.pact


def _traits_of(kind: Kind, help: str, label: str) -> Levels:
    def suggestions(play: Play) -> dict[str, Option]:
        suited = {key: trait for key, trait in _suited(play).items() if trait.kind == kind}
        return {key: Option(trait.name, f"{trait.text} ({trait.source})") for key, trait in suited.items()}

    return Levels(Pick(help, suggestions, open=True), MOST_STARTING_DICE, label=label)


def _suited(play: Play) -> dict[str, StockTrait]:
    """By name and not by id, so that a player's own trait is never taken for the stock one with that id."""
    traits = play.pack.traits.values()
    return {trait.name: trait for trait in traits if not trait.archetypes or play.actor.archetype in trait.archetypes}


class Traits(engine.Step):
    """Spend your dice on things that you are good at, 1 to 5 dice each. Invent your own, and keep them broad."""

    normal: Annotated[dict[str, int], _traits_of("normal", "Such as 'Parkour 3, Accounting 2'", "Traits")] = {}
    bland: Annotated[dict[str, int], _traits_of("bland", "Narrow and harmless, at half price", "Bland traits")] = {}
    exceptional: Annotated[
        dict[str, int], _traits_of("exceptional", "Beyond the human, at double price", "Exceptional traits")
    ] = {}

    @classmethod
    def budget(cls, play: Play) -> Budget:
        return Budget(play.actor.dice_spent, play.rulings.trait_dice, "dice")

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls(**random_traits(_suited(play), play.rulings.trait_dice, random))

    def apply(self, play: Play) -> None:
        kinds: Mapping[Kind, Mapping[str, int]] = {
            "exceptional": self.exceptional,
            "normal": self.normal,
            "bland": self.bland,
        }
        play.actor.traits = [self._trait(play, key, dice, kind) for kind in kinds for key, dice in kinds[kind].items()]
        problems = [*checks.trait_problems(play.actor, play.rulings)]
        _must_be_legal(problems, "normal")
        for note in problems:
            play.say(note.message)

    def _trait(self, play: Play, key: str, dice: int, kind: Kind) -> Trait:
        stock = _suited(play).get(key)
        return stock.learnt(dice) if stock and stock.kind == kind else Trait(name=key, dice=dice, kind=kind)


class Marks(engine.Step, Marking):
    """What is each trait good for? Ready-made ones are marked already. With none to fight with, you roll 2 dice."""

    @classmethod
    def applies(cls, play: Play) -> bool:
        return bool(play.actor.traits)

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls.fill({}, play)

    def apply(self, play: Play) -> None:
        self.mark(play.actor)


def _stock_of(play: Play) -> list[StockTrait]:
    """What the pack knows of the character's traits, the best for an attack first."""
    stock = {trait.name: trait for trait in play.pack.traits.values()}
    traits = sorted(play.actor.traits, key=lambda trait: -trait.dice_for("attack"))
    return [stock[trait.name] for trait in traits if trait.name in stock]


def _stock_flaws(play: Play) -> dict[str, StockFlaw]:
    return {flaw.name: flaw for flaw in play.pack.flaws.values() if flaw.dice}


def _flaws(play: Play) -> dict[str, Option]:
    return {name: Option(name, f"{flaw.text} ({flaw.source})") for name, flaw in _stock_flaws(play).items()}


def _prices(play: Play, given: Given) -> str:
    prices = (play.pack.flaws[trait.flaw] for trait in _stock_of(play) if trait.flaw)
    return "; ".join(f"{flaw.name}: {flaw.text}" for flaw in prices)


class Flaws(engine.Step):
    """Flaws refund nothing; they make you a person. When one gets in the way, its 1 to 3 dice count against you."""

    flaws: Annotated[dict[str, int], Levels(Pick("Such as 'Temper 2'", _flaws, open=True), MOST_FLAW_DICE)] = {}
    price: Annotated[str, Text("What an exceptional trait costs you, in words", sheet=_prices, folded=True)] = ""

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        keys = some(random, [*_flaws(play)], random.randint(1, 2))
        return cls(flaws={key: _stock_flaws(play)[key].dice for key in keys}, price=_prices(play, {}))

    def apply(self, play: Play) -> None:
        for name, dice in self.flaws.items():
            stock = _stock_flaws(play).get(name)
            play.actor.flaws.append(Flaw(name=name, dice=dice, notes=stock.text if stock else ""))
        for price in filter(None, self.price.split("; ")):
            name, _, notes = price.partition(": ")
            play.actor.flaws.append(Flaw(name=name, notes=notes))
        _must_be_legal(checks.flaw_problems(play.actor), "price")


def _own_weapons(play: Play, given: Given) -> list[str]:
    return [*dict.fromkeys(trait.weapon for trait in _stock_of(play) if trait.weapon)]


class Gear(engine.Step):
    """What do you carry? Bare hands only knock people out, and worn armour comes off your own attacks."""

    weapons: Annotated[
        tuple[str, ...], Many(Pick("The first is the one in your hand", choices.stock_weapons), sheet=_own_weapons)
    ] = ()
    armour: Annotated[str | None, Pick("What you wear", choices.stock_armour)] = None
    possessions: Annotated[str, Text("Whatever else is in your pockets", long=True)] = ""
    feeble: Annotated[bool, Flag("Truly feeble: 1 die to attack, not 2", folded=True)] = False

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        light = [key for key, armour in play.pack.armour.items() if armour.points == 1 and not armour.natural]
        return cls(
            weapons=tuple(_own_weapons(play, {})),
            armour=random.choice([None, None, *some(random, light)]),
            possessions=play.pack.random_row("keepsakes", random),
        )

    def apply(self, play: Play) -> None:
        """The traits are settled by now, so the Combat lines are written in too."""
        sheet = play.actor
        for line, number in usual_numbers(sheet).items():
            setattr(sheet, line, number)
        if self.feeble and not sheet.use("attack").trait:
            sheet.attack_dice = 1
        for key in self.weapons:
            sheet.take_up(play.pack.weapons[key].carried())
        if self.armour:
            sheet.armour = [play.pack.armour[self.armour].put_on()]
        sheet.possessions = self.possessions


STEPS = (Concept, Bond, Pact, Traits, Marks, Flaws, Gear, Health)
