"""Charting the Matrix, and what changing it does to those who depend on it."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.engine import Flag, Give, LeaveOut, Many, Number, Option, Pick, Refusal, Text, Who, quote
from elsewhen.games.shifter.rules.character import FULL_STABILITY
from elsewhen.games.shifter.rules.team import existing, go_home, set_stability
from elsewhen.games.shifter.rules.world import NEXUS, Play, Variant
from elsewhen.report import Audience, Tone

NONE = "none"
MOST_YEARS = 20_000_000_000


def variants(play: Play) -> dict[str, Option]:
    return {key: Option(variant.name, ", ".join(variant.traits)) for key, variant in play.world.variants.items()}


def _variants_or_none(play: Play) -> dict[str, Option]:
    return variants(play) | {NONE: Option("No variant")}


def audience(variant: Variant) -> Audience:
    return "table" if variant.known else "gm"


class Chart(engine.Action):
    """Add a variant to the Matrix, or change one. Whatever is not given stays as it is."""

    example = '"Long Carthage" --year 1210 --nature deviant --known no'
    role = "gm"

    name: Annotated[str, Text("The variant's name", positional=True)]
    year: Annotated[int | None, Number("Its date, negative for BC", -MOST_YEARS, MOST_YEARS)] = None
    nature: Annotated[Literal["deviant", "natural"] | None, Pick("A natural variant leads to Nexus")] = None
    branches_from: Annotated[str | None, Pick("The variant that it split from", _variants_or_none)] = None
    collapses_into: Annotated[str | None, Pick("The variant that it ends in", _variants_or_none, folded=True)] = None
    grey_epoch: Annotated[Literal["no", "yes"] | None, Pick("Whether it has passed the Grey Epoch")] = None
    known: Annotated[Literal["yes", "no"] | None, Pick("Whether the players know of it")] = None
    notes: Annotated[str | None, Text("What the players know about it", long=True)] = None
    gm_notes: Annotated[str | None, Text("What they do not", long=True, label="GM's notes")] = None
    rename: Annotated[str | None, Text("A new name for it", folded=True)] = None

    def perform(self, play: Play) -> None:
        world = play.world
        key = _named(play, self.name)
        if key is None and self.year is None:
            raise Refusal(f"{quote(self.name)} is a new variant, so it needs a date.", "year", Give("year"))
        key, seen = key or play.new_id(), world.public().variants
        before = world.variants.get(key, Variant(name=self.name))
        variant = world.variants[key] = replace(before, **self._changes())
        self._check(play, key, variant)
        for member in play.state.characters.values():
            if self.rename and before.is_home_of(member.sheet):
                member.sheet.home = variant.name
        # Players hear of it only if their own map has changed.
        to: Audience = "table" if variant.known and world.public().variants.get(key) != seen.get(key) else "gm"
        play.say(f"Charted {variant.name}: {', '.join(variant.traits)}.", "matrix", to=to)
        if variant.notes and (key not in seen or variant.notes != before.notes):
            play.say(variant.notes, to=to)

    def _changes(self) -> dict[str, Any]:
        given = {
            "name": self.rename,
            "year": self.year,
            "notes": self.notes,
            "gm_notes": self.gm_notes,
            "natural": self.nature and self.nature == "natural",
            "grey_epoch": self.grey_epoch and self.grey_epoch == "yes",
            "known": self.known and self.known == "yes",
        }
        links = {"branches_from": self.branches_from, "collapses_into": self.collapses_into}
        changes = {field: value for field, value in given.items() if value is not None}
        return changes | {field: None if key == NONE else key for field, key in links.items() if key}

    def _check(self, play: Play, key: str, variant: Variant) -> None:
        if sum(each.is_called(variant.name) for each in play.world.variants.values()) > 1:
            raise Refusal(f"There is a variant called {quote(variant.name)} already; pick another name.", "rename")
        if key in play.world.ancestry(variant.branches_from):
            raise Refusal(f"{quote(variant.name)} would branch from itself; pick an earlier variant.", "branches_from")
        if variant.collapses_into == key:
            raise Refusal(f"{quote(variant.name)} cannot collapse into itself; pick another.", "collapses_into")
        if key == NEXUS and not variant.natural:
            raise Refusal("Nexus is natural by definition.", "nature", LeaveOut("nature"))
        if key in (NEXUS, play.world.at) and not variant.known:
            raise Refusal(f"The team has been in {quote(variant.name)}; keep secrets in the GM's notes.", "known")


def _named(play: Play, name: str) -> str | None:
    return next((key for key, variant in play.world.variants.items() if variant.is_called(name)), None)


class Unchart(engine.Action):
    """Take a variant off the map, at no cost to anyone."""

    example = '"Long Carthage"'
    role = "gm"

    variant: Annotated[str, Pick("The variant to forget", variants, positional=True)]

    def perform(self, play: Play) -> None:
        world, variant = play.world, play.world.variants[self.variant]
        if self.variant in (NEXUS, world.at):
            raise Refusal(
                f"{quote(variant.name)} must stay, as Nexus and the team's variant do; pick another.", "variant"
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


class _ChangeOfStability(engine.Action):
    """A change to a variant, which the GM confirms after seeing what it does to whom."""

    role = "gm"
    tone: ClassVar[Tone]

    variant: Annotated[str, Pick("The variant", variants, positional=True)]
    amount: Annotated[int, Number("How much Stability is at stake for each Shifter", 0, FULL_STABILITY)]
    by: Annotated[tuple[str, ...], Many(Who("Who did it", existing))] = ()

    def natives(self, play: Play) -> dict[str, str]:
        variant = play.world.variants[self.variant]
        return {who: "home" for who in play.state.characters if variant.is_home_of(play[who]) and not play[who].deleted}

    def carry_out(self, play: Play, verb: str, done: str, reasons: dict[str, str], change: int) -> bool:
        variant = play.world.variants[self.variant]
        effects = []
        for who, reason in reasons.items():
            before = play[who].stability
            after = min(max(before + change, 0), FULL_STABILITY)
            effects.append(f"{play[who].name} ({reason}) {before} → {after}{'' if after else ', DELETED'}")
        preview = f"{'; '.join(effects) or 'Nobody is affected'}."
        if not play.confirm(f"{verb} {variant.name}? {preview}", verb, owner="gm"):
            play.say(f"Not confirmed, so {variant.name} stays as it is. It would be: {preview}", to="gm")
            return False
        play.verdict(f"{variant.name} is {done}.", self.tone, "upheaval", to=audience(variant))
        for who in reasons:
            set_stability(play.acting(who), play[who].stability + change)
        return True


class Destabilise(_ChangeOfStability):
    """Damage or destroy a variant. You see who loses Stability, and who is deleted, before you confirm."""

    example = "Nexus --amount 10 --choose yes"
    tone = "bad"

    destroy: Annotated[bool, Flag("It ceases to exist")] = False
    own_past: Annotated[
        tuple[str, ...], Many(Who("Who damaged their own past, where the map does not show it", existing), folded=True)
    ] = ()

    def perform(self, play: Play) -> None:
        variant = play.world.variants[self.variant]
        if variant.destroyed:
            raise Refusal(f"{quote(variant.name)} has been destroyed already; pick another variant.", "variant")
        if self.destroy and self.variant == NEXUS:
            raise Refusal("Nexus is always there.", "destroy", LeaveOut("destroy"))
        # Reading: someone who is hit for several reasons loses the amount once.
        reasons = {who: "damaged a natural timeline" for who in self.by if variant.natural}
        meddlers = [who for who in self.by if self.variant in play.world.ancestry(_named(play, play[who].home))]
        reasons |= dict.fromkeys([*meddlers, *self.own_past], "own past") | self.natives(play)
        verb, done = ("Destroy", "destroyed") if self.destroy else ("Destabilise", "destabilised")
        if self.carry_out(play, verb, done, reasons, -self.amount) and self.destroy:
            variant.destroyed = True
            if play.world.at == self.variant:
                go_home(play)


class Strengthen(_ChangeOfStability):
    """Shore up a variant. Its natives, and those who did it, get Stability back."""

    example = "Nexus --amount 10 --choose yes"
    tone = "good"

    def perform(self, play: Play) -> None:
        reasons = dict.fromkeys(self.by, "strengthened it") | self.natives(play)
        variant = play.world.variants[self.variant]
        verb, done = ("Restore", "restored") if variant.destroyed else ("Strengthen", "strengthened")
        if self.carry_out(play, verb, done, reasons, self.amount):
            variant.destroyed = False
