"""A campaign with a small cast, played through real commands."""

from contextlib import closing
from pathlib import Path
from shutil import copyfile

import pytest

from elsewhen.games.continuum import GAME
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.sheets import read_sheet

CAST = {
    "Bill": "Archetype: Awakened\nTraits:\nQuick Draw (3) - initiative\nPolice Brutality (5) - combat, health\n"
    "Investigate (4)\nGo Without Sleep (2)\nFlaws:\nTemper (2)\nHealth: 19\nExperience: 40\nInitiative Dice: 5\n"
    "Attack Dice: 5\nDefence Dice: 5\nArmour: 1 (jacket)\nWeapons:\nNight stick (+2)",
    "Mrrow": "Archetype: Other\nTraits:\nAgile (4) - attack, defence\nReflexes (3) - initiative\n"
    "Grooming (3)\nHealth: 14",
    "Imre": "Archetype: Mage\nTraits:\nSorcery (2) - magic\nHealth: 12\nExperience: 4",
    "Tam": "Archetype: Focus\nTraits:\nHardy (2) - healing\nJudo (2) - martial\nHealth: 21",
}


class Group:
    """`group("attack --who Bill ...")` is a Continuum command, and `group["Bill"]` is a sheet."""

    def __init__(self, cli):
        self.cli = cli

    def __call__(self, line):
        return self.cli.text(f"continuum {line}")

    def __getitem__(self, name):
        return next(sheet for sheet in self.cli("show")["characters"] if sheet["name"] == name)

    def add(self, name, text):
        Path(f"{name}.txt").write_text(f"PC Name: {name}\n{text}\n", "utf-8")
        self.cli(f"add {name}.txt")

    def damage(self, name):
        return tuple(self[name]["damage"][kind] for kind in ("soft", "hard", "magic"))

    def refusal(self, line):
        return self.cli.refusal(f"continuum {line}")


@pytest.fixture(scope="session")
def seated(tmp_path_factory):
    """A database with the cast in it, made once and copied for each test."""
    place = tmp_path_factory.mktemp("continuum") / "seated.db"
    with closing(Campaigns(str(place))) as campaigns:
        table = campaigns.create("Thursdays", "continuum")
        campaigns.make_current(table.campaign)
        for name, text in CAST.items():
            table.add(read_sheet(f"PC Name: {name}\n{text}".encode(), f"{name}.txt").character)
    return place


@pytest.fixture
def group(cli, seated, database):
    copyfile(seated, database)
    return Group(cli)


@pytest.fixture
def table(campaigns):
    """The GM's session at the demo."""
    return campaigns.start_demo(GAME)
