"""A parsed expression, and what can be done with it."""

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from elsewhen.chance.asking import Source
from elsewhen.notation import parsing, rolling, wording
from elsewhen.notation.tree import Formula
from elsewhen.refusal import Refusal, quote

if TYPE_CHECKING:
    from elsewhen.notation.distribution import Distribution


class Expression(Struct, frozen=True):
    """One formula, or several with semicolons between them."""

    formulas: tuple[Formula, ...]

    @property
    def text(self) -> str:
        """What was typed, without comments."""
        return "; ".join(each.text if each.times == 1 else f"{each.times}x{each.text}" for each in self.formulas)

    @property
    def comment(self) -> str:
        return "; ".join(formula.comment for formula in self.formulas if formula.comment)

    @property
    def reading(self) -> str:
        """How it was read, in words."""
        return "; ".join(map(wording.formula, self.formulas))

    @property
    def hints(self) -> list[str]:
        """Warnings about spellings that other rollers read differently."""
        return [hint for formula in self.formulas for hint in formula.hints]

    @property
    def rolls(self) -> int:
        return sum(formula.times for formula in self.formulas)

    @property
    def compares(self) -> bool:
        """Whether the total is 1 for yes and 0 for no."""
        return self.rolls == 1 and self.formulas[0].compares

    def roll(self, source: Source) -> rolling.RolledExpression:
        return rolling.roll(self.formulas, source)

    def odds(self, *, seconds: float = 10) -> "Distribution":
        """The chance of every total. Raises `TooCostly` if that would take more than about `seconds`, or 1 GiB."""
        from elsewhen.notation.odds import odds  # Slow to import, and a roll does not need it.

        first = self.formulas[0]
        if self.rolls > 1:
            raise Refusal(f"{quote(self.text)} is {self.rolls} rolls, and odds take one roll; try {quote(first.text)}.")
        return odds(first.tree, first.text, seconds)


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    """Read an expression, or raise a `Refusal` whose last two lines point to the place."""
    return Expression(parsing.read(text))
