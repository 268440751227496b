"""Getting at a campaign as one of its people, and at what it stores."""

from contextlib import contextmanager

from elsewhen.campaign.db.query import driver
from elsewhen.table import Campaigns, Session
from elsewhen.table.access.gate import Gate
from elsewhen.table.viewer import ANYONE, Viewer


def playing(gm: Session, character: str) -> Session:
    """The session of a character's player. If it has none, a player is added and named after it."""
    player, gate = gm.people.player_for(character), gm._gate
    return Session(Gate(gate.storage, gate.campaign, Viewer.of(player, snapshot(gm).roster)))


def watching(gm: Session) -> Session:
    """The session of an anonymous watcher, such as a chat channel."""
    return Session(Gate(gm._gate.storage, gm.campaign, ANYONE))


def snapshot(session: Session):
    """The whole truth."""
    storage = session._gate.storage
    with storage.store.reading(session.campaign.id) as transaction:
        return storage.snapshot(transaction)


def resolved(session: Session, request):
    """The action that a request would make, with all its values."""
    view = session.view()
    return view._resolve(request, view._snapshot.truth)


def store(campaigns: Campaigns):
    return campaigns._store


@contextmanager
def selects(campaigns: Campaigns):
    """The SELECT statements that SQLite runs meanwhile, however they are sent to it."""
    seen = []
    with store(campaigns).database.transaction() as connection:
        reused = driver(connection)
    reused.set_trace_callback(lambda statement: statement.startswith("SELECT") and seen.append(statement))
    yield seen
    reused.set_trace_callback(None)
