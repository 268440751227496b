"""The probability distribution of an expression's total."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, hypot, sqrt

from elsewhen.chance.fair import exploding_below
from elsewhen.chance.series import Series
from elsewhen.chance.tally import Tally
from elsewhen.notation.bounds import bounds
from elsewhen.notation.tree import Brackets, Chain, Constant, Explode, Node, Term
from elsewhen.refusal import Refusal, quote

LARGEST_TOTAL = 10**300
"""A mean must fit a float."""
LONGEST_FRACTION = 14_000
"""In bits. Python will not print a number that is much longer."""


class Distribution:
    """The chance of each total of an expression."""

    def __init__(self, tree: Node, totals: Series | Tally) -> None:
        self._tree, self._totals, self._found, self._out_of = tree, totals, totals.weight(), totals.out_of

    def __repr__(self) -> str:
        return f"<Distribution with mean {self.mean:g}>"

    def __reduce__(self) -> tuple[object, ...]:
        """As a tally, because FLINT's polynomials cannot be pickled."""
        return Distribution, (self._tree, Tally.of(dict(iter(self._totals)), self._out_of))

    @cached_property
    def mean(self) -> float:
        return self._totals.moment() / self._found

    @cached_property
    def deviation(self) -> float:
        """The standard deviation."""
        mean = self.mean
        return hypot(*((total - mean) * sqrt(chance) for total, chance in self.chances.items()))

    @property
    def error(self) -> float:
        """A bound on what was cut off from any chance, rounding to floats aside. Zero means exact."""
        return (self._out_of - self._found) / self._out_of

    @cached_property
    def chances(self) -> dict[int, float]:
        """Each total that can happen, lowest first. Those left out have no more chance than `error` between them."""
        return self._totals.chances()

    def exactly(self, total: float) -> float:
        above, least = _rounded(total, floor) + 1, _rounded(total, ceil)
        return (self._totals.weight(below=above) - self._totals.weight(below=least)) / self._out_of

    def at_least(self, total: float) -> float:
        return (self._found - self._totals.weight(below=_rounded(total, ceil))) / self._out_of

    def at_most(self, total: float) -> float:
        return self._totals.weight(below=_rounded(total, floor) + 1) / self._out_of

    def exact_at_least(self, total: float) -> Fraction | None:
        """The chance as a fraction, unless a tail that was cut off may bear on it."""
        total = _rounded(total, ceil)
        if self._found == self._out_of and self._out_of.bit_length() <= LONGEST_FRACTION:
            return 1 - Fraction(self._totals.weight(below=total), self._out_of)
        low, high = bounds(self._tree)
        return _exploding_at_least(self._tree, total) if low < total <= high else Fraction(total <= low)


def _rounded(total: float, rounding: Callable[[float], int]) -> int:
    """A caller's number as a whole total. Infinity becomes one that no distribution reaches."""
    try:
        return rounding(total)
    except OverflowError:
        return 10 * LARGEST_TOTAL * (1 if total > 0 else -1)
    except (TypeError, ValueError):
        raise Refusal(f"{quote(total)} is not a number; give one, such as 11.", "total") from None


def _exploding_at_least(node: Node, total: int) -> Fraction | None:
    """The exact chance for plain exploding dice, give or take some numbers."""
    match node:
        case Term(count, faces, [Explode()], None):
            below = exploding_below(count, faces, total)
            return None if below is None else 1 - below
        case Brackets(inside):
            return _exploding_at_least(inside, total)
        case Chain(first, rest):
            for sign, operand in rest:
                if sign not in "+-" or not isinstance(operand, Constant):
                    return None
                total += operand.value if sign == "-" else -operand.value
            return _exploding_at_least(first, total)
    return None
