"""What happens as an evening begins and ends, and when a character leaves."""

from collections.abc import Sequence

from elsewhen.chance import Question
from elsewhen.games.shifter.actions.missions import Debrief
from elsewhen.games.shifter.rules import tasks
from elsewhen.games.shifter.rules.team import (
    awaits_approval,
    drop_effects,
    existing,
    groups,
    link_holder,
    names,
    on_mission,
)
from elsewhen.games.shifter.rules.world import Play, audience


def evening_begins(play: Play) -> None:
    for who, place in groups(play, play.world.announced).items():
        play.say(f"{who} {place}.", "matrix")
    if play.world.last_announced:
        play.say("The players have not been told of the latest journey.", "travel", to="gm")
    if mission := play.world.mission:
        play.say(f"{mission.kind} still open: {mission.name}. {mission.goal}", "missions", to=audience(mission))
    if holder := link_holder(play):
        play.say(f"{play[holder].name} holds the telepathic link.", "link")
    for who, name in existing(play).items():
        if bonus := tasks.focus(play.acting(who)):
            play.say(f"{name} has +{bonus} on their next Task.", "focusing")
        if play[who].points_unspent:
            play.say(f"{name} has {play[who].points_unspent} skill points to spend.", "skills")
        if awaits_approval(play.acting(who)):
            play.say(f"{name}'s Speciality, {play[who].speciality}, waits for the GM's approval.", "custom")


def evening_ends(play: Play, present: Sequence[str]) -> None:
    """A mission fits one evening, so the evening ends in its debriefing."""
    mission = play.world.mission
    if mission is None:
        return
    paid = [who for who in on_mission(play) if who in present]
    answers = {
        "open": "Not over yet",
        "success": f"Success: {mission.pay} for {names(play, paid)}" if mission.pay and paid else "Success",
        "failure": "Failure",
    }
    answer = play.chance.choose(Question(f"How did {mission.name} end?", answers, "gm"))
    if answer == "open":
        play.say(f"{mission.name} stays open, and pays at its debriefing.", "missions", to=audience(mission))
    else:
        debriefing = Debrief(outcome="success" if answer == "success" else "failure")
        debriefing.close(play, paid)


def leaves(play: Play, who: str) -> None:
    drop_effects(play, who)
    play.world.approved.pop(who, None)
    for key in play.world.moments_of(who):
        del play.world.moments[key]
    whereabouts, announced = play.world.whereabouts, play.world.announced
    for each in (whereabouts, announced):
        each.apart.pop(who, None)
    play.world.locate(whereabouts, announced)
