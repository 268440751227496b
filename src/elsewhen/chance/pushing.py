"""Best play in a `Chance.push`, by dynamic programming over the gamble and the tries left.

A gamble's moves are run once, whatever the tries, the setbacks and the ending. The rest is arithmetic on worths: mean
scores in fixed point, which rank plays. Nothing is searched beyond a worth that cannot be bettered. The chances that
come of the best play are then counted exactly.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
from itertools import product
from math import inf, lcm
from operator import mul
from typing import Any, TypeAlias

from msgspec import Struct

from elsewhen.chance.asking import Gamble, Pushing, Stood
from elsewhen.chance.cost import RunBudget
from elsewhen.chance.tree import Choice, Fork, Grower, Tree

AnyGamble: TypeAlias = Gamble[Any]

TOLERANCE = 1 << 32
"""Means are rounded down, so worths this close together count as equal."""
RUNS_A_STATE = 3
"""What finding the worth of a state costs, in runs of a mechanic."""


class Scale(Struct):
    """What a setback and a spent try take from a worth, and how high a worth can be."""

    ideal: int | None
    """The worth that nothing can better, once a result that has it has been met."""
    setback: int
    spent_try: int


class _Plan(Struct, frozen=True):
    """A move, with an answer ready for each question in it. The first three are columns of its outcomes."""

    gambles: tuple[AnyGamble, ...]
    setbacks: tuple[int, ...]
    weights: tuple[int, ...]
    total: int
    all_setbacks: int
    """The sum of each outcome's setbacks times its weight."""


@lru_cache(8192)
def _plans(gamble: AnyGamble) -> list[_Plan]:
    """Every way to spend one try, in the order of the answers."""
    grower, (_, *moves) = Grower(RunBudget(inf), branch_on_choices=True), gamble.question(1).answers
    plans = []
    for outcomes, total in _outcomes(Choice(tuple([grower.grow(gamble.move, move) for move in moves]))):
        (gambles, setbacks), weights = zip(*outcomes, strict=True), tuple(outcomes.values())
        plans.append(_Plan(tuple(map(_interned, gambles)), setbacks, weights, total, sum(map(mul, setbacks, weights))))
    return plans


@lru_cache(8192)
def _interned(gamble: AnyGamble) -> AnyGamble:
    """One object for all equal gambles, which a dictionary finds without comparing their fields."""
    return gamble


def _outcomes(tree: Tree) -> list[tuple[dict[Any, int], int]]:
    """For each way to make a tree's choices, the weights of its leaves and what they are out of."""
    if type(tree) is Choice:
        return [each for branch in tree.branches for each in _outcomes(branch)]
    if type(tree) is not Fork:
        return [({tree: 1}, 1)]
    deeper = [(branch, n) for branch, n in tree.branches if type(branch) in (Fork, Choice)]
    leaves = [(branch, n) for branch, n in tree.branches if type(branch) not in (Fork, Choice)]
    found = []
    for parts in product(*[_outcomes(branch) for branch, _ in deeper]):
        scale = lcm(*[total for _, total in parts])
        weights = {leaf: n * scale for leaf, n in leaves}
        for (part, total), (_, n) in zip(parts, deeper, strict=True):
            for leaf, weight in part.items():
                weights[leaf] = weights.get(leaf, 0) + weight * n * (scale // total)
        found.append((weights, tree.total * scale))
    return found


class _Layer(dict[AnyGamble, int]):
    """The worth of each gamble with a certain number of tries left, found when it is first looked up."""

    def __init__(self, table: "PushTable", fewer: "_Layer | None") -> None:
        self._ending, self._scale, self._budget, self._fewer = table.ending, table.scale, table.budget, fewer
        self.best_plans: dict[AnyGamble, _Plan] = {}
        """For the gambles on which best play does not stand."""

    def __missing__(self, gamble: AnyGamble) -> int:
        best, scale, fewer = self._ending(gamble.standing), self._scale, self._fewer
        if fewer is not None and best != scale.ideal:
            self._budget.spend(RUNS_A_STATE)
            for plan in _plans(gamble):
                onward = sum(map(mul, plan.weights, map(fewer.__getitem__, plan.gambles)))
                worth = (onward - plan.all_setbacks * scale.setback) // plan.total - scale.spent_try
                if worth > best + TOLERANCE:
                    best, self.best_plans[gamble] = worth, plan
                    if best == scale.ideal:
                        break
        self[gamble] = best
        return best


class PushTable:
    """Best play towards one ending, which is given as the worth of each standing."""

    def __init__(self, ending: Callable[[Any], int], scale: Scale, budget: RunBudget) -> None:
        self.ending, self.scale, self.budget = ending, scale, budget
        self._layers = [_Layer(self, None)]

    def worth(self, state: Pushing[Any]) -> int:
        while len(self._layers) <= state.tries:
            self._layers.append(_Layer(self, self._layers[-1]))
        sunk = state.setbacks * self.scale.setback + state.spent * self.scale.spent_try
        return self._layers[state.tries][state.gamble] - sunk

    def endings(self, starts: Mapping[Pushing[Any], int]) -> Iterator[tuple[Stood[Any], int, int]]:
        """Where best play stands, each with its share of the starts' weights, as a numerator and a denominator."""
        playing, out_of = _no_weights(), 1
        for tries in range(max(start.tries for start in starts), -1, -1):
            for start, weight in starts.items():
                if start.tries == tries:
                    self.worth(start)
                    playing[start.gamble][start.setbacks] += weight * out_of
            plans, stood, onward = self._layers[tries].best_plans, _no_weights(), _no_weights()
            scale = lcm(*{plans[gamble].total for gamble in playing if gamble in plans})
            for gamble, by_setbacks in playing.items():
                if plan := plans.get(gamble):
                    self.budget.give_way()
                    weights = [(setbacks, weight * (scale // plan.total)) for setbacks, weight in by_setbacks.items()]
                    for after, more, n in zip(plan.gambles, plan.setbacks, plan.weights, strict=True):
                        into = onward[after]
                        for setbacks, weight in weights:
                            into[setbacks + more] += weight * n
                else:
                    into = stood[gamble.standing]
                    for setbacks, weight in by_setbacks.items():
                        into[setbacks] += weight
            for standing, by_setbacks in stood.items():
                for setbacks, weight in by_setbacks.items():
                    yield Stood(standing, tries, setbacks), weight, out_of
            playing, out_of = onward, out_of * scale


def _no_weights() -> dict[Any, dict[int, int]]:
    """Weights by a gamble or a standing, and then by the number of setbacks so far."""
    return defaultdict(partial(defaultdict, int))
