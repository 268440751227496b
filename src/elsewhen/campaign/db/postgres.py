"""Campaigns on a server that several workers and the bot share."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from threading import Event

from sqlalchemy import URL, Connection, create_engine, event, text

from elsewhen.campaign.db.backend import Access, Revisions, own_folder
from elsewhen.campaign.db.query import Query
from elsewhen.refusal import Refusal

try:
    import psycopg
except ImportError:
    raise Refusal("PostgreSQL needs an extra; in Elsewhen's folder, run pip install '.[postgres]'.") from None

CHANNEL = "elsewhen"
_TURN = int.from_bytes(b"elsewhen")
_BEGIN: dict[Access, str] = {
    "read": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    "write": f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({_TURN})",
    "write rows": "BEGIN ISOLATION LEVEL READ COMMITTED",
}
_NOTIFY = Query(text(f"SELECT pg_notify('{CHANNEL}', :news)"))
# A server that vanishes without a word is noticed in half a minute. The URL can say otherwise.
_DEFAULTS = {
    "application_name": "elsewhen",
    "connect_timeout": "5",
    "keepalives_idle": "15",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "30000",
}

log = logging.getLogger(__name__)


class Postgres:
    def __init__(self, url: URL) -> None:
        self.name = URL.create("postgresql", url.username, None, url.host, url.port, url.database).render_as_string()
        self.backups = own_folder() / "backups"
        self.engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**_DEFAULTS, **url.query}),
            connect_args={"autocommit": True, "client_encoding": "utf8"},
            use_native_hstore=False,
            pool_size=10,
            pool_pre_ping=True,
            pool_use_lifo=True,
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _set_up)

    @contextmanager
    def begin(self, access: Access) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            connection.exec_driver_sql(_BEGIN[access])
            yield connection

    def adopt(self) -> None:
        with self.begin("read") as connection:
            if (encoding := connection.scalar(text("SHOW server_encoding"))) not in ("UTF8", "SQL_ASCII"):
                raise Refusal(f"The database {self.name} is in {encoding}; make one with createdb --encoding UTF8.")

    def reason(self, error: BaseException) -> str:
        # Only the first line, since the details can quote a row.
        said = str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip(" .")
        return f"{said}; check ELSEWHEN_DB and the server, and try again"

    def trouble(self, error: BaseException) -> str:
        log.warning("The database %s cannot be used: %s.", self.name, self.reason(error))
        state = "full" if isinstance(error, psycopg.errors.DiskFull) else "away"
        return f"The database is {state} just now; try again in a moment."

    def publish(self, connection: Connection, campaign: str, revision: int) -> None:
        _NOTIFY.run(connection, {"news": f"{campaign} {revision}"})

    def listen(self, stop: Event) -> Iterator[Revisions]:
        pooled = self.engine.raw_connection()
        connection = pooled.driver_connection
        assert isinstance(connection, psycopg.Connection)
        pooled.detach()
        with closing(connection):
            connection.execute(f"LISTEN {CHANNEL}")
            yield {}
            while not stop.is_set():
                for notice in connection.notifies(timeout=0.2):
                    campaign, _, revision = notice.payload.partition(" ")
                    if revision.isdecimal():
                        yield {campaign: int(revision)}


def _set_up(connection: psycopg.Connection, _: object) -> None:
    """A worker that hangs while it holds a campaign loses it, and those behind it do not wait for ever."""
    connection.execute("SET lock_timeout = '30s'; SET idle_in_transaction_session_timeout = '60s'")
