"""Limits on the time and memory that one calculation of odds may take."""

from collections.abc import Callable, Collection, Iterator
from random import Random
from time import thread_time
from typing import TypeVar

from elsewhen.refusal import TooCostly

T = TypeVar("T")

MOST_BYTES = 2**30
FAIR_SAMPLE = 0.03
"""The share of the time allowed after which a loop's speed so far is used to predict its total cost."""
_TOO_MANY_RUNS = "These odds would take too long to work out; try smaller numbers."


class CostLimit:
    """Each step states its cost before it starts, and is refused if that is more than is left."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._end = seconds, thread_time() + seconds

    def need(self, seconds: float = 0, memory: float = 0) -> None:
        if memory > MOST_BYTES:
            raise TooCostly("would take more than 1 GiB of memory")
        if thread_time() + seconds > self._end:
            raise TooCostly("would take too long to work out")

    def paced(self, steps: Collection[T]) -> Iterator[T]:
        """The steps of a loop whose cost is hard to foretell, refused as soon as their pace is too slow."""
        start = thread_time()
        for done, step in enumerate(steps):
            spent = thread_time() - start
            if done and spent > FAIR_SAMPLE * self._seconds:
                self.need(spent / done * (len(steps) - done))
            yield step


class RunBudget:
    """A limit that counts runs of a mechanic rather than seconds, so that every machine gives the same answer."""

    def __init__(self, runs: float, give_way: Callable[[], None] | None = None) -> None:
        self._runs = self._left = runs
        self.give_way = give_way or (lambda: None)
        """To be called at every step, so that a server can let other work go first."""

    def spend(self, runs: float) -> None:
        self.give_way()
        self._left -= runs
        if self._left < 0:
            raise TooCostly(_TOO_MANY_RUNS)

    def paced(self, steps: Collection[T]) -> Iterator[T]:
        """The steps of a loop in a mixed order, refused as soon as the first few show that all would cost too much."""
        before = self._left
        for done, step in enumerate(Random(0).sample([*steps], len(steps))):
            spent = before - self._left
            if spent > FAIR_SAMPLE * self._runs and spent / done * len(steps) > before:
                raise TooCostly(_TOO_MANY_RUNS)
            yield step
