"""The answer to a question about odds."""

from bisect import bisect_left
from fractions import Fraction
from functools import cached_property
from operator import mul
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from elsewhen.chance.tally import Tally


class Distribution:
    """The chance of each total of an expression."""

    def __init__(self, tally: "Tally", low: float, high: float) -> None:
        self._tally, self._low, self._high = tally, low, high
        found = sum(tally.weights)
        self._exact = found == tally.out_of
        self._error = (tally.out_of - found) / tally.out_of
        self._mean = sum(map(mul, tally.values, tally.weights)) / found

    def __repr__(self) -> str:
        return f"<Distribution of {len(self._tally):,} totals with mean {self.mean:g}>"

    @property
    def mean(self) -> float:
        return self._mean

    @property
    def error(self) -> float:
        """A bound on what was cut off from any chance, rounding to floats aside. Zero means exact."""
        return self._error

    @cached_property
    def chances(self) -> dict[int, float]:
        """Each total that can happen, lowest first. Those left out have no more chance than `error` between them."""
        out_of = self._tally.out_of
        return {total: weight / out_of for total, weight in self._tally}

    def exactly(self, total: int) -> float:
        return self._ways(total, total) / self._tally.out_of

    def at_least(self, total: int) -> float:
        return self._ways(total, None) / self._tally.out_of

    def at_most(self, total: int) -> float:
        return self._ways(None, total) / self._tally.out_of

    def exact_at_least(self, total: int) -> Fraction | None:
        """The chance as a fraction, unless a tail that was cut off may bear on it."""
        if self._exact:
            return Fraction(self._ways(total, None), self._tally.out_of)
        return None if self._low < total <= self._high else Fraction(total <= self._low)

    def _ways(self, low: int | None, high: int | None) -> int:
        values = self._tally.values
        start = 0 if low is None else bisect_left(values, low)
        return sum(self._tally.weights[start : None if high is None else bisect_left(values, high + 1)])
