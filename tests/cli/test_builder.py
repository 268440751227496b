"""The builder, played with keys through prompt_toolkit's own pipe."""

from random import Random

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from elsewhen.cli.builder import build, complete
from elsewhen.engine.building import Builder
from elsewhen.engine.game import find_game
from elsewhen.table.sheets import check_sheet, read_sheet

ENTER, DOWN, ERASE = "\r", "\x1b[B", "\x7f"
CHOOSE, ROLL, ROLL_THE_REST, BACK = (DOWN * place + ENTER for place in range(4))
KEEP = SAVE = DONE = ENTER


@pytest.fixture
def keys():
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):

        def press(*typed):
            pipe.send_text("".join(typed))
            pipe.close()  # a question too many then fails, and does not wait

        yield press


def built(name, called=""):
    game = find_game(name)
    character = build(lambda answers: Builder(game, game.starter, game.rulings(), answers), Random(1), called)
    assert check_sheet(game, character).valid
    return character


def test_going_back_offers_the_old_answers(keys):
    keys(CHOOSE, "Wren\r", ERASE, "3\r", DOWN, ENTER, CHOOSE, ENTER, ERASE, "2\r", SAVE)
    wren = built("lantern")
    assert (wren.name, wren.nerve, wren.oil) == ("Wren", 2, 2)


@pytest.mark.parametrize("game", ["continuum", "shifter", "specter"])
def test_the_rest_can_be_rolled_and_a_name_that_was_given_stays(keys, game):
    keys(ROLL_THE_REST)
    assert built(game, "Ada").name == "Ada"


def test_levels_over_the_budget_are_turned_down_and_can_be_mended(keys, capsys):
    too_dear = (CHOOSE, "combat\r", "9\r", DONE)
    mended = (CHOOSE, "combat\r", "3\r", DONE)
    keys(ROLL, KEEP, ROLL, KEEP, *too_dear, *mended, BACK, CHOOSE, DONE, ROLL_THE_REST)
    assert built("shifter").skills == {"combat": 3}
    assert "give up 900 points' worth" in " ".join(capsys.readouterr().out.split())


def test_after_an_import_traits_can_be_marked(keys):
    sheet = read_sheet(b"Name: Ada\nTraits: Brawling (3), Chess (2)\nHealth: 12")
    keys("y", " \r", ENTER * 7)
    marked = complete(sheet, sheet.game.rulings()).character
    assert [trait.roles for trait in marked.traits] == [("combat",), ()]
