"""What differs between SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from threading import Event
from typing import Literal, Protocol, TypeAlias

import platformdirs
from sqlalchemy import Connection, Engine

Access: TypeAlias = Literal["read", "write", "write rows"]
"""A read sees one moment. Writes take turns, but one that locks its own rows may go beside others."""

Revisions: TypeAlias = dict[str, int]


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
