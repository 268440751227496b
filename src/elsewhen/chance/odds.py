"""Exact odds: runs a mechanic with every possible roll, and makes the player's choices by a policy."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from math import inf, lcm
from typing import Any, TypeAlias, TypeVar
from weakref import proxy

from elsewhen.chance.asking import Chance, Pushing, Seen, Spread, Stood, Stop
from elsewhen.chance.cost import RunBudget
from elsewhen.chance.pushing import TOLERANCE, PushTable, Scale
from elsewhen.chance.tree import Choice, Fork, Grower, Repeating, Tree, is_one_throw, leaves, mapped

R = TypeVar("R", bound=Hashable)

Policy: TypeAlias = Callable[[R], Sequence[int]]
"""Scores a result. Best play takes the highest mean of the first score, among equals of the second, and so on.

A result whose scores are all `True` cannot be bettered, so best play searches no further from there.
"""
Midway: TypeAlias = tuple[Sequence[Any], Seen]
"""A place in the middle of a live roll: its `path` and what it has `seen`."""
_Share: TypeAlias = tuple[Tree, int, int]
"""A tree, with its chance as a numerator and a denominator."""

# A worth packs a push's costs and a policy's scores into one integer, so far apart that none outweighs the next.
# From the lowest up: tries spent, setbacks, and the scores, last first. `_UNIT` is 1 in fixed point.
_UNIT, _APART = 1 << 128, 1 << 96
_LOOK_UP = 1 / 8
"""What following a known branch costs, in runs of a mechanic."""

_GIVE_WAY: ContextVar[Callable[[], None] | None] = ContextVar("give_way", default=None)


@contextmanager
def giving_way(give_way: Callable[[], None] | None) -> Iterator[None]:
    """Have this thread's odds call a function at every step, in which a server can let other work go first."""
    token = _GIVE_WAY.set(give_way)
    try:
        yield
    finally:
        _GIVE_WAY.reset(token)


def spread(
    mechanic: Callable[[Chance], R],
    policy: Policy[R] | None = None,
    *,
    path: Sequence[Any] = (),
    seen: Seen = (),
    budget: float = inf,
) -> Spread[R]:
    """Every result of a mechanic with its weight. Without a policy, every question takes its default.

    `path` and `seen` go on from the middle of a live roll. Past `budget` runs of the mechanic, this raises `TooCostly`.
    """
    return Solver(policy, budget).spread(mechanic, path, seen)


def best_chances(
    mechanic: Callable[[Chance], R], wanted: Callable[[R], bool], starts: Iterable[Midway], budget: float = inf
) -> list[float]:
    """The highest chance of a wanted result that any play gives, from each of some places in one roll.

    It needs no distribution and breaks no ties, so the search ends wherever that result has become certain.
    """
    solver = Solver(lambda result: (wanted(result),), budget, counts_costs=False)
    return [solver.worth(solver.grow(mechanic, *start)) / _UNIT for start in starts]


