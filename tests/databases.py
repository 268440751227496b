"""A throwaway PostgreSQL. To run a folder's tests on both databases, put this in its `conftest.py`:

from tests.databases import database, postgres  # noqa: F401
"""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

PASSWORD = "hunter-two"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def programs():
    """The folder of PostgreSQL's programs."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: float(path.parent.name), reverse=True)
    folders = [os.environ.get("ELSEWHEN_PG_BIN"), os.environ["PATH"], *debian]
    if found := shutil.which("initdb", path=os.pathsep.join(str(folder) for folder in folders if folder)):
        return Path(found).resolve().parent
    raise RuntimeError("PostgreSQL's initdb was not found; install PostgreSQL, or set ELSEWHEN_PG_BIN to its folder.")


class Postgres:
    """A server in its own folder and on its own port of the loopback, so that several can run side by side."""

    def __init__(self, *, durable=False):
        self.programs, self.port = programs(), free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="elsewhen-postgres-"))
        self.running, self._durable, self._spare = False, durable, None
        # PostgreSQL will not run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        (self.folder / "password").write_text(PASSWORD)
        if self._user:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, self._user)
        self._run("initdb", "-U", "elsewhen", "--pwfile=password", "-A", "password", "-E", "UTF8", "--locale=C", "-N")
        self.start()

    def url(self, name):
        return f"postgresql://elsewhen:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def create(self, options=""):
        """The URL of a new, empty database."""
        name = f"test_{secrets.token_hex(6)}"
        self.execute(self.url("postgres"), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def emptied(self):
        """The URL of an empty database. It is the same one each time, since that is much quicker than a new one."""
        self.start()
        self._spare = self._spare or self.create()
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        self.execute(
            self._spare, f"SELECT pg_terminate_backend(pid) {others}; DROP SCHEMA public CASCADE; CREATE SCHEMA public"
        )
        return self._spare

    def execute(self, url, statement):
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(statement)

    def start(self):
        if not self.running:
            options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={'on' if self._durable else 'off'}"
            self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
            self.running = True

    def stop(self, mode="immediate"):
        """An immediate stop is a crash: the next start has to recover."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", "--mode", mode)
            self.running = False

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [self.programs / program, "--pgdata=cluster", *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True, text=True, timeout=120)
        if done.returncode:
            log = self.folder / "log"
            raise RuntimeError(f"{program} failed:\n{done.stderr}{log.read_text() if log.exists() else ''}")


_SERVER = pytest.StashKey()


@pytest.fixture(scope="session")
def postgres(pytestconfig):
    """One server for the whole run, however many folders import this. Each xdist worker has its own."""
    if _SERVER not in pytestconfig.stash:
        pytestconfig.stash[_SERVER] = server = Postgres()
        pytestconfig.add_cleanup(server.close)
    return pytestconfig.stash[_SERVER]


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, database, monkeypatch):
    """The place of an empty database of each kind in turn, which is also the default one."""
    if request.param == "postgresql":
        database = request.getfixturevalue("postgres").emptied()
        monkeypatch.setenv("ELSEWHEN_DB", database)
    return database


on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("database", ["postgresql"], indirect=True)
