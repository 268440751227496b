"""A built wheel holds all that it needs, and another game can be installed beside it."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    for project in (ROOT, ROOT / "examples/lantern"):
        subprocess.run(
            [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=project, check=True
        )
    return sorted(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_package(wheels):
    files = {path for path in ROOT.glob("src/elsewhen/**/*") if path.is_file() and "__pycache__" not in path.parts}
    assert {path.relative_to(ROOT / "src").as_posix() for path in files} <= set(zipfile.ZipFile(wheels[0]).namelist())


def test_installed_outside_the_checkout_it_plays_prints_and_finds_another_game(wheels, tmp_path):
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "-q", "install", "--no-deps", "--no-index", "-t", site, *wheels], check=True
    )

    def run(*command):
        environment = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.check_output([sys.executable, *command], cwd=tmp_path, env=environment, text=True)

    assert run("-c", "import elsewhen, lantern; print(elsewhen.__file__, lantern.__file__)").count(str(site)) == 2
    assert "Black 7: Hyped" in run("-m", "elsewhen", "tour")
    run("-m", "elsewhen", "new", "Lamps", "--game", "lantern", "--demo")
    run("-m", "elsewhen", "take", "Wren", "wren.pdf")
    assert (tmp_path / "wren.pdf").read_bytes().startswith(b"%PDF")
