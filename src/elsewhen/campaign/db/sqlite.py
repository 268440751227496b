"""Campaigns in one file, with nothing to start."""

import os
import secrets
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Event, Lock

import msgspec
from sqlalchemy import URL, Connection, NullPool, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError

from elsewhen.campaign.db.backend import Access, Revisions
from elsewhen.campaign.db.query import Query, driver
from elsewhen.campaign.db.schema import campaigns
from elsewhen.refusal import Unavailable

PATIENCE = 30
"""Seconds that a writer waits for its turn."""
POLL = 0.1
"""Seconds between looks for other processes' writes."""
MANY_CAMPAIGNS = 100
"""A look reads a row of every campaign, so with more than this the looks are further apart."""
MOST_IDLE = 16
LOG_BYTES = 4 * 2**20
"""The write-ahead log is moved into the database when it grows past this."""

_TROUBLES = {
    sqlite3.SQLITE_BUSY: "another program is holding it; try again when that has finished",
    sqlite3.SQLITE_FULL: "the disk is full; make room and try again",
    sqlite3.SQLITE_IOERR: "the disk is full or failing; see to that and try again",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only; allow writing there and try again",
    sqlite3.SQLITE_CANTOPEN: "that is not a file that can be written; check its name and its folder's permissions",
    sqlite3.SQLITE_NOTADB: "it is damaged, or is not a database; set ELSEWHEN_DB to another file",
    sqlite3.SQLITE_CORRUPT: "it is damaged; move it aside, and import the latest of the backups beside it",
}
_UNWRITABLE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"
# In one row, since fetching each row hands the interpreter to another thread.
_REVISIONS = Query(select(func.json_group_object(campaigns.c.id, campaigns.c.revision)))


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
            connect_args={"timeout": PATIENCE, "isolation_level": None, "check_same_thread": False},
            poolclass=NullPool,
            hide_parameters=True,
        )
        event.listen(self.engine, "do_connect", lambda *_: self._require_writable())
        event.listen(self.engine, "connect", _set_up)
        event.listen(self.engine, "engine_disposed", lambda _: self._close_idle())
        self._idle: list[Connection] = []
        """Open connections, the last used at the end. A trip through SQLAlchemy's pool costs more than a reading."""
        self._file, self._log = file, Path(f"{file}-wal")
        self._read_only = create_engine("sqlite://", creator=self._open_read_only, poolclass=NullPool)
        self._copy: tuple[str, sqlite3.Connection] | None = None
        """The address of a copy in memory that is read in the file's place, and a connection that keeps it alive."""
        # SQLite has one writer, and waits for its turn by sleeping. Threads queue here instead.
        self._writer = Lock()

    @contextmanager
    def begin(self, access: Access) -> Iterator[Connection]:
        with nullcontext() if access == "read" else self._writer:
            connection = self._connect(access)
            try:
                if access == "read":
                    driver(connection).execute("BEGIN")
                else:
                    if self._log_size() > LOG_BYTES:
                        self._checkpoint(connection)
                    connection.begin()
                    driver(connection).execute("BEGIN IMMEDIATE")
                yield connection
            finally:
                self._release(connection)

    def adopt(self) -> None:
        """With a write-ahead log, readers and the writer do not wait for each other."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self._run_alone("PRAGMA journal_mode = WAL")
                return
            except (DBAPIError, sqlite3.OperationalError) as error:
                if cannot_write(error):
                    return
                # When two processes make this switch at once, SQLite turns one away without waiting.
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(POLL)

    @contextmanager
    def copy_in_memory(self) -> Iterator[Connection]:
        """A copy to upgrade, when the file cannot be. From then on the copy is read, and writing is refused."""
        address = f"file:{secrets.token_hex(8)}?mode=memory&cache=shared"
        copy = sqlite3.connect(address, uri=True, check_same_thread=False)
        with self.begin("read") as source:
            driver(source).backup(copy)
        self._copy = address, copy
        self.engine.dispose()
        with self.begin("read") as connection:
            yield connection
            connection.commit()

    def _run_alone(self, statement: str) -> None:
        """Outside any transaction."""
        connection = self._connect("write")
        try:
            driver(connection).execute(statement).fetchall()
        finally:
            self._release(connection)

    def _log_size(self) -> int:
        try:
            return self._log.stat().st_size
        except FileNotFoundError:
            return 0

    def _checkpoint(self, connection: Connection) -> None:
        """Move the log into the database, while `connection` keeps the writers of every process waiting.

        SQLite's automatic checkpoints run beside other processes' writes. Up to version 3.51.2 that can corrupt the
        database: see "The WAL-Reset Bug" at sqlite.org/wal.html.
        """
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        # If it fails, the log still holds everything, and the next write tries again.
        with suppress(DBAPIError), self.engine.connect() as other:
            other.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close()
        connection.rollback()

    def _connect(self, access: Access) -> Connection:
        """Even to read, an ordinary connection writes two files beside the database. Failing that, reading does not."""
        if self._copy and access != "read":
            raise Unavailable(
                f"The database {self.name} needs an upgrade, and until then can only be read. It could not be backed "
                f"up or written; make room in {self._file.parent}, allow writing there, and start Elsewhen again."
            )
        with suppress(IndexError):
            return self._idle.pop()
        try:
            return (self._read_only if self._copy else self.engine).connect()
        except DBAPIError as error:
            if access == "read" and cannot_write(error) and self._file.is_file():
                return self._read_only.connect()
            raise

    def _release(self, connection: Connection) -> None:
        if connection.invalidated or connection.engine is not self.engine or len(self._idle) >= MOST_IDLE:
            connection.close()
        else:
            # SQLAlchemy knows of no transaction if every statement went straight to the driver.
            connection.rollback()
            driver(connection).rollback()
            self._idle.append(connection)

    def _close_idle(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _require_writable(self) -> None:
        """SQLite would open a read-only file, and leave read-only files beside it that block writing later."""
        if self._file.is_file() and not os.access(self._file, os.W_OK):
            error = sqlite3.OperationalError("read-only")
            error.sqlite_errorcode = sqlite3.SQLITE_READONLY
            raise error

    def _open_read_only(self) -> sqlite3.Connection:
        """This takes no locks and makes no files. A write-ahead log that was left behind is read too."""
        how = f"vfs={_NO_LOCKS}" if self._log_size() else "immutable=1"
        address = self._copy[0] if self._copy else f"{self._file.as_uri()}?mode=ro&{how}"
        connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
        if not self._copy:
            # In this mode the log's index is kept in memory, and not in a -shm file.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        return connection

    def reason(self, error: BaseException) -> str:
        if _code(error) == sqlite3.SQLITE_READONLY and os.access(self._file, os.W_OK):
            for beside in (Path(f"{self.name}-shm"), Path(f"{self.name}-wal")):
                if beside.exists() and not os.access(beside, os.W_OK):
                    return f"{beside.name}, beside it, is read-only; allow writing to that and try again"
        # An error's own text can quote a row, secrets and all.
        name = getattr(error, "sqlite_errorname", type(error).__name__)
        return _TROUBLES.get(_code(error), f"SQLite reports {name}; try again, or else import the latest backup")

    def trouble(self, error: BaseException) -> str:
        return f"The database {self.name} cannot be used: {self.reason(error)}."

    def publish(self, connection: Connection, campaign: str, revision: int) -> None:
        """Nothing is sent: listeners look for themselves."""

    def listen(self, stop: Event) -> Iterator[Revisions]:
        with self.engine.connect() as connection:

            def version() -> object:
                return driver(connection).execute("PRAGMA data_version").fetchall()

            def revisions() -> set[tuple[str, int]]:
                return {*msgspec.json.decode(_REVISIONS.rows(connection)[0][0]).items()}

            seen, known = version(), revisions()
            yield {}
            while not stop.wait(POLL * max(1, len(known) / MANY_CAMPAIGNS)):
                if (latest := version()) != seen:
                    earlier, seen, known = known, latest, revisions()
                    yield dict(known - earlier)


def cannot_write(error: BaseException) -> bool:
    """Whether the disk is full, or the file or its folder is read-only."""
    return _code(error) in _UNWRITABLE


def _set_up(connection: sqlite3.Connection, _: object) -> None:
    """Without `fullfsync`, macOS leaves a commit in the drive's cache. `Sqlite._checkpoint` keeps the log short."""
    connection.executescript(
        "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; "
        f"PRAGMA wal_autocheckpoint = 0; PRAGMA journal_size_limit = {LOG_BYTES}"
    )


def _code(error: BaseException) -> int:
    """The low byte of an extended result code is its kind."""
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF
