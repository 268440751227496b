"""Rolling any dice, and drawing their odds."""

import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from typing import TYPE_CHECKING, Any

import click

from elsewhen.cli import options
from elsewhen.cli.asking import show_report
from elsewhen.cli.options import examples
from elsewhen.cli.output import BAR_WIDTH, bar, complain, print_json, report_json, say, show_parts, styled
from elsewhen.table import (
    ActionRequest,
    Expression,
    Live,
    Prospect,
    Refusal,
    RolledExpression,
    Script,
    Waiting,
    parse,
    percent,
    printable,
    report_text,
)

if TYPE_CHECKING:
    from elsewhen.table import ChartView, Column, OddsChart

NOTATION = """\b
  3d6 d20 d% 4dF  dice                     + - * / ( )      sums; division rounds down
  ! !!            explode, or compound     kh3 kl1 dh1 dl1  keep or drop
  ro1 rr<3        reroll once, or always   min2 max5        raise or lower faces
  5d10cs>=7       count dice               2d6+1 >= 8       compare the total
  1d8[fire]       a label                  # to hit         a comment
  6x4d6kh3        repeat a roll            1d20+5; 2d6      several rolls"""
SERIES_COLOURS = ("cyan", "yellow", "magenta", "green")
NARROWEST_BAR = 8


class _DiceCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Without the space, Click would take -1d4+5 for a string of flags.
        return super().parse_args(ctx, [f" {arg}" if re.match(r"-([\d(]|[dD][\d%fF])", arg) else arg for arg in args])


@click.command(
    cls=_DiceCommand,
    help=f"Roll any dice, such as 4d6kh3.\n\n{NOTATION}",
    epilog=examples("roll 4d6kh3", "roll '2d20kh1+5 >= 15 # to hit'", "roll '3d6!' --dice 6,2,3,1 --who Bill"),
)
@click.argument("words", nargs=-1, required=True, metavar="EXPRESSION")
@click.option("--odds", "only_odds", is_flag=True, help="Give the odds, and roll nothing.")
@options.dice
@options.seed
@click.option("-c", "--campaign", metavar="NAME", help="Log the roll in this campaign.")
@click.option("--who", metavar="CHARACTER", help="Log it as this character's roll.")
@options.secret
@options.as_json
@click.pass_context
def roll(
    ctx: click.Context,
    words: tuple[str, ...],
    only_odds: bool,
    dice: tuple[str, ...],
    seed: int | None,
    campaign: str | None,
    who: str | None,
    secret: bool,
    as_json: bool,
) -> None:
    text, script, asking = " ".join(words), options.script(dice, seed=seed), options.may_ask(as_json)
    expression = parse(text)
    if only_odds and dice:
        raise Refusal("--odds rolls nothing, so it cannot use --dice; leave out one or the other.")
    if only_odds:
        ctx.invoke(odds, expressions=(text,), as_json=as_json)
    elif campaign is not None or who is not None or secret:
        session = options.session(campaign)
        report = session.act(ActionRequest("roll", {"expression": text}, who, script, wait=asking, secret=secret))
        if as_json:
            entry = report_json(report)
            print_json(entry["facts"] | entry)
        else:
            show_report(report, session.answer if asking else None, as_json)
    else:
        rolled = _rolled(expression, script, asking)
        parts = (*_chance_of_success(expression), *rolled.parts)
        if as_json:
            totals = {"total": rolled.total, "totals": rolled.totals}
            print_json(_described(expression) | totals | {"parts": parts, "text": report_text(parts)})
        else:
            show_parts(parts)


@click.command(
    cls=_DiceCommand,
    help=f"Draw the odds of any dice, or of several side by side.\n\n{NOTATION}",
    epilog=examples("odds 3d6 --at-least 11", "odds 3d6 4d6kh3 --view at-least", "odds '5d6!' --csv > odds.csv"),
)
@click.argument("expressions", nargs=-1, required=True, metavar="EXPRESSION...")
@click.option("--at-least", type=int, metavar="N", help="Also give the chance of N or more.")
@click.option(
    "--view",
    type=click.Choice(["exactly", "at-least", "at-most"], case_sensitive=False),
    default="exactly",
    help="What each bar or row gives the chance of; exactly by default.",
)
@click.option("--csv", is_flag=True, help="Print every total as CSV.")
@options.as_json
def odds(expressions: tuple[str, ...], at_least: int | None, view: "ChartView", csv: bool, as_json: bool) -> None:
    from elsewhen.table import as_csv, chart, compare

    if csv and (as_json or at_least is not None):
        raise Refusal(f"--csv cannot go with {'--json' if as_json else '--at-least; try --view at-least instead'}.")
    columns = compare(expressions)
    if csv:
        click.echo(printable(as_csv(columns, view)), nl=False)
    elif as_json:
        found = [_odds_json(column, view, at_least) for column in columns]
        print_json({"expressions": found, "error": max(each["error"] for each in found)} if found[1:] else found[0])
    else:
        _draw(chart(columns, view))
        if at_least is not None:
            for column in columns:
                say(_chance_of(column, at_least), bold=True)


