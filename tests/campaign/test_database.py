import logging
import sys
import traceback
from pathlib import Path

import pytest
from sqlalchemy import event, text

from elsewhen.campaign.db.store import Store
from elsewhen.refusal import Refusal, Unavailable
from tests.campaign.counting import count, count_on, counted
from tests.databases import PASSWORD, on_postgresql, on_sqlite


def refusal(place, caplog):
    """What opening a place says, with all that a traceback or a log would add."""
    with caplog.at_level(logging.DEBUG, "elsewhen"), pytest.raises(Refusal) as refused:
        Store(place)
    return "".join(traceback.format_exception(refused.value)) + caplog.text


@on_sqlite
@pytest.mark.parametrize(
    ("place", "says"),
    [
        ("mysql://gm:s3cret@127.0.0.1/db", "cannot be kept in 'mysql'"),
        ("postgresql://gm:s3cret/db", "not a URL that can be read"),
        ("postgresql:/gm:s3cret@127.0.0.1/db", "not a URL that can be read"),
        ("'postgresql://gm:s3cret@127.0.0.1/db'", "not a URL that can be read"),
        ("host=127.0.0.1 password=s3cret", "not a URL that can be read"),
        ("postgresql://gm:very@s3cret@127.0.0.1/db", "write it as %40"),
        ("sqlite://", "names no SQLite file"),
        ("sqlite://campaigns.db", "names no SQLite file"),
        ("folder", "not a file that can be written"),
        ("letter.txt/campaigns.db", "cannot be made (Not a directory)"),
        ("letter.txt", "is not a database"),
    ],
)
def test_a_bad_place_is_explained_without_its_password(place, says, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    Path("folder").mkdir()
    Path("letter.txt").write_text(letter := "Dear GM,\n" * 200)
    said = refusal(place, caplog)
    assert says in said
    assert "s3cret" not in said
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["folder", "letter.txt"]
    assert Path("letter.txt").read_text() == letter


@on_postgresql
def test_a_server_that_will_not_have_us_is_explained_without_the_password(database, postgres, caplog):
    places = {
        database.replace(PASSWORD, f"{PASSWORD}-not"): "password authentication failed",
        postgres.url("nowhere"): 'database "nowhere" does not exist',
        postgres.url("nowhere").replace(f":{PASSWORD}", "") + f"?password={PASSWORD}": "does not exist",
        f"{database}?colour=red": 'invalid connection option "colour"',
        postgres.create("ENCODING LATIN1 TEMPLATE template0"): "is in LATIN1",
    }
    for place, says in places.items():
        said = refusal(place, caplog)
        assert says in said
        assert PASSWORD not in said


@on_postgresql
def test_postgresql_without_its_extra_says_what_to_install(database, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "elsewhen.campaign.db.postgres", raising=False)
    assert "pip install '.[postgres]'" in refusal(database, caplog)


def test_a_place_may_be_spelled_in_the_usual_ways(database, stores, campaign, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    if "://" in database:
        places = [database.replace("postgresql:", scheme) for scheme in ("postgres:", "postgresql+psycopg:")]
    else:
        places = [f"sqlite:///{database}", "~/campaigns.db"]
    assert [stores(place).campaigns() for place in places] == [[campaign]] * 2


@on_sqlite
def test_a_new_file_is_for_its_owner_alone(database, store):
    assert Path(database).stat().st_mode & 0o077 == 0


@on_sqlite
@pytest.mark.parametrize(("pragma", "says"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")])
def test_a_disk_that_takes_no_more_loses_nothing_and_can_be_used_again(store, campaign, pragma, says):
    count(store, campaign.id, "kept")
    with store.database.transaction() as connection:
        connection.exec_driver_sql(f"PRAGMA {pragma}")
    with pytest.raises(Unavailable, match=f"{says}.*try again"), store.writing(campaign.id) as transaction:
        count_on(transaction, "lost")
        transaction.state["notes"] = "x" * 100_000
    store.database.close()
    count(store, campaign.id, "later")
    assert counted(store, campaign.id) == ["kept", "later"]


@on_sqlite
@pytest.mark.parametrize("damage", [lambda whole: whole[:6000], lambda whole: whole[:4096].ljust(len(whole), b"\xff")])
def test_a_damaged_file_is_called_so_and_left_as_it_is(database, stores, store, campaign, damage):
    store.database.close()
    Path(database).write_bytes(damaged := damage(Path(database).read_bytes()))
    with pytest.raises(Unavailable, match=r"damaged.*backups"):
        stores()
    assert Path(database).read_bytes() == damaged


@pytest.mark.parametrize(
    "damage", ["UPDATE campaigns SET state = '{'", "UPDATE entries SET body = '[]'", "DELETE FROM entries"]
)
@on_sqlite
def test_a_damaged_row_is_never_passed_over(store, campaign, damage):
    count(store, campaign.id, "a")
    with store.database.transaction(write=True) as connection:
        connection.execute(text(damage))
    with pytest.raises(Unavailable, match="Part of Thursday is damaged"):
        counted(store, campaign.id)


@on_sqlite
def test_a_pack_that_has_gone_missing_is_damage_too(store, campaign):
    with pytest.raises(Unavailable, match="Part of Thursday is damaged"), store.reading(campaign.id) as transaction:
        transaction.packs("lost")


@on_postgresql
def test_while_the_server_is_away_people_are_told_to_try_again_and_then_it_works(postgres, stores, campaign, caplog):
    store, idle = stores(), stores()
    count(store, campaign.id, "before")
    with pytest.raises(Unavailable, match="away just now; try again"), store.writing(campaign.id) as transaction:
        count_on(transaction, "cut off")
        postgres.stop()
    with pytest.raises(Unavailable, match="away just now; try again"):
        count(store, campaign.id, "meanwhile")
    postgres.start()
    count(idle, campaign.id, "after")
    assert counted(store, campaign.id) == ["before", "after"]
    assert str(postgres.port) in caplog.text
    assert PASSWORD not in caplog.text


@on_postgresql
def test_a_commit_whose_answer_is_lost_is_not_said_to_have_failed(database, postgres, store, campaign):
    with pytest.raises(Unavailable, match="may or may not be"), store.writing(campaign.id) as transaction:
        count_on(transaction, "a")
        cut = f"SELECT pg_terminate_backend({transaction.connection.scalar(text('SELECT pg_backend_pid()'))}, 5000)"
        event.listen(transaction.connection, "commit", lambda _: postgres.execute(database, cut))


@on_postgresql
def test_one_campaigns_writer_does_not_hold_up_anothers(store, campaign):
    with store.creating("Other", "lantern") as other:
        other.state = {"count": 0}
    with store.writing(campaign.id):
        count(store, other.campaign.id, "a")
        assert counted(store, other.campaign.id) == ["a"]
