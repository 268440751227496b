"""Pools of exploding d6, thrown one die at a time and summed up for odds by polynomial arithmetic.

A pool's total is six for each 6, plus one face of 1 to 5 for each die that was not held. So only the number of
sixes is unbounded. Its tail, and totals that the mechanic cannot tell apart, are lumped onto the two whole numbers
around their mean, which keeps every mean exact.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import count, zip_longest
from math import comb, lcm
from typing import Any, NamedTuple, cast

from msgspec import Struct

from elsewhen.chance.asking import Question, Seen, Source, Spread

# A contest is cut off, and all that it loses is counted as error. Sixes are followed until `LONGEST_TAIL` is left,
# each pool's chances are rounded down to `BITS` binary places, and margins too rare to matter are left out.
LONGEST_TAIL = Fraction(1, 10**18)
BITS = 80
WHOLE = 1 << 2 * BITS
RAREST_MARGIN = WHOLE // 10**19

LOW_FACES = [0, 1, 1, 1, 1, 1]
ANY_FACE = [1, 1, 1, 1, 1, 1]


class Thrown(Struct, frozen=True):
    total: int
    held: int = 0
    """How many sixes of the first throw gave up their extra die."""
    all_ones: bool = False
    """Whether every die of the first throw showed 1."""


class _Totals(NamedTuple):
    """The totals of one kind of throw: `lowest + i` has chance `weights[i] / out_of`."""

    held: int
    all_ones: bool
    lowest: int
    weights: Any
    out_of: int
    tail: Fraction = Fraction(0)

    def rounded(self) -> list[int]:
        return [(int(weight) << BITS) // self.out_of for weight in self.weights.coeffs()]


class Pool(Struct, frozen=True):
    """Some d6 added up, where every 6 earns another die."""

    dice: int
    label: str
    hold: int | Question = 0
    """How many sixes of the first throw do not explode, or what to ask about each. Its default explodes."""
    minus: int = 0
    """Plain d6 to throw afterwards and subtract."""
    minus_label: str = "Penalty"
    enough: int | None = None
    """A total from which on the mechanic treats all alike. With one, the odds are exact."""

    def throw(self, source: Source) -> Thrown:
        first = source.dice(self.dice, 6, self.label)
        sixes = first.count(6)
        if isinstance(self.hold, Question):
            held = sum(source.answer(self.hold) != self.hold.default for _ in range(sixes))
        else:
            held = min(sixes, self.hold)
        total, owed = sum(first), sixes - held
        while owed:
            extra = source.dice(owed, 6, self.label, extra=True)
            total, owed = total + sum(extra), extra.count(6)
        return Thrown(total - sum(source.dice(self.minus, 6, self.minus_label)), held, set(first) == {1})

    def spread(self, seen: Seen) -> Spread[Thrown]:
        kinds = list(self._kinds(seen))
        out_of = lcm(*(kind.out_of for kind in kinds))
        weights: list[tuple[Thrown, int]] = []
        for kind in kinds:
            totals = dict(enumerate(map(int, (kind.weights * (out_of // kind.out_of)).coeffs()), kind.lowest))
            if self.enough is not None:
                high = {total: totals.pop(total) for total in list(totals) if total >= self.enough}
                totals.update(_lump(sum(high.values()), sum(total * n for total, n in high.items())))
            weights += [(Thrown(total, kind.held, kind.all_ones), n) for total, n in totals.items() if n]
        return Spread(weights, out_of, _error(weights, out_of, kinds) if self.enough is None else 0)

    def _kinds(self, seen: Seen) -> Iterator[_Totals]:
        if seen:
            first = cast(tuple[int, ...], seen[0])
            sixes = first.count(6)
            held = sum(answer != cast(Question, self.hold).default for answer in seen[1:])
            yield self._totals({sixes: Fraction(1)}, held, sixes - held, sum(first) - 6 * sixes)
            return
        dice = self.dice
        hold = 0 if isinstance(self.hold, Question) else min(self.hold, dice)
        first_sixes = {k: Fraction(comb(dice, k) * 5 ** (dice - k), 6**dice) for k in range(dice + 1)}
        for held in range(hold + 1):
            chances = {k: first_sixes[k] for k in (range(held, dice + 1) if held == hold else [held])}
            if self.enough is None and sum(chances.values()) < LONGEST_TAIL:
                continue
            kind = self._totals(chances, held, dice - held)
            if held == 0 and dice:
                ones = (_polynomial(ANY_FACE) ** self.minus * (kind.out_of // 6 ** (dice + self.minus))).left_shift(
                    dice
                )
                yield kind._replace(all_ones=True, weights=ones, tail=Fraction(0))
                kind = kind._replace(weights=kind.weights - ones)
            yield kind

    def _totals(self, first_sixes: Mapping[int, Fraction], held: int, low_dice: int, known: int = 0) -> _Totals:
        sixes, tail = self._sixes(first_sixes, held)
        out_of = lcm(6**self.dice, *(chance.denominator for chance in sixes.values()))
        weights = [0] * (6 * max(sixes) + 1)
        for number, chance in sixes.items():
            weights[6 * number] = int(chance * out_of)
        totals = _polynomial(weights) * _polynomial(LOW_FACES) ** low_dice * _polynomial(ANY_FACE) ** self.minus
        return _Totals(held, False, known - 6 * self.minus, totals, out_of * 5**low_dice * 6**self.minus, tail)

    def _sixes(self, first_sixes: Mapping[int, Fraction], held: int) -> tuple[dict[int, Fraction], Fraction]:
        """The chance of each number of sixes in all, and how much of it is a lumped tail."""
        out_of = lcm(*(chance.denominator for chance in first_sixes.values()))
        starts = [(k, k - held, int(chance * out_of) * 5 ** (k - held) * 6**held) for k, chance in first_sixes.items()]
        tail = sum(first_sixes.values(), Fraction(0))
        moment = sum((chance * (k + Fraction(k - held, 5)) for k, chance in first_sixes.items()), Fraction(0))
        sixes: dict[int, Fraction] = {}
        for number in count(held):
            far = tail <= LONGEST_TAIL if self.enough is None else 6 * (number - self.minus) >= self.enough
            if far or not tail:
                break
            # The further sixes that `loose` exploding dice bring follow a negative binomial.
            ways = sum(
                weight * (comb(number - held - 1, loose - 1) if loose else number == k)
                for k, loose, weight in starts
                if k <= number
            )
            sixes[number] = Fraction(ways, out_of * 6**number)
            tail, moment = tail - sixes[number], moment - number * sixes[number]
        if tail:
            below = moment // tail
            sixes |= {below: (below + 1) * tail - moment, below + 1: moment - below * tail}
        return sixes, tail


class Contest(Struct, frozen=True):
    """Two pools, one after the other. For odds, the mechanic may tell totals apart only by their difference."""

    first: Pool
    second: Pool

    def throw(self, source: Source) -> tuple[Thrown, Thrown]:
        return self.first.throw(source), self.second.throw(source)

    def spread(self, seen: Seen) -> Spread[tuple[Thrown, Thrown]]:
        firsts, seconds = list(self.first._kinds(seen)), list(self.second._kinds(()))
        weights = [pair for ours in firsts for theirs in seconds for pair in _margins(ours, theirs)]
        return Spread(weights, WHOLE, _error(weights, WHOLE, firsts + seconds))


def _error(weights: list[tuple[Any, int]], out_of: int, kinds: list[_Totals]) -> float:
    """What was left out, and what was lumped although it might have mattered."""
    return float(Fraction(out_of - sum(n for _, n in weights), out_of) + sum(kind.tail for kind in kinds))


def _margins(ours: _Totals, theirs: _Totals) -> Iterator[tuple[tuple[Thrown, Thrown], int]]:
    """For each margin, throws that stand for all those which differ by it."""
    backwards = theirs.rounded()[::-1]
    highest, our_weights = theirs.lowest + len(backwards) - 1, _polynomial(ours.rounded())
    ways = our_weights * _polynomial(backwards)
    moments = our_weights * _polynomial([n * (highest - at) for at, n in enumerate(backwards)])
    for at, (weight, moment) in enumerate(zip_longest(ways.coeffs(), moments.coeffs(), fillvalue=0)):
        if weight > RAREST_MARGIN:
            margin = ours.lowest + at - highest
            for total, n in _lump(int(weight), int(moment)):
                yield (Thrown(total + margin, ours.held, ours.all_ones), Thrown(total, theirs.held, theirs.all_ones)), n


def _lump(weight: int, moment: int) -> list[tuple[int, int]]:
    """Share a weight between the two whole numbers around its mean, `moment / weight`, so that the mean holds."""
    below, above = divmod(moment, weight) if weight else (0, 0)
    return [(total, n) for total, n in ((below, weight - above), (below + 1, above)) if n]


def _polynomial(coefficients: list[int]) -> Any:
    from flint import fmpz_poly  # Slow to import, and only odds need it.

    return fmpz_poly(coefficients)