def _rolled(expression: Expression, script: Script, asking: bool) -> RolledExpression:
    """Roll, and on a terminal ask for the typed-in dice that are missing. A slip costs only the last reply."""
    accepted, trying = script, script
    while True:
        try:
            rolled = expression.roll(live := Live(trying, wait=asking))
            live.finish()
            return rolled
        except Waiting as waiting:
            accepted, wanted = trying, waiting.question.text
        except Refusal as refusal:
            if trying is script or refusal.field != "dice":
                raise
            complain(str(refusal))
        trying = accepted.then(click.prompt(printable(wanted), value_proc=_typed_dice))


def _typed_dice(text: str) -> Script:
    try:
        return Script.parse(text)
    except Refusal as refusal:
        raise click.UsageError(str(refusal)) from None  # Click shows this one, and asks again.


def _chance_of_success(expression: Expression) -> tuple[Prospect, ...]:
    if expression.compares:
        with suppress(Refusal):
            return (Prospect(expression.odds(seconds=0.3).at_least(1)),)
    return ()


def _described(expression: Expression) -> dict[str, Any]:
    described = {"expression": expression.text, "comment": expression.comment, "reading": expression.reading}
    return described | {"hints": expression.hints}


def _odds_json(column: "Column", view: "ChartView", at_least: int | None) -> dict[str, Any]:
    from elsewhen.table import viewed

    found = column.odds
    whole = _described(column.expression) | {"mean": found.mean, "deviation": found.deviation}
    whole |= {"distribution": found.chances, "error": found.error or 0}
    if view != "exactly":
        whole["cumulative"] = dict(zip(found.chances, viewed(found, view, [*found.chances]), strict=True))
    if at_least is not None:
        whole["chance"] = found.at_least(at_least)
        if (exact := found.exact_at_least(at_least)) is not None:
            whole["exact"] = f"{exact.numerator}/{exact.denominator}"
    return whole


def _chance_of(column: "Column", least: int) -> str:
    chance, exact = column.odds.at_least(least), column.odds.exact_at_least(least)
    if exact not in (0, 1):
        chance = min(max(chance, 1e-9), 1 - 1e-9)  # Only the certain may read 100%, and only the impossible 0%.
    fraction = f" ({exact})" if exact is not None and 1 < exact.denominator < 10**9 else ""
    return f"{column.name}, at least {least}: {percent(chance)}{fraction}"


def _draw(chart: "OddsChart") -> None:
    """Side by side on one scale, in as many rows of charts as the terminal's width calls for."""
    for bars in chart.series:
        say(bars.name if bars.name == bars.reading else f"{bars.name}: {bars.reading}", bold=True)
        say(f"  mean {_short(bars.mean)}, standard deviation {_short(bars.deviation)}")
    margin, beside_bar = max(map(len, chart.labels)), len("   >99.9%")
    room = shutil.get_terminal_size().columns - margin - 1
    abreast = min(max(room // (NARROWEST_BAR + beside_bar), 1), len(chart.series))
    width = min(max(room // abreast - beside_bar, 1), BAR_WIDTH)
    tallest = max(max(bars.chances) for bars in chart.series)
    for first in range(0, len(chart.series), abreast):
        row = chart.series[first : first + abreast]
        say()
        if chart.series[1:]:
            names = "".join(f"  {_fitted(bars.name, width + beside_bar - 2)}" for bars in row)
            say(f"{'':{margin}}{names}".rstrip(), bold=True)
        for at, label in enumerate(chart.labels):
            click.echo(f"{label:>{margin}}{_cells([bars.chances[at] for bars in row], tallest, width)}")
    for note in chart.notes:
        say(note, dim=True)


def _cells(chances: Sequence[float], tallest: float, width: int) -> str:
    drawn = [styled(bar(chance / tallest, width), fg=colour) for chance, colour in zip(chances, cycle(SERIES_COLOURS))]
    return "".join(f"  {cell} {percent(chance):>6}" for cell, chance in zip(drawn, chances, strict=True))


def _fitted(name: str, width: int) -> str:
    return name.ljust(width) if len(name) <= width else f"{name[: width - 1]}…"


def _short(number: float) -> str:
    return f"{round(number, 2) + 0:.15g}"
