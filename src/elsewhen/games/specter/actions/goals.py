"""Naming and ending the goal of Successive Actions."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Pick, Refusal, Text, quote
from elsewhen.games.specter.rules import lasting
from elsewhen.games.specter.rules.world import Play, require_human


def open_goal(play: Play) -> dict[str, str]:
    """The acting human's goal, by its id. One that version 0.1 stored has none, and goes by the human's."""
    goal = play.world.goals.get(play.who or "")
    return {goal.id or play.actor_id: str(goal)} if goal else {}


class Goal(engine.Action):
    """Name the goal that the next actions are toward. Any other goal ends, with what lasted for it."""

    example = '--who Ilse "Restart the lighthouse"'

    text: Annotated[str, Text("What the next actions are toward", label="Goal", positional=True)]

    @classmethod
    def title(cls) -> str:
        return "Name the goal"

    def perform(self, play: Play) -> None:
        require_human(play)
        old = play.world.goals.get(play.actor_id)
        if old and old.text and lasting.continues(play, self.text):
            raise Refusal(f"{quote(self.text)} is {play.actor.name}'s goal already; name another.", "text")
        lasting.warn_of_new_goal(play, self.text)
        lasting.pursue(play, self.text)


class Done(engine.Action):
    """End the open goal, reached or abandoned, and all that lasted for it."""

    example = "--who Ilse"
    while_down = True

    goal: Annotated[str | None, Pick("The goal that ends", open_goal)] = None

    @classmethod
    def title(cls) -> str:
        return "End the goal"

    def stale(self, play: Play) -> bool:
        return self.goal not in open_goal(play)

    def perform(self, play: Play) -> None:
        if play.actor_id not in play.world.goals:
            raise Refusal(f"{play.actor.name} has no open goal; name one first.")
        lasting.close_goal(play)
