"""Odds as lines of Markdown, with bars and tables drawn in code spans."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from elsewhen.discord.render.messages import cut, escaped, text_lines
from elsewhen.table import Action, Findings, Odds, Prospect, Reason, percent, summarize

MOST_ROWS = 24
"""About as many as a phone shows at once."""
BAR_WIDTH = 16


def odds_lines(found: Odds | Findings, action: type[Action]) -> list[str]:
    summary, title = summarize(found, action), action.title().lower()
    heading, chance = ([f"**Odds of {escaped(title)}**"], found.chance) if isinstance(found, Odds) else ([], None)
    return [
        *heading,
        *text_lines("\n".join(summary.lines)),
        *_bars((bar.label, bar.chance) for bar in summary.bars),
        *([] if chance is None else [f"**{Prospect(chance)}**"]),
        *text_lines(summary.averages, "*{}*"),
        *_columns(summary.table),
    ]


def reason_lines(reasons: Iterable[Reason]) -> Iterator[str]:
    for heading, group in groupby(reasons, lambda reason: reason.heading):
        yield f"__{heading}__"
        yield from text_lines("\n".join(f"{reason.label}: {reason.text}" for reason in group))


def dice_odds_lines(expression: str, at_least: int | None) -> list[str]:
    """This can be slow and loads NumPy, so it runs in a worker."""
    from elsewhen.table import chart, compare

    [column] = compare([expression])
    drawn = chart([column], most_bars=MOST_ROWS)
    [bars] = drawn.series
    return [
        f"**Odds of {escaped(cut(bars.name, 200))}**",
        *_bars(zip(drawn.labels, bars.chances, strict=True), max(bars.chances)),
        f"Mean: {bars.mean:.2f}",
        *([] if at_least is None else [f"**At least {at_least}: {percent(column.odds.at_least(at_least))}**"]),
        *text_lines("\n".join(drawn.notes), "*{}*"),
    ]


def _bars(chances: Iterable[tuple[str, float]], full: float = 1) -> Iterator[str]:
    for label, chance in chances:
        bar = "█" * round(BAR_WIDTH * chance / full)
        yield f"`{bar:░<{BAR_WIDTH}} {percent(chance):>6}` {escaped(cut(label, 200))}"


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Each row is code, so that the columns line up. Nothing is escaped there, and only a backtick could end it."""
    cells = [[cut(cell.replace("`", "'"), 40) for cell in row[:MOST_ROWS]] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=False)]
    for row in cells:
        yield f"`{'  '.join(cell.ljust(width) for cell, width in zip(row, widths, strict=False))}`"
