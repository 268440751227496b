"""The lab's costly work. Each function here runs in one of the worker pool's processes, and gives plain values."""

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
    from elsewhen.table import ChartView, Column, OddsChart

SECONDS = 8
"""For all of a chart's expressions together."""


class DiceComparison(Struct, frozen=True):
    chart: "OddsChart | None"
    drawn: list[int]
    """The place of each series among the expressions that were typed."""
    yes: dict[int, float]
    """The chance that each comparison holds, by its place."""
    faults: dict[int, str]
    reaching: list[float]
    """For each series, the chance of at least the total that was asked about."""


class OddsQuestion(Struct, frozen=True):
    """A roll, and what is asked of it: a table over `axes`, the number for a `wanted` chance, or else its odds."""

    roll: type[Roll[Any]]
    request: ActionRequest
    axes: Mapping[str, str] | None = None
    wanted: str | None = None


def comparison(texts: Sequence[str], view: "ChartView", least: int | None) -> DiceComparison:
    """An expression that is refused does not keep the others from being drawn."""
    from elsewhen.table import MOST_TOTALS, chart, compare  # They load NumPy, which only the workers need.

    typed = {at: text for at, text in enumerate(texts) if text.strip()}
    columns: dict[int, Column] = {}
    faults, room = {}, MOST_TOTALS
    for at, text in typed.items():
        try:
            [column] = compare([text], seconds=SECONDS / len(typed))
            if columns and len(column.odds.chances) > room:
                raise TooCostly("This has too many totals to draw beside the others; take it by itself.")
        except Refusal as refusal:
            faults[at] = str(refusal)
        else:
            columns[at], room = column, room - len(column.odds.chances)
    yes = {at: column.odds.at_least(1) for at, column in columns.items() if column.expression.compares}
    reaching = [] if least is None else [column.odds.at_least(least) for column in columns.values()]
    return DiceComparison(chart([*columns.values()], view) if columns else None, [*columns], yes, faults, reaching)


def spreadsheet(texts: Sequence[str], view: "ChartView") -> bytes:
    from elsewhen.table import as_csv, compare

    columns = compare([text for text in texts if text.strip()], seconds=SECONDS)
    return as_csv(columns, view).encode("utf-8-sig")


def answer(table: View | StandaloneTable, question: OddsQuestion) -> Odds | Findings:
    def odds(request: ActionRequest) -> Odds:
        if (found := table.odds(request)) is None:
            raise Refusal("These odds hang on something that the GM keeps hidden.")
        return found

    if question.axes is not None:
        return sweep(question.roll, odds, question.request, question.axes)
    if question.wanted is not None:
        return aim(question.roll, odds, question.request, question.wanted)
    return odds(question.request)


def answer_alone(game: str, question: OddsQuestion) -> Odds | Findings:
    return answer(StandaloneTable(find_game(game)), question)


@lru_cache(32)
def printed(game: str, rulings: tuple[tuple[str, str], ...]) -> list[Findings]:
    """A game's tables of odds, for nobody in particular."""
    table = StandaloneTable(find_game(game), dict(rulings))
    tables = table.game.odds_tables
    return [sweep(each.roll, table.odds, ActionRequest(each.roll.command(), each.values), each.axes) for each in tables]
