"""Chances as a list of the values that can happen, which suits dice, and totals with wide gaps between them."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import gcd
from operator import add, mul

from flint import fmpz_poly
from msgspec import Struct

from elsewhen.chance.cost import MOST_BYTES, CostLimit
from elsewhen.chance.series import PRECISION, WHOLE, Series, stays_exact

# Measured costs, for estimates: of one total that goes through a series, and of one pair of values.
SECONDS_A_TOTAL, BYTES_A_TOTAL = 3e-6, 420
SECONDS_A_PAIR = 5e-7


class Tally(Struct, frozen=True, order=True, cache_hash=True):
    """Values in rising order, each with a weight above 0. What the weights lack of `out_of` was cut off."""

    values: tuple[int, ...]
    weights: tuple[int, ...]
    out_of: int

    @classmethod
    def even(cls, values: Sequence[int]) -> "Tally":
        return cls(tuple(values), (1,) * len(values), len(values))

    @classmethod
    def of(cls, weights: Mapping[int, int], out_of: int) -> "Tally":
        """In lowest terms, so that like dice compare equal."""
        values, common = sorted(filter(weights.__getitem__, weights)), gcd(out_of, *weights.values())
        return cls(tuple(values), tuple([weights[value] // common for value in values]), out_of // common)

    @classmethod
    def from_series(cls, series: Series) -> "Tally":
        values, weights = zip(*series, strict=True)
        return cls(values, weights, series.out_of)

    def series(self, step: int = 1) -> Series:
        """With a `step`, the series counts in steps of that size."""
        lowest, weights = self.lowest, list(self.weights)
        if len(weights) <= self.span // step:
            weights = [0] * (self.span // step + 1)
            for value, weight in self:
                weights[(value - lowest) // step] = weight
        return Series(fmpz_poly(weights), self.out_of, lowest // step, self.rough)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self.values, self.weights, strict=True)

    def __len__(self) -> int:
        return len(self.values)

    @property
    def lowest(self) -> int:
        return self.values[0]

    @property
    def highest(self) -> int:
        return self.values[-1]

    @property
    def span(self) -> int:
        return self.highest - self.lowest

    @property
    def rough(self) -> bool:
        return self.weight() < self.out_of

    def chances(self) -> dict[int, float]:
        return {value: weight / self.out_of for value, weight in self}

    def weight(self, below: int | None = None) -> int:
        """Of all the values, or of those below one."""
        return sum(self.weights if below is None else self.weights[: bisect_left(self.values, below)])

    def moment(self) -> int:
        """The sum of each value times its weight."""
        return sum(map(mul, self.values, self.weights))

    def map(self, change: Callable[[int], int]) -> "Tally":
        weights: dict[int, int] = defaultdict(int)
        for value, weight in self:
            weights[change(value)] += weight
        return Tally.of(weights, self.out_of)

    def negated(self) -> "Tally":
        return Tally(tuple([-value for value in reversed(self.values)]), self.weights[::-1], self.out_of)

    def plus(self, other: "Tally", budget: CostLimit) -> "Tally":
        """The sum of two independent rolls, by series unless the gaps would make those longer than all the pairs."""
        step = gcd(*(value - tally.lowest for tally in (self, other) for value in tally.values)) or 1
        totals = (self.span + other.span) // step + 1
        if len(self) * len(other) < totals * SECONDS_A_TOTAL / SECONDS_A_PAIR:
            return self.paired(other, add, totals, budget)
        budget.need(totals * SECONDS_A_TOTAL, totals * BYTES_A_TOTAL)
        steps, start = (
            Tally.from_series(self.series(step) * other.series(step)),
            self.lowest % step + other.lowest % step,
        )
        return Tally(tuple([start + step * value for value in steps.values]), steps.weights, steps.out_of)

    def paired(self, other: "Tally", combine: Callable[[int, int], int], most: int, budget: CostLimit) -> "Tally":
        """Any function of two independent rolls, which is known to have at `most` so many values."""
        totals = min(most, len(self) * len(other))
        ours, theirs = self._within(totals, other), other._within(totals, self)
        pairs = len(ours) * len(theirs)
        # Many pairs share a value, so only a part of the memory is certain to be needed.
        budget.need(pairs * SECONDS_A_PAIR, min(totals, pairs / 5) * BYTES_A_TOTAL)
        weights: dict[int, int] = defaultdict(int)
        rights = list(theirs)
        for left, weight in ours:
            for right, times in rights:
                weights[combine(left, right)] += weight * times
            if len(weights) * BYTES_A_TOTAL > MOST_BYTES:
                budget.need(memory=len(weights) * BYTES_A_TOTAL)
        return Tally.of(weights, ours.out_of * theirs.out_of)

    def _within(self, totals: int, other: "Tally") -> "Tally":
        """Rounded down, if combining with `other` into so many totals cannot be exact."""
        bits = self.out_of.bit_length() + other.out_of.bit_length()
        if self.out_of <= WHOLE or (stays_exact(totals, bits) and not (self.rough or other.rough)):
            return self
        return Tally.of({value: (weight << PRECISION) // self.out_of for value, weight in self}, WHOLE)
