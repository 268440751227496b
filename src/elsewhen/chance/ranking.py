"""Keeping dice by rank, without listing every throw.

Both methods go through the values from one end, and ask only how many dice show each.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import accumulate
from math import comb
from typing import TypeAlias

from flint import fmpq

from elsewhen.chance.cost import CostLimit, mixed
from elsewhen.chance.series import NEVER, Series, blend
from elsewhen.chance.tally import Tally

Handful: TypeAlias = tuple[tuple[Tally, int], ...]
"""Independent dice: each kind, and how many there are of it."""
Ranked: TypeAlias = tuple[Handful, range]
"""A handful, and the ranks to keep of it, counted from the lowest die."""
Worth: TypeAlias = Callable[[Tally], Series]
"""What one kept die adds to the total."""

BYTES_A_HANDFUL, SECONDS_A_HANDFUL = 1_500, 1e-4


def handful(dice: Iterable[tuple[Tally, int]]) -> Handful:
    counts: dict[Tally, int] = {}
    for die, count in dice:
        if count:
            counts[die] = counts.get(die, 0) + count
    return tuple(sorted(counts.items()))


def size(dice: Handful) -> int:
    return sum([count for _, count in dice])


def showing(value: int) -> Tally:
    """A die whose value is certain."""
    return Tally((value,), (1,), 1)


def kept_total(throws: Mapping[Ranked, fmpq], worth: Worth, budget: CostLimit) -> Series:
    """The total worth of the dice kept, from one of several handfuls, each with its chance."""
    starts: dict[Ranked, Series] = defaultdict(lambda: NEVER)
    for (dice, ranks), chance in budget.paced(throws.items()):
        known = Series.certain(0)
        if len(dice) == 2 and len(dice[1][0]) == 1 and dice[1][0].lowest >= dice[0][0].highest:
            # The faces that exploded outrank all the rest, so they need no sorting.
            (_, rest), (top, _) = dice
            dice, below = dice[:1], range(min(ranks.start, rest), min(ranks.stop, rest))
            known, ranks = worth(top) ** (len(ranks) - len(below)), below
        starts[dice, ranks] += known.scaled(chance)
    total, others = NEVER, {}
    for (dice, ranks), known in budget.paced(mixed(starts.items()), alike=True):
        if not ranks:
            total += known
        elif len(dice) == 1 and (ranks.start == 0 or ranks.stop == size(dice)):
            total += known * _from_one_end(*dice[0], len(ranks), ranks.start > 0, worth, budget)
        else:
            others[dice, ranks] = known
    return total + _RankSweep(others, budget).total(others, worth) if others else total


def kept_dice(throws: Mapping[Ranked, fmpq], budget: CostLimit) -> dict[Handful, fmpq]:
    """Every set of dice that may be kept, with its chance. Costly, but anything can be done to them next."""
    for dice, ranks in throws:
        values = len({value for die, _ in dice for value in die.values})
        loose = min(len(ranks), sum(count for die, count in dice if len(die) > 1))
        sets = min(comb(values + loose - 1, loose), 2**64) if loose else 1
        # Each set is made here, then changed, and then ranked again.
        budget.need(3 * sets * SECONDS_A_HANDFUL, sets * BYTES_A_HANDFUL)
    return _RankSweep(throws, budget).dice(throws)


def _from_one_end(die: Tally, count: int, kept: int, highest: bool, worth: Worth, budget: CostLimit) -> Series:
    """For identical dice: a sum over the value of the last die kept, and over how many dice are strictly better."""
    if kept == count:
        return worth(die) ** count
    bits = count * die.out_of.bit_length()
    budget.need(len(die) * (kept + 3) * (bits / 30) ** 1.6 * 1e-8, kept * bits / 4)
    out_of, best_first = die.out_of**count, list(die)[:: -1 if highest else 1]
    if kept == 1:
        no_better = [weight**count for weight in accumulate((weight for _, weight in best_first[::-1]), initial=0)]
        ways = {value: no_better[at + 1] - no_better[at] for at, (value, _) in enumerate(best_first[::-1])}
        return worth(Tally.of(ways, out_of))
    total = above = Series(NEVER.weights, rough=die.rough)
    better, worse = 0, sum(die.weights)
    for value, same in budget.paced(best_first, rising=True):
        worse -= same
        last = worth(showing(value))
        if better:
            ways_by_better = last_kept_ways(count, kept, better, same, worse)
            total += blend(ways_by_better, out_of, above.scaled(fmpq(1, better)), last) * last
        else:
            total += blend(last_kept_ways(count, kept, 0, same, worse)[:1], out_of, last, last) * last**kept
        above, better = above + last.scaled(fmpq(same)), better + same
    return total


def last_kept_ways(count: int, kept: int, better: int, same: int, worse: int) -> list[int]:
    """For 0, 1 ... dice that are better than a value, the ways in which the last die kept shows that value."""
    dropped = count - kept
    # `rest` is the ways for the other dice to be no better, with at most `dropped` of them worse.
    rest, one_too_many, rests = (same + worse) ** dropped, worse ** (dropped + 1), []
    for others in range(dropped + 1, count + 1):
        rest = rest * (same + worse) - one_too_many
        one_too_many = one_too_many * (same * others) // (others - dropped)
        rests.append(rest)
    ways, choices = [], 1
    for chosen, rest in enumerate(reversed(rests)):
        ways.append(choices * rest)
        choices = choices * (better * (count - chosen)) // (chosen + 1)
    return ways


class _RankSweep:
    """Any dice and any ranks. Handfuls that have the same dice and ranks left to place are merged."""

    def __init__(self, throws: Iterable[Ranked], budget: CostLimit) -> None:
        self._budget = budget
        self._down = sum(size(dice) - ranks.start - ranks.stop for dice, ranks in throws) <= 0
        kinds = {die for dice, _ in throws for die, _ in dice}
        self._values = sorted({value for die in kinds for value in die.values}, reverse=self._down)
        self._shares = {die: self._share(die) for die in kinds}

    def total(self, starts: Mapping[Ranked, Series], worth: Worth) -> Series:
        total, states = NEVER, {ranked: known.scaled(_outside_tails(ranked[0])) for ranked, known in starts.items()}
        for done, value in enumerate(self._budget.paced(self._values, rising=True)):
            after: dict[Ranked, Series] = defaultdict(lambda: NEVER)
            powers, each = [Series.certain(0)], worth(showing(value))
            for ranked, known in self._budget.paced(mixed(states.items()), rounds=len(self._values) - done):
                self._budget.need(memory=len(after) * (BYTES_A_HANDFUL + len(known) * (64 + known.bits / 4)))
                for kept, left, chance in self._placements(ranked, value):
                    while len(powers) <= kept:
                        powers.append(powers[-1] * each)
                    if left[1]:
                        after[left] += known.scaled(chance) * powers[kept]
                    else:
                        total += known.scaled(chance) * powers[kept]
            states = after
        return total

    def dice(self, starts: Mapping[Ranked, fmpq]) -> dict[Handful, fmpq]:
        states: dict[Ranked, dict[Handful, fmpq]] = {
            ranked: {(): chance * _outside_tails(ranked[0])} for ranked, chance in starts.items()
        }
        for value in self._values:
            after: dict[Ranked, dict[Handful, fmpq]] = defaultdict(lambda: defaultdict(fmpq))
            die, held = showing(value), 0
            for ranked, sets in states.items():
                for kept, left, chance in self._placements(ranked, value):
                    held += len(sets)
                    self._budget.need(memory=held * BYTES_A_HANDFUL / 3)
                    into = after[left]
                    for dice, so_far in sets.items():
                        into[(*dice, (die, kept)) if kept else dice] += so_far * chance
            states = after
        return {handful(dice): chance for dice, chance in states[(), range(0)].items()}

    def _share(self, die: Tally) -> dict[int, fmpq]:
        """The chance of each value, for a die that showed none of those before it."""
        last_first = list(die)[:: 1 if self._down else -1]
        left = accumulate(weight for _, weight in last_first)
        return {value: fmpq(weight, out_of) for (value, weight), out_of in zip(last_first, left, strict=True)}

    def _placements(self, ranked: Ranked, value: int) -> Iterator[tuple[int, Ranked, fmpq]]:
        """How many dice that show the value are kept, what is left to place, and the chance of that."""
        dice, ranks = ranked
        count = size(dice)
        enough = count - ranks.start if self._down else ranks.stop
        splits: list[tuple[int, Handful, fmpq]] = [(0, (), fmpq(1))] if ranks else []
        for die, many in dice:
            share = self._shares[die].get(value, fmpq(0))
            numbers = [many] if share == 1 else range(min(many, enough - 1) + 1 if share else 1)
            self._budget.need(len(splits) * len(numbers) * SECONDS_A_HANDFUL / 10)
            paced = self._budget.paced(numbers, rounds=len(self._values))
            chances = {n: comb(many, n) * share**n * (1 - share) ** (many - n) for n in paced}
            splits = [
                (shown + n, (*rest, (die, many - n)) if n < many else rest, so_far * chance)
                for shown, rest, so_far in splits
                for n, chance in chances.items()
                if shown + n < enough
            ]
        for shown, rest, chance in splits:
            if self._down:
                left = range(ranks.start, min(ranks.stop, count - shown))
            else:
                left = range(max(ranks.start - shown, 0), ranks.stop - shown)
            yield len(ranks) - len(left), (rest, left), chance
        if filled := 1 - sum([chance for _, _, chance in splits], fmpq(0)):
            yield len(ranks), ((), range(0)), filled


def _outside_tails(dice: Handful) -> fmpq:
    """The chance that no die falls in the tail that was cut from it."""
    chance = fmpq(1)
    for die, count in dice:
        chance *= fmpq(sum(die.weights), die.out_of) ** count
    return chance
