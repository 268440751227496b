"""Pool arithmetic against icepool, and against counting every throw."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elsewhen.chance import Contest, Pool, Question
from elsewhen.chance.live import Live, Script
from elsewhen.chance.pools import _product

EXPLODING = icepool.d6.explode(depth=24)
STUNT = Question("A stunt?", {"explode": "Explode", "stunt": "Stunt"})


def chance(spread, holds):
    return Fraction(sum(weight for value, weight in spread.weights if holds(value)), spread.total)


def mean(spread, of):
    return Fraction(sum(of(value) * weight for value, weight in spread.weights), spread.total)


@pytest.mark.parametrize("dice", [1, 2, 5, 9, 15])
@pytest.mark.parametrize("target", [1, 5, 6, 7, 20, 50, 80])
def test_reaching_a_target_has_exactly_the_chance_that_icepool_gives(dice, target):
    spread = Pool(dice, "", enough=target).spread(())
    assert spread.error == 0
    assert chance(spread, lambda thrown: thrown.total >= target) == (dice @ EXPLODING).probability(">=", target)
    assert mean(spread, lambda thrown: thrown.total) == Fraction(21 * dice, 5)


@settings(max_examples=40)
@given(st.integers(1, 4), st.integers(0, 5), st.integers(0, 2), st.integers(-3, 30))
def test_held_sixes_and_penalty_dice_agree_with_every_first_throw(dice, hold, minus, target):
    expected = Counter()
    penalty = minus @ icepool.d6
    onward = {loose: (loose @ EXPLODING) - penalty for loose in range(dice + 1)}
    for first in product(range(1, 7), repeat=dice):
        held = min(hold, first.count(6))
        reached = onward[first.count(6) - held].probability(">=", target - sum(first))
        expected[held, set(first) == {1}] += reached / 6**dice
    spread = Pool(dice, "", hold=hold, minus=minus, enough=target).spread(())
    assert sum(weight for _, weight in spread.weights) == spread.total
    for kind, wanted in expected.items():
        assert chance(spread, lambda t, kind=kind: (t.held, t.all_ones) == kind and t.total >= target) == wanted


@pytest.mark.parametrize(("ours", "theirs", "minus"), [(1, 1, 0), (5, 4, 0), (2, 7, 2), (15, 2, 0)])
def test_a_contest_has_the_margins_that_icepool_gives(ours, theirs, minus):
    spread = Contest(Pool(ours, "", minus=minus), Pool(theirs, "")).spread(())
    margin = ours @ EXPLODING - minus @ icepool.d6 - theirs @ EXPLODING
    assert 0 < spread.error < 1e-12
    for lead in (-20, 0, 1, 13):
        found = chance(spread, lambda pair, lead=lead: pair[0].total - pair[1].total >= lead)
        assert abs(found - margin.probability(">=", lead)) <= spread.error
    assert mean(spread, lambda pair: pair[1].total) == pytest.approx(4.2 * theirs, abs=1e-11)
    assert chance(spread, lambda pair: pair[1].all_ones) == pytest.approx(6**-theirs, abs=1e-13)


def test_odds_go_on_from_a_first_throw_and_the_answers_so_far():
    spread = Pool(3, "", hold=STUNT, enough=20).spread([(6, 6, 2), "stunt"])
    assert chance(spread, lambda thrown: thrown.total >= 20) == Fraction(1, 6)
    assert {thrown.held for thrown, _ in spread.weights} == {1}


def test_thrown_pools_fall_as_their_odds_say():
    pool, live, throws = Pool(3, "", hold=1, minus=1, enough=12), Live(Script(seed=7)), 4000
    reached = sum(live.ask(pool).total >= 12 for _ in range(throws))
    assert reached / throws == pytest.approx(chance(pool.spread(()), lambda thrown: thrown.total >= 12), abs=0.025)


@pytest.mark.parametrize(("ours", "theirs", "hold"), [(1, 1, 0), (5, 4, 2), (2, 30, 0), (15, 15, 0)])
def test_a_contest_that_needs_only_the_means_of_its_totals_keeps_them_and_every_margin(ours, theirs, hold):
    pools = Pool(ours, "", hold=hold), Pool(theirs, "")
    whole, quick = Contest(*pools).spread(()), Contest(*pools, only_means=True).spread(())

    def margins(spread):
        found = Counter()
        for (first, second), weight in spread.weights:
            found[first.total - second.total, first.held, first.all_ones, second.all_ones] += weight
        return found

    assert margins(quick) == margins(whole)
    assert mean(quick, lambda pair: pair[1].total) == pytest.approx(4.2 * theirs, abs=1e-11)


def test_a_contest_keeps_the_mean_total_at_each_margin():
    one = {total: EXPLODING.probability(total) for total in EXPLODING}
    winning = sum(ours * p * q for ours, p in one.items() for theirs, q in one.items() if ours > theirs)
    spread = Contest(Pool(1, ""), Pool(1, "")).spread(())
    assert mean(spread, lambda pair: pair[0].total * (pair[0].total > pair[1].total)) == pytest.approx(
        winning, abs=1e-12
    )


@pytest.mark.parametrize(("some", "others"), [(1, 5), (2, 2), (2, 3), (7, 4), (9, 9)])
def test_polynomials_of_odd_and_even_lengths_multiply_term_by_term(some, others):
    left, right = [2**70 - n for n in range(some)], [n % 3 * 255 for n in range(others)]
    expected = [0] * (some + others - 1)
    for (i, a), (j, b) in product(enumerate(left), enumerate(right)):
        expected[i + j] += a * b
    assert _product(left, right) == expected
