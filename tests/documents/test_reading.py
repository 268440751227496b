import pytest

from tests.documents.toy import Hero, Wounds, read

ADA = Hero("Ada Lée", grit=3, wounds=Wounds(1, 2), gear=["Rope"])
CLEAN = "Name: Ada Lée\nGrit: 3\nDamage\nSoft 1\nHard 2\nGear:\nRope\n"

KINDS = {
    "capitals": "NAME: Ada Lée\ngrit : 3\nDAMAGE\nsoft 1\nhard 2\nGEAR\nRope",
    "carriage returns": CLEAN.replace("\n", "\r"),
    "double spacing": CLEAN.replace("\n", " \r\n\r\n"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "a separate accent": CLEAN.replace("é", "e\u0301"),
    "a quoted post": "> " + CLEAN.replace("\n", "\n> "),
    "forum tags": "[b]Name:[/b] Ada Lée\n[u]Grit[/u]: 3\nSoft: 1\nHard: 2\n[b]Gear[/b]\n[list]\n[*]Rope\n[/list]",
    "bold and bullets": "- **Name**: Ada Lée\n- *Grit:* 3\n• Soft = 1\n• Hard - 2\n== Gear ==\n-----\n1) Rope",
    "lost line breaks": CLEAN.replace("\n", " "),
    "fields side by side": "Name: Ada Lée    Grit: 3\nDamage: Soft 1, Hard 2\nGear: Rope",
    "another order": "Gear:\nRope\nGrit: 3\nHard: 2\nSoft: 1\nName: Ada Lée",
    "values below labels": "Name\nAda Lée\nGrit\n3\nSoft\n1\nHard\n2\nGear\nRope",
    "a table": "| Name | Ada Lée |\n| Grit | 3 |\n| Soft | Hard |\n| 1 | 2 |\nGear\tRope",
    "a hint left in": CLEAN.replace("3", "3 (1 to 5)"),
    "a wrapped line": CLEAN.replace("3", "\n3 dice"),
    "a field given twice alike": CLEAN.replace("Grit: 3", "Grit: 3\nGrit: 3"),
}


@pytest.mark.parametrize("typed", KINDS.values(), ids=KINDS)
def test_a_sheet_as_people_type_it_reads_like_a_clean_one(typed):
    assert read(typed) == (ADA, [])


@pytest.mark.parametrize(
    ("line", "severity", "says"),
    [
        ("Shoe size: 9", "note", "belongs to no field"),
        ("Grit: 4", "error", "given again as '4', unlike on line 2"),
        ("Lucky: perhaps", "error", "neither yes nor no"),
        ("Soft: 1/2", "error", "not a whole number"),
        ("Soft: 0 (healed)", "note", "belongs to no field"),
    ],
)
def test_what_cannot_be_placed_is_kept_and_reported_with_its_line(line, severity, says):
    hero, [problem] = read(f"Name: Ada\nGrit: 3\n{line}\n")
    assert hero == Hero("Ada", [line], grit=3)
    assert (problem.severity, problem.place) == (severity, "line 3")
    assert says in problem.message


def test_a_value_that_the_model_rejects_is_blamed_on_its_line():
    hero, [problem] = read("Name: Ada\nGrit: 100")
    assert (hero.unplaced, problem.severity, problem.place) == (["Grit: 100"], "error", "line 2")


def test_a_label_inside_a_story_stays_in_the_story():
    hero, problems = read("Name: Ada\nGrit: 3\nNotes: Asked.\nGrit: 5\nLucky: never was")
    assert hero == Hero("Ada", grit=3, notes="Asked.\nGrit: 5\nLucky: never was")
    assert [problem.place for problem in problems] == ["line 4", "line 5"]


def test_a_missing_field_that_turns_up_in_a_story_is_read_with_a_note():
    hero, [problem] = read("Name: Ada\nNotes: Asked.\nGrit: 5")
    assert hero.grit == 5
    assert "was read as Grit" in problem.message


def test_an_item_may_share_its_name_with_a_field():
    assert read("Name: Ada\nGear:\nSoft 2\nDamage 3")[0] == Hero("Ada", gear=["Soft 2", "Damage 3"])


def test_editing_a_derived_number_changes_nothing_and_says_so():
    hero, [problem] = read("Name: Ada\nGrit: 3\nNerve: 9")
    assert hero == Hero("Ada", grit=3)
    assert str(problem) == "line 3: Nerve says '9', but the rest of the sheet makes it '6', which stands."
