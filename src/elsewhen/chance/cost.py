"""Limits on the time and memory that one calculation of odds may take."""

from collections.abc import Callable, Collection, Iterator
from math import log
from random import Random
from time import thread_time
from typing import TypeVar

from elsewhen.refusal import TooCostly

T = TypeVar("T")

MOST_BYTES = 2**30
FAIR_SAMPLE = 0.03
"""The share of a limit after which a loop's cost so far is used to predict its total."""
DECIDED = 0.15
"""The share of the time allowed within which work should be refused, if it is going to be."""
OVERRUN = 2
"""How many times its predicted cost work may take. What is under way is then finished, and not refused late."""
_TOO_LONG = "would take too long to work out"
_TOO_MANY_RUNS = "These odds would take too long to work out; try smaller numbers."


def mixed(steps: Collection[T]) -> list[T]:
    """In an order that is always the same, and whose first few are a fair sample of the cost of them all."""
    return Random(0).sample([*steps], len(steps))


class CostLimit:
    """Each step states its cost before it starts, and is refused if that is more than is left."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._start = seconds, thread_time()
        self._copies = 1.0
        """How many times over the loops around it are expected to cost what the present step does."""

    def need(self, seconds: float = 0, memory: float = 0) -> None:
        if memory > MOST_BYTES:
            raise TooCostly("would take more than 1 GiB of memory")
        spent = thread_time() - self._start
        if spent + seconds > self._seconds * (OVERRUN if spent > DECIDED * self._seconds else 1):
            raise TooCostly(_TOO_LONG)

    def paced(self, steps: Collection[T], *, rising: bool = False, rounds: int = 1, alike: bool = False) -> Iterator[T]:
        """The steps of a loop whose cost is hard to foretell, refused as soon as their pace is too slow.

        If the cost of a step may be `rising`, the prediction follows how it has risen so far. `rounds` counts this
        loop and those like it that are still to come. If the steps are `alike`, a loop inside one speaks for them all,
        so a long step need not end before the whole is refused.
        """
        start, totals, copies = thread_time(), [], self._copies
        for done, step in enumerate(steps):
            totals.append(spent := thread_time() - start)
            if done and spent > FAIR_SAMPLE * self._seconds:
                halfway = totals[half := done // 2]
                power = log(spent / halfway, done / half) if rising and half and halfway else 1
                whole = spent * rounds * (len(steps) / done) ** min(max(power, 1), 2)
                self.need(whole - spent)
                if whole * copies > OVERRUN * self._seconds:
                    raise TooCostly(_TOO_LONG)
            if alike:
                self._copies = copies * len(steps) / (done + 1)
            yield step
        self._copies = copies


class RunBudget:
    """A limit that counts runs of a mechanic rather than seconds, so that every machine gives the same answer."""

    def __init__(self, runs: float, give_way: Callable[[], None] | None = None) -> None:
        self._runs, self._spent = runs, 0.0
        self.give_way = give_way or (lambda: None)
        """To be called at every step, so that a server can let other work go first."""

    def spend(self, runs: float) -> None:
        self.give_way()
        self._spent += runs
        if self._spent > self._runs:
            raise TooCostly(_TOO_MANY_RUNS)

    def paced(self, steps: Collection[T]) -> Iterator[T]:
        """The steps of a loop in a mixed order, refused if the first few show that all might overrun the budget."""
        before, sampled = self._spent, False
        for done, step in enumerate(mixed(steps)):
            spent = self._spent - before
            if not sampled and spent > FAIR_SAMPLE * self._runs:
                sampled = True
                if spent / done * len(steps) * OVERRUN > self._runs:
                    raise TooCostly(_TOO_MANY_RUNS)
            yield step
