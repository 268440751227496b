"""The odds of one term, whatever its modifiers.

Most modifiers change each die's distribution independently. Keeping or dropping makes the dice depend on each other,
so up to the last such modifier we track whole sets of dice (`Handful`), and after it single dice again.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile
from math import ceil, comb, log, sqrt

from flint import fmpq
from msgspec.structs import replace

from elsewhen.chance.cost import CostLimit
from elsewhen.chance.fair import fair_exploding, fair_kept, fair_sum, tops
from elsewhen.chance.ranking import (
    BYTES_A_HANDFUL,
    Handful,
    Ranked,
    handful,
    kept_dice,
    kept_total,
    showing,
    size,
)
from elsewhen.chance.series import WHOLE, Series, blend, stays_exact
from elsewhen.chance.tally import Tally
from elsewhen.notation.tree import Clamp, Explode, KeepOrDrop, Modifier, Reroll, Term

LONGEST_TAIL = 1e-18
"""Explosions are followed until a term has no more than this chance of going further."""

_MOST_KEPT = 200
"""With more dice kept than this, the general method beats the closed form."""
_SECONDS_A_STEP, _SECONDS_A_FACE = 5e-7, 1e-6
_MORE_DICE = Explode(compound=False)


def term_odds(term: Term, budget: CostLimit) -> Series | Tally:
    count, faces = term.count, term.faces
    bits = count * len(faces).bit_length()
    if term.counted is None and len(term.modifiers) < 2:
        if not term.modifiers and stays_exact(count * len(faces), bits):
            budget.need(count * len(faces) * _SECONDS_A_STEP)
            return fair_sum(count, faces)
        if term.modifiers and isinstance(term.modifiers[0], Explode):
            return fair_exploding(count, faces)
        if term.modifiers and isinstance(term.modifiers[0], KeepOrDrop):
            ranks = term.modifiers[0](range(count))
            if 1 < len(ranks) <= _MOST_KEPT and stays_exact(len(ranks) * len(faces), bits):
                budget.need(len(faces) * len(ranks) * (len(ranks) / 2 + 4) * _SECONDS_A_STEP)
                return fair_kept(count, faces, len(ranks), highest=ranks.start > 0)
    return _TermOdds(term, budget).total()


def breadth(term: Term) -> float:
    """For estimating cost: about how many distinct values working out a term's odds will handle."""
    floors = [step.limit for step in term.modifiers if isinstance(step, Clamp) and step.floor]
    sides, kept = max([len(term.faces), *floors]), range(term.count)
    one_die = sides * (_depth(term) + 1 if any(isinstance(step, Explode) for step in term.modifiers) else 1)
    for modifier in term.modifiers:
        kept = modifier(kept) if isinstance(modifier, KeepOrDrop) else kept
    return one_die if term.counted else max(one_die, min(len(kept) * one_die, one_die + 6 * sides * sqrt(len(kept))))


def _faces_changed(term: Term) -> int:
    """About how many faces of one die its modifiers go through, before any dice are kept or counted apart."""
    low, high, changed = term.faces[0], term.faces[-1], 0
    for modifier in takewhile(lambda step: isinstance(step, Clamp | Reroll), term.modifiers):
        changed += high - low + 1
        if isinstance(modifier, Clamp):
            low, high = modifier(low), modifier(high)
    return changed


def _depth(term: Term) -> int:
    """How many extra dice in a row are followed."""
    return ceil(log(max(term.count, 1) / LONGEST_TAIL, len(term.faces)) - 1.001)


