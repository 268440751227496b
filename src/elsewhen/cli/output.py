"""Reports, odds and panels on a terminal. Colour only repeats what the words say."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from textwrap import indent
from typing import Any

import click
import msgspec

from elsewhen import report
from elsewhen.campaign.records import Entry, Prompt
from elsewhen.engine.actions import Findings
from elsewhen.engine.panels import Button, Panel
from elsewhen.engine.probability import Odds
from elsewhen.report import Cards, Dice, FollowUp, Part, Prospect, Tone, Verdict, percent

BAR_WIDTH = 32
COLOURS: dict[Tone, str | None] = {"good": "green", "mixed": "yellow", "bad": "red", "plain": None}


def styled(text: str, **style: Any) -> str:
    """Text that can do nothing to a terminal but be styled."""
    text = re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)
    return click.style(text, **style) if style else text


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


def title(told: Entry | Prompt) -> str:
    return " · ".join(filter(None, (told.name if told.who else "", told.heading)))


def told_json(told: Entry | Prompt) -> dict[str, Any]:
    """An entry or a prompt for scripts. An entry's changes stay in the export."""
    names = ["id", "name", "who", "action", "heading", "parts", "typed"]
    if isinstance(told, Entry):
        names += ["number", "at", "outcome", "facts", "chance", "undone", "reverses"]
    else:
        names += ["wants", "question", "owner", "chances"]
    text = "\n".join(filter(None, (title(told), report.text(told.parts))))
    return {name: getattr(told, name) for name in names if name != "number" or getattr(told, name)} | {"text": text}


def show_odds(odds: Odds, tones: Mapping[str, Tone]) -> None:
    fractions = {key: str(exact) for key, exact in (odds.exact or {}).items() if exact.denominator < 10**9}
    _show_bars(odds.odds, {key: key.replace("-", " ").capitalize() for key in odds.odds}, tones, fractions)
    if odds.chance is not None and odds.chance not in odds.odds.values():
        say(str(Prospect(odds.chance)), bold=True)
    if means := ", ".join(f"{name} {round(mean, 2):g}" for name, mean in odds.means.items() if round(mean, 2)):
        say(f"On average: {means}", dim=True)


def odds_json(odds: Odds) -> dict[str, Any]:
    exact = {key: f"{each.numerator}/{each.denominator}" for key, each in (odds.exact or {}).items()}
    whole = {"odds": odds.odds, "error": odds.error or 0, "means": odds.means, "chance": odds.chance}
    return whole | ({"exact": exact} if exact else {})


def show_findings(findings: Findings) -> None:
    for line in findings.lines:
        say(line)
    _show_bars(findings.odds, {key: findings.labels.get(key, key) for key in findings.odds}, {}, {})
    show_table(findings.table)


def show_table(table: Sequence[Sequence[object]]) -> None:
    """Rows under a row of headings. A float is a chance."""
    rows = [["" if c is None else percent(c) if isinstance(c, float) else str(c) for c in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*rows, strict=False)]
    for at, row in enumerate(rows):
        numeric = [not isinstance(cell, str) for cell in table[-1]]
        cells = [c.rjust(w) if right else c.ljust(w) for c, w, right in zip(row, widths, numeric, strict=False)]
        say("  ".join(cells).rstrip(), bold=at == 0)


def _show_bars(
    chances: Mapping[str, float], labels: Mapping[str, str], tones: Mapping[str, Tone], notes: Mapping[str, str]
) -> None:
    width = max(map(len, labels.values()), default=0)
    for key, chance in chances.items():
        drawn = styled(bar(chance), fg=COLOURS[tones.get(key, "plain")])
        note = styled(f"  {notes[key]}", dim=True) if key in notes else ""
        click.echo(f"{styled(labels[key].ljust(width))}  {drawn} {percent(chance):>6}{note}")


def show_panels(panels: Iterable[Panel]) -> None:
    """What the panels tell. Buttons that tell nothing are left to `--help`."""
    for panel in panels:
        if items := [item for item in panel.items if not isinstance(item, Button) or item.detail or item.text]:
            say(f"\n{panel.title}", bold=True)
            say("\n".join(indent(str(item), "  " * (1 + getattr(item, "depth", 0))) for item in items))
