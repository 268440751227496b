"""Opening the database, and its transactions. Whatever goes wrong with it comes out as a refusal."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

from sqlalchemy import Connection, exc

from elsewhen.campaign.db import upgrade
from elsewhen.campaign.db.backend import Access, own_folder
from elsewhen.campaign.db.places import backend_for
from elsewhen.refusal import Refusal, Unavailable

_UNFIT = "That holds a character that cannot be stored; type it again as plain text."
_IN_DOUBT = "The database failed as this was being saved, so it may or may not be; see the log before you try again."

_BEFORE_COMMIT: ContextVar[Callable[[], None]] = ContextVar("before_commit", default=lambda: None)


@contextmanager
def before_commits(notice: Callable[[], None]) -> Iterator[None]:
    """Have this thread call a function just before it commits a write, so that a server can let other work go on."""
    token = _BEFORE_COMMIT.set(notice)
    try:
        yield
    finally:
        _BEFORE_COMMIT.reset(token)


class Database:
    def __init__(self, place: str | None = None) -> None:
        """`place` is a path for SQLite, or a URL. It defaults to `ELSEWHEN_DB`, then to the user's data folder."""
        self.place = place or os.environ.get("ELSEWHEN_DB") or str(own_folder() / "campaigns.db")
        """This can hold a password. To show it, use `name`."""
        self.backend = backend_for(self.place)
        self.name, self.backups = self.backend.name, self.backend.backups
        self.engine = self.backend.engine
        self.sqlite = self.engine.name == "sqlite"
        self.faults: tuple[type[Exception], ...] = (exc.DBAPIError, self.engine.dialect.loaded_dbapi.Error)
        self._unfit = (exc.DataError, self.engine.dialect.loaded_dbapi.DataError, UnicodeEncodeError)
        try:
            upgrade.bring_up_to_date(self.backend)
        except self.faults as error:
            self.close()
            raise Unavailable(f"The database {self.name} cannot be opened: {self.reason(error)}.") from None
        except Refusal:
            self.close()
            raise

    def transaction(self, *, write: bool = False) -> AbstractContextManager[Connection]:
        """All that it reads is of one moment. Writers take turns, so one can safely check and then insert."""
        return self.begin("write" if write else "read")

    @contextmanager
    def begin(self, access: Access) -> Iterator[Connection]:
        committing = False
        try:
            with self.backend.begin(access) as connection:
                yield connection
                if committing := access != "read":
                    _BEFORE_COMMIT.get()()
                connection.commit()
        except self._unfit:
            raise Refusal(_UNFIT) from None
        except exc.TimeoutError as error:
            raise Unavailable("The database is busy just now; try again in a moment.") from error
        except self.faults as error:
            trouble = self.backend.trouble(_cause(error))
            raise Unavailable(_IN_DOUBT if committing and _in_doubt(error) else trouble) from error

    def reason(self, error: Exception) -> str:
        return self.backend.reason(_cause(error))

    def close(self) -> None:
        self.engine.dispose()


def _cause(error: Exception) -> BaseException:
    return getattr(error, "orig", None) or error


def _in_doubt(error: Exception) -> bool:
    """A commit that was refused did not happen. One whose answer was lost, or not flushed to the disk, may have."""
    unflushed = getattr(_cause(error), "sqlite_errorname", "") == "SQLITE_IOERR_FSYNC"
    return unflushed or getattr(error, "connection_invalidated", False)
