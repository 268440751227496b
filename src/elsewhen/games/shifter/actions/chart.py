"""Putting variants on the map, changing them and taking them off."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.engine import Given, LeaveOut, Number, Option, Pick, Refusal, Text, fold, quote
from elsewhen.games.shifter.actions.parameters import variants
from elsewhen.games.shifter.rules.matrix import NEXUS, Variant, name_key
from elsewhen.games.shifter.rules.world import Play, audience
from elsewhen.report import Audience

NONE = "none"
MOST_YEARS = 20_000_000_000


def _variants_or_none(play: Play) -> dict[str, Option]:
    return {NONE: Option("No variant")} | variants(play)


def tell_variant(play: Play, variant: Variant, to: Audience, *, notes: bool) -> None:
    play.say(f"Charted {variant.name}: {', '.join(variant.traits)}.", "matrix", to=to)
    if notes and variant.notes:
        play.say(variant.notes, to=to)


class Chart(engine.Edit):
    """Add a variant to the Matrix, or change one."""

    example = '"Long Carthage" --year 1210 --nature deviant --known no'

    name: Annotated[str, Text("The variant's name", positional=True)]
    year: Annotated[int, Number("Its date, negative for BC", -MOST_YEARS, MOST_YEARS)]
    nature: Annotated[Literal["deviant", "natural"], Pick("A natural variant leads to Nexus")] = "deviant"
    branches_from: Annotated[str, Pick("The variant that it split from", _variants_or_none)] = NONE
    collapses_into: Annotated[str, Pick("The variant that it ends in", _variants_or_none, folded=True)] = NONE
    grey_epoch: Annotated[Literal["no", "yes"], Pick("Whether it has passed the Grey Epoch", label="Grey Epoch")] = "no"
    known: Annotated[Literal["yes", "no"], Pick("Whether the players know of it")] = "yes"
    notes: Annotated[str, Text("What the players know about it", long=True)] = ""
    gm_notes: Annotated[str, Text("What they do not", long=True, label="GM's notes")] = ""
    rename: Annotated[str | None, Text("A new name for it", folded=True)] = None

    @classmethod
    def narrow(cls, given: Given, play: Play) -> dict[str, list[str]]:
        """A form renames a variant in its name's own field."""
        return {"rename": []}

    @classmethod
    def name_key(cls, name: str) -> str:
        return name_key(name)

    @classmethod
    def existing(cls, play: Play) -> Mapping[str, Mapping[str, Any]]:
        return {
            key: {
                "name": variant.name,
                "year": variant.year,
                "nature": "natural" if variant.natural else "deviant",
                "branches_from": variant.branches_from or NONE,
                "collapses_into": variant.collapses_into or NONE,
                "grey_epoch": "yes" if variant.grey_epoch else "no",
                "known": "yes" if variant.known else "no",
                "notes": variant.notes,
                "gm_notes": variant.gm_notes,
            }
            for key, variant in play.world.variants.items()
        }

    def perform(self, play: Play) -> None:
        world, key = play.world, self.editing or play.new_id()
        seen, before = world.public().variants, world.variants.get(key, Variant(name=self.name, known=False))
        variant = world.variants[key] = replace(
            before,
            name=self.rename or self.name,
            year=self.year,
            notes=self.notes,
            gm_notes=self.gm_notes,
            branches_from=None if self.branches_from == NONE else self.branches_from,
            collapses_into=None if self.collapses_into == NONE else self.collapses_into,
            natural=self.nature == "natural",
            grey_epoch=self.grey_epoch == "yes",
            known=self.known == "yes" and (before.known or not play.secret),
        )
        self._check(play, key, variant)
        for member in play.state.characters.values():
            if variant.name != before.name and before.is_home_of(member.sheet):
                member.sheet.home = variant.name
        # Players hear of it only if their own map has changed.
        to: Audience = "table" if variant.known and world.public().variants.get(key) != seen.get(key) else "gm"
        tell_variant(play, variant, to, notes=key not in seen or variant.notes != before.notes)
        if fold(before.name) != fold(variant.name) and self.editing:
            play.say(f"Pages' passages that name {before.name} are hidden until you give them the new name.", to="gm")

    def _check(self, play: Play, key: str, variant: Variant) -> None:
        if sum(each.is_called(variant.name) for each in play.world.variants.values()) > 1:
            raise Refusal(
                f"There is a variant called {quote(variant.name)} already; pick another name.",
                "rename" if self.rename else "name",
            )
        if key in play.world.ancestry(variant.branches_from):
            raise Refusal(f"{quote(variant.name)} would branch from itself; pick an earlier variant.", "branches_from")
        if variant.collapses_into == key:
            raise Refusal(f"{quote(variant.name)} cannot collapse into itself; pick another.", "collapses_into")
        if key == NEXUS and not variant.natural:
            raise Refusal("Nexus is natural by definition.", "nature", LeaveOut("nature"))
        if key in (NEXUS, *play.world.announced.occupied) and not variant.known:
            raise Refusal(f"The team has been in {quote(variant.name)}; keep secrets in the GM's notes.", "known")


class Unchart(engine.Action):
    """Take a variant off the map, at no cost to anyone."""

    example = '"Long Carthage"'
    role = "gm"

    variant: Annotated[str, Pick("The variant to forget", variants, positional=True)]

    def perform(self, play: Play) -> None:
        world, variant = play.world, play.world.variants[self.variant]
        if self.variant in (NEXUS, *world.whereabouts.occupied, *world.announced.occupied):
            raise Refusal(
                f"{quote(variant.name)} must stay, as Nexus does, and any variant with a Shifter in it; pick another.",
                "variant",
            )
        del world.variants[self.variant]
        for other in world.variants.values():
            if other.branches_from == self.variant:
                other.branches_from = None
            if other.collapses_into == self.variant:
                other.collapses_into = None
        for mission in world.missions.values():
            if mission.variant == self.variant:
                mission.variant = None
        play.say(f"{variant.name} is off the map.", "matrix", to=audience(variant))
