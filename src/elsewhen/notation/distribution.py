"""The answer to a question about odds."""

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from elsewhen.notation.bounds import bounds
from elsewhen.notation.tree import Node

if TYPE_CHECKING:
    from elsewhen.chance.series import Series
    from elsewhen.chance.tally import Tally

LONGEST_FRACTION = 14_000
"""In bits. Python will not print a number that is much longer."""


class Distribution:
    """The chance of each total of an expression."""

    def __init__(self, tree: Node, totals: "Series | Tally") -> None:
        self._tree, self._totals, self._found, self._out_of = tree, totals, totals.weight(), totals.out_of

    def __repr__(self) -> str:
        return f"<Distribution with mean {self.mean:g}>"

    def __reduce__(self) -> tuple[object, ...]:
        from elsewhen.chance.tally import Tally  # FLINT's polynomials cannot be pickled.

        return Distribution, (self._tree, Tally.of(dict(iter(self._totals)), self._out_of))

    @cached_property
    def mean(self) -> float:
        return self._totals.moment() / self._found

    @property
    def error(self) -> float:
        """A bound on what was cut off from any chance, rounding to floats aside. Zero means exact."""
        return (self._out_of - self._found) / self._out_of

    @cached_property
    def chances(self) -> dict[int, float]:
        """Each total that can happen, lowest first. Those left out have no more chance than `error` between them."""
        return self._totals.chances()

    def exactly(self, total: int) -> float:
        return (self._totals.weight(below=total + 1) - self._totals.weight(below=total)) / self._out_of

    def at_least(self, total: int) -> float:
        return (self._found - self._totals.weight(below=total)) / self._out_of

    def at_most(self, total: int) -> float:
        return self._totals.weight(below=total + 1) / self._out_of

    def exact_at_least(self, total: int) -> Fraction | None:
        """The chance as a fraction, unless a tail that was cut off may bear on it."""
        if self._found == self._out_of and self._out_of.bit_length() <= LONGEST_FRACTION:
            return 1 - Fraction(self._totals.weight(below=total), self._out_of)
        low, high = bounds(self._tree)
        return None if low < total <= high else Fraction(total <= low)
