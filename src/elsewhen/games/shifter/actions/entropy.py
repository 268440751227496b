"""Entropy and plunder. The game's text gives them no numbers, so all of this is our reading, and a ruling."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Give, Number, Option, Pick, Refusal, Text, quote
from elsewhen.games.shifter.actions.matrix import Destabilise
from elsewhen.games.shifter.actions.parameters import variants
from elsewhen.games.shifter.rules import team
from elsewhen.games.shifter.rules.matrix import DRIFT, MOST_ENTROPY, NEXUS, Trend
from elsewhen.games.shifter.rules.world import Play, Technology, audience

MOST_WORTH = 3


def _require_tracked(play: Play) -> None:
    if not play.rulings.tracks_entropy:
        raise Refusal("This table leaves entropy and plunder to the story; switch the ruling entropy to tracked.")


def _standing(play: Play) -> dict[str, Option]:
    return {key: option for key, option in variants(play).items() if not play.world.variants[key].destroyed}


def _rivals(play: Play) -> dict[str, Option]:
    return {key: option for key, option in _standing(play).items() if key != NEXUS}


def carried(play: Play) -> dict[str, str]:
    """The names of the technology that has been plundered and not yet delivered, by id."""
    return {key: technology.name for key, technology in play.world.plunder.items() if not technology.delivered}


def change_entropy(play: Play, key: str, change: int) -> None:
    """Move a variant's entropy within its bounds, and say so. What becomes of a variant at 0 is left to the GM."""
    variant = play.world.variants[key]
    before, variant.entropy = variant.entropy, min(max(variant.entropy + change, 0), MOST_ENTROPY)
    if variant.entropy == before:
        return
    play.say(f"{variant.name}: entropy {before} → {variant.entropy}.", "entropy", to=audience(variant))
    if not variant.entropy:
        values = {"variant": key} | ({} if key == NEXUS else {"destroy": "yes"})
        play.offer(
            f"{variant.name} has run down: {'destabilise' if key == NEXUS else 'destroy'} it", Destabilise, None, values
        )


def after_mission(play: Play) -> None:
    """Every variant takes a step along its trend, and the GM is offered the plunder to deliver."""
    if play.rulings.tracks_entropy:
        for key in _standing(play):
            change_entropy(play, key, DRIFT[play.world.variants[key].trend])
        for key, name in carried(play).items():
            play.offer(f"Deliver {name}", Deliver, None, {"technology": key})


class Entropy(engine.Action):
    """Set a variant's entropy, or whether it is rising or falling. It needs the ruling entropy=tracked."""

    example = "Geneva --level 7 --trend rising"
    role = "gm"
    button = "Set entropy"

    variant: Annotated[str, Pick("The variant", _standing, positional=True)]
    level: Annotated[int | None, Number(f"From 0, run down, to {MOST_ENTROPY}", 0, MOST_ENTROPY)] = None
    trend: Annotated[Trend | None, Pick("The step that it takes at each debriefing")] = None

    def perform(self, play: Play) -> None:
        _require_tracked(play)
        if self.level is None and self.trend is None:
            raise Refusal("There is nothing to change.", "level", Give(("level", "trend")))
        variant = play.world.variants[self.variant]
        variant.trend = self.trend or variant.trend
        change_entropy(play, self.variant, 0 if self.level is None else self.level - variant.entropy)
        play.say(f"{variant.name} has {variant.vitality}.", "entropy", to=audience(variant))


class Plunder(engine.Action):
    """Take technology from a variant, which loses its worth in entropy. It needs the ruling entropy=tracked."""

    example = '"The disposable piano" --worth 2'
    role = "gm"

    technology: Annotated[str, Text("What the team takes", positional=True)]
    worth: Annotated[
        int, Number("The entropy that it makes, from 1 for a gadget to 3 for an industry", 1, MOST_WORTH)
    ] = 1
    variant: Annotated[str | None, Pick("Where from, if not where the team is", _rivals, folded=True)] = None

    def perform(self, play: Play) -> None:
        _require_tracked(play)
        if (key := self.variant or play.world.at) == NEXUS:
            raise Refusal("The team is at Nexus, which it does not plunder.", "variant", Give("variant"))
        play.world.plunder[play.new_id()] = Technology(name=self.technology, variant=key, worth=self.worth)
        play.verdict(f"Plundered: {self.technology}.", "good", "entropy")
        change_entropy(play, key, -self.worth)


class Deliver(engine.Action):
    """Hand plundered technology over at Nexus, which gains its worth in entropy."""

    example = '"The disposable piano"'
    role = "gm"

    technology: Annotated[str, Pick("What is handed over", carried, positional=True)]

    def perform(self, play: Play) -> None:
        _require_tracked(play)
        technology, nexus = play.world.plunder[self.technology], play.world.variants[NEXUS]
        if not team.in_variant(play, NEXUS):
            raise Refusal(f"Nobody is at {nexus.name} to hand {quote(technology.name)} over; bring someone home first.")
        technology.delivered = True
        play.verdict(f"Delivered to {nexus.name}: {technology.name}.", "good", "entropy")
        change_entropy(play, NEXUS, technology.worth)
