import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elsewhen.games.continuum import GAME
from elsewhen.games.continuum.rules.character import ROLES, Armour, Character, Flaw, Trait, Weapon
from elsewhen.table.sheets import read_sheet, write_sheet
from tests.documents.awkward import TEXT

FEW = st.integers(0, 3)
ROLE = st.sampled_from(ROLES)
TRAITS = st.builds(
    Trait,
    name=TEXT,
    dice=FEW,
    kind=st.sampled_from(["normal", "bland", "exceptional"]),
    notes=TEXT,
    roles=st.lists(ROLE, max_size=2).map(tuple),
    fewer=st.dictionaries(ROLE, FEW, max_size=1),
    raised=FEW,
)
CHARACTERS = st.builds(
    Character,
    **dict.fromkeys(("name", "summary", "description", "pact", "possessions", "background"), TEXT),
    awakened=st.sampled_from([None, True, False]),
    traits=st.lists(TRAITS, max_size=2),
    flaws=st.lists(st.builds(Flaw, name=TEXT, dice=FEW, notes=TEXT), max_size=1),
    weapons=st.lists(st.builds(Weapon, name=TEXT, bonus=st.integers(-1, 2), multiplier=FEW, notes=TEXT), max_size=1),
    armour=st.lists(st.builds(Armour, points=FEW, name=TEXT, natural=st.booleans()), max_size=2),
)


def typed(lines):
    return read_sheet(f"PC Name: Ada\n{lines}\nFate Points: 5".encode(), game=GAME)


@given(CHARACTERS, st.sampled_from(["txt", "md", "rtf"]))
def test_any_text_in_any_field_comes_back_equal(character, format):
    assert read_sheet(write_sheet(GAME, character, format).content, f"ada.{format}").character == character


def test_the_rtf_has_the_fields_that_the_author_asks_for_in_order():
    asked = "PC Name,Player Name,Summary,Description,Traits,Flaws,Health,Heal Rate,Damage,Soft,Hard,Magic,Fate Points"
    asked += ",Combat,Attack Dice,Defence Dice,Armour,Resistance,Weapons,Possessions,Background"
    labels = re.findall(r" ([A-Z][\w ]+):?}", write_sheet(GAME, Character(name="Ada"), "rtf").content.decode())
    assert [label for label in labels if label in asked.split(",")] == asked.split(",")


@pytest.mark.parametrize(
    ("line", "trait"),
    [
        *((line, {}) for line in ("Chess(3)", "1. Chess [3]", "• Chess (3d6)", "Chess: 3", "Chess 3D", "Chess\t3")),
        *((line, {}) for line in ("Chess – 3 dice", "3d6 Chess", "Chess.....3", "*Chess* `3`", "Chess (~~2~~ 3)")),
        ("Bland: Chess 3", {"kind": "bland"}),
        ("Chess (3)\n    by post", {"notes": "by post"}),
        (f"Chess (3) - {'very ' * 8}slow\nbut sure", {"notes": f"{'very ' * 8}slow but sure"}),
        ("Chess (3) — slow, but sure", {"notes": "slow, but sure"}),
        ("Chess (3, exceptional)", {"kind": "exceptional"}),
        ("Chess (Bland 3)", {"kind": "bland"}),
        ("Chess (3) (bland)", {"kind": "bland"}),
        ("Chess (3) - bland; by post", {"kind": "bland", "notes": "by post"}),
        ("Chess (3) - exceptional at it", {"kind": "exceptional", "notes": "exceptional at it"}),
        ("Chess (3) - far from bland", {"notes": "far from bland"}),
        ("Chess (3) - initiative and defense", {"roles": ("initiative", "defence")}),
        ("Chess (3) - attack dogs", {"notes": "attack dogs"}),
        ("Chess (3) - attack 1, raised 2", {"fewer": {"attack": 1}, "raised": 2}),
        ("Chess - since age 12", {"dice": 0, "notes": "since age 12"}),
        ("Area 51 (Nevada) (3)", {"name": "Area 51 (Nevada)"}),
        *((f"{name} (3)", {"name": name}) for name in ("Magic", "Combat", "Armour", "Health", "Weapons")),
        ("Magic: 3", {"name": "Magic"}),
    ],
)
def test_a_trait_is_read_however_it_is_typed(line, trait):
    assert typed(f"Traits:\n{line}").character.traits == [Trait(**{"name": "Chess", "dice": 3} | trait)]


