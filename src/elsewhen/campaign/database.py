"""Opening the database, bringing it up to date, and its transactions."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import platformdirs
import sqlalchemy
from sqlalchemy import Connection, event, text
from sqlalchemy.exc import DBAPIError

from elsewhen.campaign import schema
from elsewhen.refusal import Refusal, Unavailable


class Database:
    def __init__(self, place: str | None = None) -> None:
        """`place` is a SQLite file or a database URL. It defaults to `ELSEWHEN_DB`, then to the user's data folder."""
        data = platformdirs.user_data_path("elsewhen", appauthor=False)
        self.place = place or os.environ.get("ELSEWHEN_DB") or str(data / "campaigns.db")
        file = sqlalchemy.URL.create("sqlite", database=self.place)
        url = sqlalchemy.make_url(self.place) if "://" in self.place else file
        self.sqlite = url.get_backend_name() == "sqlite"
        self.backups = (Path(url.database or "").parent if self.sqlite else data) / "backups"
        if self.sqlite:
            self.backups.parent.mkdir(parents=True, exist_ok=True)
        self.engine = sqlalchemy.create_engine(url, connect_args={"timeout": 30} if self.sqlite else {})
        if self.sqlite:
            event.listen(self.engine, "connect", _set_up_sqlite)
        # SQLite has one writer, and its own waiting is by sleeping. Threads queue here instead.
        self._writer = threading.Lock() if self.sqlite else nullcontext()
        self._migrate()

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Connection]:
        try:
            with self._writer if write else nullcontext(), self.engine.begin() as connection:
                if self.sqlite:
                    connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
        except DBAPIError as error:
            raise Unavailable(f"The database cannot be used ({error.orig}); nothing was changed.") from error

    def _migrate(self) -> None:
        with self.transaction() as connection:
            known = sqlalchemy.inspect(connection).has_table("alembic_version")
            revision = connection.scalar(text("SELECT version_num FROM alembic_version")) if known else None
        if revision == schema.REVISION:
            return
        if revision and revision > schema.REVISION:
            raise Refusal("This database was written by a newer Elsewhen; upgrade to open it.")
        from alembic import command
        from alembic.config import Config

        with self.transaction(write=True) as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "elsewhen.campaign:migrations")
            command.upgrade(config, "head")

    def close(self) -> None:
        self.engine.dispose()


def _set_up_sqlite(connection: Any, _: Any) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")
