from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from msgspec.structs import replace

from elsewhen.refusal import Refusal
from tests.campaign.counting import count, count_on, counted


def at_once(deed, times=6):
    """What each of several threads got, or the refusal that it met."""
    start = Barrier(times)

    def attempt(number):
        start.wait()
        try:
            return deed(number)
        except Refusal as refusal:
            return refusal

    with ThreadPoolExecutor(times) as threads:
        return [*threads.map(attempt, range(times))]


def test_a_write_that_fails_half_way_leaves_nothing(store, campaign):
    count(store, campaign.id, "kept")
    with pytest.raises(ZeroDivisionError), store.writing(campaign.id) as transaction:
        count_on(transaction, "lost")
        transaction.keep([{"a": "pack"}])
        raise ZeroDivisionError
    assert counted(store, campaign.id) == ["kept"]
    with store.reading(campaign.id) as transaction:
        assert transaction.packs() == {}


def test_a_reader_sees_one_moment_whatever_is_written_meanwhile(stores, store, campaign):
    count(store, campaign.id, "a")
    with store.reading(campaign.id) as reader:
        with stores().writing(campaign.id) as writer:
            writer.rewrite(replace(writer.entry("a"), undone=True))
            count_on(writer, "b")
        assert (reader.state, reader.entry("a").undone, reader.entry("b")) == ({"count": 1}, False, None)


def test_the_log_reads_the_same_in_both_directions_across_pages(store, campaign):
    with store.writing(campaign.id) as transaction:
        for number in range(1, 206):
            count_on(transaction, f"e{number}")
    with store.reading(campaign.id) as transaction:
        for cursor in (1, 5, 100, 101, 105, 205):
            assert [entry.number for entry in transaction.after(cursor)] == [*range(cursor + 1, 206)]
            assert [entry.number for entry in transaction.before(cursor)] == [*range(cursor - 1, 0, -1)]
        assert transaction.entry(101) == transaction.entry("e101")


def test_of_several_who_take_one_name_at_once_one_gets_it(stores):
    opened = [stores() for _ in range(6)]

    def create(number):
        with opened[number].creating("Thursday", "lantern"):
            return "made"

    results = sorted(map(str, at_once(create)))
    assert results == ["There is a campaign called 'Thursday' already; give another name."] * 5 + ["made"]
    assert at_once(lambda number: opened[number].set_setting("current", str(number))) == [None] * 6


def test_names_are_each_owners_own_and_listed_in_one_order(store):
    for name, owner in [("b", None), ("Émile", None), ("A c", None), ("Ab", None), ("b", "visitor")]:
        with store.creating(name, "lantern", owner):
            pass
    assert [campaign.name for campaign in store.campaigns("")] == ["A c", "Ab", "b", "Émile"]
    assert [campaign.owner for campaign in store.campaigns("visitor")] == ["visitor"]
    with pytest.raises(Refusal, match="called 'EMILE' already"):
        store.rename(store.campaigns("")[0], "EMILE")


def test_any_text_is_stored_or_plainly_refused(store, campaign):
    with store.writing(campaign.id) as transaction:
        transaction.state["note"] = awkward = "nul \0 quote ' percent %s :name 🎲"
    with store.reading(campaign.id) as transaction:
        assert transaction.state["note"] == awkward
        assert transaction.entry("a\0b") is transaction.entry("\udc80") is None
    with pytest.raises(Refusal, match="no longer here"), store.reading("a\0b"):
        pass
    with pytest.raises(Refusal, match="cannot be stored"):
        store.set_setting("current", "\udc80")
