"""A roll's odds, or a study's findings, as the labels and figures that every front end shows."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from elsewhen.engine.actions import Action, Roll
from elsewhen.engine.probability import Odds
from elsewhen.engine.studies import Findings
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
    fractions = {key: _fraction(each) for key, each in (found.exact or {}).items()}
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
    telling = (action.price_fact, *action.stakes) if action.price_fact else found.means
    facts = {name: round(mean, 2) for name, mean in found.means.items() if name in telling}
    labels = {name: action.stakes.get(name, name.replace("_", " ")).lower() for name in facts}
    means = ", ".join(f"{labels[name]} {mean:g}" for name, mean in facts.items() if mean)
    prices = [*_price_bars(found)] if _priced(found, action) else []
    # A lone plain outcome says only that the roll was made. The bars of prices stand for the successes.
    plain = [key for key in found.odds if action.outcomes[key] == "plain"]
    unmeasured = len(plain) == 1
    left_out = plain if unmeasured else action.successes if prices else ()
    outcomes = {key: chance for key, chance in found.odds.items() if key not in left_out}
    bars = [
        OddsBar(key.replace("-", " ").capitalize(), chance, action.outcomes[key], fractions.get(key, ""))
        for key, chance in outcomes.items()
    ]
    return OddsSummary(
        lines=["Nothing to beat: the GM judges the result."] if unmeasured else [],
        bars=[*prices, *bars],
        success=None if found.chance in outcomes.values() else found.chance,
        averages=means and f"On average: {means}",
    )


def _priced(found: Odds, roll: type[Roll[Any]]) -> bool:
    """Prices count only successes. Beside a failure short of the worst, they would make that look free."""
    return {*found.odds} <= {*roll.successes, [*roll.outcomes][-1]}


def _price_bars(found: Odds) -> Iterator[OddsBar]:
    """Less than the usual price, that price, and more: a bar for every price would not fit on a phone."""
    if (usual := found.usual_price) is None:
        return
    groups: dict[Tone, list[int]] = {
        "good": [price for price in found.prices if price < usual or price == 0],
        "mixed": [usual] if usual else [],
        "bad": [price for price in found.prices if price > usual],
    }
    for tone, prices in groups.items():
        if prices:
            span = " to ".join(map(str, sorted({prices[0], prices[-1]})))
            chance = sum((found.prices[price] for price in prices), Fraction())
            label = f"Costs {span}" if prices[-1] else "Free"
            yield OddsBar(label, float(chance), tone, _fraction(chance) if found.exact else "")


def _fraction(chance: Fraction) -> str:
    return str(chance) if chance.denominator < LARGEST_DENOMINATOR else ""


def _cell(value: str | int | float | None) -> str:
    return "" if value is None else percent(value) if isinstance(value, float) else str(value)
