"""A journey's odds. The expected figures are counted here, card by card. Everyone's Transit is a Speciality at 2."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from elsewhen.chance import DECK
from tests.games.shifter.test_lashing import draws, fractions, loss, step


def losses(level, deck=DECK):
    found = Counter()
    for best, chance in draws(deck, 2).items():
        found[loss(level + best)] += chance
    return found


def test_a_journeys_odds_cover_each_traveller_and_the_team_and_move_nobody(geneva):
    geneva("award --stability -85 --to Pim")
    odds, each = geneva("travel Zama --difficulty 3 --odds"), losses(2 - 3)
    deleted = sum(chance for lost, chance in each.items() if lost >= 15)
    assert fractions(odds) == {"unscathed": each[0] ** 4, "loss": 1 - deleted - each[0] ** 4, "deleted": deleted}
    rows = {name: (unscathed, deletion) for name, _, unscathed, _, _, deletion in odds["table"][1:]}
    assert (rows["Pim"], rows["Kettle"]) == ((float(each[0]), float(deleted)), (float(each[0]), 0))
    assert odds["means"]["loss"] == pytest.approx(4 * sum(lost * chance for lost, chance in each.items()))
    assert (geneva.world.at, geneva.stabilities) == ("geneva", [100, 100, 15, 100])


def test_only_those_who_would_go_are_counted_and_going_home_is_free(geneva):
    assert fractions(geneva("travel Zama --traveller Pim --odds"))["unscathed"] == losses(2)[0]
    assert fractions(geneva("travel Nexus --odds")) == {"unscathed": 1}


def test_odds_are_refused_with_cards_and_for_a_journey_that_would_be(geneva):
    assert "rolls nothing" in geneva.refusal("travel Zama --odds --cards AS")
    assert "already" in geneva.refusal("travel Geneva --odds")


def test_a_running_deck_is_shuffled_for_the_traveller_who_finds_it_empty(geneva):
    geneva.common("rule deck running")
    left = ["JS", "2H", "3H", "KD", "AC"]
    for card in DECK:
        if card not in left:
            geneva.act("task", level=1, cards=card)
    second = [
        loss(2 + max(map(step, cards))) == 0
        for first in combinations(left, 2)
        for cards in combinations(set(left) - set(first), 2)
    ]
    odds = geneva("travel Zama --odds")
    expected = [losses(2, left)[0], Fraction(sum(second), len(second)), losses(2)[0], losses(2)[0]]
    assert [row[2] for row in odds["table"][1:]] == [*map(float, expected)]
    assert odds["odds"] == {}
