import tomllib
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from elsewhen.chance.live import Live, Script
from elsewhen.chance.odds import spread
from elsewhen.games.specter import GAME
from elsewhen.games.specter.rules.arrow import BLOCKS, PLUS_DICE
from elsewhen.games.specter.rules.mechanics import Attempt, act, best_play, gold_bonus
from elsewhen.games.specter.rules.rulings import Rulings

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))["case"]
OUTCOMES = ("success", "fouled-success", "got-by", "failure", "disaster", "futile")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_rule_case(cli, case):
    cli.check(case)


@pytest.mark.parametrize(
    ("gold", "bonus"),
    [((), 0), ((3,), 3), ((1, 1), 2), ((3, 3), 4), ((2, 3, 2), 5), ((5, 5), 7), ((3, 3, 3), 6), ((9, 9, 9), 12)],
)
def test_the_highest_gold_counts_whole_and_the_rest_compound(gold, bonus):
    assert gold_bonus(gold) == bonus


def test_the_tour_plays(cli):
    assert all(cli.text(f"specter {command}") for _, command in GAME.tour)


def brute_force(attempt, fouls_fail):
    """Best play by walking every path, with nothing merged and no code shared with the game.

    A value is the chance of each outcome, and then the mean Snags and Clutches.
    """

    def leaf(outcome, snags, spent):
        return [int(outcome == each) for each in OUTCOMES] + [snags, spent]

    def mean(values):
        return [Fraction(sum(column), len(values)) for column in zip(*values, strict=True)]

    def best(*values):
        return max(values, key=lambda v: (v[0] + v[1], v[0], -v[4], -v[3], -v[6], -v[7]))

    def finish(result, block, snags, spent):
        effort = min(2 * result, result + sum(attempt.gold)) + (attempt.die == "d12+1")
        net = effort - block if block <= effort else effort
        risky = attempt.situation != "solid"
        failed = mean([leaf("disaster" if risky and gm > net else "failure", snags, spent) for gm in range(1, 7)])
        if net <= 3 or (block > effort and fouls_fail):
            return failed
        if block > effort:
            return best(leaf("fouled-success" if net > attempt.difficulty else "got-by", snags, spent), failed)
        return leaf("success" if net > attempt.difficulty else "got-by", snags, spent)

    def decide(result, last, sides, block, snags, spent):
        stand = finish(result, block, snags, spent)
        if spent == attempt.clutches:
            return stand

        def on(result, last, sides, snag):
            return decide(result, last, sides, block, snags + snag, spent + 1)

        up = {6: 8, 8: 10, 10: 12, 12: 12}[sides]
        exploit = [on(f, f, up, 0) if f > result else on(result, last, up, f < result) for f in range(1, up + 1)]
        higher = best(on(result, last, sides, 0), on(result + last, last, sides, 1))
        advance = [on(result + f, f, sides, 0) if f <= last else higher for f in range(1, sides + 1)]
        return best(stand, mean(exploit), mean(advance))

    def roll(spent):
        sides, blocks = int(attempt.die[1:].split("+")[0]), [attempt.sink]
        for block in attempt.blocks or (["2"] if attempt.situation != "solid" else []):
            faces = [2] if block == "2" else range(1, int(block[1:]) + 1)
            blocks = [total + face for total in blocks for face in faces]
        return mean([decide(f, f, sides, block, 0, spent) for f in range(1, sides + 1) for block in blocks])

    return best(leaf("futile", 0, 0), roll(1)) if attempt.situation == "futile" else roll(0)


@pytest.mark.parametrize(
    ("attempt", "foul"),
    [
        (Attempt(difficulty=9, clutches=3, sink=1), "whole"),
        (Attempt(difficulty=5, situation="risky", blocks=("d6",), clutches=2), "whole"),
        (Attempt(die="d8", difficulty=7, situation="risky", blocks=("d8", "2"), gold=(2,), clutches=1), "fails"),
        (Attempt(die="d12+1", difficulty=12, sink=6, clutches=2), "whole"),
        (Attempt(die="d10", blocks=("d6", "d6"), clutches=1), "whole"),
        (Attempt(situation="futile", difficulty=7, gold=(1,), clutches=3), "whole"),
        (Attempt(situation="futile", difficulty=9, clutches=1), "whole"),
    ],
)
def test_best_play_agrees_with_an_unmerged_brute_force(attempt, foul):
    results = spread(lambda chance: act(chance, Rulings(foul=foul), attempt), best_play)
    weighed = [(result, Fraction(weight, results.total)) for result, weight in results.weights]
    chances = [sum(chance for result, chance in weighed if result.outcome == outcome) for outcome in OUTCOMES]
    means = [sum(chance * getattr(result, fact) for result, chance in weighed) for fact in ("snags", "clutches")]
    assert chances + means == brute_force(attempt, foul == "fails")


attempts = st.builds(
    Attempt,
    die=st.sampled_from(PLUS_DICE),
    situation=st.sampled_from(["solid", "risky", "futile"]),
    difficulty=st.integers(0, 12),
    blocks=st.lists(st.sampled_from(BLOCKS), max_size=3).map(tuple),
    sink=st.integers(0, 6),
    gold=st.lists(st.integers(1, 4), max_size=3).map(tuple),
    boosts_on_die=st.integers(0, 2),
    boosts_on_block=st.integers(0, 2),
    clutches=st.integers(0, 1),
)


@given(attempts)
@settings(max_examples=25)
def test_odds_sum_to_one(attempt):
    results = spread(lambda chance: act(chance, Rulings(), attempt), best_play)
    assert sum(weight for _, weight in results.weights) == results.total


@given(attempts)
@settings(max_examples=10)
def test_odds_agree_with_rolling(attempt):
    rolls, live = 1500, Live(Script(seed=7))
    seen = Counter(act(live, Rulings(), attempt).outcome for _ in range(rolls))
    results = spread(lambda chance: act(chance, Rulings(), attempt))
    for outcome in OUTCOMES:
        chance = sum(weight for result, weight in results.weights if result.outcome == outcome) / results.total
        assert seen[outcome] / rolls == pytest.approx(chance, abs=0.05)


def test_a_roll_shows_its_working_in_order(cli):
    text = cli.text("specter act --boost 1 --gold 2 --block d6 --sink 1 --clutch 1 --choose advance --dice 4,2,3")
    steps = ["d6 → d8", "Effort d8: 4", "Block d6: 2", "1 from the Sink", "now 7", "making 9", "9 − Block 3 = 6", "II"]
    places = [text.index(step) for step in steps]
    assert places == sorted(places)


def test_ten_clutches_can_all_be_spent(cli):
    rolled = cli(f"specter act --clutch 10 --choose {','.join(['advance'] * 10)} --dice {','.join('1' * 11)}")
    assert (rolled["facts"]["effort"], rolled["facts"]["clutches"]) == (11, 10)
