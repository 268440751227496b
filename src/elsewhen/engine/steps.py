"""The steps of a character builder, as a game describes them."""

from random import Random
from typing import Any, Self

from msgspec import Struct

from elsewhen.engine.forms import Form


class Budget(Struct, frozen=True):
    spent: int
    total: int
    unit: str

    def __str__(self) -> str:
        return f"{self.spent} of {self.total} {self.unit}"


class Step(Form):
    """One page of a builder. Its docstring is the line of explanation, and `play.actor` is the character so far."""

    @classmethod
    def applies(cls, play: Any) -> bool:
        return True

    @classmethod
    def roll(cls, play: Any, random: Random) -> Self:
        """A legal answer that someone would want to play."""
        raise NotImplementedError

    def apply(self, play: Any) -> None:
        """Write the answers on the character. `play.say` adds advice, and `Refusal` turns them down."""
        raise NotImplementedError

    @classmethod
    def budget(cls, play: Any) -> Budget | None:
        """What the character so far has spent, of whatever this step spends.

        It is asked after a refused answer too, so `apply` writes before it refuses, and "640 of 600" can be shown.
        """
        return None
