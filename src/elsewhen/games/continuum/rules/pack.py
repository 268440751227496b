"""What a pack of Continuum content may hold."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta

from elsewhen import engine
from elsewhen.engine import Content, Option, Pick, Table
from elsewhen.games.continuum.rules.character import Archetype, Armour, Flaw, Kind, Role, Trait, Weapon
from elsewhen.games.continuum.rules.opponents import Opponent

KINDS = {
    "normal": Option("Normal"),
    "bland": Option("Bland", "It cannot fight or cast"),
    "exceptional": Option("Exceptional", "It costs double, and has a flaw as its price"),
}


def _weapons(play: Any) -> dict[str, str]:
    return {key: each.name for key, each in play.pack.weapons.items()}


def _flaws(play: Any) -> dict[str, str]:
    return {key: each.name for key, each in play.pack.flaws.items()}


class StockWeapon(Content):
    """Weapons to build a character with, or to put in anyone's hand. One that is carried already stays as it is."""

    bonus: Annotated[int, Meta(ge=0, le=1000, title="Damage bonus", description="Added to the damage of a hit")] = 0
    multiplier: Annotated[int, Meta(ge=1, le=100, description="What the margin is multiplied by: 2 for a gun")] = 1

    def carried(self) -> Weapon:
        return Weapon(name=self.name, bonus=self.bonus, multiplier=self.multiplier)


class StockArmour(Content):
    """Armour to wear, and hides that protect by themselves."""

    points: Annotated[int, Meta(ge=0, le=1000, description="Taken off the damage of each hit")]
    natural: Annotated[bool, Meta(description="It is the wearer's own hide, and does not hamper them")] = False

    def put_on(self) -> Armour:
        return Armour(points=self.points, name=self.name, natural=self.natural)


class StockTrait(Content):
    """Traits that the builder suggests, and that a random character can have."""

    kind: Annotated[Kind, Pick("", KINDS)] = "normal"
    roles: Annotated[tuple[Role, ...], Meta(title="Counts for", description="What its dice are used for")] = ()
    archetypes: Annotated[
        tuple[Archetype, ...], Meta(title="Typical of", description="With none, it suits anyone")
    ] = ()
    weapon: Annotated[str, Pick("A weapon that comes with it", _weapons)] = ""
    flaw: Annotated[str, Pick("The flaw that is its price", _flaws)] = ""

    def learnt(self, dice: int) -> Trait:
        return Trait(name=self.name, dice=dice, kind=self.kind, roles=self.roles, notes=self.text)


class StockFlaw(Content):
    """Flaws that the builder suggests, and that a random character can have."""

    dice: Annotated[int, Meta(ge=0, le=3, description="0 for one that is only the price of an exceptional trait")] = 1

    def taken(self) -> Flaw:
        return Flaw(name=self.name, dice=self.dice, notes=self.text)


class Pack(engine.Pack):
    weapons: dict[str, StockWeapon] = {}
    armour: dict[str, StockArmour] = {}
    traits: dict[str, StockTrait] = {}
    flaws: dict[str, StockFlaw] = {}
    opponents: dict[str, Opponent] = {}

    def __post_init__(self) -> None:
        """The traits and flaws are rollable tables too, without being written twice."""
        for name, stock in (("Traits", self.traits), ("Flaws", self.flaws)):
            if rows := tuple(f"{each.name}: {each.text}".removesuffix(": ") for each in stock.values()):
                sources = ", ".join(sorted({each.source for each in stock.values()}))
                self.tables.setdefault(name.lower(), Table(name=name, rows=rows, source=sources))

    def source_of(self, thing: Trait | Flaw) -> str:
        """Whose words a trait's or a flaw's notes are, if they came from here."""
        stock = (*self.traits.values(), *self.flaws.values())
        return next((each.source for each in stock if each.text and each.text == thing.notes), "")

    def problems(self) -> Iterator[str]:
        for key, trait in self.traits.items():
            for what, wanted, known in (("weapon", trait.weapon, self.weapons), ("flaw", trait.flaw, self.flaws)):
                if wanted and wanted not in known:
                    yield f"[traits.{key}] comes with the {what} '{wanted}'; add [{what}s.{wanted}] or name another."
            if trait.learnt(1).too_useful:
                yield f"[traits.{key}] is bland, so cannot fight or cast; take out its roles or its kind."
        for key, opponent in self.opponents.items():
            yield from (f"[opponents.{key}] {fault}" for fault in opponent.faults())
