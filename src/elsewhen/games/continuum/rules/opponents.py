"""Opponents from a few numbers."""

from collections.abc import Iterator
from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Flag, Number, Pick, Text
from elsewhen.games.continuum.rules.character import BASE_HEALTH, Archetype, Armour, Character, Trait, Weapon


class Opponent(engine.Opponent):
    example = "--name Bouncer --attack 3 --defence 2 --health 15 --weapon Sap --bonus 1"

    health: Annotated[int, Number("The damage that it can take", 1, 1000)] = BASE_HEALTH
    attack: Annotated[int, Number("Dice to attack with", 1, 100)] = 2
    defence: Annotated[int, Number("Dice to defend with", 1, 100)] = 2
    initiative: Annotated[int, Number("Dice to strike first with", 1, 100)] = 2
    weapon: Annotated[str, Text("What it fights with, if not bare hands")] = ""
    bonus: Annotated[int, Number("The weapon's damage bonus")] = 0
    multiplier: Annotated[int, Number("What the weapon multiplies the margin by: 2 for a gun", 1, 100)] = 1
    armour: Annotated[int, Number("Points of armour")] = 0
    natural: Annotated[bool, Flag("The armour is its own hide, and does not hamper it", folded=True)] = False
    archetype: Annotated[Archetype | None, Pick("Its archetype, unless it is an ordinary person", folded=True)] = None
    resistance: Annotated[int | None, Number("Resistance dice, if not the archetype's", 0, 100, folded=True)] = None
    magic: Annotated[int, Number("Dice for casting spells", 0, 100, folded=True)] = 0

    def faults(self) -> Iterator[str]:
        """The numbers that a form would have refused, since those of a pack pass through none."""
        for name, parameter in self.parameters().items():
            number, kind = getattr(self, name), parameter.field
            if isinstance(kind, Number) and number is not None and not kind.low <= number <= kind.high:
                yield f"has {name} = {number}; give {kind.low} to {kind.high}."

    def character(self, play: object) -> Character:
        armed = self.weapon or self.bonus or self.multiplier > 1
        weapon = Weapon(name=self.weapon or "Weapon", bonus=self.bonus, multiplier=self.multiplier)
        return Character(
            name=self.name,
            summary=f"{self.text} ({self.source})".strip() if self.source else self.text,
            archetype=self.archetype,
            ordinary=self.archetype is None,
            traits=[Trait(name="Magic", dice=self.magic, roles=("magic",))] if self.magic else [],
            health=self.health,
            fate=0,
            initiative_dice=self.initiative,
            attack_dice=self.attack,
            defence_dice=self.defence,
            armour=[Armour(points=self.armour, natural=self.natural)] if self.armour else [],
            resistance=self.resistance,
            weapons=[weapon] if armed else [],
        )
