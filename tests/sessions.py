"""Getting at a campaign as one of its people, and at what it stores."""

from contextlib import contextmanager

from elsewhen.campaign.db.query import driver
from elsewhen.table import ActionRequest, Button, Campaigns, Script, Session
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


def any_request(play, random):
    """The clock, a call for a roll, or one of the GM's buttons."""
    who = random.choice([*play.party])
    panels = [*play.game.sheet_panels(play.acting(who)), *play.game.world_panels(play)]
    button = random.choice([item for panel in panels for item in panel.items if isinstance(item, Button)])
    command, dice = button.action.command(), Script(seed=random.randrange(1000))
    return random.choice(
        [
            ActionRequest("clock", {"minutes": "600"}),
            ActionRequest(command, {**button.values, "difficulty": "6"}, who, call=True),
            *[ActionRequest(command, button.values, button.who or who, dice)] * 3,
        ]
    )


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
