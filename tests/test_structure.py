"""What import-linter cannot see: single names, and circles that pass through a package's `__init__.py`."""

import ast
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import grimp
import pytest

import elsewhen

GAMES = [Path(elsewhen.__file__).parent / "games" / name for name in ("continuum", "shifter", "specter")]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("elsewhen", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) == len(imports)


@each_game
def test_a_game_uses_only_public_names(game):
    used = set()
    for node in (node for file in game.rglob("*.py") for node in ast.walk(ast.parse(file.read_text("utf-8")))):
        if isinstance(node, ast.ImportFrom) and node.module.count(".") == 1 and node.module.startswith("elsewhen."):
            used |= {(node.module, each.name) for each in node.names}
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in ("engine", "documents"):
            used.add((f"elsewhen.{node.value.id}", node.attr))
    assert ("elsewhen.engine", "Game") in used
    assert [(module, name) for module, name in used if name not in import_module(module).__all__] == []


@each_game
def test_the_games_have_the_same_shape(game):
    inside = {path.name for path in game.iterdir()} - {"__pycache__"}
    assert inside == {"__init__.py", "actions", "content", "rules", "sheet", "ui"}


def test_every_name_at_the_front_door_loads():
    from elsewhen import table

    checked = next(node for node in ast.parse(Path(table.__file__).read_text("utf-8")).body if isinstance(node, ast.If))
    typed = {(line.module, each.asname or each.name) for line in checked.body for each in line.names}
    assert typed == {(module, name) for module, names in table._ON_DEMAND.items() for name in names.split()}
    assert all(getattr(table, name) is getattr(import_module(module), name) for module, name in typed)
