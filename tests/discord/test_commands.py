"""The commands that Discord is given."""

from pathlib import Path
from typing import Annotated

import msgspec
import pytest

from elsewhen.discord.commands.menu import menu
from elsewhen.discord.slash import by_path
from elsewhen.engine import Action, Number
from elsewhen.engine.game import find_game, game_names
from elsewhen.table.actions import COMMON
from tests.discord import limits

GAMES = ["continuum", "lantern", "shifter", "specter"]


def test_every_command_of_every_game_is_within_the_limits():
    assert game_names() == GAMES
    limits.check_commands([item.payload() for item in menu(map(find_game, GAMES))])


def test_released_commands_keep_their_names_and_options():
    """A group that overflows continues as `NAME-2`, so a game's new actions must come after its released ones."""
    commands = by_path(menu(map(find_game, GAMES)))
    offered = {" ".join(path): {option.name for option in each.options} for path, each in commands.items()}
    released = (line.split(":") for line in Path(__file__).with_name("released_commands.txt").read_text().splitlines())
    assert [name for name, options in released if name not in offered or not offered[name] >= {*options.split()}] == []


@pytest.mark.parametrize("name", GAMES)
def test_every_action_has_one_command_with_every_parameter(name):
    game = find_game(name)
    commands = by_path(menu([game]))
    for action in (*game.actions, *COMMON):
        groups = (name,) if action in game.actions else ("gm", action.command())
        own = [each for path, each in commands.items() if path[0].startswith(groups)]
        [command] = [each for each in own if each.name == action.command()]
        options = {option.key: option for option in command.options}
        left = [each.flag for each in action.parameters().values() if each.name not in options]
        assert all(flag in options["more_options"].help for flag in left)


@pytest.mark.parametrize(("actions", "parameters"), [(80, 0), (12, 40)])
def test_a_game_too_large_for_one_command_is_spread_over_several(actions, parameters):
    fields = {f"number_{n}": Annotated[int, Number("A long story. " * 20)] for n in range(parameters)}
    many = [type(Action)(f"Deed{n}", (Action,), {"__annotations__": fields}) for n in range(actions)]
    items = [*menu([msgspec.structs.replace(find_game("lantern"), actions=many)])]
    limits.check_commands([item.payload() for item in items])
    paths = [path for path in by_path(items) if path[0].startswith("lantern")]
    assert [name for _, name in paths] == [f"deed{n}" for n in range(actions)]
    assert paths[-1][0] != "lantern"
