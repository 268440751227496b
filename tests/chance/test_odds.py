"""The odds driver, on small games whose answers can be worked out by hand."""

from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from elsewhen.chance import DECK, Draw, Question, Stop
from elsewhen.chance.odds import spread
from elsewhen.refusal import TooCostly

AGAIN = Question("Roll again?", {"stay": "Stay", "again": "Again"})


def chances(mechanic, policy=None, **options):
    found, summed = spread(mechanic, policy, **options), Counter()
    for result, weight in found.weights:
        summed[result] += Fraction(weight, found.total)
    return summed


def reroll(chance):
    face = chance.roll(6, "")
    return chance.roll(6, "") if chance.choose(AGAIN) == "again" else face


def twenty_one_step(chance, total):
    if total >= 21 or chance.choose(AGAIN) == "stay":
        return Stop(total)
    return total + chance.roll(6, "")


def bust(chance, total):
    return total if total <= 21 else 0


def twenty_one(chance):
    return chance.repeat(twenty_one_step, 0, bust)


def highest(result):
    return (result,)


def average(found):
    return sum(result * chance for result, chance in found.items())


def test_without_a_policy_every_question_takes_its_default():
    assert chances(reroll) == dict.fromkeys(range(1, 7), Fraction(1, 6))


def test_best_play_rerolls_below_the_mean():
    assert average(chances(reroll, highest)) == Fraction(17, 4)


def test_a_later_score_only_breaks_ties():
    found = chances(reroll, lambda face: (face >= 2, -1000 * face))
    assert found[1] == Fraction(1, 36)
    assert found[6] == Fraction(7, 36)


def test_among_equal_answers_the_first_is_taken():
    assert chances(lambda chance: chance.choose(AGAIN), lambda answer: (0,)) == {"stay": 1}


def test_a_repeated_step_is_solved_without_walking_every_path():
    @cache
    def worth(total):
        return (
            bust(None, total) if total >= 21 else max(total, sum(worth(total + d) for d in range(1, 7)) / Fraction(6))
        )

    assert average(chances(twenty_one, highest, budget=2000)) == worth(0)


def test_odds_go_on_from_the_middle_of_a_repeated_step():
    path = ["again", 6, "again", 6, "again", 6, "again"]
    assert chances(twenty_one, highest, path=path) == {0: Fraction(1, 2), **dict.fromkeys((19, 20, 21), Fraction(1, 6))}


def test_cards_are_drawn_without_replacement():
    def blacks(chance):
        return sum(card.black for card in chance.ask(Draw(2, "", DECK, lambda card: card.black)))

    assert chances(blacks) == {0: Fraction(25, 102), 1: Fraction(52, 102), 2: Fraction(25, 102)}


def test_odds_past_their_budget_are_refused():
    with pytest.raises(TooCostly):
        spread(lambda chance: sum(chance.roll(6, "") for _ in range(20)), budget=1000)
