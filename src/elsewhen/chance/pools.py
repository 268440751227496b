"""Pools of exploding d6, thrown one die at a time and summed up for odds by polynomial arithmetic.

A pool's total is six for each 6, plus one face of 1 to 5 for each die that was not held. So only the number of
sixes is unbounded. Its tail, and totals that the mechanic cannot tell apart, are lumped onto the two whole numbers
around their mean, which keeps every mean exact.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, count
from math import comb, lcm
from operator import sub
from typing import Any, NamedTuple, TypeAlias, cast

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.chance.asking import Question, Seen, Source, Spread

# A contest is cut off, and all that it loses is counted as error. Sixes are followed until they are as rare as one in
# `RARE`, each pool's chances are rounded down to `BITS` binary places, and rarer margins are left out. A duel adds up
# the error of every round, which is why this is so much finer than one roll needs.
RARE = 10**18
BITS = 70
WHOLE = 1 << 2 * BITS
_RAREST = WHOLE // RARE


class Thrown(Struct, frozen=True, gc=False):
    total: int
    held: int = 0
    """How many sixes of the first throw gave up their extra die."""
    all_ones: bool = False
    """Whether every die of the first throw showed 1."""


_Example: TypeAlias = tuple[tuple[Thrown, Thrown], int]
"""Both throws of a contest, and the weight of all those that they stand for."""


class _Totals(NamedTuple):
    """One kind of throw: the ways to each total from `lowest` up, out of `out_of`, and the chance of a lumped tail."""

    held: int
    all_ones: bool
    lowest: int
    ways: list[int]
    out_of: int
    tail: float = 0

    def rounded(self) -> "_Totals":
        """In fixed point, without the highest totals, which come to nothing."""
        ways = [(n << BITS) // self.out_of for n in self.ways]
        while ways and not ways[-1]:
            ways.pop()
        return self._replace(ways=ways, out_of=1 << BITS)

    def moments(self) -> list[int]:
        """The ways to each total, times how far it is above the lowest."""
        return [above * n for above, n in enumerate(self.ways)]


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
            totals, scale = {total: n for total, n in enumerate(kind.ways, kind.lowest) if n}, out_of // kind.out_of
            if self.enough is not None:
                high = {total: totals.pop(total) for total in [*totals] if total >= self.enough}
                totals.update(_lump(sum(high.values()), sum(total * n for total, n in high.items())))
            weights += [(Thrown(total, kind.held, kind.all_ones), n * scale) for total, n in totals.items()]
        return Spread(weights, out_of, _error(weights, out_of, kinds) if self.enough is None else 0)

    def _kinds(self, seen: Seen) -> Iterator[_Totals]:
        """The throws by how many sixes are held, with all ones apart."""
        dice = self.dice
        if seen:
            first = cast(tuple[int, ...], seen[0])
            sixes = first.count(6)
            held = sum(answer != cast(Question, self.hold).default for answer in seen[1:])
            yield self._totals({sixes: 6**dice}, held, sixes - held, sum(first) - 6 * sixes)
            return
        hold = 0 if isinstance(self.hold, Question) else min(self.hold, dice)
        for held in range(hold + 1):
            firsts = {k: comb(dice, k) * 5 ** (dice - k) for k in (range(held, dice + 1) if held == hold else [held])}
            if self.enough is None and sum(firsts.values()) * RARE < 6**dice:
                continue
            kind = self._totals(firsts, held, dice - held)
            if held == 0 and dice:
                each = kind.out_of // 6 ** (dice + self.minus)
                ones = [each * n for n in _sums(0, self.minus)]
                yield _Totals(0, True, kind.lowest, ones, kind.out_of)
                kind.ways[: len(ones)] = map(sub, kind.ways, ones)
            yield kind

    def _totals(self, firsts: Mapping[int, int], held: int, low_dice: int, known: int = 0) -> _Totals:
        """`firsts` counts the first throws by their sixes, and `low_dice` will end on a face of 1 to 5."""
        sixes, out_of, tail = self._sixes(firsts, held)
        plain, fewest = _sums(low_dice, self.minus), min(sixes)
        ways = [0] * (6 * (max(sixes) - fewest) + len(plain))
        for number, weight in sixes.items():
            span = slice(start := 6 * (number - fewest), start + len(plain))
            ways[span] = [so_far + weight * n for so_far, n in zip(ways[span], plain, strict=True)]
        lowest = known + 6 * fewest + low_dice - 6 * self.minus
        return _Totals(held, False, lowest, ways, out_of * 5**low_dice * 6**self.minus, tail / out_of)

    def _sixes(self, firsts: Mapping[int, int], held: int) -> tuple[dict[int, int], int, int]:
        """The ways to each number of sixes in all, what they are out of, and how many of them are a lumped tail."""
        starts = [(k, k - held, ways * 5 ** (k - held) * 6**held) for k, ways in firsts.items()]
        every_throw = len(firsts) > self.dice > 0
        out_of, tail, found = 6 ** (self.dice + held), sum(firsts.values()) * 6**held, []
        for number in count(held):
            far = tail * RARE <= out_of if self.enough is None else 6 * (number - self.minus) >= self.enough
            # No sixes at all is never lumped, since all ones must be told apart among those throws.
            if number and (far or not tail):
                break
            # The sixes that exploding dice bring follow a negative binomial: all the dice, or those that are `loose`.
            if every_throw:
                ways = 5**self.dice * comb(number + self.dice - 1, number)
            else:
                ways = sum(
                    weight * (comb(number - held - 1, loose - 1) if loose else number == k)
                    for k, loose, weight in starts
                    if k <= number
                )
            found.append(6 * ways)
            out_of, tail = 6 * out_of, 6 * (tail - ways)
        # All is scaled by five, since each exploding die brings a fifth of a six on average.
        sixes = {held + at: 5 * ways * 6 ** (len(found) - 1 - at) for at, ways in enumerate(found) if ways}
        moment = sum((6 * k - held) * ways for k, ways in firsts.items()) * out_of // 6**self.dice
        return sixes | dict(_lump(5 * tail, moment - sum(n * ways for n, ways in sixes.items()))), 5 * out_of, 5 * tail


class Contest(Struct, frozen=True):
    """Two pools, one after the other. For odds, the mechanic may tell totals apart only by their difference."""

    first: Pool
    second: Pool
    only_means: bool = False
    """Whether the totals are only reported, in the same way at every margin, so that odds need only their means.

    Odds then run the mechanic once for each margin instead of twice, on totals that may not be possible.
    """

    def throw(self, source: Source) -> tuple[Thrown, Thrown]:
        return self.first.throw(source), self.second.throw(source)

    def spread(self, seen: Seen) -> Spread[tuple[Thrown, Thrown]]:
        first, second = (replace(pool, label="", minus_label="") for pool in (self.first, self.second))
        firsts, seconds = _rounded_kinds(first, tuple(seen)), _rounded_kinds(second, ())
        examples = _examples_overall if self.only_means else _examples_by_margin
        weights = [each for theirs in seconds for ours in firsts for each in examples(ours, theirs)]
        return Spread(weights, WHOLE, _error(weights, WHOLE, firsts + seconds))


@lru_cache(64)
def _rounded_kinds(pool: Pool, seen: Seen) -> list[_Totals]:
    """Kept, since a table of odds or a melee sets one pool against many."""
    return [kind.rounded() for kind in pool._kinds(seen)]


def _examples_by_margin(ours: _Totals, theirs: _Totals) -> list[_Example]:
    """Throws for each margin, with weights such that their mean total at each margin holds."""
    moments = _by_margin(ours, theirs._replace(ways=theirs.moments()))
    return [
        example
        for margin, weight in _by_margin(ours, theirs).items()
        if weight > _RAREST
        for above, n in _lump(weight, moments[margin])
        for example in _examples(ours, theirs, above, {margin: n})
    ]


def _examples_overall(ours: _Totals, theirs: _Totals) -> list[_Example]:
    """The same, but only their mean over all margins holds. Each total is one of the two around that mean."""
    margins = {margin: weight for margin, weight in _by_margin(ours, theirs).items() if weight > _RAREST}
    if not (kept := sum(margins.values())):
        return []
    above, owed = divmod(sum(theirs.moments()) * kept // sum(theirs.ways), kept)
    raised = {}
    for margin, weight in [*margins.items()]:
        if weight > owed:
            if owed:
                raised[margin], margins[margin] = owed, weight - owed
            break
        raised[margin], owed = margins.pop(margin), owed - weight
    return _examples(ours, theirs, above + 1, raised) + _examples(ours, theirs, above, margins)


def _examples(ours: _Totals, theirs: _Totals, above: int, margins: Mapping[int, int]) -> list[_Example]:
    """Their throw that is so far `above` its lowest, against ours at each of some margins."""
    against = Thrown(total := theirs.lowest + above, theirs.held, theirs.all_ones)
    held, all_ones = ours.held, ours.all_ones
    return [((Thrown(total + margin, held, all_ones), against), n) for margin, n in margins.items()]


def _by_margin(ours: _Totals, theirs: _Totals) -> dict[int, int]:
    """The ways for our total to lead theirs by each margin."""
    highest = theirs.lowest + len(theirs.ways) - 1
    return dict(enumerate(_product(ours.ways, theirs.ways[::-1]), ours.lowest - highest))


def _product(some: list[int], others: list[int]) -> list[int]:
    """Of two polynomials, through long integers. FLINT takes longer to import than this to run.

    Their values at a power of two and at its negative give the even and the odd terms apart. Those two products are
    half as long as one that held every term, and so cost two thirds as much (Harvey's Kronecker substitution).
    """
    if min(len(some), len(others)) < 2:
        return [a * b for a in some for b in others]
    width = (sum(some).bit_length() + sum(others).bit_length()) // 8 + 1
    half = 4 * width
    (a, b), (c, d) = ((_packed(each[::2], width), _packed(each[1::2], width) << half) for each in (some, others))
    plus, minus = (a + b) * (c + d), (a - b) * (c - d)
    terms = [0] * (len(some) + len(others) - 1)
    terms[::2] = _unpacked((plus + minus) >> 1, width, (len(terms) + 1) // 2)
    terms[1::2] = _unpacked((plus - minus) >> (half + 1), width, len(terms) // 2)
    return terms


def _packed(terms: list[int], width: int) -> int:
    return int.from_bytes(b"".join([n.to_bytes(width) for n in reversed(terms)]))


def _unpacked(packed: int, width: int, terms: int) -> list[int]:
    digits, read = packed.to_bytes(width * terms), int.from_bytes
    return [read(digits[end - width : end]) for end in range(len(digits), 0, -width)]


@lru_cache(256)
def _sums(fives: int, sixes: int) -> list[int]:
    """The ways to each total of some plain d5 and d6, from the lowest up. From the highest down they are the same."""
    ways = [1]
    for sides in (5,) * fives + (6,) * sixes:
        running = [*accumulate(ways + [0] * (sides - 1))]
        ways = [*map(sub, running, [0] * sides + running)]
    return ways


def _lump(weight: int, moment: int) -> list[tuple[int, int]]:
    """Share a weight between the two whole numbers around its mean, `moment / weight`, so that the mean holds."""
    below, above = divmod(moment, weight) if weight else (0, 0)
    return [(total, n) for total, n in ((below, weight - above), (below + 1, above)) if n]


def _error(weights: list[tuple[Any, int]], out_of: int, kinds: list[_Totals]) -> float:
    """What was left out, and what was lumped although it might have mattered."""
    return (out_of - sum([n for _, n in weights])) / out_of + sum(kind.tail for kind in kinds)
