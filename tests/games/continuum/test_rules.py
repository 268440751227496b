import tomllib
from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elsewhen.chance import Pool
from elsewhen.chance.live import Live, Script
from elsewhen.chance.odds import spread
from elsewhen.engine import bind
from elsewhen.games.continuum.rules import mechanics
from elsewhen.games.continuum.rules.mechanics import Blow, Hand
from elsewhen.games.continuum.rules.rulings import Rulings

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))["case"]

rulings = st.builds(
    Rulings,
    ties=st.sampled_from(["actor", "defender"]),
    botch=st.sampled_from(["fails", "flavour"]),
    flaws=st.sampled_from(["fewer-dice", "subtract-roll"]),
)
dice, small = st.integers(1, 5), st.integers(0, 3)
hands = st.builds(Hand, dice, st.just("Pool"), small, small)
blows = st.builds(Blow, hand=hands, defence=dice, bonus=small, multiplier=dice, armour=small, worn_armour=small)
any_mechanic = st.one_of(
    st.builds(bind, st.just(mechanics.check), rulings, hands, st.none() | st.integers(0, 30)),
    st.builds(bind, st.just(mechanics.opposed), rulings, hands, dice),
    st.builds(bind, st.just(mechanics.attack), rulings, blows),
    st.builds(bind, st.just(mechanics.spell), rulings, hands, st.integers(1, 20), st.integers(0, 9), st.none() | small),
    st.builds(bind, st.just(mechanics.fate), rulings),
)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_rule_cases_hold(cli, case):
    cli.check(case)


@settings(max_examples=30)
@given(any_mechanic)
def test_odds_sum_to_one_and_agree_with_rolling(mechanic):
    results, rolls = spread(mechanic), 600
    chances = Counter()
    for result, weight in results.weights:
        chances[result.outcome] += Fraction(weight, results.total)
    assert abs(sum(chances.values()) - 1) <= results.error <= 1e-12
    rolled = Counter(mechanic(Live(Script(seed=seed))).outcome for seed in range(rolls))
    assert rolled.keys() <= chances.keys()
    for outcome, chance in chances.items():
        assert abs(rolled[outcome] - rolls * chance) <= 4.5 * sqrt(rolls * chance * (1 - chance)) + 1


@pytest.mark.parametrize(("multiplier", "bonus", "armour", "worn"), [(1, 0, 0, 0), (3, 1, 4, 2)])
def test_an_attack_of_one_die_each_matches_a_count_of_every_throw(cli, multiplier, bonus, armour, worn):
    totals = {6 * sixes + last: 6.0 ** -(sixes + 1) for sixes in range(22) for last in range(1, 6)}
    hit = damage = 0
    for (ours, p), (theirs, q) in product(totals.items(), repeat=2):
        if ours != 1 and (theirs == 1 or ours - worn >= theirs):
            hit += p * q
            damage += p * q * max(1, max(0, ours - worn - theirs) * multiplier + bonus - armour)
    numbers = f"--multiplier {multiplier} --bonus {bonus} --armour {armour} --worn-armour {worn}"
    odds = cli(f"continuum attack --attack 1 --defence 1 {numbers} --odds")
    assert (odds["odds"]["hit"], odds["means"]["damage"]) == pytest.approx((hit, damage), abs=1e-12)


def test_only_those_who_tie_roll_initiative_again():
    pools = {name: Pool(1, name) for name in "abc"}
    totals = mechanics.initiative(Live(Script(dice=(4, 1, 4, 2, 2, 1, 3))), pools, {})
    assert totals == {"a": [4, 2, 1], "b": [1], "c": [4, 2, 3]}


@pytest.mark.parametrize(
    ("ruling", "roll", "health"),
    [
        ("at-least-12", 7, 12),
        ("at-least-12", 20, 20),
        ("as-rolled", 7, 7),
        ("as-rolled", 0, 12),
        ("12-plus-roll", 7, 19),
    ],
)
def test_starting_health_follows_the_ruling(ruling, roll, health):
    assert mechanics.starting_health(Rulings(health=ruling), roll) == health
