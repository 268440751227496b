"""Campaigns in one file, with nothing to start."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Event, Lock

from sqlalchemy import URL, Connection, create_engine, event, func, select

from elsewhen.campaign.db.backend import Access, Revisions
from elsewhen.campaign.db.schema import campaigns
from elsewhen.refusal import Unavailable

PATIENCE = 30
"""Seconds that a writer waits for its turn."""
POLL = 0.1

_TROUBLES = {
    sqlite3.SQLITE_BUSY: "another program is holding it; try again when that has finished",
    sqlite3.SQLITE_FULL: "the disk is full; make room and try again",
    sqlite3.SQLITE_IOERR: "the disk is full or failing; see to that and try again",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only; allow writing there and try again",
    sqlite3.SQLITE_CANTOPEN: "that is not a file that can be written; check its name and its folder's permissions",
    sqlite3.SQLITE_NOTADB: "it is damaged, or is not a database; set ELSEWHEN_DB to another file",
    sqlite3.SQLITE_CORRUPT: "it is damaged; move it aside, and import the latest of the backups beside it",
}
# In one row, since fetching each row hands the interpreter to another thread.
_REVISIONS = select(func.json_group_object(campaigns.c.id, campaigns.c.revision))


class Sqlite:
    def __init__(self, file: Path) -> None:
        try:
            file = file.expanduser().absolute()
            if not file.parent.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                file.touch(0o600, exist_ok=False)
        except (OSError, RuntimeError) as error:
            why = getattr(error, "strerror", None) or "no such home folder"
            raise Unavailable(f"The database {file} cannot be made ({why}); set ELSEWHEN_DB to another file.") from None
        self.name, self.backups = str(file), file.parent / "backups"
        self.engine = create_engine(
            URL.create("sqlite", database=self.name),
            connect_args={"timeout": PATIENCE, "isolation_level": None},
            pool_size=16,
            pool_use_lifo=True,
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _set_up)
        # SQLite has one writer, and waits for its turn by sleeping. Threads queue here instead.
        self._writer = Lock()

    @contextmanager
    def begin(self, access: Access) -> Iterator[Connection]:
        with nullcontext() if access == "read" else self._writer, self.engine.connect() as connection:
            connection.exec_driver_sql("BEGIN" if access == "read" else "BEGIN IMMEDIATE")
            yield connection

    def adopt(self) -> None:
        """With a write-ahead log, readers and the writer do not wait for each other."""
        deadline = time.monotonic() + PATIENCE
        with closing(self.engine.raw_connection()) as connection:
            while True:
                try:
                    connection.cursor().execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    # When two processes make this switch at once, SQLite turns one away without waiting.
                    if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise
                    time.sleep(POLL)

    def reason(self, error: BaseException) -> str:
        # An error's own text can quote a row, secrets and all.
        name = getattr(error, "sqlite_errorname", type(error).__name__)
        return _TROUBLES.get(_code(error), f"SQLite reports {name}; try again, or else import the latest backup")

    def trouble(self, error: BaseException) -> str:
        return f"The database cannot be used: {self.reason(error)}."

    def publish(self, connection: Connection, campaign: str, revision: int) -> None:
        """Nothing is sent: listeners look for themselves."""

    def listen(self, stop: Event) -> Iterator[Revisions]:
        with self.engine.connect() as connection:

            def version() -> object:
                return connection.exec_driver_sql("PRAGMA data_version").scalar()

            def revisions() -> set[tuple[str, int]]:
                return {*json.loads(connection.execute(_REVISIONS).scalar_one()).items()}

            seen, known = version(), revisions()
            yield {}
            while not stop.wait(POLL):
                if (latest := version()) != seen:
                    earlier, seen, known = known, latest, revisions()
                    yield dict(known - earlier)


def _set_up(connection: sqlite3.Connection, _: object) -> None:
    connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON")


def _code(error: BaseException) -> int:
    """The low byte of an extended result code is its kind."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