class _TermOdds:
    def __init__(self, term: Term, budget: CostLimit) -> None:
        self._term, self._budget = term, budget
        self._plain, self._top = Tally.even(term.faces), term.faces[-1]

    def total(self) -> Series:
        term = self._term
        self._budget.need(_faces_changed(term) * _SECONDS_A_FACE)
        after_keeps = max((at for at, step in enumerate(term.modifiers, 1) if isinstance(step, KeepOrDrop)), default=0)
        if not after_keeps:
            return self._worth(self._plain, term.modifiers) ** term.count
        throws = {handful([(self._plain, term.count)]): fmpq(1)}
        keeps: list[KeepOrDrop] = []
        for modifier in term.modifiers[:after_keeps]:
            if isinstance(modifier, KeepOrDrop):
                keeps.append(modifier)
                continue
            # A clamp leaves the dice in their order, so keeping can wait until after it.
            if keeps and not isinstance(modifier, Clamp):
                throws, keeps = kept_dice(_ranked(throws, keeps), self._budget), []
            throws = self._exploded(throws) if modifier == _MORE_DICE else self._all_changed(throws, modifier)
        later = term.modifiers[after_keeps:]
        worth = (
            (lambda die: self._worth(die, later)) if len(throws) == 1 else cache(lambda die: self._worth(die, later))
        )
        return kept_total(_ranked(throws, keeps), worth, self._budget)

    def _worth(self, die: Tally, modifiers: Sequence[Modifier]) -> Series:
        """What a die comes to, with any that it earns, after modifiers that keep them all."""
        for at, modifier in enumerate(modifiers, 1):
            if modifier == _MORE_DICE and (modifiers[at:] or self._term.counted):
                return self._worth_exploding(die, modifiers[at:])
            die = self._changed(die, modifier)
        if len(die) == 1 and die.out_of == 1:
            return Series.certain(self._term.score(die.values[0]))
        return (die.map(self._term.score) if self._term.counted else die).series()

    def _worth_exploding(self, die: Tally, later: Sequence[Modifier]) -> Series:
        chance, other = self._split(die)
        if not chance:
            return self._worth(die, later)
        sides, depth = len(self._plain), _depth(self._term)
        top = self._worth(showing(self._top), later)
        ways = [(sides - 1) * sides ** (depth - 1 - more) for more in range(depth)]
        run = top * blend(ways, sides**depth, replace(top, rough=True), Series.certain(0))
        run = (run * self._worth(self._split(self._plain)[1], later)).scaled(chance)
        return run if chance == 1 else run + self._worth(other, later).scaled(1 - chance)

    def _changed(self, die: Tally, modifier: Modifier) -> Tally:
        """One die after a modifier, with whatever it earns added to it."""
        self._budget.need(len(die) * _SECONDS_A_FACE)
        if isinstance(modifier, Clamp):
            return die.map(modifier)
        if isinstance(modifier, Reroll):
            stays = {value: weight for value, weight in die if not modifier.match(value)}
            if len(stays) == len(die):
                return die
            faces = [face for face in self._term.faces if modifier.once or not modifier.match(face)]
            return _replaced(die, stays, dict.fromkeys(faces, 1), len(faces))
        if self._top not in die.values:
            return die
        sides, depth = len(self._plain), _depth(self._term)
        runs: dict[int, int] = defaultdict(int)
        for length in range(1, depth + 1):
            weight = sides ** (depth - length)
            for face in self._term.faces[:-1]:
                runs[length * self._top + face] += weight
        return _replaced(die, {value: weight for value, weight in die if value != self._top}, runs, sides**depth)

    def _all_changed(self, throws: dict[Handful, fmpq], modifier: Modifier) -> dict[Handful, fmpq]:
        changed = cache(lambda die: self._changed(die, modifier))
        after: dict[Handful, fmpq] = defaultdict(fmpq)
        for dice, chance in self._budget.paced(throws.items()):
            after[handful((changed(die), many) for die, many in dice)] += chance
        return after

    def _exploded(self, throws: dict[Handful, fmpq]) -> dict[Handful, fmpq]:
        """A die that explodes leaves a run of highest faces, and one other face that ended it."""
        top, ending = showing(self._top), self._split(self._plain)[1]
        after: dict[Handful, fmpq] = defaultdict(fmpq)
        for dice, chance in self._budget.paced(throws.items()):
            for rest, thrown, runs, start in self._first_throws(dice, chance):
                self._budget.need(memory=len(after) * BYTES_A_HANDFUL)
                fewest, weights = tops(runs, len(self._plain), int(start.p) * WHOLE, int(start.q))
                for all_tops, weight in enumerate(weights, thrown + fewest):
                    after[handful([*rest, (ending, runs), (top, all_tops)])] += fmpq(weight, WHOLE) if runs else start
        return after

    def _first_throws(self, dice: Handful, chance: fmpq) -> Iterator[tuple[Handful, int, int, fmpq]]:
        """The dice that do not explode, the highest faces, the runs that begin, and the chance of all that."""
        if not dice:
            yield (), 0, 0, chance
            return
        die, many = dice[0]
        share, other = self._split(die)
        for rest, thrown, runs, so_far in self._first_throws(dice[1:], chance):
            if die == self._plain:
                yield rest, thrown, runs + many, so_far
                continue
            for n in [many] if share == 1 else self._budget.paced(range(many + 1 if share else 1)):
                likely = so_far * comb(many, n) * share**n * (1 - share) ** (many - n)
                yield (*rest, (other, many - n)), thrown + n, runs + n, likely

    def _split(self, die: Tally) -> tuple[fmpq, Tally]:
        """The chance that a die shows its highest face, and the die that it is otherwise."""
        others = {value: weight for value, weight in die if value != self._top}
        weight = sum(others.values())
        return 1 - fmpq(weight, die.out_of), Tally.of(others, weight) if others else die


def _replaced(die: Tally, stays: dict[int, int], instead: dict[int, int], out_of: int) -> Tally:
    """A die of which only some values stay, while the others become another roll."""
    gone = sum(die.weights) - sum(stays.values())
    weights = {value: weight * gone for value, weight in instead.items()}
    for value, weight in stays.items():
        weights[value] = weights.get(value, 0) + weight * out_of
    return Tally.of(weights, die.out_of * out_of)


def _ranked(throws: dict[Handful, fmpq], keeps: Sequence[KeepOrDrop]) -> dict[Ranked, fmpq]:
    ranked = {}
    for dice, chance in throws.items():
        ranks = range(size(dice))
        for keep in keeps:
            ranks = keep(ranks)
        ranked[dice, ranks] = chance
    return ranked
