"""Tries a built program as a GM would, with no Python on its PATH, and away from anyone's real campaigns.

python scripts/bundling/smoke.py dist/elsewhen/elsewhen
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

TESTS = Path(__file__).resolve().parents[2] / "tests"
GAMES = ("continuum", "shifter", "specter")
PATIENCE = 180
WINDOWS = sys.platform == "win32"


class Computer:
    """A scratch folder, and a stand-in for the browser that notes each address that it is given."""

    def __init__(self, program, folder):
        self.program, self.folder, self.database = program, folder, folder / "campaigns.db"
        self._opened, browser = folder / "opened.txt", folder / ("browser.cmd" if WINDOWS else "browser")
        self._opened.touch()
        note = f'@>>"{self._opened}" echo %~1' if WINDOWS else f'#!/bin/sh\necho "$1" >>"{self._opened}"'
        browser.write_text(f"{note}\n")
        browser.chmod(0o755)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "ELSEWHEN"))}
        own = dict.fromkeys(("PATH", "TMPDIR", "TEMP", "XDG_CACHE_HOME", "XDG_DATA_HOME"), folder)
        own |= {"BROWSER": browser, "ELSEWHEN_DB": self.database}
        self._environment = inherited | {name: str(value) for name, value in own.items()}

    def start(self, *arguments, **variables):
        return subprocess.Popen(
            [self.program, *arguments],
            cwd=self.folder,
            env=self._environment | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, *arguments, status=0, **variables):
        return finished(self.start(*arguments, **variables), status)

    def opened(self, count):
        """The address that the browser was given the `count`th time."""
        deadline = time.monotonic() + PATIENCE
        while len(addresses := self._opened.read_text().split()) < count:
            assert time.monotonic() < deadline, "no browser was opened"
            time.sleep(0.1)
        return addresses[count - 1]


def finished(process, status=0):
    try:
        said = process.communicate(timeout=PATIENCE)[0]
    finally:
        process.kill()
    assert process.returncode == status, said
    return said


def check_commands(computer):
    assert set(GAMES) <= set(computer.run("--help").split())
    assert json.loads(computer.run("roll", "2d6*3", "--dice", "2,5", "--json"))["total"] == 21
    assert "16.7%" in computer.run("odds", "2d6")
    computer.run("odds", "40d20kh10")
    computer.run("sheet", "convert", TESTS / "table/samples/shifter.docx", "sheet.md")
    # The bot is loaded before it turns down a token with such a letter, and Discord is not contacted.
    assert "does not accept the token" in computer.run("discord", status=2, DISCORD_TOKEN="é")


def check_notebook(computer):
    computer.run("new", "Canals", "--game", "shifter", "--demo")
    (vault := computer.folder / "vault").mkdir()
    shutil.copy(TESTS / "notebook/turned.heic", vault / "bridge.heic")
    (vault / "Bridges.md").write_text("---\ntags: [city]\n---\nGondolas pass under it.\n\n![[bridge.heic]]\n")
    computer.run("pages", "import", "vault")
    assert "Bridges" in computer.run("pages", "search", "gondola")
    computer.run("pages", "handout", "Bridges", "bridges.pdf")
    assert re.search(rb"/Subtype\s*/Image", (computer.folder / "bridges.pdf").read_bytes())


def check_double_click(computer):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def fetch(url, form=None):
        return browser.open(Request(url, form and form.encode()), timeout=PATIENCE)

    first = computer.start()
    try:
        site = (link := computer.opened(1)).partition("/join/")[0]
        assert computer.database.name in fetch(link).read().decode()
        for game in GAMES:
            page = fetch(f"{site}/demos", f"game={game}").read().decode()
            assets = re.findall(r'"(/[\w/-]+\.(?:css|js))"', page)
            assert assets and all(fetch(site + each).read() for each in assets)
            font = re.findall(r'"(/[\w/.-]+\.woff2)"', fetch(f"{site}/games/{game}/style.css").read().decode())[0]
            assert fetch(site + font).read().startswith(b"wOF2")
        # A worker process makes this.
        assert fetch(f"{site}/games/specter/sheet.pdf").read().startswith(b"%PDF")

        assert "already running" in computer.run()
        assert computer.opened(2).startswith(f"{site}/join/")
        assert b"has stopped" in fetch(f"{site}/host/stop", "stop=yes").read()
        assert "Traceback" not in finished(first)
    finally:
        first.kill()


def check_failure_to_start(computer):
    (damaged := computer.folder / "damaged.db").write_text("This is no database. " * 100)
    said = computer.run(status=2, ELSEWHEN_DB=str(damaged))
    assert "Elsewhen could not start" in said and "damaged" in said and "Traceback" not in said, said


if __name__ == "__main__":
    for check in (check_commands, check_notebook, check_double_click, check_failure_to_start):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            check(Computer(Path(sys.argv[1]).resolve(), Path(scratch)))
        print(f"{check.__name__}: passed")
