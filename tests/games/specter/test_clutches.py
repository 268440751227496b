"""Best play with many Clutches, against unmerged play and against a calculation that shares no code with the game."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import elsewhen
from elsewhen.chance import Chance, spread
from elsewhen.chance.odds import best_chances
from elsewhen.games.specter.rules.arrow import BLOCKS, PLUS_DICE
from elsewhen.games.specter.rules.mechanics import SUCCESSES, Attempt, act, best_play
from elsewhen.games.specter.rules.rulings import Rulings
from elsewhen.refusal import TooCostly

SPECTER = elsewhen.game("specter")
AGAINST_A_D8 = {"die": "d8", "difficulty": 9, "situation": "risky", "block": "d8"}


class Unmerged(Chance):
    """Passes on each roll and question, so that the odds driver never learns that there is a loop."""

    def __init__(self, chance):
        self._chance = chance

    def ask(self, request):
        return self._chance.ask(request)

    def choose(self, question):
        return self._chance.choose(question)


def distribution(results):
    return {result: Fraction(weight, results.total) for result, weight in results.weights}


@settings(max_examples=15)
@given(
    st.builds(
        Attempt,
        die=st.sampled_from(PLUS_DICE),
        situation=st.sampled_from(["solid", "risky", "futile"]),
        difficulty=st.integers(0, 12),
        blocks=st.lists(st.sampled_from(BLOCKS[:2]), max_size=1).map(tuple),
        sink=st.integers(0, 7),
        gold=st.lists(st.integers(1, 4), max_size=2).map(tuple),
        clutches=st.integers(1, 2),
    ),
    st.sampled_from(["whole", "fails"]),
)
def test_every_result_has_the_chance_that_unmerged_play_gives_it(attempt, foul):
    def mechanic(chance):
        return act(chance, Rulings(foul=foul), attempt)

    unmerged = distribution(
        spread(lambda chance: mechanic(Unmerged(chance)), lambda r: (*best_play(r), -r.snags, -r.clutches))
    )
    assert distribution(spread(mechanic, best_play)) == unmerged
    success = sum(chance for result, chance in unmerged.items() if result.outcome in SUCCESSES)
    assert best_chances(mechanic, lambda result: result.outcome in SUCCESSES, [((), ())]) == [float(success)]


@cache
def answers(result, last, sides, clutches, block, difficulty, gold=0):
    """For each answer: the chance of success and of clean success, then minus the mean Snags and Clutches to come.

    All are out of 120 to the power of the Clutches, since every die's sides divide 120. A failure is not told from
    a Disaster, so the last two are right only where both of the first are certain.
    """
    effort, whole = result + min(gold, result), 120**clutches
    clean = effort - block > difficulty
    stand = (whole * (clean or block > effort > difficulty), whole * clean, 0, 0)
    if not clutches:
        return {"stand": stand}

    def on(result, last, sides, snag=False):
        success, clean, snags, spent = best(result, last, sides, clutches - 1, block, difficulty, gold)
        return success, clean, snags - snag * whole // 120, spent - whole // 120

    def mean(faces):
        return tuple(sum(column) * 120 // len(faces) for column in zip(*faces, strict=True))

    up = min(12, sides + 2)
    higher = max(on(result, last, sides), on(result + last, last, sides, snag=True))
    return {
        "stand": stand,
        "exploit": mean([on(f, f, up) if f > result else on(result, last, up, f < result) for f in range(1, up + 1)]),
        "advance": mean([on(result + f, f, sides) if f <= last else higher for f in range(1, sides + 1)]),
    }


@cache
def best(result, last, sides, clutches, block, difficulty, gold=0):
    if result + min(gold, result) - block > difficulty:
        return 120**clutches, 120**clutches, 0, 0
    return max(answers(result, last, sides, clutches, block, difficulty, gold).values())


def expected(sides, clutches, blocks, difficulty, gold=0):
    rolls = [best(f, f, sides, clutches, block, difficulty, gold) for f in range(1, sides + 1) for block in blocks]
    return [Fraction(sum(column), len(rolls) * 120**clutches) for column in zip(*rolls, strict=True)]


def test_ten_clutches_against_a_d8_have_exact_odds():
    success, clean, _, _ = expected(8, 10, range(1, 9), 9)
    exact = SPECTER.odds("act", clutch=10, **AGAINST_A_D8).exact
    assert (exact["success"], exact["success"] + exact.get("fouled-success", 0)) == (clean, success)


def test_ten_clutches_are_spent_for_the_fewest_snags_where_success_is_certain():
    success, _, snags, spent = expected(6, 10, [2], 7)
    odds = SPECTER.odds("act", clutch=10, difficulty=7, block="2")
    assert success == odds.chance == 1
    assert (odds.means["snags"], odds.means["clutches"]) == (float(-snags), float(-spent))


@pytest.mark.parametrize("clutches", range(11))
def test_a_roll_shows_its_chance_with_any_number_of_clutches(clutches):
    rolled = SPECTER.roll("act", clutch=clutches, seed=1, **AGAINST_A_D8)
    assert rolled.chance == float(expected(8, clutches, range(1, 9), 9)[0])


def test_a_roll_shows_its_chance_with_boosts_gold_a_sink_and_more_blocks():
    blocks = [1 + 2 + first + second for first in range(1, 7) for second in range(1, 7)]
    terms = {"block": ["d8", "d6", "2"], "boost": 1, "boost_block": 1, "sink": 1, "gold": [2], "difficulty": 9}
    assert SPECTER.roll("act", clutch=10, seed=1, **terms).chance == float(expected(8, 10, blocks, 9, gold=2)[0])


def test_each_answer_to_each_question_shows_its_chance():
    asked = []

    def always_advance(question, chances):
        asked.append(chances)
        return "advance" if "advance" in chances else "keep"

    SPECTER.roll("act", clutch=10, dice=[2, 8, *[8] * 10, 1], choose=always_advance, **AGAINST_A_D8)
    assert len(asked) == 20
    for spent, (clutch, double) in enumerate(zip(asked[::2], asked[1::2], strict=True)):
        left = 10 - spent
        assert clutch == {answer: worth[0] / 120**left for answer, worth in answers(2, 2, 8, left, 8, 9).items()}
        onward = [best(result, 2, 8, left - 1, 8, 9)[0] / 120 ** (left - 1) for result in (2, 4)]
        assert [double["keep"], double["double"]] == onward


def test_exceeding_shows_its_chance_even_when_the_whole_odds_take_too_long():
    asked = []
    terms = {"situation": "futile", "block": ["d8", "d8", "d8"], "difficulty": 9}
    SPECTER.roll("act", clutch=10, choose=lambda question, chances: asked.append(chances) or "stand", **terms)
    blocks = [a + b + c for a in range(1, 9) for b in range(1, 9) for c in range(1, 9)]
    assert asked == [{"stand": 0, "exceed": float(expected(6, 9, blocks, 9)[0])}]


def test_odds_far_past_the_limit_are_refused_after_a_small_share_of_it():
    counted = Counter()

    def policy(result):
        counted[result.block] += 1
        return best_play(result)

    attempt = Attempt(blocks=("d10",) * 20, clutches=10)
    with pytest.raises(TooCostly):
        spread(lambda chance: act(chance, Rulings(), attempt), policy, budget=2_500_000)
    assert len(counted) <= 4, "of the 181 totals that the Block can have"
