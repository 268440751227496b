"""Using and dropping the telepathic link."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Refusal, Text
from elsewhen.games.shifter.rules.team import end_link, in_link, link_holder, must_exist
from elsewhen.games.shifter.rules.world import Play
from elsewhen.report import Speech


class Think(engine.Action):
    """Say something to the team in silence, over the telepathic link."""

    example = '"The bishop is one of theirs." --who Pim'

    words: Annotated[str, Text("What you think at them", long=True, positional=True)]

    def perform(self, play: Play) -> None:
        must_exist(play)
        if not in_link(play):
            raise Refusal(f"{play.actor.name} is in no telepathic link; one of the team must link first.")
        play.say("Over the link:", "link")
        play.chance.parts.append(Speech(self.words))


class Unlink(engine.Action):
    """Drop the telepathic link."""

    example = "--who Pim"
    role = "anyone"

    def perform(self, play: Play) -> None:
        holder = link_holder(play)
        if holder is None:
            raise Refusal("There is no telepathic link to drop.")
        if not play.gm and play.who != holder:
            raise Refusal(f"{play[holder].name} holds the link; ask them or the GM to drop it.")
        end_link(play)
