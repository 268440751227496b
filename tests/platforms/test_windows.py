"""Windows' own Python, with the Windows builds of every library, under Wine."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from hashlib import sha256

import pytest

from tests.platforms.programs import PATIENCE, ROOT, cached, conda_environment, installed
from tests.web.scripts import events, post, words

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def windows_libraries():
    """pip would read the dependencies' conditions as Linux's, so uv fetches them."""
    wanted = PROJECT["dependencies"]

    def fetch(folder):
        platform = [
            "--python-version",
            "3.11",
            "--python-platform",
            "x86_64-pc-windows-msvc",
            "--python",
            sys.executable,
        ]
        subprocess.run(
            [sys.executable, "-m", "uv", "pip", "install", "-q", "-t", folder, *platform, *wanted], check=True
        )

    return cached(f"windows-libraries-{sha256(str(wanted).encode()).hexdigest()[:8]}", fetch)


class Windows:
    def __init__(self, folder):
        self.wine, self.folder = installed("wine", "wine"), folder
        self.python = conda_environment("windows-python", "--platform", "win-64", "python=3.11") / "python.exe"
        self._describe_package()
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")} | {
            "WINEPREFIX": str(folder / "wine"),
            "WINEDEBUG": "-all",
            # Python brings Microsoft's C library. Wine must not offer to download its .NET and its browser.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH": windows_path(self.python.parent / "Library/bin"),
            "DISPLAY": "",
            "PYTHONPATH": ";".join(map(windows_path, (ROOT / "src", folder, windows_libraries()))),
            "ELSEWHEN_DB": windows_path(folder / "Mes campagnes d'été" / "campaigns.db"),
        }
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        # Wine's own services stay up for all the commands. They would hold open any pipe that they were given.
        (folder / "wine").mkdir()
        subprocess.run(["wineserver", f"-p{PATIENCE}"], env=self.environment, check=True, **quiet)
        subprocess.run([self.wine, "winecfg", "-v", "win10"], env=self.environment, check=True, **quiet)

    def _describe_package(self):
        """What pip would have written about Elsewhen, through which the games are found."""
        (info := self.folder / f"elsewhen-{PROJECT['version']}.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: elsewhen\nVersion: {PROJECT['version']}\n")
        games = (f"{name} = {place}\n" for name, place in PROJECT["entry-points"]["elsewhen.games"].items())
        (info / "entry_points.txt").write_text("[elsewhen.games]\n" + "".join(games))

    @contextmanager
    def started(self, *command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        with subprocess.Popen([self.wine, *command], env=self.environment, cwd=self.folder, **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *command, status=0):
        with self.started(*command) as process:
            said = process.communicate(timeout=PATIENCE)[0]
        assert process.returncode == status, said
        return said

    def elsewhen(self, *arguments, status=0):
        return self.run(self.python, "-m", "elsewhen", *arguments, status=status)


@pytest.fixture
def windows(tmp_path):
    computer = Windows(tmp_path)
    yield computer
    subprocess.run(["wineserver", "-k"], env=computer.environment)
    shutil.rmtree(tmp_path / "wine", ignore_errors=True)


def test_on_windows_dice_roll_and_a_campaign_is_kept_served_and_stopped(windows, client):
    """One test, since Wine is slow to make its folder and to start Python."""
    assert json.loads(windows.elsewhen("roll", "2d6*3", "--dice", "2,5", "--json"))["total"] == 21
    assert "█" in windows.elsewhen("odds", "2d6")

    windows.elsewhen("new", "Zoë 100%PATH%", "--game", "continuum", "--demo")
    serve = ("serve", "-c", "Zoë 100%PATH%", "--no-browser", "--port")
    with windows.started(windows.python, "-m", "elsewhen", *serve, "0") as server:
        links = dict(server.stdout.readline().strip().split(": ") for _ in range(3))
        host, gm, player = (client(links[whose]) for whose in ("Host", "GM", "Players"))
        assert "Zoë 100%PATH%" in words(gm.get(""))
        assert gm.get(host.base_url.join("/static/table.js")).headers["content-type"].startswith("text/javascript")
        assert post(player, "seat", character="Imre").is_success
        with gm.stream("GET", "events") as stream:
            assert post(player, "actions/say", text="From a phone").is_success
            assert any("From a phone" in json.dumps(news) for news in events(stream))

        assert "another program has it" in windows.elsewhen(*serve, str(host.base_url.port), status=2)
        assert "Mes campagnes d'été" in words(host.post("host/stop"))
        assert "Traceback" not in server.communicate(timeout=PATIENCE)[0]
        assert server.returncode == 0

    said = windows.run("cmd", "/c", windows_path(ROOT / "scripts/play.cmd"), status=1)
    assert "Install it from python.org" in said and "any key" in said
