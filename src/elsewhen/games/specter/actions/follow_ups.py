"""The buttons under a roll: what its player and the GM may want to do next."""

from elsewhen.games.specter.actions.blossom import offer_blossom
from elsewhen.games.specter.actions.circumstances import Circumstances
from elsewhen.games.specter.actions.counters import offer_raise
from elsewhen.games.specter.actions.goals import Done, open_goal
from elsewhen.games.specter.actions.recovery import Hurt
from elsewhen.games.specter.actions.snags import Snag
from elsewhen.games.specter.rules.arrow import STEPS, Step
from elsewhen.games.specter.rules.mechanics import FAILURES, SUCCESSES, Acted
from elsewhen.games.specter.rules.world import Play


def offer_follow_ups(play: Play, roll: Circumstances, result: Acted, key: str) -> None:
    """`key` is the id under which the roll has been remembered."""
    if result.step and result.outcome in SUCCESSES:
        _after_success(play, roll, result.step, key)
    elif result.outcome in FAILURES:
        _after_failure(play, roll, result)
    if result.foul and result.step:
        play.offer("Make the complication a Snag", Snag, None, {"target": play.actor_id})
    if play.world.moments[key].pulse:
        offer_blossom(play, key)


def _after_success(play: Play, roll: Circumstances, step: Step, key: str) -> None:
    offer_raise(play, key)
    for goal in () if roll.aside else open_goal(play):
        play.offer("The goal is reached", Done, play.who, {"goal": goal})
    if struck := roll.struck(play):
        harm = STEPS.index(step) + 1
        play.offer(f"{harm} Harm to {play[struck].name}", Hurt, None, {"target": struck, "harm": str(harm)})


def _after_failure(play: Play, roll: Circumstances, result: Acted) -> None:
    opponent, name = roll.opponent(play), play.actor.name
    threat = play[opponent].threat if opponent else None
    if opponent and threat and (threat.harm or threat.drain) and not play.condition(opponent):
        blow = {"target": play.actor_id, "harm": str(threat.harm), "drain": str(threat.drain)}
        play.offer(f"{play[opponent].name} strikes back at {name}", Hurt, None, blow)
    elif result.outcome == "disaster":
        play.offer(f"Deal {name} Harm or Drain", Hurt, None, {"target": play.actor_id})
