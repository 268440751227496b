"""What a pack for Specter holds."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field

from elsewhen import engine
from elsewhen.engine import Option, Pick, listing
from elsewhen.games.specter.rules.arrow import STEPS, Step
from elsewhen.games.specter.rules.character import HERITAGES, Character, Heritage
from elsewhen.games.specter.rules.effects import Cost, Effect
from elsewhen.games.specter.rules.opponents import Opponent

Rarity: TypeAlias = Literal["common", "uncommon", "rare"]

FACES: dict[Rarity, int] = {"common": 4, "uncommon": 3, "rare": 1}
"""A Contract's share of the d10 that is rolled for one."""
RARITIES = {rarity: Option(rarity.title(), f"{faces} in 10") for rarity, faces in FACES.items()}


class Contract(engine.Content):
    """A Contract gives one heritage an ability, and a Power for after a Stardive."""

    heritage: Annotated[Heritage, Meta(description="Who can hold it")]
    rarity: Annotated[Rarity, Pick("How often it comes up when a Contract is rolled for", RARITIES)] = "rare"
    ability: Annotated[Effect, Meta(description="What its holder can do at any time")]
    power: Annotated[Effect, Meta(description="It needs the charge from a Stardive")]
    vessel: Annotated[Literal["Core", "Cell"] | None, Meta(description="What the points of a cost are put on")] = None
    overflow: Annotated[Cost, Meta(description="What a full Core or Cell costs")] = field(default_factory=Cost)

    @property
    def effect(self) -> Effect:
        """The ability, under the name by which a Quality or an Upgrade has its own."""
        return self.ability

    @property
    def words(self) -> str:
        overflow = self.overflow.words()
        return self.ability.words(self.vessel) + (f". Overflow: {overflow}" if overflow else "")

    @property
    def power_words(self) -> str:
        return self.power.words(self.vessel)

    def problems(self) -> Iterator[str]:
        for name, effect in (("ability", self.ability), ("power", self.power)):
            yield from (f"its {name} {fault}" for fault in effect.problems())
            if effect.cost.points and not self.vessel:
                yield f"its {name} costs points; give it a vessel, a Core or a Cell, to hold them"
        if self.power.passive:
            yield "its power never ends; make it last until an action, a goal, Harm or Rest"
        if self.overflow.points:
            yield "its overflow costs points; make that drain or harm"


class Upgrade(engine.Content):
    """Effects that a human gains at random in play."""

    effect: Effect

    @property
    def words(self) -> str:
        return self.effect.words()

    def problems(self) -> Iterator[str]:
        yield from (f"its effect {fault}" for fault in self.effect.problems())
        if self.effect.cost.points:
            yield "its effect costs points, which only a Contract can hold; make that drain or harm"


class Quality(Upgrade):
    """Effects that a human is made with, paid for in points."""

    points: Annotated[int, Meta(ge=1, le=5, description="What it costs a new character")]
    weight: Annotated[int, Meta(ge=0, le=100, description="Its rows in the Reactor's table; with 0, only chosen")] = 1


class ArrowStep(engine.Content):
    """What a success at each step of the Arrow achieves."""


class Pack(engine.Pack):
    contracts: dict[str, Contract] = {}
    qualities: dict[str, Quality] = {}
    upgrades: dict[str, Upgrade] = {}
    steps: dict[str, ArrowStep] = {}
    opponents: dict[str, Opponent] = {}

    def contracts_of(self, human: Character) -> dict[str, Contract]:
        return {key: self.contracts[key] for key in human.contracts if key in self.contracts}

    def qualities_of(self, human: Character) -> dict[str, Quality]:
        return {key: self.qualities[key] for key in human.qualities if key in self.qualities}

    def upgrades_of(self, human: Character) -> dict[str, Upgrade]:
        return {key: self.upgrades[key] for key in human.upgrades if key in self.upgrades}

    def quality_points(self, human: Character) -> int:
        return sum(quality.points for quality in self.qualities_of(human).values())

    def abilities_of(self, human: Character) -> dict[str, Contract | Upgrade]:
        """All that gives a human an effect at any time: Contracts, Qualities and Upgrades."""
        return {**self.contracts_of(human), **self.qualities_of(human), **self.upgrades_of(human)}

    def achieved(self, step: Step) -> str:
        """What a success at this step does, and whose words those are."""
        meaning = self.steps.get(step)
        return f"{meaning.text} ({meaning.source})" if meaning else ""

    def problems(self) -> Iterator[str]:
        sections: dict[str, Mapping[str, Contract | Upgrade]]
        sections = {"contracts": self.contracts, "qualities": self.qualities, "upgrades": self.upgrades}
        homes: dict[str, str] = {}
        for section, things in sections.items():
            for key, thing in things.items():
                yield from (f"[{section}.{key}]: {fault}." for fault in thing.problems())
                if homes.setdefault(key, section) != section:
                    yield f"[{section}.{key}]: [{homes[key]}.{key}] has the same id; give it another."
        for heritage in HERITAGES:
            if not any(contract.heritage == heritage for contract in self.contracts.values()):
                yield f'[contracts]: none is open to the {heritage.title()}; add one with heritage = "{heritage}".'
        for key in sorted(self.steps.keys() - set(STEPS)):
            yield f"[steps.{key}]: the Arrow has no such step; use {listing(STEPS)}."
