"""Chances as polynomials, where adding two rolls is multiplying their series.

A series stays exact while that is cheap. After that its chances are rounded, and always down, so that whatever
a finished series lacks of 1 is a bound on the error of any chance taken from it.
"""

import sys
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, count
from math import lcm

from flint import fmpq, fmpq_poly, fmpz_poly
from msgspec import Struct

PRECISION = 90
"""A rounded chance is a whole number of 2⁻⁹⁰, about 10⁻²⁷."""
WHOLE = 1 << PRECISION
LONGEST_EXACT = 8192
"""The most bits in an exact denominator."""
LARGEST_EXACT = 2**25
"""The most bits in all the chances of an exact series."""
SMALL = 2**19
"""Up to this many bits, a result costs less to work out in full than to round on the way."""


def stays_exact(totals: int, bits: int) -> bool:
    return bits <= PRECISION + 1 or (bits <= LONGEST_EXACT and totals * bits <= LARGEST_EXACT)


class Series(Struct, frozen=True):
    """The total `lowest + i` has chance `weights[i] / out_of`. A `rough` series has lost some to rounding or a cut."""

    weights: fmpz_poly
    out_of: int = 1
    lowest: int = 0
    rough: bool = False

    @classmethod
    def certain(cls, total: int) -> "Series":
        return cls(_ONE, 1, total)

    @classmethod
    def of(cls, chances: fmpq_poly, lowest: int, rough: bool) -> "Series":
        return cls(chances.numer(), int(chances.denom()), lowest, rough)

    def __add__(self, other: "Series") -> "Series":
        """The combined chances of two cases that exclude each other."""
        lowest = min(self.lowest, other.lowest) if self and other else (self or other).lowest
        out_of = lcm(self.out_of, other.out_of)
        weights = self._over(out_of, lowest) + other._over(out_of, lowest)
        return Series(weights, out_of, lowest, self.rough or other.rough)

    def __mul__(self, other: "Series") -> "Series":
        """The sum of two independent rolls."""
        a, b = self, other
        if a.rough or b.rough or not stays_exact(len(a) + len(b), a.bits + b.bits):
            a, b = a.rounded(), b.rounded()
        return Series(a.weights * b.weights, a.out_of * b.out_of, a.lowest + b.lowest, a.rough or b.rough)

    def __pow__(self, times: int) -> "Series":
        """The sum of so many independent rolls."""
        if times < 2 or (not self.rough and stays_exact(times * len(self), times * self.bits)):
            return Series(self.weights**times, self.out_of**times, self.lowest * times, self.rough)
        half = (self ** (times // 2)).rounded()
        return half * half * self if times % 2 else half * half

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """Each total that can happen, with its weight."""
        weights = list(map(int, self.weights.coeffs()))
        return zip(compress(count(self.lowest), weights), filter(None, weights), strict=True)

    def __len__(self) -> int:
        return len(self.weights)

    @property
    def bits(self) -> int:
        return self.out_of.bit_length()

    @property
    def highest(self) -> int:
        return self.lowest + len(self.weights) - 1

    def chances(self) -> dict[int, float]:
        if self.bits >= sys.float_info.max_exp:
            return {total: weight / self.out_of for total, weight in self}
        out_of, weights = float(self.out_of), map(float, self.weights.coeffs())
        return {total: weight / out_of for total, weight in enumerate(weights, self.lowest) if weight}

    def weight(self, below: int | None = None) -> int:
        """Of all the totals, or of those below one."""
        if below is None or below > self.highest:
            return int(self.weights(1))
        return int(self.weights.truncate(max(below - self.lowest, 0))(1))

    def moment(self) -> int:
        """The sum of each total times its weight."""
        return int(self.weights.derivative()(1)) + self.lowest * self.weight()

    def negated(self) -> "Series":
        return Series(fmpz_poly(self.weights.coeffs()[::-1]), self.out_of, -self.highest, self.rough)

    def scaled(self, chance: fmpq) -> "Series":
        return Series.of(fmpq_poly(self.weights) * (chance / self.out_of), self.lowest, self.rough)

    def rounded(self) -> "Series":
        """Down to `PRECISION`, without the tails that come to nothing."""
        if self.bits <= PRECISION + 1:
            return self
        weights = self.weights * WHOLE // self.out_of
        unseen = next((at for at in range(len(weights)) if weights[at]), 0)
        return Series(weights.right_shift(unseen), WHOLE, self.lowest + unseen, rough=True)

    def _over(self, out_of: int, lowest: int) -> fmpz_poly:
        """The same chances, as weights out of a larger number and from a lower total."""
        weights = self.weights if out_of == self.out_of else self.weights * (out_of // self.out_of)
        return weights.left_shift(self.lowest - lowest) if lowest < self.lowest else weights


_ONE = fmpz_poly([1])
NEVER = Series(fmpz_poly())


def blend(ways: Sequence[int], out_of: int, first: Series, second: Series) -> Series:
    """The sum of `len(ways) - 1` rolls. With chance `ways[i] / out_of`, `i` are `first` and the rest `second`."""
    lowest = min(first.lowest, second.lowest)
    ours, theirs = (fmpq_poly(roll._over(roll.out_of, lowest), roll.out_of) for roll in (first, second))
    width, bits = max(len(ours), len(theirs)), max(first.bits, second.bits)
    rough = first.rough or second.rough
    if out_of > WHOLE and (rough or not stays_exact(len(ways) * width, out_of.bit_length())):
        ways, out_of, rough = [way * WHOLE // out_of for way in ways], WHOLE, True
    firsts, seconds = cache(first.__pow__), cache(second.__pow__)

    def part(ways: Sequence[int]) -> Series:
        if not any(ways):
            return Series(NEVER.weights, rough=rough)
        if len(ways) > 2 and len(ways) ** 2 * width * bits > SMALL:
            half = len(ways) // 2
            return part(ways[:half]) * seconds(len(ways) - half) + part(ways[half:]) * firsts(half)
        chances, power = fmpq_poly([ways[-1]]), theirs
        for way in ways[-2::-1]:
            chances = chances * ours + power * way
            power *= theirs
        return Series.of(chances / out_of, lowest * (len(ways) - 1), rough)

    return part(ways)
