from random import Random

import pytest

from elsewhen.engine.building import Builder
from elsewhen.games.shifter import GAME
from elsewhen.games.shifter.rules.rulings import Rulings
from elsewhen.refusal import Refusal

GAUNT = {"recruit": {"name": "Brisket"}, "speciality": {"speciality": "gaunt"}}


def builder(answers, **rulings):
    return Builder(GAME, GAME.starter, Rulings(**rulings), answers)


def test_random_shifters_are_legal_professionals_who_can_shift(many):
    tree = GAME.starter().tree
    for seed in range(many):
        made = builder({})
        shifter = made.finish(Random(seed))
        assert made.problems == []
        assert min(tree.level(shifter.skills, node) for node in shifter.covered(GAME.starter())) >= 2
        assert max(tree.levels(shifter.skills).values()) >= 4
        assert tree.spent(shifter.skills) >= 570


@pytest.mark.parametrize("points", [0, 35, 250, 5000])
def test_random_shifters_keep_to_the_rulings(points):
    made = builder({}, skill_points=points, starting_stability=60)
    assert made.finish(Random(1)).stability == 60
    assert [problem for problem in made.problems if problem.severity == "error"] == []


def test_the_builder_buys_the_levels_wanted_in_the_cheapest_way():
    made = builder(GAUNT | {"skills": {"levels": "Wildfire 2, Sniper 4, Sidearms 2"}})
    assert made.character.skills == {"guns": 2, "sniper": 2}
    assert made.advice[0] == "Bought for 115 points: Guns 2, Sniper 4."
    assert "485 points left over are lost" in made.advice[1]
    assert "No point went into Shifting" in made.advice[2]


def test_the_builder_refuses_levels_that_cannot_be_afforded():
    made = builder(GAUNT)
    with pytest.raises(Refusal, match="cost 700 points"):
        made.answer({"levels": "COMBAT 5"})
    assert str(made.step.budget(made.play)) == "700 of 600 points"


def test_a_typed_sheet_that_overpays_is_offered_the_cheaper_way():
    made = builder(GAUNT | {"skills": {"levels": "Guns 1"}})
    layout = GAME.sheet(GAME.starter())
    assert (made.step.command(), layout.unsaid(made.character)) == ("locker", None)
    made.character.skills = {"wildfire": 1, "sniper": 1, "sidearms": 1}
    assert made.step.command() == layout.unsaid(made.character)
    made.answer({})
    assert (made.character.skills, made.character.points_unspent) == ({"guns": 1}, 5)


def test_a_custom_speciality_gets_a_step_of_its_own():
    custom = GAUNT | {"speciality": {"speciality": "custom"}}
    made = builder(custom | {"custom-speciality": {"called": "Getaway", "subfamilies": "Vehicles, People"}})
    assert made.finish(Random(1)).covered(GAME.starter()) == ["shifting", "vehicles", "people"]
    with pytest.raises(Refusal, match="limit is 100"):
        builder(custom | {"custom-speciality": {"called": "Greedy", "subfamilies": "Mentalism, Engineering"}})
    rolled = builder(custom)
    rolled.finish(Random(2))
    assert [problem.severity for problem in rolled.problems] == ["note"]
