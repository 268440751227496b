"""`seats.db` was written by release 0.1.0: Shifter's demo with keys of every kind, a Discord channel and whispers."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, create_engine

from elsewhen.campaign.db import upgrade
from elsewhen.campaign.db.places import backend_for
from elsewhen.report import text
from elsewhen.table import Campaigns, Channels, ChatUser, Entry, Script
from tests.campaign.test_upgrade import contents

RELEASED = Path(__file__).parent / "fixtures" / "0.1.0" / "seats.db"

KILLED_AT_A_STATEMENT = """
import os, sys
from sqlalchemy import Engine, event
from elsewhen.table import Campaigns

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if sys.argv[2] in statement and not str(connection.engine.url).endswith(".part"):
        os._exit(9)

Campaigns(sys.argv[1])
"""


@pytest.fixture
def released(database):
    """The place of a database of each kind that holds the released rows."""
    source, target = create_engine(f"sqlite:///file:{RELEASED}?immutable=1&uri=true"), backend_for(database)
    with source.connect() as rows, target.begin("write") as connection:
        upgrade.migrate(connection, "0003")
        tables = MetaData()
        tables.reflect(connection, only=lambda name, _: name != "elsewhen_version")
        for table in tables.sorted_tables:
            if found := [dict(row) for row in rows.execute(table.select()).mappings()]:
                connection.execute(table.insert(), found)
        connection.commit()
    source.dispose()
    target.engine.dispose()
    return database


def whispers(session):
    return [text(entry.parts[1:]) for entry in session.log() if entry.action == "whisper"]


def test_every_released_key_opens_what_it_did(released):
    with closing(Campaigns(released)) as campaigns:
        gm, phone, tablet = map(campaigns.enter, ("key-gm", "key-pim-phone", "key-pim-tablet"))
        assert (gm.viewer.gm, campaigns.is_host("key-host"), gm.people.invitation()) == (True, True, "key-players")
        assert phone.viewer == tablet.viewer
        assert (phone.viewer.name, phone.viewer.character, whispers(phone)) == ("Pim", "pim", ["“For pim alone.”"])
        [asking] = gm.people.requests()
        gm.people.approve(asking.id)
        assert campaigns.enter("key-asking").viewer == phone.viewer


def test_a_released_player_keeps_their_entries_and_their_waiting_roll(released):
    with closing(Campaigns(released)) as campaigns:
        pim = campaigns.enter("key-pim-phone")
        [waiting] = pim.view().prompts
        assert isinstance(pim.answer(waiting, Script(cards=("QS",))), Entry)
        pim.undo(next(entry.id for entry in pim.log() if entry.action == "say"))
        assert {(each.name, each.origin) for each in pim.luck()[0]} == {("Pim", "typed")}


def test_whoever_takes_an_unclaimed_character_reads_what_was_whispered_to_it(released):
    with closing(Campaigns(released)) as campaigns:
        assert campaigns.enter_as_newcomer("key-players", "new-phone").joining.claim("Brisket", "Noor")
        assert whispers(campaigns.enter("new-phone")) == ["“For brisket alone.”"]


def test_a_released_channel_keeps_its_gm_and_its_players(released):
    with closing(Campaigns(released)) as campaigns:
        gm, kettle = (Channels(campaigns).bound(ChatUser(server="1", channel="2", person=p)) for p in ("10", "11"))
        assert (gm.viewer.gm, kettle.viewer.character, whispers(kettle)) == (True, "kettle", ["“For kettle alone.”"])
        assert [device.label for device in gm.people.devices()["kettle"]] == ["Discord"]


@pytest.mark.parametrize("statement", ["INSERT INTO access_keys", "DROP TABLE passes"])
def test_an_upgrade_that_is_killed_half_way_loses_nothing(released, statement):
    def rows():
        return contents(released if "://" in released else f"sqlite:///{released}")

    before = rows()
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_STATEMENT, released, statement], capture_output=True)
    assert killed.returncode == 9, killed.stderr
    assert rows() == before
    with closing(Campaigns(released)) as campaigns:
        assert campaigns.enter("key-pim-phone").viewer.character == "pim"
