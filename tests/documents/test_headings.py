"""A heading that is misspelt, or that the sheet does not have, is never misread in silence."""

import pytest

from elsewhen.table.sheets import read_sheet
from tests.documents.toy import LAYOUT, WRITERS, Hero, read

CONTINUUM = "Continuum PC Sheet\nPC Name: Ada\nHealth: 12\n"
SHIFTER = "Shifter Character Sheet\nName: Ada\nStability: 100\n"
SPECTER = "Specter Character Sheet\nName: Ada\nAge: Young\n"
TRAITS = "Traits: Chess (3)\n"


def on_line(number, typed):
    return [problem for problem in read_sheet(typed.encode()).problems if problem.place == f"line {number}"]


@pytest.mark.parametrize(
    "before", ["", "Summary:", "Summary: A spy", "Description: Tall.", "Flaws:\nVain (1)", "Weapons:", "Combat"]
)
@pytest.mark.parametrize(
    "typed",
    ["Tratis:\nChess (3)", "TRATIS\nChess (3)", "== Triats ==\nChess (3)", "Tratis: Chess (3)", "Skills:\nGo 3"],
)
def test_a_lost_list_is_an_error_on_its_heading_wherever_it_stands(before, typed):
    problems = on_line(5 + before.count("\n"), f"{CONTINUUM}{before}\n{typed}")
    assert [problem.severity for problem in problems if "if it means Traits" in problem.message] == ["error"]


@pytest.mark.parametrize(
    ("typed", "line", "severity", "says"),
    [
        (CONTINUUM + TRAITS + "Wepons:\nKnife (+2)", 5, "error", "if it means Weapons"),
        (CONTINUUM + TRAITS + "Flwas: Vain (2)", 5, "error", "if it means Flaws"),
        (CONTINUUM + TRAITS + "Exeptional:\nFlight (2)", 5, "error", "if it means exceptional"),
        (CONTINUUM + TRAITS + "Fate Pionts: 3", 5, "note", "if it means Fate Points"),
        (CONTINUUM + TRAITS + "Allies:\nBob (2)", 5, "note", "'Allies' is not a heading"),
        (CONTINUUM + TRAITS + "Talents: Go (2)", 5, "note", "'Talents' is not a heading"),
        (CONTINUUM + "Description: Tall. Tratis: Chess (3)", 4, "note", "if it means Traits"),
        (SHIFTER + "Skils:\nSniper +2", 4, "error", "if it means Skills"),
        (SHIFTER + "Possessions:\nRope\nNoets: Tall", 6, "note", "if it means Notes"),
        (SPECTER + "Notes: Tall.\nQualitys:\nBrave", 5, "error", "if it means Qualities"),
    ],
)
def test_a_near_spelling_is_suggested(typed, line, severity, says):
    assert [problem.severity for problem in on_line(line, typed) if says in problem.message] == [severity]


@pytest.mark.parametrize(
    ("trait", "meant"),
    [
        ("Flight (3, exeptional)", "exceptional"),
        ("Flight (3 exeptional)", "exceptional"),
        ("Flight (Exceptionnal) (3)", "exceptional"),
        ("Flight (3) - combat, exceptinal; wings", "exceptional"),
        ("Exeptional: Flight (3)", "exceptional"),
        ("Flight: 3 - exeptional trait", "exceptional"),
        ("Tea (3, blnad)", "bland"),
    ],
)
def test_a_misspelt_kind_is_an_error_since_it_changes_the_price(trait, meant):
    problems = on_line(6, f"{CONTINUUM}Traits:\nChess (3)\n{trait}")
    assert [problem.severity for problem in problems if f"if it means {meant}" in problem.message] == ["error"]


@pytest.mark.parametrize(
    ("lines", "meant"), [("Traits: Judo (3) - combta", "combat"), ("Armour: 2 (natrual, scales)", "natural")]
)
def test_other_misspelt_keywords_get_a_note(lines, meant):
    assert f"if it means {meant}" in on_line(4, CONTINUUM + lines)[0].message


@pytest.mark.parametrize("trait", ["Blond (3)", "Magics (3)", "Aim (3) - blind", "Run (3) - exceptionally fast"])
def test_an_ordinary_word_is_not_taken_for_a_misspelt_kind(trait):
    assert on_line(6, f"{CONTINUUM}Traits:\nChess (3)\n{trait}") == []


def test_any_layout_gets_the_check_and_every_line_not_read_is_reported():
    hero, problems = read("Name: Ada\nGaer:\nRope\nLamp")
    assert hero == Hero("Ada", ["Gaer:", "Rope", "Lamp"])
    assert [problem.place for problem in problems] == ["line 2", "line 3", "line 4"]
    assert "if it means Gear" in problems[0].message


def test_what_stands_under_an_unknown_heading_does_not_join_the_list_above():
    assert read("Name: Ada\nGear:\nRope\nAllies:\nBob")[0] == Hero("Ada", ["Allies:", "Bob"], gear=["Rope"])


def test_a_list_may_be_grouped_under_headings_of_its_own():
    hero, problems = read("Name: Ada\nGear:\nWorn:\nHat\nCarried:\nRope")
    assert hero.gear == ["Worn:", "Hat", "Carried:", "Rope"]
    assert [problem.place for problem in problems] == ["line 3", "line 5"]


@pytest.mark.parametrize("line", ["Claws (2)", "Claws: 2", "Flows: 2", "Stealth 2", "Hardy 2", "Bland: Tea (2)"])
def test_an_item_that_resembles_a_label_is_an_item(line):
    typed = f"{CONTINUUM}Traits:\nChess (3)\n{line}"
    assert [trait.dice for trait in read_sheet(typed.encode()).character.traits] == [3, 2]
    assert on_line(6, typed) == []


@pytest.mark.parametrize("ending", WRITERS)
def test_text_that_looks_like_a_heading_is_written_so_that_it_comes_back(ending):
    hero = Hero("Ada", gear=["Rope", "Allies:", "Gaer", "Lamp"], notes="Tall.\nAllies:\nBob")
    assert read(WRITERS[ending](LAYOUT, hero), f"ada.{ending}") == (hero, [])
