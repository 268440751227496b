"""A roll's odds, summed up by outcome."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from elsewhen.chance.asking import Seen, Spread
from elsewhen.chance.odds import Policy, spread
from elsewhen.engine.actions import Mechanic, Result, Roll
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import TooCostly

# Budgets count runs of a mechanic rather than seconds, so that every machine gives the same answer.
AT_A_GLANCE = 65_000
ON_REQUEST = 2_500_000


class Odds(Struct, frozen=True, kw_only=True):
    odds: dict[str, float]
    """The chance of each outcome that can happen, best first."""
    exact: dict[str, Fraction] | None
    """The same as fractions, unless something had to be cut off."""
    error: float
    """A bound on what was cut off from any chance."""
    means: dict[str, float]
    """The mean of each numeric fact. For a yes or no, that is its chance."""
    chance: float | None
    """The chance of success, if there is anything to beat."""


def odds(roll: Roll[Any], play: AnyPlay) -> Odds:
    """The exact odds, or `TooCostly`."""
    return _summary(type(roll), spread(roll.mechanic(play), roll.best_play(), budget=ON_REQUEST))


def glance(roll: Roll[Any], mechanic: Mechanic[Any]) -> Odds | None:
    """The same odds, if they can be had without a wait."""
    try:
        return _glance(type(roll), mechanic, roll.best_play())
    except TooCostly:
        return None


def odds_from(roll: Roll[Any], mechanic: Mechanic[Any], path: Sequence[Any], seen: Seen) -> Odds | None:
    """The odds from the middle of a roll, if they can be had without a wait."""
    try:
        return _summary(type(roll), spread(mechanic, roll.best_play(), path=path, seen=seen, budget=AT_A_GLANCE))
    except TooCostly:
        return None


def likeliest(roll: Roll[Any], mechanic: Mechanic[Any], *, success: bool) -> Result | None:
    """The most likely result that succeeds, or that fails, when every question takes its default."""
    results = spread(mechanic, budget=ON_REQUEST).weights
    fitting = [(result, weight) for result, weight in results if (result.outcome in roll.successes) == success]
    return max(fitting, key=lambda pair: pair[1])[0] if fitting else None


@lru_cache(4096)
def _glance(roll: type[Roll[Any]], mechanic: Mechanic[Any], policy: Policy[Any] | None) -> Odds | None:
    try:
        return _summary(roll, spread(mechanic, policy, budget=AT_A_GLANCE))
    except TooCostly:
        return None


def _summary(roll: type[Roll[Any]], results: Spread[Result]) -> Odds:
    ways: Counter[str] = Counter()
    moments: Counter[str] = Counter()
    for result, weight in results.weights:
        ways[result.outcome] += weight
        for name, fact in zip(result.__struct_fields__, astuple(result), strict=True):
            if fact and isinstance(fact, int):
                moments[name] += fact * weight
    numeric = [name for name, fact in results.weights[0][0].facts.items() if isinstance(fact, int)]
    exact = {outcome: Fraction(ways[outcome], results.total) for outcome in sorted(ways, key=[*roll.outcomes].index)}
    at_stake = all(roll.outcomes[outcome] != "plain" for outcome in exact)
    return Odds(
        odds={outcome: float(chance) for outcome, chance in exact.items()},
        exact=None if results.error else exact,
        error=results.error,
        means={name: moments[name] / results.total for name in dict.fromkeys((*numeric, *moments))},
        chance=float(sum(exact.get(outcome, 0) for outcome in roll.successes)) if at_stake else None,
    )
