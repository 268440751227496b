"""Telling the players what the GM has kept from them."""

from collections.abc import Iterator
from typing import Annotated

from elsewhen import engine
from elsewhen.engine import KnownTimeline, Option, Pick, Refusal
from elsewhen.games.shifter.actions.chart import tell_variant
from elsewhen.games.shifter.actions.missions import tell_mission
from elsewhen.games.shifter.actions.travel import offer_hosts
from elsewhen.games.shifter.rules import team
from elsewhen.games.shifter.rules.world import Play

JOURNEY = "journey"


def _secrets(play: Play) -> dict[str, Option]:
    world = play.world
    secrets = {JOURNEY: Option("The journey", "where everyone is now", secret=True)} if world.last_announced else {}
    secrets |= {
        key: Option(each.name, each.kind, secret=True) for key, each in world.missions.items() if not each.known
    }
    return secrets | {
        key: Option(each.name, "Variant", secret=True) for key, each in world.variants.items() if not each.known
    }


class Declassify(engine.Action):
    """Tell the players of a secret variant, mission or journey."""

    example = '"The Long Glow"'
    role = "gm"

    subject: Annotated[str, Pick("What to tell them of", _secrets, positional=True)]

    def perform(self, play: Play) -> None:
        world = play.world
        if play.secret:
            raise Refusal("This tells the players, so it cannot be done in secret.")
        if self.subject in world.missions:
            tell_mission(play, world.missions[self.subject])
        elif self.subject in world.variants:
            world.variants[self.subject].known = True
            tell_variant(play, world.variants[self.subject], "table", notes=True)
        else:
            _tell_journey(play)


def known_variants(play: Play) -> Iterator[KnownTimeline]:
    """The engine's `timelines` hook. The whole team knows the same variants."""
    known = play.world.public().variants
    for key, variant in play.world.variants.items():
        if key in known:
            yield KnownTimeline(variant.name, "collapsed" if variant.destroyed else "parallel")
        elif not play.who:
            yield KnownTimeline(variant.name, "prepared", arrival=Declassify(subject=key))


def _tell_journey(play: Play) -> None:
    world, now = play.world, play.world.whereabouts
    moved = [who for who in team.existing(play) if now.of(who) != world.announced.of(who)]
    new = [world.variants[key] for key in sorted(now.occupied) if not world.variants[key].known]
    team.announce_move(play, now)
    for variant in new:
        tell_variant(play, variant, "table", notes=True)
    for who, place in team.groups(play, now).items():
        play.say(f"{who} {place}.", "travel")
    offer_hosts(play, moved)
