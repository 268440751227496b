"""Several expressions' odds side by side, as bars for any front end to draw, and as CSV."""

import csv
import io
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, count, pairwise
from math import fsum
from time import thread_time
from typing import Literal, TypeAlias

from msgspec import Struct

from elsewhen.notation.distribution import Distribution
from elsewhen.notation.expression import Expression, parse
from elsewhen.refusal import Refusal, TooCostly
from elsewhen.report import percent

ChartView: TypeAlias = Literal["exactly", "at-least", "at-most"]

MOST_EXPRESSIONS = 8
MOST_TOTALS = 2_500_000
THIN_TAIL = 0.0005
"""A chart with too many totals leaves out up to this much chance at each end."""


class Column(Struct, frozen=True):
    """An expression and its odds."""

    expression: Expression
    odds: Distribution

    @property
    def name(self) -> str:
        return self.expression.comment or self.expression.text


class Bars(Struct, frozen=True):
    """One expression in a chart: a chance for each of the chart's labels."""

    name: str
    reading: str
    mean: float
    deviation: float
    chances: tuple[float, ...]


class OddsChart(Struct, frozen=True):
    """Plain values, ready for JSON. `notes` give any hints, and say what the bars group or leave out."""

    view: ChartView
    labels: tuple[str, ...]
    series: tuple[Bars, ...]
    notes: tuple[str, ...]


def compare(texts: Sequence[str], *, seconds: float = 10) -> list[Column]:
    """Work out the odds of some expressions, which share the time and memory allowed to one."""
    if not 1 <= len(texts) <= MOST_EXPRESSIONS:
        raise Refusal(f"There are {len(texts)} expressions; give 1 to {MOST_EXPRESSIONS}.")
    columns, end = [], thread_time() + seconds
    for expression in [parse(text) for text in texts]:
        columns.append(Column(expression, expression.odds(seconds=end - thread_time())))
        if sum(len(column.odds.chances) for column in columns) > MOST_TOTALS and len(columns) > 1:
            raise TooCostly(f"Together these have more than {MOST_TOTALS:,} totals; take them one at a time.")
    return columns


def chart(columns: Sequence[Column], view: ChartView = "exactly", most_bars: int = 40) -> OddsChart:
    """At most so many bars for each expression: thin tails go first, and then neighbouring totals share a bar."""
    totals, notes = _totals(columns), [hint for column in columns for hint in column.expression.hints]
    if len(totals) > most_bars:
        ranges = [_central_range(column.odds) for column in columns]
        low, high = min(low for low, _ in ranges), max(high for _, high in ranges)
        totals = totals[bisect_left(totals, low) : bisect_right(totals, high)]
    low, high = totals[0], totals[-1]
    if high - low < most_bars:
        bins = [(total, total) for total in range(low, high + 1)]
    elif len(totals) <= most_bars:
        bins = [(total, total) for total in totals]
        notes.append("Totals that cannot happen have no bar.")
    else:
        widths = (step * 10**power for power in count() for step in (1, 2, 5))
        width = next(width for width in widths if high // width - low // width < max(most_bars, 2))
        bins = [(max(at, low), min(at + width - 1, high)) for at in range(low - low % width, high + 1, width)]
        notes.append(f"Each bar covers up to {width:,} totals." if view == "exactly" else f"Bars are {width:,} apart.")
    for column in columns:
        if left_out := _left_out(column.odds, low, high):
            notes.append(f"Not drawn{f' for {column.name}' if columns[1:] else ''}: {left_out}.")
    series = [
        Bars(each.name, each.expression.reading, each.odds.mean, each.odds.deviation, _binned(each.odds, view, bins))
        for each in columns
    ]
    return OddsChart(view, tuple(_label(view, *edges) for edges in bins), tuple(series), tuple(notes))


def viewed(odds: Distribution, view: ChartView, totals: Sequence[int]) -> list[float]:
    """The chance of exactly, at least or at most each of some rising totals, which include all that can happen."""
    chances = [odds.chances.get(total, 0.0) for total in totals]
    if view == "exactly":
        return chances
    way = 1 if view == "at-most" else -1
    return [min(chance, 1.0) for chance in accumulate(chances[::way])][::way]


def as_csv(columns: Sequence[Column], view: ChartView = "exactly") -> str:
    """A row for every total, with nothing grouped or left out."""
    totals, text = _totals(columns), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    # A spreadsheet would run a heading such as -1d4+2 as a formula.
    names = [f"'{column.name}" if column.name.startswith(tuple("=+-@")) else column.name for column in columns]
    writer.writerow([view.replace("-", " "), *names])
    writer.writerows(zip(totals, *(viewed(column.odds, view, totals) for column in columns), strict=True))
    return text.getvalue()


def _totals(columns: Sequence[Column]) -> list[int]:
    return sorted({total for column in columns for total in column.odds.chances})


def _central_range(odds: Distribution) -> tuple[int, int]:
    """The lowest and highest totals that are not in a thin tail."""
    totals, so_far = list(odds.chances), list(accumulate(odds.chances.values()))
    return totals[bisect_right(so_far, THIN_TAIL)], totals[bisect_left(so_far, 1 - THIN_TAIL)]


def _binned(odds: Distribution, view: ChartView, bins: Sequence[tuple[int, int]]) -> tuple[float, ...]:
    totals, chances = list(odds.chances), list(odds.chances.values())
    edges = [0, *(bisect_left(totals, low) for low, _ in bins), bisect_right(totals, bins[-1][1]), len(totals)]
    sums = [fsum(chances[start:stop]) for start, stop in pairwise(edges)]
    if view != "exactly":
        way = 1 if view == "at-most" else -1
        sums = [fsum(sums[::way][:bars]) for bars in range(1, len(sums) + 1)][::way]
    return tuple(min(chance, 1.0) for chance in sums[1:-1])


def _left_out(odds: Distribution, low: int, high: int) -> str:
    tails = [(f"below {low}", odds.at_most(low - 1)), (f"above {high}", odds.at_least(high + 1))]
    words = [f"totals {where} ({percent(chance)})" for where, chance in tails if chance]
    return " and ".join(words) or (f"totals with a chance of {odds.error:.0e} in all" if odds.error else "")


def _label(view: ChartView, low: int, high: int) -> str:
    if view == "exactly":
        return str(low) if low == high else f"{low} to {high}"
    return f"≥ {low}" if view == "at-least" else f"≤ {high}"
