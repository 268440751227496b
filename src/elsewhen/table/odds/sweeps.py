"""A GM's questions about any roll: a table over its parameters, and the number that gives a wanted chance."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import prod
from typing import Any, TypeAlias

from msgspec.structs import replace

from elsewhen.engine.actions import Findings, Roll
from elsewhen.engine.fields import Number
from elsewhen.engine.forms import Parameter, flags
from elsewhen.engine.probability import Odds
from elsewhen.refusal import Give, Refusal, find, quote
from elsewhen.report import percent
from elsewhen.table.turns.request import ActionRequest

MOST_CELLS = 400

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
    rows: list[Sequence[str | float | None]] = [
        [value, *(_chance(odds, request, {down.name: value} | column) for column in columns)] for value in values[0]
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
    chance = cache(lambda number: _chance(odds, request, {parameter.name: number}) or 0.0)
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


def _chance(odds: OddsOf, request: ActionRequest, values: Mapping[str, object]) -> float | None:
    found = odds(replace(request, values={**request.values, **values}))
    return None if found is None else found.chance
