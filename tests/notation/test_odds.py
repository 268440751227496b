import pickle
import random
from collections import Counter
from fractions import Fraction
from math import comb

import icepool
import pytest

from elsewhen.notation import parse
from elsewhen.notation.bounds import bounds
from elsewhen.refusal import Refusal, TooCostly
from tests.notation import oracles


def assert_agrees(text, chances):
    odds = parse(text).odds()
    assert odds.error <= 1e-12
    totals = {*chances, *odds.chances}
    assert max(abs(odds.chances.get(total, 0) - chances.get(total, 0)) for total in totals) < 1e-12, text
    mean = sum(total * chance for total, chance in chances.items())
    assert odds.mean == pytest.approx(mean, abs=1e-9 + 1e-14 * max(map(abs, totals))), text
    low, high = bounds(parse(text).formulas[0].tree)
    assert low <= min(totals) <= max(totals) <= high, text


def chances_of(die):
    return {int(total): ways / die.denominator() for total, ways in die.items()}


def test_any_modifiers_in_any_order_agree_with_brute_force():
    rng = random.Random(1)
    for _ in range(400):
        term = oracles.random_term(rng, 5, explosions=())
        assert_agrees(oracles.spelled(*term), oracles.brute_force(*term))


def test_explosions_among_other_modifiers_agree_with_brute_force():
    rng = random.Random(2)
    for _ in range(150):
        count, faces, modifiers = oracles.random_term(rng, 3)
        term = min(count, 2), faces, modifiers
        assert_agrees(oracles.spelled(*term), oracles.brute_force(*term))


def test_random_sums_products_and_comparisons_agree_with_brute_force():
    rng = random.Random(3)
    for _ in range(300):
        text, chances = oracles.random_expression(rng)
        if chances is None:
            with pytest.raises(Refusal, match="division by zero"):
                parse(text).odds()
        else:
            assert_agrees(text, chances)


def test_larger_pools_agree_with_icepool():
    rng = random.Random(4)
    for _ in range(60):
        text, die = oracles.icepool_term(rng)
        assert_agrees(text, chances_of(die))


EXPLODING = icepool.d6.explode(depth=18)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("(5d6!) >= 4d6!", lambda: 5 @ EXPLODING >= 4 @ EXPLODING),
        ("d6!*d6!/3", lambda: EXPLODING * EXPLODING // 3),
        ("100/d6!", lambda: 100 // EXPLODING),
        ("5d6!!kl3", lambda: EXPLODING.lowest(5, 3)),
        ("30d12kl11", lambda: icepool.d12.lowest(30, 11)),
        ("40d6min2dl3", lambda: icepool.d6.clip(2, None).highest(40, 37)),
    ],
)
def test_exploding_and_large_rolls_agree_with_icepool(text, die):
    assert_agrees(text, chances_of(die()))


class OutOfFaces(Exception):
    pass


class Faces:
    def __init__(self, faces):
        self.left = list(faces)

    def dice(self, count, sides, label, **_):
        if len(self.left) < count:
            raise OutOfFaces
        return tuple(self.left.pop(0) for _ in range(count))


def test_odds_count_the_ways_that_the_same_tree_can_roll():
    rng, followed = random.Random(5), 0
    for _ in range(60):
        count, faces, modifiers = oracles.random_term(rng, 3)
        expression = parse(oracles.spelled(min(count, 2), faces, modifiers))
        rolled, paths = Counter(), [()]
        for path in paths:
            try:
                rolled[expression.roll(Faces(path)).total] += len(faces) ** -len(path)
            except OutOfFaces:
                paths += [(*path, face) for face in faces if len(paths) < 600]
        # Paths that were not followed to their end can only add to a chance.
        odds = expression.odds()
        assert all(chance <= odds.exactly(total) + 1e-12 for total, chance in rolled.items()), expression.text
        followed += sum(rolled.values())
    assert followed > 57


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("10000d6", 35000),
        ("10000d6!", 42000),
        ("10000d10!cs>7", 10000 / 3),
        ("d20000", 10000.5),
        ("2d10000kh1", 10001 * 39999 / 60000),
        ("300d6dl1", 1050 - sum((face / 6) ** 300 for face in range(1, 7))),
        ("100d6!*d6!", 420 * 4.2),
        ("d6*1000000000000+d6", 3.5e12 + 3.5),
    ],
)
def test_large_rolls_keep_their_mean_and_their_error_bound(text, mean):
    odds = parse(text).odds()
    assert odds.mean == pytest.approx(mean, abs=1e-9, rel=0)
    assert odds.error <= 1e-12
    assert sum(odds.chances.values()) == pytest.approx(1, abs=1e-11)


