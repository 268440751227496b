"""Missions, their debriefings, and the GM's awards."""

from collections.abc import Sequence
from typing import Annotated, Literal

from elsewhen import engine
from elsewhen.engine import Flag, Give, Many, Number, Option, Pick, Refusal, Text, Who, quote
from elsewhen.games.shifter.actions.entropy import after_mission
from elsewhen.games.shifter.actions.parameters import variants
from elsewhen.games.shifter.rules.matrix import NEXUS
from elsewhen.games.shifter.rules.mechanics import FULL_STABILITY
from elsewhen.games.shifter.rules.team import existing, go_home, names, on_mission, set_stability
from elsewhen.games.shifter.rules.world import Mission, Play, audience

MOST_AWARDED = 100_000


def reward(play: Play, shifters: Sequence[str], privileges: int, stability: int, points: int) -> None:
    for who in dict.fromkeys(shifters):
        shifter = play[who]
        if privileges:
            play.say(f"{shifter.name}: Privileges {shifter.privileges} → {shifter.privileges + privileges}.", "pay")
            shifter.privileges += privileges
        set_stability(play.acting(who), shifter.stability + stability)
        if points:
            shifter.points_awarded += points
            shifter.points_unspent += points
            play.say(f"{shifter.name} has {shifter.points_unspent} skill points to spend.", "skills")


def tell_mission(play: Play, mission: Mission) -> None:
    """Read out a briefing. Unless that is done in secret, the players now know of it and of its destination."""
    mission.known = not play.secret
    play.verdict(f"{mission.kind}: {mission.name}", rule="missions")
    play.say(mission.goal)
    if variant := play.world.variants.get(mission.variant or ""):
        variant.known |= mission.known
        play.say(f"Destination: {variant.name}, {', '.join(variant.traits)}.")
    if mission.pay:
        play.say(f"On success: {mission.pay} each.")


def _open_missions(play: Play) -> dict[str, Option]:
    missions = play.world.missions.items()
    return {
        key: Option(each.name, each.goal or each.kind, secret=not each.known)
        for key, each in missions
        if each.outcome == "open"
    }


class Brief(engine.Action):
    """Give the team a mission or a field trip."""

    example = '"The Last Cup" --goal "See that the paper cup is invented" --privileges 3'
    role = "gm"

    name: Annotated[str, Text("What the mission is called", positional=True)]
    goal: Annotated[str, Text("What the team must do", long=True)]
    variant: Annotated[str | None, Pick("Where; the players learn of it", variants)] = None
    privileges: Annotated[int, Number("The pay for each, on success", 0, MOST_AWARDED)] = 0
    stability: Annotated[int, Number("The Stability that success gives back", 0, FULL_STABILITY)] = 0
    field_trip: Annotated[bool, Flag("It is an Academy field trip", folded=True)] = False

    def perform(self, play: Play) -> None:
        if play.world.mission:
            raise Refusal(f"{quote(play.world.mission.name)} is still open; debrief it first.")
        mission = play.world.missions[play.new_id()] = Mission(
            name=self.name,
            goal=self.goal,
            field_trip=self.field_trip,
            variant=self.variant,
            privileges=self.privileges,
            stability=self.stability,
        )
        if play.world.at == NEXUS:
            play.world.left_behind = []
        tell_mission(play, mission)


class Debrief(engine.Action):
    """End the mission: bring the team home, and award Privileges and Stability."""

    example = "--privileges 3 --stability 10"
    role = "gm"

    mission: Annotated[str | None, Pick("The mission that is open", _open_missions, folded=True)] = None
    outcome: Annotated[Literal["success", "failure"], Pick("How it went")] = "success"
    privileges: Annotated[int | None, Number("For each, if not what was promised", 0, MOST_AWARDED)] = None
    stability: Annotated[int | None, Number("For each, if not what was promised", 0, FULL_STABILITY)] = None
    points: Annotated[int, Number("Skill points for each", 0, MOST_AWARDED)] = 0
    to: Annotated[tuple[str, ...], Many(Who("Who is paid, if not all who went", existing), label="Paid")] = ()

    def perform(self, play: Play) -> None:
        self.close(play, self.to or on_mission(play))

    def close(self, play: Play, rewarded: Sequence[str]) -> None:
        mission = play.world.mission
        if mission is None:
            raise Refusal("No mission is open, so there is nothing to debrief.")
        mission.outcome, won = self.outcome, self.outcome == "success"
        go_home(play, existing(play))
        play.verdict(f"{mission.name}: {self.outcome}.", "good" if won else "bad", "missions", to=audience(mission))
        privileges = mission.privileges * won if self.privileges is None else self.privileges
        stability = mission.stability * won if self.stability is None else self.stability
        reward(play, rewarded, privileges, stability, self.points)
        if (privileges or stability or self.points) and (
            unpaid := [who for who in existing(play) if who not in rewarded]
        ):
            play.say(f"Not paid: {names(play, unpaid)}.", "pay")
        after_mission(play)


class Award(engine.Action):
    """Give Privileges, Stability or skill points outside a debriefing."""

    example = "--points 20 --to Pim"
    role = "gm"

    privileges: Annotated[int, Number("Privileges for each", 0, MOST_AWARDED)] = 0
    stability: Annotated[int, Number("Stability for each, negative for a loss", -FULL_STABILITY, FULL_STABILITY)] = 0
    points: Annotated[int, Number("Skill points for each", 0, MOST_AWARDED)] = 0
    to: Annotated[tuple[str, ...], Many(Who("Who gets it, if not everybody", existing))] = ()

    def perform(self, play: Play) -> None:
        if not (self.privileges or self.stability or self.points):
            raise Refusal("There is nothing to award.", "privileges", Give(("privileges", "stability", "points")))
        shifters = self.to or [*existing(play)]
        if doomed := [who for who in shifters if play[who].stability + self.stability <= 0]:
            play.warn(f"Losing {-self.stability} Stability deletes {names(play, doomed)}.")
        play.say("The Corp. amends its records.", "pay")
        reward(play, shifters, self.privileges, self.stability, self.points)