class Solver:
    """Plays mechanics by one policy, within one budget. What it learns of their states serves every later call."""

    def __init__(self, policy: Policy[Any] | None, budget: float, *, counts_costs: bool = True) -> None:
        self._policy, self._budget = policy, RunBudget(budget, _GIVE_WAY.get())
        self._grower = Grower(self._budget, branch_on_choices=policy is not None)
        self._step = cache(self._grower.grow)
        self._scale = Scale(None, _UNIT * _APART, _UNIT) if counts_costs else Scale(None, 0, 0)
        self._score_unit = _UNIT * _APART**2 if counts_costs else _UNIT
        self._worths: dict[Tree, int] = {}
        self._tables: dict[Hashable, PushTable] = {}

    def grow(self, mechanic: Callable[[Chance], Any], path: Sequence[Any], seen: Seen) -> Tree:
        """The mechanic's tree. Its pushes are solved here, an ending at a time, so that too many are refused early."""
        tree = self._grower.grow(mechanic, path=path, seen=seen)
        if self._policy:
            for then, states in self._budget.paced(self._pushes(dict.fromkeys(leaves(tree), 1)).items()):
                for state in states:
                    self._table(then).worth(state)
        return tree

    def spread(self, mechanic: Callable[[Chance], R], path: Sequence[Any], seen: Seen) -> Spread[R]:
        """Propagate probability down the tree, one step of every loop at a time, so that equal states merge."""
        tree = self.grow(mechanic, path, seen)
        if is_one_throw(tree):
            return Spread(list(tree.branches), tree.total, self._grower.error)
        weights, total = _merged([*self._played(tree, 1, 1)])
        while Repeating in map(type, weights):
            weights, scale = _merged([*self._onward(weights)])
            total *= scale
            self._budget.spend(len(weights) * 2 * _LOOK_UP)
        return Spread(list(weights.items()), total, self._grower.error)

    def worth(self, tree: Tree) -> int:
        """The mean score that best play gets from here on."""
        worth = self._worths.get(tree)
        if worth is None:
            if type(tree) is Fork:
                self._budget.spend(len(tree.branches) * _LOOK_UP)
                worth = sum([self.worth(branch) * n for branch, n in tree.branches]) // tree.total
            elif type(tree) is Choice:
                worth = self.worth(self._best(tree))
            elif self._is_push(tree):
                worth = self._table(tree.then).worth(tree.state)
            elif type(tree) is Repeating:
                self._budget.spend(1)
                worth = self.worth(self._next(tree))
            else:
                worth = self._score(tree)
            self._worths[tree] = worth
        return worth

    def _best(self, choice: Choice) -> Tree:
        """The branch that best play takes, which among equals is the first."""
        best, most = None, None
        for branch in choice.branches:
            worth = self.worth(branch)
            if most is None or worth > most + TOLERANCE:
                best, most = branch, worth
        return best

    def _score(self, result: Any) -> int:
        assert self._policy, "without a policy, there is no choice to rank"
        worth, scores = 0, self._policy(result)
        for score in scores:
            worth = worth * _APART + score
        worth *= self._score_unit
        if self._scale.ideal is None and all(score is True for score in scores):
            self._scale.ideal = worth
        return worth

    def _played(self, tree: Tree, weight: int, out_of: int) -> Iterator[_Share]:
        """The results and loops that play reaches, each with its share of a weight."""
        while type(tree) is Choice:
            tree = self._best(tree)
        if type(tree) is not Fork:
            yield tree, weight, out_of
            return
        out_of *= tree.total
        for branch, n in tree.branches:
            if type(branch) in (Fork, Choice):
                yield from self._played(branch, weight * n, out_of)
            else:
                yield branch, weight * n, out_of

    def _onward(self, weights: Mapping[Tree, int]) -> Iterator[_Share]:
        """Take each push to its end, and each other loop one step on."""
        for then, states in self._pushes(weights).items():
            for stood, weight, out_of in self._table(then).endings(states):
                yield from self._played(self._grower.grow(then, stood), weight, out_of)
        for tree, weight in weights.items():
            if not self._is_push(tree):
                yield from self._played(self._next(tree) if type(tree) is Repeating else tree, weight, 1)

    def _next(self, loop: Repeating) -> Tree:
        """One step of a loop, or its ending. Loops that differ only in their ending share the runs of their steps."""
        if isinstance(loop.state, Stop):
            return self._step(loop.then, loop.state.value)
        return mapped(self._step(loop.step, loop.state), lambda state: Repeating(loop.step, state, loop.then))

    def _is_push(self, tree: Tree) -> bool:
        return self._policy is not None and type(tree) is Repeating and type(tree.state) is Pushing

    def _pushes(self, weights: Mapping[Tree, int]) -> dict[Any, dict[Pushing[Any], int]]:
        """The states of the pushes among some trees, with their weights, by their ending."""
        by_ending: dict[Any, dict[Pushing[Any], int]] = defaultdict(dict)
        for tree in filter(self._is_push, weights):
            by_ending[tree.then][tree.state] = weights[tree]
        return by_ending

    def _table(self, then: Callable[[Chance, Any], Any]) -> PushTable:
        if then not in self._tables:
            # Weakly, or the tables' megabytes would wait for a garbage collection.
            solver, grow = proxy(self), self._grower.grow
            ending = cache(lambda standing: solver.worth(grow(then, Stood(standing, 0, 0))))
            self._tables[then] = PushTable(ending, self._scale, self._budget)
        return self._tables[then]


def _merged(shares: Sequence[_Share]) -> tuple[dict[Tree, int], int]:
    """The weight of each different tree, and what they are all out of."""
    denominators = {out_of for _, _, out_of in shares}
    total = lcm(*denominators)
    scales, weights = {out_of: total // out_of for out_of in denominators}, dict[Tree, int]()
    for tree, weight, out_of in shares:
        weights[tree] = weights.get(tree, 0) + weight * scales[out_of]
    return weights, total