def test_the_error_covers_what_was_cut_off():
    odds = parse("d6!").odds()
    beyond = 6.0 ** -(max(odds.chances) // 6 + 1)
    assert 0 < beyond <= odds.error


@pytest.mark.parametrize(
    ("text", "least", "exact"),
    [
        ("4d6kh3", 15, Fraction(25, 108)),
        ("1000d2", 1500, Fraction(1, 2) + Fraction(comb(1000, 500), 2**1001)),
        ("d6!", 15, Fraction(4, 216)),
        ("d6!!+3-1", 602, Fraction(1, 6**100)),
        ("5d6!", 20, 1 - (5 @ icepool.d6.explode(depth=4)).probability("<", 20)),
        ("2dF!", 0, 1 - (2 @ icepool.Die([-1, 0, 1]).explode(depth=4)).probability("<", 0)),
        ("3d6!kh2", 2, 1),
        ("3d6!kh2", 13, 0),
        ("2d6!-2d6!", 1, None),
        ("d6!", 10**12, None),
    ],
)
def test_a_chance_is_a_fraction_where_that_is_cheap(text, least, exact):
    assert parse(text).odds().exact_at_least(least) == exact


@pytest.mark.parametrize("text", ["2d4", "d4+d4", "(2d4)*1"])
def test_chances_are_given_exactly_at_least_and_at_most(text):
    odds = pickle.loads(pickle.dumps(parse(text).odds())) if "*" in text else parse(text).odds()
    assert [odds.exactly(total) * 16 for total in (1, 2, 5, 9)] == [0, 1, 4, 0]
    assert [odds.at_least(total) * 16 for total in (-(10**30), 3, 8, 10**30)] == [16, 15, 1, 0]
    assert [odds.at_most(total) * 16 for total in (1, 3, 8)] == [0, 3, 16]
    assert odds.deviation == pytest.approx(2.5**0.5)


def test_odds_can_cross_between_processes():
    odds = parse("3d6!").odds()
    assert pickle.loads(pickle.dumps(odds)).chances == pytest.approx(odds.chances)


@pytest.mark.parametrize("text", ["d6/(d6-3)", "1/(d6!-1000)", "1/(10000d6-10000)", "1/2d6cs>3"])
def test_any_chance_of_dividing_by_zero_is_refused(text):
    with pytest.raises(Refusal, match="division by zero"):
        parse(text).odds()


@pytest.mark.parametrize(
    "text",
    ["10000d1000000", "1000d1000kh500", "d10000*d10000", "30d20kh15ro1kh5", "d6!min1000000", "d6*" + "9" * 400],
)
def test_odds_that_cost_too_much_are_refused_before_the_work(text):
    with pytest.raises(TooCostly, match="try"):
        parse(text).odds(seconds=10)


@pytest.mark.parametrize("text", ["d1000*d1000*d1000", "*".join(["d20"] * 12), "-(d100*d100*d100*d100*d100)/2 > 7"])
def test_a_long_product_is_refused_before_its_first_step(text, monkeypatch):
    monkeypatch.setattr("elsewhen.chance.tally.Tally.paired", lambda *_: pytest.fail("it began to multiply"))
    with pytest.raises(TooCostly, match="try"):
        parse(text).odds(seconds=10)


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("*".join(["d6"] * 12), 3.5**12),
        ("d100*d100*-d20", -(50.5**2) * 10.5),
        ("d100*d100+d20*d20*2", 50.5**2 + 2 * 10.5**2),
        ("(d6>6)*d1000*d1000*d1000", 0),
        ("d100*d100/10000*d1000*d10", 500.5 * 5.5 / 10000),
    ],
)
def test_a_long_product_with_few_totals_is_worked_out(text, mean):
    assert parse(text).odds().mean == pytest.approx(mean)


def test_a_caller_can_allow_less_time():
    with pytest.raises(TooCostly, match="too long"):
        parse("d1000000").odds(seconds=0.1)
