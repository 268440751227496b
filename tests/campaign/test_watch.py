import threading
from contextlib import contextmanager
from queue import SimpleQueue

import pytest

from elsewhen.refusal import Refusal
from tests.campaign.counting import count, count_on, counted
from tests.databases import on_postgresql

CHANGES = {
    "entry": lambda store, campaign: count(store, campaign.id, "a"),
    "rename": lambda store, campaign: store.rename(campaign, "Friday"),
    "archive": lambda store, campaign: store.archive(campaign, True),
    "announcement": lambda store, campaign: store.announce(campaign.id),
}


@contextmanager
def wakings(store):
    woken = SimpleQueue()
    with store.watching(woken.put):
        yield lambda: woken.get(timeout=10)


def test_every_kind_of_change_wakes_watchers_here_and_elsewhere(stores, store, campaign):
    with wakings(store) as here, wakings(stores()) as elsewhere:
        for kind, change in CHANGES.items():
            change(store, campaign)
            assert (here(), elsewhere()) == (campaign.id, campaign.id), kind


def test_a_change_that_is_rolled_back_wakes_nobody(stores, store, campaign):
    with store.creating("Other", "lantern") as other:
        pass
    with wakings(stores()) as woken:
        with pytest.raises(Refusal), store.writing(campaign.id) as transaction:
            count_on(transaction, "a")
            raise Refusal("No.")
        store.announce(other.campaign.id)
        assert woken() == other.campaign.id


def test_the_database_is_listened_to_only_while_someone_watches(store):
    def listeners():
        return sum(thread.name == "elsewhen-watch" for thread in threading.enumerate())

    before = listeners()
    with wakings(store):
        with wakings(store):
            assert listeners() == before + 1
        assert listeners() == before + 1
    assert listeners() == before


def test_a_broken_watcher_harms_neither_the_writer_nor_other_watchers(store, campaign):
    with store.watching(lambda _: 1 / 0), wakings(store) as woken:
        count(store, campaign.id, "a")
        assert woken() == campaign.id
    assert counted(store, campaign.id) == ["a"]


@on_postgresql
def test_after_a_restart_watchers_are_told_that_anything_may_have_changed(postgres, stores, store, campaign):
    with wakings(stores()) as woken:
        postgres.stop()
        postgres.start()
        assert woken() is None
        count(store, campaign.id, "a")
        assert woken() == campaign.id
