"""What differs between SQLite and PostgreSQL, and which of them a place names."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from threading import Event
from typing import Literal, Protocol, TypeAlias

import platformdirs
from sqlalchemy import Connection, Engine, make_url
from sqlalchemy.exc import ArgumentError

from elsewhen.refusal import Refusal, quote

Access: TypeAlias = Literal["read", "write", "write rows"]
"""A read sees one moment. Writes take turns, but one that locks its own rows may go beside others."""

Revisions: TypeAlias = dict[str, int]

_FORMS = "give a SQLite file, or postgresql://USER:PASSWORD@HOST/DATABASE"


class Backend(Protocol):
    engine: Engine
    name: str
    """What to call it in a message. This holds no password."""
    backups: Path

    def begin(self, access: Access) -> AbstractContextManager[Connection]:
        """A connection in a transaction, which is rolled back unless it is committed."""

    def adopt(self) -> None:
        """Make the database ready for campaigns, now that it is known to be ours."""

    def reason(self, error: BaseException) -> str:
        """A driver's error in words for the host."""

    def trouble(self, error: BaseException) -> str:
        """The same in a sentence for anyone at the table."""

    def publish(self, connection: Connection, campaign: str, revision: int) -> None:
        """Have other processes hear of a revision once it is committed."""

    def listen(self, stop: Event) -> Iterator[Revisions]:
        """Nothing, as soon as it listens, and then the revisions that any process commits."""


def own_folder() -> Path:
    return platformdirs.user_data_path("elsewhen", appauthor=False)


def backend_for(place: str) -> Backend:
    """A place that looks like a server's is never quoted, or made into a file's name: it may hold a password."""
    if re.search(r"://|^\W*postgres(ql)?(\+\w+)?:|\b(password|dbname)=", place, re.IGNORECASE):
        try:
            url = make_url(place.strip())
        except (ArgumentError, ValueError):
            raise Refusal(f"ELSEWHEN_DB is not a URL that can be read; {_FORMS}.") from None
        kind = url.get_backend_name().lower()
        if kind in ("postgres", "postgresql"):
            if place.count("@") > 1:
                raise Refusal("ELSEWHEN_DB has more than one @; in a user's name or a password, write it as %40.")
            from elsewhen.campaign.db.postgres import Postgres

            return Postgres(url)
        if kind != "sqlite":
            raise Refusal(f"Campaigns cannot be kept in {quote(kind)}; for ELSEWHEN_DB, {_FORMS}.")
        if url.host or not url.database:
            raise Refusal("ELSEWHEN_DB names no SQLite file; give the file's path, without sqlite://.")
        place = url.database
    from elsewhen.campaign.db.sqlite import Sqlite

    return Sqlite(Path(place))
