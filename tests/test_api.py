from fractions import Fraction
from importlib import import_module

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
