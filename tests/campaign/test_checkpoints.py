"""How SQLite's write-ahead log reaches the disk and the database."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import event

from elsewhen.campaign.db import sqlite
from elsewhen.campaign.db.store import Store

MEGABYTE = "x" * 2**20


@pytest.fixture
def database(tmp_path):
    return str(tmp_path / "campaigns.db")


@pytest.fixture
def store(database):
    with closing((opened := Store(database)).database):
        yield opened


def test_commits_are_flushed_past_the_drives_cache_and_sqlite_makes_no_checkpoints_of_its_own(store):
    with store.database.transaction(write=True) as connection:
        names = ("synchronous", "fullfsync", "wal_autocheckpoint")
        assert [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names] == [2, 1, 0]


def test_the_log_stays_short_and_nobody_can_write_during_a_checkpoint(store, database):
    checkpoints = []

    @event.listens_for(store.database.engine, "before_cursor_execute")
    def try_to_write(connection, cursor, statement, *_):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(database, timeout=0)) as other, pytest.raises(Exception, match="locked"):
                other.execute("BEGIN IMMEDIATE")
            checkpoints.append(statement)

    for number in range(20):
        store.set_setting(f"large {number}", MEGABYTE)
        assert Path(f"{database}-wal").stat().st_size < sqlite.LOG_BYTES + 2 * len(MEGABYTE)
    assert 3 <= len(checkpoints) <= 6
    assert all(store.setting(f"large {number}") == MEGABYTE for number in range(20))
