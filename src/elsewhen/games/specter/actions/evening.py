"""What happens by itself: as time passes, as an evening begins and ends, and when someone leaves."""

from collections.abc import Sequence

from elsewhen.games.specter.rules import sinks
from elsewhen.games.specter.rules.lasting import spend
from elsewhen.games.specter.rules.snags import standing
from elsewhen.games.specter.rules.world import Play, audience, duration


def time_passes(play: Play, minutes: int) -> None:
    world, now = play.world, play.state.clock
    for who in list(world.sleeps):
        # A status that the GM has set by hand outranks the sleep that it interrupted.
        if play[who].status not in ("drained", "harmed"):
            del world.sleeps[who]
        while who in world.sleeps and world.sleeps[who].end <= now:
            sinks.wake(play.acting(who), world.sleeps[who].end)
    for key, shadow in list(world.offspring.items()):
        if shadow.fades is None or shadow.fades > now:
            continue
        if shadow.realised_in_secret:
            shadow.fades, shadow.realised_in_secret = None, False
            fate = "does not fade: Specter has realised them"
        else:
            del world.offspring[key]
            fate = "fades unrealised"
        play.say(
            f"{shadow.name}, a shadow copy of {shadow.parent}, {fate}.", "heritage", to=audience(play, shadow.secret)
        )


def evening_begins(play: Play) -> None:
    """Everyone starts with at least one Boost and one Clutch, and hears what is still open."""
    world = play.world
    for who, human in play.party.items():
        if human.status != "dead":
            spend(play.acting(who), boosts=min(0, human.boosts - 1), clutches=min(0, human.clutches - 1))
        if who in world.sleeps and human.condition() == "unconscious":
            play.say(f"{human.name} is unconscious for {duration(world.sleeps[who].end - play.state.clock)} more.")
        elif human.condition():
            play.say(f"{human.name} is {human.condition()}.")
        if who in world.goals:
            play.say(f"{human.name}'s goal is still: {world.goals[who]}", "goals")
        for active in world.active_on(who).values():
            play.say(f"{human.name} still has {active.name}: {active.gift}.", "effects")
    for snag in world.public().snags.values():
        play.say(f"A Snag still hangs over {play[snag.who].name}: {snag}.", "snags")
    for snag in standing(play).values():
        if snag.secret:
            play.say(f"A secret Snag still hangs over {play[snag.who].name}: {snag}.", "snags", to="gm")


def evening_ends(play: Play, present: Sequence[str]) -> None:
    """Specter has no experience to award. What is unspent carries over."""
    for who in present:
        human = play[who]
        charge = ", and a charge" if human.charged else ""
        play.say(f"{human.name} carries over {human.boosts} ↑ and {human.clutches} ↻{charge}.", "boost", about=who)


def leaves(play: Play, who: str) -> None:
    world = play.world
    for by_human in (world.goals, world.rests, world.sleeps):
        by_human.pop(who, None)
    world.moments = {key: action for key, action in world.moments.items() if action.who != who}
    world.active = {key: active for key, active in world.active.items() if active.who != who}
    world.snags = {key: snag for key, snag in world.snags.items() if snag.who != who}
