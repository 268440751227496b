"""Why a roll has its chance. Each reason comes from running the roll's own rule again with something changed."""

from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.engine.actions import Factor, FactorKind, Roll
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.probability import Odds, chance_of, glance
from elsewhen.report import percent

HEADINGS: dict[FactorKind, str] = {"helps": "What helps", "hinders": "What hinders", "possible": "What if"}


class Reason(Struct, frozen=True):
    heading: str
    label: str
    text: str
    chance: float | None
    """The chance of success without what helps or hinders, or with what is possible."""


class _Outlook(NamedTuple):
    """As much of a roll's odds as can be had without a wait."""

    chance: float | None
    odds: Odds | None


def reasons(roll: Roll[Any], play: AnyPlay, seen: AnyPlay) -> list[Reason]:
    """In the order of `HEADINGS`, with labels from the state as it is `seen`. Any that would take long is left out."""
    now, found = _outlook(roll, play), []
    for factor in roll.factors(seen) if now else ():
        if now and (other := _outlook(replace(roll, **factor.values), play)):
            found.append(_reason(roll, factor, now, other))
    return sorted(found, key=lambda reason: [*HEADINGS.values()].index(reason.heading))


def _outlook(roll: Roll[Any], play: AnyPlay) -> _Outlook | None:
    mechanic = roll.mechanic(play)
    if odds := glance(roll, mechanic):
        return _Outlook(odds.chance, odds)
    return None if (chance := chance_of(roll, mechanic)) is None else _Outlook(chance, None)


def _reason(roll: Roll[Any], factor: Factor, now: _Outlook, other: _Outlook) -> Reason:
    """The numbers overrule the game on whether something helps, since a rule can run backwards."""
    kind, instead = factor.kind, "" if factor.kind == "possible" else f" {factor.instead}"
    if now.chance is None or other.chance is None or percent(now.chance) == percent(other.chance):
        text = _other_stakes(roll, now.odds, other.odds, instead) or f"The same chance{instead}"
    else:
        text = f"{percent(other.chance)}{instead}{_lesser_successes(roll, other.odds)}"
        if kind != "possible":
            kind = "helps" if now.chance > other.chance else "hinders"
    return Reason(HEADINGS[kind], factor.label, text, other.chance)


def _lesser_successes(roll: Roll[Any], odds: Odds | None) -> str:
    shares = {outcome: odds.odds[outcome] for outcome in roll.successes[1:] if odds and outcome in odds.odds}
    return "".join(f" (including {outcome.replace('-', ' ')} {percent(share)})" for outcome, share in shares.items())


def _other_stakes(roll: Roll[Any], now: Odds | None, other: Odds | None, instead: str) -> str:
    """The first of the roll's stakes whose mean differs."""
    for fact, label in roll.stakes.items():
        before, after = (round(each.means.get(fact, 0), 1) if now and other and each else 0 for each in (now, other))
        if before != after:
            return f"{label} averages {after:g}{instead} (now {before:g})"
    return ""
