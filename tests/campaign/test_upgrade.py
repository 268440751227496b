import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from elsewhen.campaign.db import schema, upgrade
from elsewhen.campaign.db.places import backend_for
from elsewhen.refusal import Refusal, Unavailable
from tests.campaign.counting import counted

FIRST_RELEASE = [
    """INSERT INTO campaigns (id, name, folded_name, owner, game, archived, revision, last_number, state, prompts)
    VALUES ('c', 'Søren', 'søren', '', 'lantern', false, 1, 1, '{"count": 1}', '{}')""",
    """INSERT INTO entries (campaign, number, id, body) VALUES ('c', 1, 'a', '{"id": "a", "by": "gm", "name": "GM",
    "action": "count", "number": 1, "changes": [{"path": ["count"], "old": 0, "new": 1}]}')""",
]


def prepare(place, *statements, revision=None):
    """Work on a database without opening it as a store. Returns where its backups would go."""
    backend = backend_for(place)
    with backend.begin("write") as connection:
        if revision:
            upgrade.migrate(connection, revision)
        for statement in statements:
            connection.execute(text(statement))
        connection.commit()
    backend.engine.dispose()
    return backend.backups


def contents(place):
    """All that could be touched: a file's bytes, or a server's tables and rows."""
    if "://" not in place:
        return Path(place).read_bytes()
    engine = backend_for(place).engine
    with engine.connect() as connection:
        names = inspect(connection).get_table_names()
        rows = {name: connection.execute(text(f"SELECT * FROM {name}")).all() for name in names}
    engine.dispose()
    return rows


def test_the_migrations_build_the_schema(store):
    def declared(name, *_):
        return not (name or "").startswith(schema.SEARCH_INDEX)

    with store.database.transaction() as connection:
        context = MigrationContext.configure(
            connection, opts={"version_table": schema.VERSION_TABLE, "include_name": declared}
        )
        assert compare_metadata(context, schema.metadata) == []


def test_an_earlier_database_is_backed_up_and_then_upgraded(database, stores):
    backups = prepare(database, *FIRST_RELEASE, revision="0001")
    assert counted(stores(), "c") == ["a"]
    stores()
    (copy,) = backups.iterdir()
    with closing(sqlite3.connect(copy)) as connection:
        assert connection.execute("SELECT * FROM elsewhen_version").fetchall() == [("0001",)]
    restored = stores(str(copy))
    assert (counted(restored, "c"), restored.campaigns()[0].name) == (["a"], "Søren")


def test_there_is_no_upgrade_without_a_backup(database, stores):
    backups = prepare(database, *FIRST_RELEASE, revision="0001")
    backups.parent.mkdir(parents=True, exist_ok=True)
    backups.write_text("in the way")
    with pytest.raises(Unavailable, match="could not be backed up"):
        stores().set_setting("current", "c")
    backups.unlink()
    stores()
    assert [path.name[:19] for path in backups.iterdir()] == ["before-upgrade-0001"]


def test_an_upgrade_that_fails_half_way_is_taken_back_whole(database, stores, monkeypatch):
    prepare(database, *FIRST_RELEASE, revision="0001")
    migrate = upgrade.migrate

    def failing(connection, revision):
        migrate(connection, revision)
        if revision == schema.REVISION:
            connection.execute(text("SELECT * FROM nowhere"))

    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(upgrade, "migrate", failing)
        stores()
    assert counted(stores(), "c") == ["a"]


@pytest.mark.parametrize(
    ("revision", "statement", "says"),
    [
        ("0001", "UPDATE elsewhen_version SET version_num = '9999'", "written by a newer Elsewhen"),
        (None, "CREATE TABLE recipes (name TEXT)", r"belongs to another program \(it holds recipes\)"),
        (None, "CREATE TABLE alembic_version AS SELECT '0001' AS version_num", "belongs to another program"),
    ],
)
def test_a_database_that_is_not_ours_to_change_is_refused_untouched(database, stores, revision, statement, says):
    prepare(database, statement, revision=revision)
    before = contents(database)
    with pytest.raises(Refusal, match=says):
        stores()
    assert contents(database) == before


def test_the_size_of_an_earlier_campaigns_history_is_counted(database, stores):
    prepare(
        database,
        "INSERT INTO campaigns (id, name, folded_name, owner, game, archived, revision, last_number, state, prompts) "
        "VALUES ('c', 'C', 'c', '', 'lantern', false, 1, 2, '{}', '{}')",
        "INSERT INTO entries VALUES ('c', 1, 'a', '123'), ('c', 2, 'b', '45')",
        "INSERT INTO packs VALUES ('c', 'd', '6789')",
        revision="0006",
    )
    with stores().database.transaction() as connection:
        assert connection.scalar(text("SELECT history_size FROM campaigns")) == 9
