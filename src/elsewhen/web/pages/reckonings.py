"""The lab's costly work. Each function here runs in one of the odds workers' processes, and gives plain values."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from elsewhen.table import (
    ActionRequest,
    Findings,
    Odds,
    Refusal,
    Roll,
    StandaloneTable,
    TooCostly,
    View,
    aim,
    find_game,
    sweep,
)

if TYPE_CHECKING:
    from elsewhen.notation import chart

SECONDS = 8
"""For all of a chart's expressions together."""


class Comparison(Struct, frozen=True):
    chart: "chart.OddsChart | None"
    drawn: list[int]
    """The place of each series among the expressions that were typed."""
    yes: dict[int, float]
    """The chance that each comparison holds, by its place."""
    faults: dict[int, str]


class Inquiry(Struct, frozen=True):
    """A roll, and what is asked of it: a table over `axes`, the number for a `wanted` chance, or else its odds."""

    roll: type[Roll[Any]]
    order: ActionRequest
    axes: Mapping[str, str] | None = None
    wanted: str | None = None


def comparison(texts: Sequence[str], view: "chart.ChartView") -> Comparison:
    """An expression that is refused does not keep the others from being drawn."""
    from elsewhen.notation import chart

    typed = {at: text for at, text in enumerate(texts) if text.strip()}
    columns: dict[int, chart.Column] = {}
    faults, room = {}, chart.MOST_TOTALS
    for at, text in typed.items():
        try:
            [column] = chart.compare([text], seconds=SECONDS / len(typed))
            if columns and len(column.odds.chances) > room:
                raise TooCostly("This has too many totals to draw beside the others; take it by itself.")
        except Refusal as refusal:
            faults[at] = str(refusal)
        else:
            columns[at], room = column, room - len(column.odds.chances)
    yes = {at: column.odds.at_least(1) for at, column in columns.items() if column.expression.compares}
    return Comparison(chart.chart([*columns.values()], view) if columns else None, [*columns], yes, faults)


def spreadsheet(texts: Sequence[str], view: "chart.ChartView") -> bytes:
    from elsewhen.notation import chart

    columns = chart.compare([text for text in texts if text.strip()], seconds=SECONDS)
    return chart.as_csv(columns, view).encode("utf-8-sig")


def answer(table: View | StandaloneTable, inquiry: Inquiry) -> Odds | Findings:
    def odds(order: ActionRequest) -> Odds:
        if (found := table.odds(order)) is None:
            raise Refusal("These odds hang on something that the GM keeps hidden.")
        return found

    if inquiry.axes is not None:
        return sweep(inquiry.roll, odds, inquiry.order, inquiry.axes)
    if inquiry.wanted is not None:
        return aim(inquiry.roll, odds, inquiry.order, inquiry.wanted)
    return odds(inquiry.order)


def answer_alone(game: str, inquiry: Inquiry) -> Odds | Findings:
    return answer(StandaloneTable(find_game(game)), inquiry)


@lru_cache(32)
def printed(game: str, rulings: tuple[tuple[str, str], ...]) -> list[Findings]:
    """A game's tables of odds, for nobody in particular."""
    loose = StandaloneTable(find_game(game), dict(rulings))
    tables = loose.game.odds_tables
    return [sweep(each.roll, loose.odds, ActionRequest(each.roll.command(), each.values), each.axes) for each in tables]