@pytest.mark.parametrize(
    "lines",
    [
        "Traits:\nChess (3), Quick Draw (2) and Go (1).",
        "Traits: Chess 3, Quick Draw 2, Go 1",
        "Traits: Chess (3) Quick Draw (2) Go (1)",
        "Traits: Chess (3) - slow but sure Quick Draw (2) - initiative Go (1)",
        "Traits:\nChess (3)\nQuick Draw (2)\nGo (1)\nTrait 2 (dice) - any notes\netc.\nFlaws:\nFlaw (penalty dice)",
    ],
)
def test_traits_are_told_apart(lines):
    character = typed(lines).character
    assert [(trait.name, trait.dice) for trait in character.traits] == [("Chess", 3), ("Quick Draw", 2), ("Go", 1)]
    assert character.flaws == character.unplaced == []


def test_dice_among_a_traits_notes_are_pointed_out():
    sheet = typed("Traits:\nChess (3) - replaces Go (1)")
    assert len(sheet.character.traits) == 1
    assert any("'replaces Go (1)' was read as notes" in problem.message for problem in sheet.problems)


@pytest.mark.parametrize(
    ("lines", "key", "value"),
    [
        ("Flaws: Temper (-2)", "flaws", [Flaw(name="Temper", dice=2)]),
        ("Flaws:\nSunlight (3-5/round)", "flaws", [Flaw(name="Sunlight", notes="3-5/round")]),
        ("Flaws: none", "flaws", []),
        ("Armor: none", "armour", []),
        ("Armour: 0 (list armour type)", "armour", []),
        ("Armour: 2 (natural)", "armour", [Armour(points=2, natural=True)]),
        ("Armour: jacket (1)", "armour", [Armour(points=1, name="jacket")]),
        ("Armour: 1 (not natural)", "armour", [Armour(points=1, name="not natural")]),
        ("Armour: hat (1) + 2 (natural)", "armour", [Armour(points=1, name="hat"), Armour(points=2, natural=True)]),
        ("Weapons\n.38 (x2, 6 shots)", "weapons", [Weapon(name=".38", multiplier=2, notes="6 shots")]),
        ("Weapons\nLuger (double damage) - old", "weapons", [Weapon(name="Luger", multiplier=2, notes="old")]),
        ("Archetype: Mage.", "archetype", "mage"),
        ("Heal Rate: 3/day", "heal_rate", 3),
        ("Health: ~~14~~ 17", "health", 17),
        ("Weapons\nPistol (×2)", "weapons", [Weapon(name="Pistol", multiplier=2)]),
        (
            "Weapons: Axe +3, Bow (x2 +1)",
            "weapons",
            [Weapon(name="Axe", bonus=3), Weapon(name="Bow", bonus=1, multiplier=2)],
        ),
        ("Weapons\nsword", "weapons", [Weapon(name="sword", bonus=3)]),
        ("Weapons\nShoe size: large", "unplaced", ["Shoe size: large"]),
        ("Attack Dice: 2 (- armour penalty to roll)", "attack_dice", 2),
        ("defense dice: 3d6", "defence_dice", 3),
        ("Archetype: MAGE", "archetype", "mage"),
        ("Possessions: List ’em.", "possessions", ""),
    ],
)
def test_the_other_fields_are_read_however_they_are_typed(lines, key, value):
    assert getattr(typed(lines).character, key) == value
