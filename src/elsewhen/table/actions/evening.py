"""Evenings of play, and the story's clock."""

from typing import Annotated

from elsewhen.engine import Action, Give, Many, Number, Refusal, Text, Who
from elsewhen.engine.play import AnyPlay
from elsewhen.report import Speech
from elsewhen.table.actions.talk import party


def time_of(clock: int) -> str:
    days, minutes = divmod(clock, 24 * 60)
    return f"day {days + 1}, {minutes // 60:02}:{minutes % 60:02}"


class Begin(Action):
    """Begin an evening, with a recap and whatever is still open."""

    button = "Begin an evening"
    role = "gm"

    def perform(self, play: AnyPlay) -> None:
        if play.state.playing:
            raise Refusal(f"Evening {play.state.evening} is still going; end it first.")
        play.state.evening, play.state.playing = play.state.evening + 1, True
        play.say(f"Evening {play.state.evening}.")
        play.game.evening_begins(play)


class End(Action):
    """End the evening: give the awards to those who were present, and write a backup."""

    button = "End the evening"
    example = '--absent Wren --recap "The lamp is lit, but the keeper is missing."'
    role = "gm"
    absent: Annotated[tuple[str, ...], Many(Who("Who was not there", party))] = ()
    recap: Annotated[str, Text("A line for next time's recap", long=True)] = ""

    def perform(self, play: AnyPlay) -> None:
        if not play.state.playing:
            if play.state.evening:
                raise Refusal(f"Evening {play.state.evening} has ended already; begin the next one first.")
            play.state.evening = 1
        play.state.playing = False
        play.say(f"Evening {play.state.evening} ends.")
        play.chance.parts += [Speech(self.recap)] if self.recap else []
        if play.state.calls:
            play.say(f"Calls for a roll that nobody answered are withdrawn: {len(play.state.calls)}.", to="gm")
            play.state.calls.clear()
        play.game.evening_ends(play, [who for who in play.party if who not in self.absent])


class Clock(Action):
    """Move the story's clock on. Wounds heal and effects end as the game says."""

    button = "Move the clock"
    example = "--hours 8"
    role = "gm"
    minutes: Annotated[int, Number("Minutes that pass", 0, 10_000)] = 0
    hours: Annotated[int, Number("Hours that pass", 0, 1000)] = 0
    days: Annotated[int, Number("Days that pass", 0, 1000)] = 0
    years: Annotated[int, Number("Years that pass, of 365¼ days", 0, 1000, folded=True)] = 0

    def perform(self, play: AnyPlay) -> None:
        passed = self.minutes + 60 * (self.hours + 24 * self.days + 8766 * self.years)
        if not passed:
            raise Refusal(
                f"It is {time_of(play.state.clock)}.", "hours", Give(("minutes", "hours", "days"), to="move on")
            )
        play.state.clock += passed
        play.say(f"It is now {time_of(play.state.clock)}.")
        play.game.time_passes(play, passed)
