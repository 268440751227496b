"""Exact odds: runs a mechanic with every possible roll, and makes the player's choices by a policy."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from math import inf, lcm
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

from elsewhen.chance.asking import Chance, Question, Request, Seen, Spread, Stop
from elsewhen.refusal import TooCostly

T = TypeVar("T")
R = TypeVar("R", bound=Hashable)

Policy: TypeAlias = Callable[[R], Sequence[int]]
"""Scores a result. Best play takes the highest mean of the first score, among equals of the second, and so on."""

# A policy's scores are packed into one integer, far enough apart that a later one never outweighs an earlier.
# Each mean is rounded down, so packed scores within _TOLERANCE of each other count as equal.
_SCORE_BITS, _TOLERANCE = 96, 1 << 32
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
    return _Explorer(policy, budget).spread(mechanic, tuple(path), seen)


class _Fork(Struct, eq=False):
    """Chance decides between the branches by their weights, or with no `total`, the player does."""

    branches: list[tuple[Any, int]]
    total: int = 0


class _Loop(Struct, eq=False):
    """A `repeat` with one way to finish, and what is known about its states."""

    step: Callable[[Chance, Any], Any]
    then: Callable[[Chance, Any], Any]
    steps: dict[Any, Any]
    """The tree of one step from each state. Loops that differ only in how they finish share these."""
    endings: dict[Any, Any] = {}
    worths: dict[Any, int] = {}
    chosen: dict[_Fork, tuple[Any, int]] = {}


class _LoopState(Struct, frozen=True):
    """A place in a loop: a state, or the `Stop` that ends it."""

    loop: _Loop
    state: Any


class _PathEnded(Exception):
    """Ends a run at the end of its path. The arguments say what the mechanic was about to do."""


class _PathReplay(Chance):
    """Walks one path through a mechanic."""

    def __init__(self, path: tuple[Any, ...]) -> None:
        self._left = [*reversed(path)]

    def ask(self, request: Request[T]) -> T:
        if not self._left:
            raise _PathEnded(request)
        value: T = self._left.pop()
        return value

    def choose(self, question: Question) -> str:
        if not self._left:
            raise _PathEnded(question)
        answer: str = self._left.pop()
        return answer

    def roll(self, sides: int, label: str) -> int:
        return self._left.pop() if self._left else super().roll(sides, label)

    def repeat(self, step: Callable[[Chance, Any], Any], state: Any, then: Callable[[Chance, Any], T]) -> T:
        while self._left:
            if isinstance(state, Stop):
                return then(self, state.value)
            state = step(self, state)
        raise _PathEnded(step, then, state)


class _Explorer:
    """Grows a mechanic's tree of forks. Its leaves are results, except in a step's tree, where they are states."""

    def __init__(self, policy: Policy[Any] | None, budget: float) -> None:
        self._policy, self._budget, self._error = policy, budget, 0.0
        self._give_way = _GIVE_WAY.get()
        self._loops: dict[Hashable, _Loop] = {}
        self._steps: dict[Hashable, dict[Any, Any]] = defaultdict(dict)
        self._spread_of = cache(lambda request: request.spread(()))
        self._scores: dict[Hashable, int] = {}

    def spread(self, mechanic: Callable[[Chance], R], path: tuple[Any, ...], seen: Seen) -> Spread[R]:
        """Propagate probability down the tree, one step of every loop at a time, so that equal states merge."""
        weights, total = {self._grow(mechanic, path, seen): 1}, 1
        while any(isinstance(place, _Fork | _LoopState) for place in weights):
            leaves = [leaf for place, n in weights.items() for leaf in self._leaves(*self._tree(place), n, 1)]
            self._spend(len(leaves) * 2 * _LOOK_UP)
            scale = lcm(*{out_of for _, _, out_of in leaves})
            weights, total = defaultdict(int), total * scale
            for place, n, out_of in leaves:
                weights[place] += n * (scale // out_of)
        return Spread(list(weights.items()), total, self._error)

    def _grow(self, run: Callable[[Chance], Any], path: tuple[Any, ...] = (), seen: Seen = ()) -> Any:
        if self._give_way:
            self._give_way()
        try:
            return run(_PathReplay(path))
        except _PathEnded as interrupt:
            wanted = interrupt.args
        match wanted:
            case (step, then, state):
                if (step, then) not in self._loops:
                    self._loops[step, then] = _Loop(step, then, self._steps[step])
                return _LoopState(self._loops[step, then], state)
            case (Question() as question,):
                if self._policy is None:
                    return self._grow(run, (*path, question.default))
                options = Spread([(answer, 1) for answer in question.answers], 0)
            case _:
                options = wanted[0].spread(seen) if seen else self._spread_of(wanted[0])
        self._error = max(self._error, options.error)
        self._spend(len(options.weights))
        return _Fork([(self._grow(run, (*path, value)), n) for value, n in options.weights], options.total)

    def _spend(self, runs: float) -> None:
        if self._give_way:
            self._give_way()
        self._budget -= runs
        if self._budget < 0:
            raise TooCostly("These odds would take too long to work out; try smaller numbers.")

    def _tree(self, place: Any) -> tuple[Any, _Loop | None]:
        """What follows from a place, and the loop whose states its leaves are, if they are."""
        if not isinstance(place, _LoopState):
            return place, None
        loop, state = place.loop, place.state
        if isinstance(state, Stop):
            if state not in loop.endings:
                loop.endings[state] = self._grow(lambda chance: loop.then(chance, state.value))
            return loop.endings[state], None
        if state not in loop.steps:
            loop.steps[state] = self._grow(lambda chance: loop.step(chance, state))
        return loop.steps[state], loop

    def _leaves(self, tree: Any, loop: _Loop | None, weight: int, out_of: int) -> Iterator[tuple[Any, int, int]]:
        """The leaves that play reaches, each with its share of a weight."""
        if not isinstance(tree, _Fork):
            yield (tree if loop is None else _LoopState(loop, tree)), weight, out_of
        elif tree.total:
            for branch, n in tree.branches:
                yield from self._leaves(branch, loop, weight * n, out_of * tree.total)
        else:
            yield from self._leaves(self._best(tree, loop)[0], loop, weight, out_of)

    def _best(self, choice: _Fork, loop: _Loop | None) -> tuple[Any, int]:
        """The branch that best play takes, the first among equals, and its worth."""
        if loop and choice in loop.chosen:
            return loop.chosen[choice]
        best, most = None, 0
        for branch, _ in choice.branches:
            worth = self._mean_score(branch, loop)
            if best is None or worth > most + _TOLERANCE:
                best, most = branch, worth
        if loop:
            loop.chosen[choice] = best, most
        return best, most

    def _mean_score(self, tree: Any, loop: _Loop | None) -> int:
        if type(tree) is _Fork:
            if not tree.total:
                return self._best(tree, loop)[1]
            self._spend(len(tree.branches) * _LOOK_UP)
            return sum([self._mean_score(branch, loop) * n for branch, n in tree.branches]) // tree.total
        if loop is not None:
            worth = loop.worths.get(tree)
            if worth is None:
                self._spend(1)
                worth = loop.worths[tree] = self._mean_score(*self._tree(_LoopState(loop, tree)))
            return worth
        if isinstance(tree, _LoopState):
            return self._mean_score(tree.state, tree.loop)
        if tree not in self._scores:
            assert self._policy, "without a policy, no fork is a choice"
            self._scores[tree] = sum(score << _SCORE_BITS * at for at, score in enumerate(self._policy(tree)[::-1], 1))
        return self._scores[tree]
