from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from elsewhen.chance import DECK, Card
from elsewhen.chance.live import Live, Script
from elsewhen.chance.odds import spread
from elsewhen.games.shifter.rules import mechanics
from elsewhen.games.shifter.rules.cards import Hand

ONE, TWO = Hand(), Hand(speciality=True)
CARD_TABLE = {"AS": 4, "KS": 3, "QS": 2, "JS": 1, "AC": 4, "KC": 3, "QC": 2, "JC": 1}
CARD_TABLE |= {"AH": -4, "KH": -3, "QH": -2, "JH": -1, "AD": -4, "KD": -3, "QD": -2, "JD": -1}


def drawing(cards, answers=None):
    return Live(Script.parse(cards=cards, answers=answers))


def chances(mechanic, fact):
    results, found = spread(mechanic), Counter()
    for result, ways in results.weights:
        found[getattr(result, fact)] += Fraction(ways, results.total)
    return found


def test_a_card_moves_the_level():
    assert {card: mechanics.task(drawing(card), ONE, 3, None).level for card in DECK} == {
        card: 3 + CARD_TABLE.get(card, 0) for card in DECK
    }


@pytest.mark.parametrize(
    ("cards", "kept"),
    [("KH,JD", "JD"), ("JS,AC", "AC"), ("9H,3C", "3C"), ("3C,9S", "3C"), ("QD,QH", "QD"), ("JH,2D", "2D")],
)
def test_a_speciality_keeps_the_better_card_then_the_black_then_the_first(cards, kept):
    assert mechanics.task(drawing(cards), TWO, 3, None).card == kept


@pytest.mark.parametrize(("answer", "colour", "level"), [(None, "black", 6), ("best", "black", 6), ("other", "red", 1)])
def test_a_table_may_let_the_player_choose_the_card(answer, colour, level):
    result = mechanics.task(drawing("QH,KS", answer), Hand(speciality=True, choose=True), 3, None)
    assert (result.colour, result.level) == (colour, level)


def test_each_level_has_its_performance():
    names = (
        "Unskilled,Unskilled,Novice,Competent,Professional,Expert,Master,Grand Master,Hyped,Off the scale,Off the scale"
    )
    assert [mechanics.performance(level) for level in range(-1, 10)] == names.split(",")


@pytest.mark.parametrize(("level", "loss"), [(9, 0), (3, 0), (2, 5), (1, 5), (0, 10), (-1, 15), (-2, 20), (-30, 160)])
def test_the_final_level_sets_the_stability_lost(level, loss):
    assert mechanics.shifting_task(drawing("2H,3H"), TWO, level, 100).loss == loss


@pytest.mark.parametrize(("stability", "outcome", "left"), [(11, "success", 1), (10, "deleted", 0), (1, "deleted", 0)])
def test_a_shifting_task_works_unless_it_deletes(stability, outcome, left):
    result = mechanics.shifting_task(drawing("2H,3H"), TWO, 0, stability)
    assert (result.outcome, result.stability) == (outcome, left)


@pytest.mark.parametrize("left", [DECK, DECK[:13], DECK[10:30], (Card("AH"), Card("KS"))])
@pytest.mark.parametrize("size", [1, 2])
def test_odds_equal_a_count_of_every_possible_draw(left, size):
    draws = [*permutations(left, size)]
    counted = Counter(2 + max(CARD_TABLE.get(card, 0) for card in cards) for cards in draws)
    found = chances(lambda chance: mechanics.task(chance, Hand(speciality=size == 2, left=left), 2, 3), "level")
    assert found == {level: Fraction(ways, len(draws)) for level, ways in counted.items()}
    assert sum(found.values()) == 1


def test_odds_agree_with_seeded_drawing():
    def splice(chance):
        return mechanics.shifting_task(chance, TWO, 1, 20)

    live, draws = Live(Script(seed=1995)), 3000
    seen = Counter(splice(Live(Script(seed=live.roll(10**9, "seed")))).loss for _ in range(draws))
    for loss, chance in chances(splice, "loss").items():
        assert seen[loss] / draws == pytest.approx(chance, abs=0.025)
