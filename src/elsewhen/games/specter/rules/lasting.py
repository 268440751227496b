"""What outlasts one action: Boosts and Clutches, effects in force, and the goal of Successive Actions."""

from elsewhen.engine import fold, listing
from elsewhen.games.specter.rules.effects import Until
from elsewhen.games.specter.rules.world import OpenGoal, Play


def spend(play: Play, boosts: int = 0, clutches: int = 0) -> None:
    """Take counters away, or below zero, give them. The GM may lend a roll more than a human holds."""
    human = play.actor
    before = {"Boosts": human.boosts, "Clutches": human.clutches}
    human.boosts, human.clutches = max(0, human.boosts - boosts), max(0, human.clutches - clutches)
    after = {"Boosts": human.boosts, "Clutches": human.clutches}
    if changes := [f"{name} {before[name]} → {after[name]}" for name in before if before[name] != after[name]]:
        play.say(f"{human.name}: {', '.join(changes)}.", to="all", about=play.who)


def lasting_until(play: Play, *endings: Until) -> dict[str, str]:
    """The names, by id, of the acting human's effects that end in one of these ways."""
    return {key: each.name for key, each in play.world.active_on(play.actor_id).items() if each.effect.until in endings}


def warn_of_ending(play: Play, cause: str, *endings: Until) -> None:
    if names := lasting_until(play, *endings).values():
        play.warn(f"{cause} ends {listing(names, 'and')} for {play.actor.name}.")


def end_effects(play: Play, *endings: Until) -> None:
    for key in lasting_until(play, *endings):
        end_effect(play, key)


def end_effect(play: Play, key: str) -> None:
    play.say(f"{play.world.active.pop(key).name} ends for {play.actor.name}.", "effects", to="all")


def continues(play: Play, goal: str) -> bool:
    """Whether naming this goal, or none, keeps to the one that is open. A goal without a name takes any."""
    old = play.world.goals.get(play.actor_id, OpenGoal()).text
    return not goal or not old or fold(goal) == fold(old)


def warn_of_new_goal(play: Play, goal: str) -> None:
    if not continues(play, goal):
        warn_of_ending(play, f"Dropping the goal “{play.world.goals[play.actor_id]}”", "goal")


def pursue(play: Play, goal: str) -> None:
    """Keep to the open goal, or drop it for another."""
    if not continues(play, goal):
        close_goal(play)
    pursued = play.world.goals.setdefault(play.actor_id, OpenGoal(id=play.new_id()))
    if goal and not pursued.text:
        pursued.text = goal
        play.say(f"{play.actor.name}'s goal is now: {goal}", "goals", to="all")


def close_goal(play: Play) -> None:
    play.say(f"{play.actor.name} is done with the goal: {play.world.goals.pop(play.actor_id)}", "goals", to="all")
    end_effects(play, "goal")
