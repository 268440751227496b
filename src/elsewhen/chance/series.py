"""Chances as polynomials, where adding two rolls is multiplying their series.

A series stays exact while that is cheap. After that its chances are rounded, and always down, so that whatever
a finished series lacks of 1 is a bound on the error of any chance taken from it.
"""

from collections.abc import Callable, Sequence
from functools import cache

from flint import fmpq, fmpq_poly, fmpz_poly
from msgspec import Struct

PRECISION = 90
"""A rounded chance is a whole number of 2⁻⁹⁰, about 10⁻²⁷."""
WHOLE = 1 << PRECISION
LONGEST_EXACT = 8192
"""The most bits in an exact denominator. Python will not print a number that is much longer."""
LARGEST_EXACT = 2**25
"""The most bits in all the chances of an exact series."""
SMALL = 2**19
"""Up to this many bits, a result costs less to work out in full than to round on the way."""


def stays_exact(totals: int, bits: int) -> bool:
    return bits <= PRECISION + 1 or (bits <= LONGEST_EXACT and totals * bits <= LARGEST_EXACT)


class Series(Struct, frozen=True):
    """The total `lowest + i` has chance `chances[i]`. A `rough` series has lost some chance to rounding or a cut."""

    chances: fmpq_poly
    lowest: int = 0
    rough: bool = False

    @classmethod
    def certain(cls, total: int) -> "Series":
        return cls(fmpq_poly([1]), total)

    def __add__(self, other: "Series") -> "Series":
        """One thing or the other."""
        rough = self.rough or other.rough
        if not (self.chances and other.chances):
            either = self if self.chances else other
            return Series(either.chances, either.lowest, rough)
        lowest = min(self.lowest, other.lowest)
        return Series(self._from(lowest) + other._from(lowest), lowest, rough)

    def __mul__(self, other: "Series") -> "Series":
        """The sum of two independent rolls."""
        return Series(self.chances * other.chances, self.lowest + other.lowest, self.rough or other.rough).settled()

    def __pow__(self, count: int) -> "Series":
        """The sum of `count` independent rolls."""
        totals, bits = count * len(self.chances), count * self.bits
        if count < 2 or (not self.rough and stays_exact(totals, bits)):
            return Series(self.chances**count, self.lowest * count, self.rough)
        half = self ** (count // 2)
        return half * half * self if count % 2 else half * half

    def scaled(self, chance: fmpq) -> "Series":
        return Series(self.chances * chance, self.lowest, self.rough)

    @property
    def bits(self) -> int:
        return self.chances.denom().bit_length()

    def settled(self) -> "Series":
        """Rounded, unless it is exact and may stay so."""
        bits = self.bits
        if bits <= PRECISION + 1 or (not self.rough and stays_exact(len(self.chances), bits)):
            return self
        weights = self.chances.numer() * WHOLE // self.chances.denom()
        unseen = _leading_zeros(weights)
        return Series(fmpq_poly(weights.right_shift(unseen), WHOLE), self.lowest + unseen, rough=True)

    def _from(self, lowest: int) -> fmpq_poly:
        return self.chances.left_shift(self.lowest - lowest) if lowest < self.lowest else self.chances


NEVER = Series(fmpq_poly())


def blend(ways: Sequence[int], out_of: int, first: Series, second: Series) -> Series:
    """The sum of `len(ways) - 1` rolls, of which `i` are `first` and the rest `second` with chance `ways[i] / out_of`."""
    lowest = min(first.lowest, second.lowest)
    ours, theirs = first._from(lowest), second._from(lowest)
    width, bits = max(len(ours), len(theirs)), max(first.bits, second.bits)
    rough = first.rough or second.rough
    if out_of > WHOLE and (rough or not stays_exact(len(ways) * width, out_of.bit_length())):
        ways, out_of, rough = [way * WHOLE // out_of for way in ways], WHOLE, True

    def by_horner(ways: Sequence[int]) -> Series:
        chances, power = fmpq_poly([ways[-1]]), theirs
        for way in ways[-2::-1]:
            chances = chances * ours + power * way
            power *= theirs
        return Series(chances / out_of, lowest * (len(ways) - 1), rough).settled()

    def by_halves(ways: Sequence[int], power: Callable[[bool, int], Series]) -> Series:
        if not any(ways):
            return Series(fmpq_poly(), rough=rough)
        if len(ways) < 3 or len(ways) ** 2 * width * bits <= SMALL:
            return by_horner(ways)
        half = len(ways) // 2
        few, many = by_halves(ways[:half], power), by_halves(ways[half:], power)
        return few * power(False, len(ways) - half) + many * power(True, half)

    if len(ways) ** 2 * width * bits <= SMALL:
        return by_horner(ways)
    return by_halves(ways, cache(lambda ours, count: (first if ours else second) ** count))


def _leading_zeros(weights: fmpz_poly) -> int:
    return next((at for at in range(len(weights)) if weights[at]), 0)
