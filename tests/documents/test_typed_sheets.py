"""Whole Continuum sheets in the manners that people type them. LibreOffice saved the .docx and .rtf files."""

from pathlib import Path

import pytest

from elsewhen.table.sheets import read_sheet

SHEETS = Path(__file__).parent / "sheets"

# The traits, the flaws, the weapons, and then Health with Soft, Hard and Magic damage.
SAYS = {
    "email": (
        "Locksmith 4, Bar Brawler 3 combat, Drives Anything 3, Stamp Collecting 4 bland, Second Sight 1 exceptional",
        "Drinks 2, Bad knee 1",
        "knife +2, revolver x2",
        "18 0 0 0",
    ),
    "dice-first": ("Parkour 3, Hacking 4, Kung Fu 2, Cooking 3", "Vain 2", "", "15 0 0 0"),
    "sub-bullets": (
        "Sorcery 5 magic, Knife Fighting 3 combat, Telepathy 2 exceptional, Lying 3",
        "Proud 2",
        "Knife +2, Shotgun x3",
        "14 0 0 0",
    ),
    "subheadings": (
        "Charm 3, Fencing 4, Mesmerism 3 exceptional, Heraldry 4 bland",
        "Sunlight 0, stake through the heart 0",
        "",
        "22 0 0 0",
    ),
    "tables": ("Sniper 4 attack, Cyber Eye 2 exceptional, Origami 4 bland, Area 51 3", "Paranoid 2", "", "16 0 0 0"),
    "leaders": ("Marathon Runner 4, Bartending 3, Nose For Magic 4, Judo 4 combat", "Gullible 2", "", "24 0 0 0"),
    "columns": ("Parkour 3, Accounting 3, Stunts 5", "Reckless 2, Vain 1", "Bat +2", "17 0 0 0"),
    "forum": ("Theology 3, Ruler Fu 4 combat, Lamp Pact 4 exceptional", "Strict 2", "Ruler +1", "19 0 0 0"),
    "spreadsheet": ("Dancing 4 defence, Lying 3", "Vain 2", "", "14 0 0 0"),
    "paragraph": ("Sorcery 5 magic, Latin 3, Running Away 4 defence, Tea 2 bland", "Coward 2, Vain 1", "", "12 0 0 0"),
    "other-words": ("Typing 3, Filing 4", "Nosy 2, Asthma 1", "Stapler +1", "13 0 2 0"),
    "merged-cells": (
        "Sailing 5, Brawling 4 combat, Knots 4 bland",
        "Drunk 2, Seasick 1",
        "Marlinspike +2, Flare gun x2",
        "21 0 4 0",
    ),
    "struck-out": ("Archery 4, Tracking 3", "Shy 2, Proud 1", "Bow +2", "15 0 0 0"),
    "side-by-side": ("Fencing 4, Poetry 3", "Vain 2, Broke 1", "", "15 0 0 0"),
    "prices": ("Flight 3 exceptional, Cooking 4", "Moults 1", "", "15 0 0 0"),
}


@pytest.mark.parametrize("file", sorted(SHEETS.iterdir()), ids=lambda file: file.name)
def test_a_typed_sheet_is_read_as_its_player_meant_it(file):
    one = read_sheet(file.read_bytes(), file.name).character
    traits = (" ".join([each.name, str(each.dice), each.kind, *each.roles]) for each in one.traits)
    assert (
        ", ".join(traits).replace(" normal", ""),
        ", ".join(f"{flaw.name} {flaw.dice}" for flaw in one.flaws),
        ", ".join(f"{weapon.name} {weapon.rating}" for weapon in one.weapons),
        f"{one.health} {one.damage.soft} {one.damage.hard} {one.damage.magic}",
    ) == SAYS[file.stem]


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        ("Traits:\nSorcery (5) - exeptional", "if it means exceptional"),
        ("Traits:\nChess 3 - slow, Running 2", "was read as notes"),
        ("Flaws: Temper (2), Fat", "'Fat' was read as notes"),
        ("Traits:\nArm (3)\nFlaw: Rusts (1)\nChess (2)\nFlaws:\nCold (2)", "Flaws began on line 4 too"),
        ("Traits:\nChess (3)\nTotal: 3", "'Total: 3' belongs to no field"),
        ("Weapons:\nColt 45", "taken as +0"),
        ("Weapons:\nRifle (2)", "a gun multiplies"),
        ("Weapons:\nKnife (+2), Colt 45", "was read as notes"),
        ("Weapons:\nKnife (+2)\nSpells\nFireball (4)", "'Fireball (4)' belongs to no field"),
        ("Armour: 3 (jacket 1, natural scales 2)", "more numbers than were counted"),
    ],
)
def test_what_could_be_read_two_ways_is_pointed_out(lines, says):
    problems = read_sheet(f"PC Name: Ada\n{lines}\nFate Points: 5".encode()).problems
    assert any(says in problem.message for problem in problems)


@pytest.mark.parametrize(("plain", "saved"), [("\n", "\r"), ("* ", "*\u00a0"), ("\n", "\0\n")])
def test_markdown_reads_the_same_whatever_its_line_ends_and_spaces(plain, saved):
    text = (SHEETS / "sub-bullets.md").read_text("utf-8")
    one, other = (read_sheet(each.encode(), "a.md").character for each in (text, text.replace(plain, saved)))
    assert one == other
