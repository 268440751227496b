"""A GM's questions about any roll: a table over its parameters, and the number that gives a wanted chance."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product
from math import prod
from time import thread_time
from typing import Any, TypeAlias

from msgspec.structs import replace

from elsewhen.chance.cost import CostLimit, mixed
from elsewhen.engine.actions import Roll
from elsewhen.engine.fields import Number
from elsewhen.engine.forms import Parameter, flags
from elsewhen.engine.probability import Odds
from elsewhen.engine.studies import Findings
from elsewhen.refusal import Give, Refusal, TooCostly, find, quote
from elsewhen.report import percent
from elsewhen.table.requests.request import ActionRequest

MOST_CELLS = 400
MOST_SECONDS = 6
WARM_UP = 0.5
"""Seconds that the first odds of many may spend on imports and on filling caches."""

OddsOf: TypeAlias = Callable[[ActionRequest], Odds | None]
"""The `odds` of a session, a view or a standalone table."""


def sweep(roll: type[Roll[Any]], odds: OddsOf, request: ActionRequest, axes: Mapping[str, str]) -> Findings:
    """The chance of success over one or two parameters, each with values such as `1..6` or `5, 10, hard`."""
    parameters = [_parameter(roll, name) for name in axes]
    values = [_values(text) for text in axes.values()]
    if len({each.name for each in parameters}) not in (1, 2) or not 0 < prod(map(len, values)) <= MOST_CELLS:
        raise Refusal(f"A table varies one or two parameters, over 1 to {MOST_CELLS} cells; give fewer.", "vary")
    down, *across = parameters
    columns = [{across[0].name: value} for value in values[1]] if across else [{}]
    headings = [f"{down.label} \\ {across[0].label}", *values[1]] if across else [down.label, "Success"]
    cells = mixed([*product(values[0], range(len(columns)))])
    chance = _Chances(odds, request, len(cells), "vary")
    found = {(value, at): chance({down.name: value} | columns[at]) for value, at in cells}
    rows: list[Sequence[str | float | None]] = [
        [value, *(found[value, at] for at in range(len(columns)))] for value in values[0]
    ]
    return Findings(lines=["The chance of success:"], table=[headings, *rows])


def aim(roll: type[Roll[Any]], odds: OddsOf, request: ActionRequest, wanted: str) -> Findings:
    """The target number that comes nearest to a chance such as `60%`, with its neighbours."""
    if not (typed := re.fullmatch(r"(\d{1,3}(?:\.\d+)?|\.\d+) *(%?)", wanted.strip())) or float(typed[1]) > 100:
        raise Refusal(f"{quote(wanted)} is not a chance; give one such as 60%.", "aim")
    goal = float(typed[1]) / (100 if typed[2] or float(typed[1]) > 1 else 1)
    parameter = roll.parameters().get(roll.target_number or "")
    if parameter is None or not isinstance(parameter.field, Number):
        raise Refusal(f"{roll.title()} has no Difficulty to tune.", "aim", Give("vary", to="make a table instead"))
    numbers = range(parameter.field.low, parameter.field.high + 1)
    # Both ends, the steps of a bisection, and the neighbours of the answer.
    chances = _Chances(odds, request, 2 + len(numbers).bit_length() + 2, "aim")
    chance = cache(lambda number: chances({parameter.name: number}) or 0.0)
    if chance(numbers[0]) < chance(numbers[-1]):
        numbers = numbers[::-1]
    # From easy to hard the chance only falls, so the nearest is on one side or the other of where it crosses the goal.
    crossing = bisect_right(numbers, -goal, key=lambda number: -chance(number))
    near = numbers[max(0, crossing - 2) : crossing + 2]
    best = min(numbers[max(0, crossing - 1) : crossing + 1], key=lambda number: abs(chance(number) - goal))
    return Findings(
        lines=[f"{parameter.label} {best} comes nearest to {percent(goal)}, at {percent(chance(best))}."],
        means={parameter.name: best},
        table=[[parameter.label, "Success"], *([number, chance(number)] for number in sorted(near))],
    )


def _parameter(roll: type[Roll[Any]], name: str) -> Parameter:
    return roll.parameters()[find(name, flags(roll), "parameter")]


def _values(text: str) -> list[str]:
    values: list[str] = []
    for word in filter(None, map(str.strip, text.split(","))):
        span = re.fullmatch(r"(-?\d{1,6}) *\.\. *(-?\d{1,6})", word)
        values += map(str, range(int(span[1]), int(span[2]) + 1)[: MOST_CELLS + 1]) if span else [word]
    return values


class _Chances:
    """A roll's chance, to be asked for `count` times. It refuses once the pace shows that all would take too long."""

    def __init__(self, odds: OddsOf, request: ActionRequest, count: int, field: str) -> None:
        self._odds, self._request, self._count, self._field = odds, request, count, field
        self._limit, self._start = CostLimit(MOST_SECONDS), thread_time()
        self._pace = self._limit.paced(range(count - 1))
        self._done = 0

    def __call__(self, values: Mapping[str, object]) -> float | None:
        try:
            if self._done == 1:
                self._limit.need((thread_time() - self._start - WARM_UP) * (self._count - 1))
            if self._done:
                next(self._pace, None)
        except TooCostly as error:
            smaller = "fewer cells, or smaller numbers" if self._field == "vary" else "smaller numbers"
            raise TooCostly(f"Those odds {error.message}; try {smaller}.", self._field) from None
        self._done += 1
        found = self._odds(replace(self._request, values={**self._request.values, **values}))
        return None if found is None else found.chance
