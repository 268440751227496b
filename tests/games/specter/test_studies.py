import pytest

from elsewhen.games.specter import GAME
from elsewhen.games.specter.actions.studies import Boosts
from elsewhen.table import ActionRequest


def study(**values):
    return Boosts(**values).study(GAME.play(GAME.new_state()))


def test_every_split_of_the_boosts_is_ranked_by_its_chance():
    # A d8 less 2 beats 5 on one face, a d10 less 2 on three, and a bare d8 on three.
    rows = study(boost=1, die="d8", difficulty=5, block=("2",)).table[1:]
    assert [(row[0], row[1], row[4]) for row in rows] == [(0, 1, 3 / 8), (1, 0, 3 / 10), (0, 0, 1 / 8)]


def test_a_boost_that_buys_nothing_is_kept():
    assert "2 kept to raise" in study(boost=2, die="d12+1").lines[0]


def test_advice_that_leans_on_fouls_says_so():
    # Against a flat 8, a d6 succeeds on 4 to 6 by Fouls, a d8 on 4 to 7; only a d12 ever succeeds cleanly.
    best, caution = study(boost=3, sink=8).lines
    assert "50%" in best
    assert "3 on the die" in caution
    assert "8.3% clean" in caution


def test_the_study_takes_a_humans_boosts_and_die_from_the_sheet(evening):
    table = evening(talents=["link"], boosts=2, clutches=0).table
    best = table.study(ActionRequest("boosts", {"verb": "link", "difficulty": 7}, who="Ada")).table[1]
    assert best[:5] == [2, 0, "d12", "none", pytest.approx(5 / 12)]
