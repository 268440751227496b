"""What outlasts one action: Boosts and Clutches, effects in force, the goal of Successive Actions, and Snags."""

from itertools import count

from elsewhen.engine import fold
from elsewhen.games.specter.rules.effects import Until
from elsewhen.games.specter.rules.world import Goal, Moment, Play, Reached, Snag

MOMENTS_KEPT = 8


def remember(play: Play, reached: Reached | None = None, *, pulse: bool = False) -> None:
    world, who = play.world, play.actor_id
    latest = world.latest(who)
    world.moments[play.new_id()] = Moment(
        who=who, number=latest.number + 1 if latest else 1, reached=reached, pulse=pulse
    )
    for key in [*world.moments_of(who)][MOMENTS_KEPT:]:
        del world.moments[key]


def spend(play: Play, boosts: int = 0, clutches: int = 0) -> None:
    """Take counters away, or below zero, give them. The GM may lend a roll more than a human holds."""
    human = play.actor
    before = {"Boosts": human.boosts, "Clutches": human.clutches}
    human.boosts, human.clutches = max(0, human.boosts - boosts), max(0, human.clutches - clutches)
    after = {"Boosts": human.boosts, "Clutches": human.clutches}
    if changes := [f"{name} {before[name]} → {after[name]}" for name in before if before[name] != after[name]]:
        play.say(f"{human.name}: {', '.join(changes)}.", to="all", about=play.who)


def end_effects(play: Play, *endings: Until) -> None:
    for key, active in play.world.active_on(play.actor_id).items():
        if active.effect.until in endings:
            end_effect(play, key)


def end_effect(play: Play, key: str) -> None:
    play.say(f"{play.world.active.pop(key).name} ends for {play.actor.name}.", "effects", to="all")


def continues(play: Play, goal: str) -> bool:
    """Whether naming this goal, or none, keeps to the one that is open. A goal without a name takes any."""
    old = play.world.goals.get(play.actor_id, Goal()).text
    return not goal or not old or fold(goal) == fold(old)


def pursue(play: Play, goal: str) -> None:
    """Keep to the open goal, or drop it for another."""
    if not continues(play, goal):
        close_goal(play)
    pursued = play.world.goals.setdefault(play.actor_id, Goal())
    if goal and not pursued.text:
        pursued.text = goal
        play.say(f"{play.actor.name}'s goal is now: {goal}", "goals", to="all")


def close_goal(play: Play) -> None:
    play.say(f"{play.actor.name} is done with the goal: {play.world.goals.pop(play.actor_id)}", "goals", to="all")
    end_effects(play, "goal")


def add_snag(play: Play, cause: str) -> str:
    """Until the GM describes it, a Snag goes by its cause, numbered so that it can be told from others."""
    key, taken = play.new_id(), {snag.cause for snag in play.world.snags.values()}
    cause = f"{cause}, in secret" if play.secret else cause
    cause = next(name for n in count(1) if (name := f"{cause} {n}" if n > 1 else cause) not in taken)
    play.world.snags[key] = Snag(who=play.actor_id, cause=cause, secret=play.secret)
    return key
