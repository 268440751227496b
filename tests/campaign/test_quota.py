"""The most that a visitor's campaign may store."""

import pytest
from msgspec.structs import replace
from sqlalchemy import text

from elsewhen.campaign.db import quota
from elsewhen.table import ActionRequest, Refusal, find_game
from tests.databases import database, postgres  # noqa: F401
from tests.sessions import playing, store


def speech():
    return ActionRequest("say", {"text": "word " * 400})


@pytest.fixture
def full(campaigns, monkeypatch):
    """A visitor's campaign that had room for about ten speeches, and has heard them."""
    table = campaigns.start_demo(find_game("lantern"), owner="visitor:1")
    with store(campaigns).reading(table.campaign.id) as transaction:
        monkeypatch.setattr(quota, "MOST_STORED", transaction.size + 22_000)
    with pytest.raises(Refusal, match="no room"):
        for _ in range(11):
            table.act(speech())
    assert sum(entry.action == "say" for entry in table.log()) >= 8
    return table


def test_a_full_campaign_takes_no_more_entries_packs_or_sheets_and_loses_nothing(full, monkeypatch):
    monkeypatch.setattr(quota, "MOST_STORED", quota.MOST_STORED - 3000)
    wren = playing(full, "wren")
    before, sheet = full.export(), replace(full.view().play["wren"], name="Another")
    for grow in (
        lambda: full.act(speech()),
        lambda: wren.act(ActionRequest("venture", wait=True)),
        lambda: full.use_packs({}, afresh=True),
        lambda: wren.sheet_requests.send(sheet),
    ):
        with pytest.raises(Refusal, match=r"Nothing is lost\. The GM can export"):
            grow()
    assert full.export() == before and full.people.requests() == []
    full.people.send_away("wren")
    full.archive()


def test_its_export_plays_on_for_a_host_and_is_no_way_around_the_limit(full, campaigns, monkeypatch):
    monkeypatch.setattr(quota, "MOST_STORED", quota.MOST_STORED - 3000)
    assert campaigns.import_(full.export()).act(speech()).action == "say"
    with pytest.raises(Refusal, match="no room"):
        campaigns.import_(full.export(), owner="visitor:2")
    assert campaigns.all("visitor:2") == []


def test_the_size_that_is_counted_is_that_of_the_stored_rows(full, campaigns):
    with store(campaigns).database.transaction() as connection:
        stored = sum(connection.scalar(text(f"SELECT sum(length(body)) FROM {each}")) for each in ("entries", "packs"))
        assert connection.scalar(text("SELECT history_size FROM campaigns")) == stored
