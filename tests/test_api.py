import re
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from importlib import import_module
from pathlib import Path

import numpy
import pytest

import elsewhen

PROMISED = {
    "elsewhen": "Odds Refusal Rolled Rules Total game games odds roll",
    "elsewhen.chance": "Card Chance Contest DECK Draw Pool Question Seen Source Spread Stop Thrown",
    "elsewhen.documents": "Derived Flag Form Heading Items Layout Number Problem Text Value",
    "elsewhen.engine": "Action Budget Button Character Content Fact Findings Flag Form Game Given Item Levels Many "
    "Mechanic Meter Number Odds OddsTable Opponent Option Pack Panel Pick Picture Play Policy Record Refusal Result "
    "Roll Rulings Step Study Table Text TooCostly Who World bind odds",
    "elsewhen.testing": "CHECKS",
}


@pytest.mark.parametrize(("name", "promised"), PROMISED.items(), ids=PROMISED)
def test_the_released_public_names_are_still_there(name, promised):
    module = import_module(name)
    assert {each for each in module.__all__ if hasattr(module, each)} >= set(promised.split())


@pytest.mark.parametrize("name", ["engine", "chance", "documents"])
def test_the_manual_lists_every_public_name_that_was_added(name):
    row = re.search(
        rf"^\| `{name}` \|(.*)", (Path(__file__).parent.parent / "docs/formats.md").read_text("utf-8"), re.M
    )
    added = set(import_module(f"elsewhen.{name}").__all__) - set(PROMISED[f"elsewhen.{name}"].split())
    assert added == set(re.findall(r"`(\w+)`", row[1]))


def test_a_game_rolls_and_gives_odds_under_its_rulings():
    lantern = elsewhen.game("Lantern", flame=12)
    rolled = lantern.roll("venture", dark=14, oil=1, dice=[1, 12], choose=["burn"])
    assert (rolled.outcome, rolled.facts) == ("success", {"light": 14, "burnt": 1})
    assert lantern.odds("venture", dark=14, oil=1).exact["success"] == Fraction(21, 72)


def test_a_roll_leaves_nothing_behind():
    shifter = elsewhen.game("shifter", deck="running")
    shifter.roll("task", level=3, cards="AS")
    assert shifter.odds("task", level=3, difficulty=7).exact["success"] == Fraction(2, 52)


def test_a_function_can_answer_the_questions():
    asked = []

    def best(question, chances):
        asked.append(chances)
        return max(chances, key=chances.get)

    assert elsewhen.game("lantern").roll("venture", dark=8, oil=1, dice="3,4", choose=best).outcome == "success"
    assert asked == [{"no": 0, "burn": 0.5}]
    with pytest.raises(elsewhen.Refusal, match="too few dice"):
        elsewhen.game("lantern").roll("venture", dark=8, oil=1, dice=[3], choose=best)


def test_an_expression_rolls_and_has_odds():
    assert elsewhen.roll("4d6kh3", dice=[1, 5, 3, 6]).total == 14
    assert elsewhen.roll("100d6", seed=1).text == elsewhen.roll("100d6", seed=1).text
    assert elsewhen.odds("3d6").at_least(11) == 0.5
    with pytest.raises(elsewhen.Refusal, match="too many dice"):
        elsewhen.roll("d6", dice=[1, 2])


def test_several_rolls_have_totals_and_a_sum():
    rolled = elsewhen.roll("2x1d6; 1d4", dice=[6, 2, 3])
    assert (rolled.totals, rolled.total) == ([6, 2, 3], 11)


@pytest.mark.parametrize(
    "first",
    ["import elsewhen", "import elsewhen.games.shifter", "import elsewhen; elsewhen.game('specter')"],
)
def test_games_is_a_function_and_a_package_in_any_order(first):
    program = f"""{first}
from elsewhen import games
before = elsewhen.games()
import elsewhen.games.shifter as shifter
assert elsewhen.games.shifter.GAME is shifter.GAME
assert elsewhen.game('continuum').odds('fate')
assert 'shifter' in before == elsewhen.games() == games()
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def venture(**given):
    return elsewhen.game("lantern").roll("venture", **{"dark": 20, "oil": 1} | given)


CALLS = {
    "expression": elsewhen.roll,
    "odds": elsewhen.odds,
    "game": elsewhen.game,
    "ruling": lambda value: elsewhen.game("lantern", flame=value),
    "action": lambda value: elsewhen.game("lantern").roll(value),
    "action's odds": lambda value: elsewhen.game("lantern").odds(value),
    "dice": lambda value: elsewhen.roll("d6", dice=value),
    "seed": lambda value: elsewhen.roll("d6", seed=value),
    "answer": lambda value: venture(choose=lambda question, chances: value),
    "list": lambda value: elsewhen.game("specter").odds("act", gold=value),
    "choice": lambda value: elsewhen.game("specter").odds("act", die=value),
    "flag": lambda value: elsewhen.game("shifter").roll("task", level=1, speciality=value),
    **{
        f"game's {name}": lambda value, name=name: venture(**{name: value})
        for name in ("dark", "dice", "cards", "choose", "seed")
    },
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_wrong_type_gives_a_refusal_and_no_other_error(call):
    for value in (object(), [object()], {"a": object()}, numpy.array([0.5, 1.5]), 1j):
        with pytest.raises(elsewhen.Refusal):
            call(value)
    for value in (None, 5, 2.5, True, b"3", [], [None], {}, {1}, range(2), float("nan"), numpy.int64(3)):
        with suppress(elsewhen.Refusal):
            call(value)
