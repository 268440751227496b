"""The least that a writer can do: each entry adds one to the state's count, so half of a write would show."""

from elsewhen.campaign.changes import Change
from elsewhen.campaign.records import Entry


def count_on(transaction, key):
    old = transaction.state["count"]
    transaction.state["count"] = old + 1
    transaction.append(Entry(id=key, by="gm", name="GM", action="count", changes=(Change(("count",), old, old + 1),)))


def count(store, campaign, key):
    with store.writing(campaign) as transaction:
        count_on(transaction, key)


def counted(store, campaign):
    """The ids in the log, once it is seen to be whole, in one order, and of a piece with the state."""
    with store.reading(campaign) as transaction:
        entries = [*transaction.after()]
        wanted = [(n + 1, n, n + 1) for n in range(transaction.state["count"])]
    assert [(entry.number, entry.changes[0].old, entry.changes[0].new) for entry in entries] == wanted
    return [entry.id for entry in entries]
