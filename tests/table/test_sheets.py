import json
from pathlib import Path
from random import Random

import pytest

from elsewhen.engine.building import Builder
from elsewhen.engine.game import find_game
from elsewhen.refusal import Refusal
from elsewhen.table.sheets import read_sheet, write_sheet
from tests.databases import on_sqlite

pytestmark = on_sqlite

SAMPLES = Path(__file__).parent / "samples"
GAMES = ["continuum", "shifter", "specter", "lantern"]
NAME = r"{\b Søren} #1 $x$ *李白* \\ 👩‍🚀"


def rolled(name, seed):
    game = find_game(name)
    return game, Builder(game, game.starter, game.rulings(), {}).finish(Random(seed))


@pytest.mark.parametrize("format", ["txt", "md", "rtf", "json"])
@pytest.mark.parametrize("name", GAMES)
def test_random_characters_come_back_equal_and_legal_with_nothing_to_say_of_their_typing(name, format, many):
    for seed in range(2 + many // 100):
        game, character = rolled(name, seed)
        character.name = NAME if seed % 2 else character.name
        document = write_sheet(game, character, format)
        sheet = read_sheet(document.content, document.filename)
        assert (sheet.game.name, sheet.character, sheet.valid) == (name, character, True)
        assert "=‹".encode() not in document.content
        assert len(sheet.problems) == len([*game.check(character, game.starter(), game.rulings())])


@pytest.mark.parametrize(
    "sample", [*sorted(SAMPLES.glob("*.docx")), *sorted(SAMPLES.glob("*.rtf"))], ids=lambda path: path.name
)
def test_an_rtf_sheet_saved_again_by_libreoffice_comes_back_equal(sample):
    written = read_sheet(sample.with_suffix(".json").read_bytes()).character
    assert (written.name, read_sheet(sample.read_bytes()).character) == (NAME, written)


@pytest.mark.parametrize("name", GAMES)
def test_a_sheet_with_no_title_is_known_by_its_fields(name):
    game, character = rolled(name, 2)
    untitled = write_sheet(game, character, "txt").content.split(b"\n", 1)[1]
    assert read_sheet(untitled).character == character


@pytest.mark.parametrize("name", GAMES)
def test_every_game_prints_filled_in_and_blank(name):
    game, character = rolled(name, 3)
    for printed in (write_sheet(game, character, "pdf"), write_sheet(game, None, "pdf", paper="Letter")):
        assert (printed.content[:4], printed.media_type, printed.notes) == (b"%PDF", "application/pdf", [])


def test_a_broken_rule_is_given_its_line():
    [problem] = read_sheet(b"Name: Wren\nOil: 1\nNerve: 7").problems
    assert (problem.severity, problem.place) == ("error", "line 3")


def test_the_file_name_on_offer_is_safe_in_a_path():
    game = find_game("lantern")
    assert write_sheet(game, game.character(name='../Zoë "Z"'), "md").filename == "zoe-z.md"


def test_json_of_version_1_opens_and_keeps_what_it_does_not_know():
    stored = {"format": "elsewhen-sheet", "version": 1, "game": "lantern", "character": {"name": "Wren", "hat": 1}}
    assert read_sheet(json.dumps(stored).encode()).character.unplaced == ["hat: 1"]


@pytest.mark.parametrize(
    ("content", "game", "says"),
    [
        (b"", None, "not a character sheet"),
        (b"Summary: minutes\nBackground: of a meeting", None, "not a character sheet"),
        (b"Name: Ada\nPossessions:\nStability: 1\nHealth: 1", None, "Continuum or Shifter"),
        (b"Shifter Character Sheet\nName: Ada", "specter", "sheet for Shifter"),
        (b'{"format": "elsewhen-sheet", "version": 2, "game": "x", "character": {}}', None, "version 2"),
        (b'{"name": "Ada"}', None, "missing required field `format`"),
        (b"Shifter Character Sheet\nSkills:\n" + b"what\n" * 300, None, "Over 200 of its lines"),
    ],
)
def test_what_is_no_sheet_is_refused_by_name(content, game, says):
    with pytest.raises(Refusal, match=f"^some.txt: .*{says}"):
        read_sheet(content, "some.txt", game and find_game(game))
