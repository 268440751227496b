"""Bringing a database up to date: only one that is ours, not a newer one, and never without a backup."""

import logging
import sqlite3
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock

from sqlalchemy import Connection, MetaData, inspect, select, text
from sqlalchemy.exc import DBAPIError

from elsewhen.campaign.db import schema
from elsewhen.campaign.db.backend import Backend
from elsewhen.campaign.db.places import backend_for
from elsewhen.campaign.db.sqlite import Sqlite, cannot_write
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.refusal import Refusal, Unavailable, listing

log = logging.getLogger(__name__)
# Alembic keeps the migration that is running in module globals.
_alembic = Lock()


def bring_up_to_date(backend: Backend) -> None:
    with backend.begin("read") as connection:
        revision = _revision(connection, backend.name)
    backend.adopt()
    if revision == schema.REVISION:
        return
    try:
        _upgrade(backend)
    except (Unavailable, DBAPIError, sqlite3.Error) as error:
        no_room = isinstance(error, Unavailable) or cannot_write(error)
        if not (no_room and revision and isinstance(backend, Sqlite)):
            raise
        log.warning("The database %s cannot be upgraded where it is, so for now it can only be read.", backend.name)
        with backend.copy_in_memory() as connection:
            migrate(connection, schema.REVISION)


def _upgrade(backend: Backend) -> None:
    with backend.begin("write") as connection:
        # Another process may have done it while this one waited for its turn.
        if (revision := _revision(connection, backend.name)) == schema.REVISION:
            return
        if revision:
            log.warning("Upgrading the database. A copy of it as it was is in %s.", _back_up(backend, revision))
        migrate(connection, schema.REVISION)
        if revision and revision < "0005":
            _turn_notes_into_pages(connection)
        connection.commit()


def migrate(connection: Connection, revision: str) -> None:
    """Run the migrations up to a revision, in the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "elsewhen.campaign.db:migrations")
    with _alembic:
        command.upgrade(config, revision)


def _turn_notes_into_pages(connection: Connection) -> None:
    from elsewhen.campaign.db.notes_to_pages import convert

    for campaign in connection.scalars(select(schema.campaigns.c.id)).all():
        # One damaged campaign must not keep the others shut. It is refused when it is opened.
        with suppress(Refusal), connection.begin_nested():
            convert(transaction := CampaignTransaction(connection, campaign))
            transaction.save()


def _revision(connection: Connection, name: str) -> str | None:
    """An empty database has none."""
    if not (tables := inspect(connection).get_table_names()):
        return None
    if schema.VERSION_TABLE not in tables:
        raise Refusal(
            f"The database {name} belongs to another program (it holds {listing(sorted(tables), 'and')}); "
            "set ELSEWHEN_DB to a new file or an empty database."
        )
    revision: str | None = connection.scalar(text(f"SELECT version_num FROM {schema.VERSION_TABLE}"))
    if revision is None:
        raise Unavailable(f"The database {name} is damaged: it has lost its version; restore it from a backup.")
    if revision > schema.REVISION:
        raise Refusal(f"The database {name} was written by a newer Elsewhen; upgrade to open it.")
    return revision


def _back_up(backend: Backend, revision: str) -> Path:
    """Copy either kind of database into a SQLite file, which the earlier release can open as it is."""
    path = backend.backups / f"before-upgrade-{revision}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db"
    part = path.with_suffix(".part")
    try:
        copy = backend_for(str(part))
        try:
            with backend.begin("read") as source, copy.begin("write") as target:
                migrate(target, revision)
                _copy_rows(source, target)
                target.commit()
            copy.engine.dispose()
            return part.replace(path)
        finally:
            copy.engine.dispose()
            part.unlink(missing_ok=True)
    except (Unavailable, DBAPIError, sqlite3.Error, OSError) as error:
        raise Unavailable(
            f"The database needs an upgrade, but could not be backed up first; make room in {path.parent}, "
            "allow writing there, and try again."
        ) from error


def _copy_rows(source: Connection, target: Connection) -> None:
    tables = MetaData()
    tables.reflect(target, only=lambda name, _: not name.startswith((schema.VERSION_TABLE, schema.SEARCH_INDEX)))
    for table in tables.sorted_tables:
        for rows in source.execute(table.select().execution_options(yield_per=500)).mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])
