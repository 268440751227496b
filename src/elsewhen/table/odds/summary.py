"""A roll's odds, or a study's findings, as the labels and figures that every front end shows."""

from collections.abc import Sequence

from msgspec import Struct

from elsewhen.engine.actions import Action, Findings, Roll
from elsewhen.engine.probability import Odds
from elsewhen.report import Tone, percent

LARGEST_DENOMINATOR = 10**9


class OddsBar(Struct, frozen=True):
    label: str
    chance: float
    tone: Tone = "plain"
    fraction: str = ""
    """The exact chance, where that is short enough to read."""


class OddsSummary(Struct, frozen=True, kw_only=True):
    """Shown in this order. Any part may be empty."""

    lines: Sequence[str] = ()
    bars: Sequence[OddsBar] = ()
    success: float | None = None
    """The chance of success, unless one of the bars shows it already."""
    averages: str = ""
    table: Sequence[Sequence[str]] = ()
    """Rows under a row of headings."""
    numeric: Sequence[bool] = ()
    """For each column of the table, whether it holds numbers."""


def summarize(found: Odds | Findings, action: type[Action]) -> OddsSummary:
    fractions = {key: str(each) for key, each in (found.exact or {}).items() if each.denominator < LARGEST_DENOMINATOR}
    if isinstance(found, Findings):
        return OddsSummary(
            lines=found.lines,
            bars=[
                OddsBar(found.labels.get(key, key), chance, fraction=fractions.get(key, ""))
                for key, chance in found.odds.items()
            ],
            table=[[*map(_cell, row)] for row in found.table],
            numeric=[not isinstance(cell, str) for row in found.table[-1:] for cell in row],
        )
    assert issubclass(action, Roll), "only a roll has odds"
    labels = {name: action.stakes.get(name, name.replace("_", " ")).lower() for name in found.means}
    means = ", ".join(f"{labels[name]} {round(mean, 2):g}" for name, mean in found.means.items() if round(mean, 2))
    return OddsSummary(
        bars=[
            OddsBar(key.replace("-", " ").capitalize(), chance, action.outcomes[key], fractions.get(key, ""))
            for key, chance in found.odds.items()
        ],
        success=None if found.chance in found.odds.values() else found.chance,
        averages=means and f"On average: {means}",
    )


def _cell(value: str | int | float | None) -> str:
    return "" if value is None else percent(value) if isinstance(value, float) else str(value)
