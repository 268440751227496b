"""A roll's odds, summed up by outcome."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from operator import mul
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from elsewhen.chance.asking import Spread
from elsewhen.chance.odds import Midway, Policy, Solver, best_chances, spread
from elsewhen.engine.actions import Roll
from elsewhen.engine.mechanic import Mechanic, Result
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import TooCostly
from elsewhen.report import percent

# Budgets count runs of a mechanic rather than seconds, so that every machine gives the same answer. Best play
# is refused as soon as a sample shows that it would take more than half of one.
AT_A_GLANCE = 65_000
FOR_A_CHANCE = 1_300_000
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
    prices: dict[int, Fraction] = {}
    """For a roll with a `price_fact`: the chance of succeeding at each cost, lowest first."""

    @property
    def usual_price(self) -> int | None:
        return max(self.prices, key=self.prices.__getitem__, default=None)


def odds(roll: Roll[Any], play: AnyPlay, *, one_of: int = 1) -> Odds:
    """The exact odds, or `TooCostly`. When they are `one_of` several for a study, they get that share of the time."""
    mechanic, policy = roll.mechanic(play), roll.best_play()
    try:
        return _summary(type(roll), spread(mechanic, policy, budget=ON_REQUEST / one_of))
    except TooCostly:
        if policy and roll.no_best_play and one_of == 1:
            slow = "Best play for this roll takes too long to work out."
            raise TooCostly(slow, None, "try smaller numbers", roll.no_best_play) from None
        raise


def glance(roll: Roll[Any], mechanic: Mechanic[Any]) -> Odds | None:
    """The same odds, if they can be had without a wait."""
    try:
        return _glance(type(roll), mechanic, roll.best_play())
    except TooCostly:
        return None


def chance_of(roll: Roll[Any], mechanic: Mechanic[Any]) -> float | None:
    """Only the chance of success, which can be had without a wait for far larger rolls than the whole odds can."""
    if _plays_for_success(roll):
        return _best_chance(type(roll), mechanic)
    found = glance(roll, mechanic)
    return found.chance if found else None


def only_costs(roll: Roll[Any], chance: float | None) -> bool:
    """Whether a roll cannot fail but has a price, so that to show its chance would mislead."""
    return chance == 1 and roll.price_fact is not None


def chance_label(roll: Roll[Any], mechanic: Mechanic[Any]) -> str | None:
    """What a button says of a roll: its chance of success or, if it cannot fail, what it usually costs."""
    chance = chance_of(roll, mechanic)
    if only_costs(roll, chance) and (found := glance(roll, mechanic)):
        return f"costs ~{found.usual_price}" if found.usual_price else "usually free"
    return None if chance is None else percent(chance)


def odds_by_answer(roll: Roll[Any], mechanic: Mechanic[Any], answers: Mapping[str, Midway]) -> dict[str, Odds]:
    """The odds that each answer to a question leaves, if they can be had without a wait."""
    try:
        solver = Solver(roll.best_play(), AT_A_GLANCE)
        return {answer: _summary(type(roll), solver.spread(mechanic, *start)) for answer, start in answers.items()}
    except TooCostly:
        return {}


def chances_by_answer(roll: Roll[Any], mechanic: Mechanic[Any], answers: Mapping[str, Midway]) -> dict[str, float]:
    """Only the chances of success, for a question whose whole odds take too long."""
    found = _best_chances(type(roll), mechanic, answers.values()) if _plays_for_success(roll) else []
    return dict(zip(answers, found, strict=False))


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


def _plays_for_success(roll: Roll[Any]) -> bool:
    return roll.success_first and roll.best_play() is not None


@lru_cache(4096)
def _best_chance(roll: type[Roll[Any]], mechanic: Mechanic[Any]) -> float | None:
    return next(iter(_best_chances(roll, mechanic, [((), ())])), None)


def _best_chances(roll: type[Roll[Any]], mechanic: Mechanic[Any], starts: Iterable[Midway]) -> list[float]:
    try:
        return best_chances(mechanic, lambda result: result.outcome in roll.successes, starts, FOR_A_CHANCE)
    except TooCostly:
        return []


def _summary(roll: type[Roll[Any]], results: Spread[Result]) -> Odds:
    ways: dict[str, int] = defaultdict(int)
    for result, weight in results.weights:
        ways[result.outcome] += weight
    exact = {outcome: Fraction(ways[outcome], results.total) for outcome in sorted(ways, key=[*roll.outcomes].index)}
    at_stake = all(roll.outcomes[outcome] != "plain" for outcome in exact)
    return Odds(
        odds={outcome: float(chance) for outcome, chance in exact.items()},
        exact=None if results.error else exact,
        error=results.error,
        means=_means(results),
        chance=float(sum(exact.get(outcome, 0) for outcome in roll.successes)) if at_stake else None,
        prices=_prices(roll, results),
    )


def _prices(roll: type[Roll[Any]], results: Spread[Result]) -> dict[int, Fraction]:
    if not roll.price_fact:
        return {}
    ways: dict[int, int] = defaultdict(int)
    for result, weight in results.weights:
        if result.outcome in roll.successes:
            ways[getattr(result, roll.price_fact)] += weight
    return {price: Fraction(ways[price], results.total) for price in sorted(ways)}


def _means(results: Spread[Result]) -> dict[str, float]:
    """Of each fact that is ever a number. Where a result lacks it, or it is no number, it counts as 0."""
    by_kind: dict[type[Result], list[tuple[Result, int]]] = defaultdict(list)
    for pair in results.weights:
        by_kind[type(pair[0])].append(pair)
    moments: dict[str, int] = defaultdict(int)
    for kind, pairs in by_kind.items():
        rows, weights = [astuple(result) for result, _ in pairs], [weight for _, weight in pairs]
        for name, facts in zip(kind.__struct_fields__, zip(*rows, strict=True), strict=True):
            numeric = {issubclass(each, int) for each in set(map(type, facts))}
            if True in numeric:
                numbers = [fact if isinstance(fact, int) else 0 for fact in facts] if False in numeric else facts
                moments[name] += sum(map(mul, filter(None, numbers), compress(weights, numbers)))
    return {name: moment / results.total for name, moment in moments.items()}
