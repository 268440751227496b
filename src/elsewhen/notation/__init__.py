"""Free dice expressions such as `4d6kh3+2`: parsed once, into a tree that both rolls and gives odds."""

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from elsewhen.chance.asking import Source
from elsewhen.notation import parsing, rolling, wording
from elsewhen.notation.rolling import Roll
from elsewhen.notation.tree import Chain, Node

if TYPE_CHECKING:
    from elsewhen.notation.distribution import Distribution

__all__ = ["Expression", "Roll", "parse"]


class Expression(Struct, frozen=True):
    """An expression that has been understood. `text` is what was typed, without the comment."""

    tree: Node
    text: str
    comment: str

    @property
    def reading(self) -> str:
        """How it was read, in words."""
        return wording.reading(self.tree)

    @property
    def compares(self) -> bool:
        """Whether the total is 1 for yes and 0 for no."""
        return isinstance(self.tree, Chain) and self.tree.compares

    def roll(self, source: Source) -> Roll:
        return rolling.roll(self.tree, self.text, self.comment, source)

    def odds(self, *, seconds: float = 10) -> "Distribution":
        """The chance of every total. Raises `TooCostly` if that would take more than about `seconds`, or 1 GiB."""
        from elsewhen.notation.odds import odds  # A roll has no need of the arithmetic.

        return odds(self.tree, self.text, seconds)


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    """Read an expression, or raise a `Refusal` whose last two lines point to the place."""
    return Expression(*parsing.read(text))
