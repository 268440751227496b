"""Every path through a mechanic, as a tree of rolls and choices."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

from elsewhen.chance.asking import Chance, Question, Request, Seen, Spread, Stop
from elsewhen.chance.cost import RunBudget

T = TypeVar("T")

Tree: TypeAlias = Any
"""A `Fork`, a `Choice`, a `Repeating`, or else whatever the mechanic returned. Equal trees are merged."""


class Fork(Struct, frozen=True, cache_hash=True):
    """Chance decides between the branches, by their weights out of `total`."""

    branches: tuple[tuple[Tree, int], ...]
    total: int


class Choice(Struct, frozen=True, cache_hash=True):
    """The player decides between the branches. The default is first."""

    branches: tuple[Tree, ...]


class Repeating(Struct, frozen=True, cache_hash=True):
    """A `repeat` at one of its states, or at the `Stop` that ends it. What follows is grown when it is needed."""

    step: Callable[[Chance, Any], Any]
    state: Hashable
    then: Callable[[Chance, Any], Any]


def is_one_throw(tree: Tree) -> bool:
    """Whether every branch of a fork is already a result."""
    return type(tree) is Fork and {Fork, Choice, Repeating}.isdisjoint([type(branch) for branch, _ in tree.branches])


def leaves(tree: Tree) -> list[Tree]:
    if type(tree) is Fork:
        return [leaf for branch, _ in tree.branches for leaf in leaves(branch)]
    if type(tree) is Choice:
        return [leaf for branch in tree.branches for leaf in leaves(branch)]
    return [tree]


def mapped(tree: Tree, change: Callable[[Any], Tree]) -> Tree:
    """The same tree with each leaf changed."""
    if type(tree) is Fork:
        return Fork(tuple([(mapped(branch, change), n) for branch, n in tree.branches]), tree.total)
    if type(tree) is Choice:
        return Choice(tuple([mapped(branch, change) for branch in tree.branches]))
    return change(tree)


class _ReachedRepeat(Exception):
    """Ends a run, with the `Repeating` as its argument."""


class _OpenFork(Struct):
    """A roll or choice on the present path. A choice has no `total`."""

    untried: Iterator[tuple[Any, int]]
    total: int
    weight: int
    """That of the option which the path takes."""
    branches: dict[Tree, int]


class Grower(Chance):
    """Runs a mechanic once for each path, depth first. Unless it is to `branch_on_choices`, it takes the defaults."""

    def __init__(self, budget: RunBudget, *, branch_on_choices: bool) -> None:
        self._budget, self._answers = budget, slice(None if branch_on_choices else 1)
        self._spreads: dict[Any, Spread[Any]] = {}
        self.error = 0.0
        """The most that any request cut off."""

    def grow(self, mechanic: Callable[..., Any], *arguments: Any, path: Sequence[Any] = (), seen: Seen = ()) -> Tree:
        """The tree of `mechanic(chance, *arguments)`. `path` and `seen` go on from the middle of a live roll."""
        forks: list[_OpenFork] = []
        self._path, self._seen, self._forks = [*path], seen, forks
        while True:
            self._budget.give_way()
            self._ahead = self._path[::-1]
            try:
                tree = mechanic(self, *arguments)
            except _ReachedRepeat as reached:
                tree = reached.args[0]
            # Back up to the last fork with an option left, closing those that have none.
            while forks:
                fork = forks[-1]
                fork.branches[tree] = fork.branches.get(tree, 0) + fork.weight
                if option := next(fork.untried, None):
                    self._path[-1], fork.weight = option
                    break
                del forks[-1], self._path[-1]
                if fork.total:
                    tree = Fork(tuple(fork.branches.items()), fork.total)
                elif len(fork.branches) > 1:
                    tree = Choice(tuple(fork.branches))
            else:
                return tree

    def ask(self, request: Request[T]) -> T:
        if self._ahead:
            value: T = self._ahead.pop()
            return value
        if self._seen and not self._forks:
            options = request.spread(self._seen)
        else:
            options = self._spreads.get(request) or self._spreads.setdefault(request, request.spread(()))
        self.error = max(self.error, options.error)
        return self._open(options.weights, options.total)

    def choose(self, question: Question) -> str:
        if self._ahead:
            answer: str = self._ahead.pop()
            return answer
        return self._open([(answer, 1) for answer in question.answers][self._answers], 0)

    def repeat(self, step: Callable[[Chance, Any], Any], state: Any, then: Callable[[Chance, Any], T]) -> T:
        while self._ahead:
            if isinstance(state, Stop):
                return then(self, state.value)
            state = step(self, state)
        raise _ReachedRepeat(Repeating(step, state, then))

    def _open(self, options: Sequence[tuple[T, int]], total: int) -> T:
        """Go on with the first option, and leave the others to later runs."""
        self._budget.spend(len(options))
        untried = iter(options)
        value, weight = next(untried)
        self._path.append(value)
        self._forks.append(_OpenFork(untried, total, weight, {}))
        return value
