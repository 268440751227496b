import pytest

from elsewhen.games.shifter import GAME
from elsewhen.games.shifter.rules.character import Shifter
from elsewhen.table.sheets import read_sheet, write_sheet

ADA = Shifter(
    name="Ada",
    speciality="Duellist",
    subfamilies=["ranged-combat", "close-combat"],
    drops_shifting=True,
    stability=45,
    privileges=3,
    skills={"combat": 2, "sniper": 1},
    points_awarded=20,
    possessions=["Rope, knotted"],
    real_estate=["A Tuesday"],
)


def edited(old, new):
    text = write_sheet(GAME, ADA, "txt").content.decode()
    assert old in text
    return read_sheet(text.replace(old, new).encode())


def test_a_custom_speciality_and_a_career_come_back_equal():
    assert edited("Ada", "Ada").character == ADA


@pytest.mark.parametrize(
    "typed", ["sniper: 3", "Sniper = 3", "Sniper x3", "Sniper level 3", "Sniper (3)", "Sniper - 3"]
)
def test_a_bare_number_under_a_family_is_the_levels_bought_and_says_so(typed):
    sheet = edited("Sniper +1", typed)
    assert sheet.character.skills == {"combat": 2, "sniper": 3}
    assert any("is taken as +3" in problem.message for problem in sheet.problems)


def test_a_sheet_may_follow_the_books_way_of_writing():
    sheet = read_sheet(
        b"Name: Zed\nSpeciality: Gaunt (COMBAT)\nStability: 90/100\nSkills: Shifting 2, Sniper +4", game=GAME
    )
    assert (sheet.problems, sheet.character.stability) == ([], 90)
    assert sheet.character.covered(GAME.starter()) == ["shifting", "combat"]


def test_editing_a_level_that_is_worked_out_is_pointed_out():
    sheet = edited("Sniper 3", "Sniper 5")
    assert sheet.character == ADA
    assert any("Skill Levels says" in problem.message for problem in sheet.problems)


def test_a_skill_that_the_pack_lacks_is_kept_and_reported():
    sheet = edited("Sniper +1", "Snipper +1")
    assert sheet.character.unplaced == ["Snipper +1"]
    assert any("did you mean Sniper?" in problem.message for problem in sheet.problems)


def test_a_skill_listed_twice_is_an_error():
    sheet = edited("Sniper +1", "Sniper +1\nSniper +2")
    assert sheet.character.skills == ADA.skills
    assert any("listed twice" in problem.message and problem.severity == "error" for problem in sheet.problems)
