"""Reports, odds and panels on a terminal. Colour only repeats what the words say."""

import io
import json
import sys
from collections.abc import Iterable, Sequence
from itertools import groupby
from textwrap import indent
from typing import TYPE_CHECKING, Any

import click
import msgspec

from elsewhen.table import (
    Action,
    Button,
    Cards,
    Dice,
    Entry,
    Findings,
    FollowUp,
    Odds,
    Panel,
    Part,
    Prompt,
    Prospect,
    Tone,
    Verdict,
    percent,
    printable,
    report_text,
)

if TYPE_CHECKING:
    from elsewhen.table import Reason

BAR_WIDTH = 32
COLOURS: dict[Tone, str | None] = {"good": "green", "mixed": "yellow", "bad": "red", "plain": None}


def prepare_terminal() -> None:
    """Make colours, bars and any name printable, whatever the output goes to."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file a code page that has no bars or suits in it.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()


def styled(text: str, **style: Any) -> str:
    """Text in a style, without the characters that could steer the terminal. All output passes through here."""
    return click.style(printable(text), **style) if style else printable(text)


def say(text: str = "", **style: Any) -> None:
    click.echo(styled(text, **style))


def complain(text: str) -> None:
    click.echo(styled(text), err=True)


def print_json(value: object) -> None:
    click.echo(json.dumps(msgspec.to_builtins(value, enc_hook=str)))


def bar(share: float, width: int = BAR_WIDTH) -> str:
    """A bar of `width` cells, `share` of it filled, to an eighth of a cell."""
    whole, eighths = divmod(max(round(share * width * 8), share > 0), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width)


def show_parts(parts: Iterable[Part], margin: str = "") -> None:
    for part in parts:
        text = indent(str(part), margin)
        match part:
            case Verdict():
                say(text, fg=COLOURS[part.tone], bold=True)
            case Dice() | Cards():
                say(text, fg="cyan")
            case Prospect() | FollowUp():
                say(text, dim=True)
            case _:
                say(text)


def title(report: Entry | Prompt) -> str:
    return " · ".join(filter(None, (report.name if report.who else "", report.heading)))


def report_json(report: Entry | Prompt) -> dict[str, Any]:
    """An entry or a prompt for scripts. An entry's changes stay in the export."""
    names = ["id", "name", "who", "action", "heading", "parts", "typed"]
    if isinstance(report, Entry):
        names += ["number", "at", "outcome", "facts", "chance", "undone", "reverses"]
    else:
        names += ["wants", "question", "owner", "chances", "details"]
    text = "\n".join(filter(None, (title(report), report_text(report.parts))))
    return {name: getattr(report, name) for name in names if name != "number" or getattr(report, name)} | {"text": text}


def show_odds(found: Odds | Findings, action: type[Action]) -> None:
    from elsewhen.table import summarize

    summary = summarize(found, action)
    for line in summary.lines:
        say(line)
    width = max((len(each.label) for each in summary.bars), default=0)
    for each in summary.bars:
        drawn = styled(bar(each.chance), fg=COLOURS[each.tone])
        fraction = each.fraction and styled(f"  {each.fraction}", dim=True)
        click.echo(f"{styled(each.label.ljust(width))}  {drawn} {percent(each.chance):>6}{fraction}")
    if summary.success is not None:
        say(str(Prospect(summary.success)), bold=True)
    if summary.averages:
        say(summary.averages, dim=True)
    show_table(summary.table, summary.numeric)


def show_reasons(reasons: Iterable["Reason"]) -> None:
    for heading, group in groupby(reasons, lambda reason: reason.heading):
        say(f"\n{heading}", bold=True)
        say("\n".join(f"  {reason.label}: {reason.text}" for reason in group))


def odds_json(odds: Odds) -> dict[str, Any]:
    exact = {key: f"{each.numerator}/{each.denominator}" for key, each in (odds.exact or {}).items()}
    whole = {"odds": odds.odds, "error": odds.error or 0, "means": odds.means, "chance": odds.chance}
    return whole | ({"exact": exact} if exact else {})


def show_table(rows: Sequence[Sequence[str]], numeric: Iterable[bool] = ()) -> None:
    """Rows under a row of headings. The `numeric` columns are aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    right = {column for column, is_number in enumerate(numeric) if is_number}
    for at, row in enumerate(rows):
        cells = [f"{cell:{'>' if column in right else '<'}{widths[column]}}" for column, cell in enumerate(row)]
        say("  ".join(cells).rstrip(), bold=at == 0)


def show_panels(panels: Iterable[Panel]) -> None:
    """A button is listed only if it shows a number or a text."""
    for panel in panels:
        if items := [item for item in panel.items if not isinstance(item, Button) or item.detail or item.text]:
            say(f"\n{panel.title}", bold=True)
            say("\n".join(indent(str(item), "  " * (1 + getattr(item, "depth", 0))) for item in items))
