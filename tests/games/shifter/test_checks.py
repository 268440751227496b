import pytest

from elsewhen.games.shifter import GAME
from elsewhen.games.shifter.rules.character import Shifter
from elsewhen.games.shifter.rules.rulings import Rulings

SOUND = {"name": "Pim", "speciality": "Psyker", "skills": {"shifting": 2, "psi": 3}}


def problems(severity, rulings=None, **changes):
    found = GAME.check(Shifter(**SOUND | changes), GAME.starter(), rulings or Rulings())
    return [str(problem) for problem in found if problem.severity == severity]


def test_any_species_makes_a_legal_neo():
    assert problems("error", species="A coffee table") == problems("note", species="A coffee table") == []


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"name": ""}, "no name"),
        ({"speciality": ""}, "pick Gaunt, Seer, Psyker or Teknic"),
        ({"speciality": "Psycher"}, "did you mean Psyker"),
        ({"drops_shifting": True}, "Only a custom"),
        ({"rank": "admiral"}, "'admiral'"),
        ({"stability": 101}, "0 to 100"),
        ({"privileges": -1}, "0 or more"),
        ({"skills": {"snipper": 1}}, "did you mean Sniper"),
        ({"skills": {"sniper": -1}}, "buy 0 or more"),
        ({"skills": {"combat": 4, "know": 1, "survival": 1}}, "cost 610 points, and there are 600"),
        ({"skills": {"sniper": 10**15}}, "there are 600"),
        ({"points_unspent": 141}, "give up 1 point"),
    ],
)
def test_a_broken_rule_is_named_with_a_way_to_mend_it(changes, says):
    (fault,) = problems("error", **changes)
    assert says in fault


def test_every_broken_rule_is_listed_at_once():
    assert len(problems("error", name="", speciality="Bard", stability=-1, skills={"combat": 9})) == 4


def test_the_budget_is_600_points_and_what_the_gm_adds():
    dear = {"combat": 4, "know": 2}
    assert problems("error", skills={"combat": 4, "know": 1}) == []
    assert problems("error", skills=dear, points_awarded=100) == []
    assert problems("error", Rulings(skill_points=700), skills=dear) == []
    assert problems("error", Rulings(skill_points=699), skills=dear) != []


def test_neglecting_shifting_and_overpaying_earn_advice_only():
    skills = {"wildfire": 1, "sniper": 1, "sidearms": 1}
    no_shifting, overpaid = problems("note", skills=skills)
    assert "No point went into Shifting" in no_shifting
    assert "5 points less when bought as Guns 1" in overpaid
    assert problems("error", skills=skills) == []


@pytest.mark.parametrize(
    ("subfamilies", "drops_shifting", "says"),
    [
        (["mentalism", "sciences"], False, None),
        (["guns", "coercion", "history"], False, None),
        (["mentalism", "engineering"], False, "worth 105, and the limit is 100"),
        (["guns", "coercion", "circuitry"], False, "worth 105, and the limit is 100"),
        (["mentalism", "ranged-combat"], True, None),
        (["guns", "coercion"], False, "will not do"),
        (["vehicles", "guns", "history"], False, "will not do"),
        (["vehicles", "close-combat", "second-sight"], False, "will not do"),
        (["vehicles", "vehicles"], False, "twice"),
        (["vehicles", "sniper"], False, "no subfamily 'Sniper'"),
        (["vehicles", "psi"], True, "no subfamily 'PSI'"),
    ],
)
def test_a_custom_speciality_is_two_high_or_three_low_subfamilies_within_a_limit(subfamilies, drops_shifting, says):
    faults = problems("error", speciality="Fixer", subfamilies=subfamilies, drops_shifting=drops_shifting)
    assert [says in fault for fault in faults] == ([True] if says else [])
