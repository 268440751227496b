"""Changing what the players can read of an earlier entry. `log/amending.py` does the work, since it needs the log."""

from typing import Annotated

from elsewhen.engine import Action, Text
from elsewhen.engine.play import AnyPlay


class _AboutAnEntry(Action):
    example = "12"
    role = "gm"

    entry: Annotated[str, Text("The entry's number in the log", positional=True)]

    def perform(self, play: AnyPlay) -> None:
        """The state does not change."""


class Disclose(_AboutAnEntry):
    """Tell the players what an earlier entry kept from them, such as a hidden Difficulty."""


class Retract(_AboutAnEntry):
    """Take an entry out of the players' logs. What it changed stays until it is undone."""
