"""Fixtures for every test: a scratch database, the command line in process, and the example game."""

import gc
import json
import os
import shlex
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from elsewhen.campaign.db import upgrade
from elsewhen.campaign.db.database import Database
from elsewhen.campaign.db.sqlite import Sqlite

EXAMPLE = Path(__file__).parent.parent / "examples" / "lantern"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=20)

_site = tempfile.TemporaryDirectory()


NEED_A_SERVER = ("web", "hosting", "discord", "platforms", "benchmarks")
"""Folders whose tests start a browser, the web server, Wine or a stand-in for Discord."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no tests that need a browser or a server; fewer samples")


def pytest_ignore_collect(collection_path, config):
    in_tests = collection_path.parent == Path(__file__).parent
    return (config.getoption("quick") and in_tests and collection_path.name in NEED_A_SERVER) or None


def pytest_collection_modifyitems(config, items):
    for item in items:
        # Real browsers and servers can run out of time on a busy machine. The summary counts every second try.
        if item.path.relative_to(Path(__file__).parent).parts[0] in NEED_A_SERVER:
            item.add_marker(pytest.mark.flaky(reruns=1))
    if config.getoption("quick"):
        items[:] = [item for item in items if "postgres" not in item.name and "postgres" not in item.fixturenames]


def pytest_collection_finish():
    """Most objects are the modules and tests just loaded, which the garbage collector need not go through again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def many(pytestconfig):
    """How many random samples to try."""
    return 100 if pytestconfig.getoption("quick") else 1000


def pytest_configure(config):
    """Make the example game look installed, to this process and its children, without touching the environment."""
    settings.load_profile("quick" if config.getoption("quick") else "seeded")
    games = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]["elsewhen.games"]
    info = Path(_site.name, "lantern-1.0.dist-info")
    info.mkdir()
    (info / "METADATA").write_text("Name: lantern\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[elsewhen.games]\n" + "".join(f"{k} = {v}\n" for k, v in games.items()))
    sys.path[:0] = paths = [_site.name, str(EXAMPLE / "src")]
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)


def pytest_unconfigure():
    _site.cleanup()


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    """The place of an empty database, which is also the default one. No test can reach a real campaign."""
    place = str(tmp_path / "campaigns.db")
    monkeypatch.setenv("ELSEWHEN_DB", place)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return place


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """The bytes of an empty SQLite database, as the migrations make it."""
    file = tmp_path_factory.mktemp("migrated") / "campaigns.db"
    Database(str(file)).close()
    return file.read_bytes()


@pytest.fixture(autouse=True)
def copied_migrations(request, monkeypatch, migrated_file):
    """Migrating takes longer than most tests do, so a new SQLite database is a copy of one that has been migrated.

    The tests of storage itself, in tests/campaign, always run the real thing.
    """
    bring_up_to_date = upgrade.bring_up_to_date

    def copy_first(backend):
        if isinstance(backend, Sqlite) and (file := Path(backend.name)).is_file() and not file.stat().st_size:
            file.write_bytes(migrated_file)
        bring_up_to_date(backend)

    if request.path.parent.name != "campaign":
        monkeypatch.setattr(upgrade, "bring_up_to_date", copy_first)


@pytest.fixture
def campaigns(database):
    from elsewhen.table.campaigns import Campaigns

    opened = Campaigns(database, now=lambda: "2001-02-03T04:05:06+00:00")
    yield opened
    opened.close()


class Terminal:
    """Runs `elsewhen` in process, in a scratch folder."""

    def run(self, line, status=0):
        from elsewhen.cli import main

        result = CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == status, f"elsewhen {line}\n{result.output}"
        return result

    def __call__(self, line, status=0):
        """The command's JSON."""
        return json.loads(self.run(f"{line} --json", status).stdout)

    def text(self, line, status=0):
        return self.run(line, status).stdout

    def refusal(self, line):
        """What the command says when it refuses."""
        result = self.run(line, 2)
        assert not result.stdout
        return result.stderr

    def check(self, case):
        """Run a case: `run`, and any of `expect` (part of the JSON), `status`, and `says` (words of a refusal)."""
        status = case.get("status", 0)
        result = self.run(f"{case['run']} --json", status)
        got = {} if status == 2 else json.loads(result.stdout)
        said = result.stderr if status == 2 else json.dumps(got.get("problems", []), ensure_ascii=False)
        assert said.strip()
        assert [word for word in case.get("says", []) if word.lower() not in said.lower()] == [], said
        assert got.get("error", 0) <= 1e-12
        _assert_holds(case.get("expect", {}), got)


def _assert_holds(wanted, got, path="result"):
    if isinstance(wanted, dict):
        for key, value in wanted.items():
            _assert_holds(value, got.get(key, 0 if path.endswith(".odds") else None), f"{path}.{key}")
    elif isinstance(wanted, list):
        assert len(got) == len(wanted), path
        for at, pair in enumerate(zip(wanted, got, strict=True)):
            _assert_holds(*pair, f"{path}[{at}]")
    else:
        assert got == (pytest.approx(wanted, abs=1e-9, rel=0) if isinstance(wanted, float) else wanted), path


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Terminal()
