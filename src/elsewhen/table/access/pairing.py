"""Letting in a television. It shows a short code, the GM types that in, and it becomes a watcher's device."""

import re
from datetime import datetime, timedelta

from elsewhen.campaign.db import keys
from elsewhen.campaign.db.keys import AccessKey
from elsewhen.campaign.roster import Player, Roster
from elsewhen.refusal import Refusal
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.joining import new_player
from elsewhen.table.access.links import key_id
from elsewhen.table.access.storage import Storage

LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
"""Without vowels, a code spells nothing and has no letter that looks like a digit."""
LENGTH = 6
PATIENCE = timedelta(minutes=1)
"""How long a typed code waits for its television, which asks every few seconds. That leaves no time to guess it."""
WATCHER = "Shared screen"


def pairing_code(key: str) -> str:
    """What a television with this key shows. It follows from the key, so nothing is stored until a GM types it."""
    number = int(key_id(key), 16)
    return "".join(LETTERS[number // len(LETTERS) ** place % len(LETTERS)] for place in range(LENGTH))


def expect(gate: Gate, typed: str) -> None:
    """Store a code for its television to find, in place of any that was typed before."""
    code = re.sub(r"[\s-]", "", typed).upper()
    with gate.writing_as_gm("connect a television") as transaction:
        if not re.fullmatch(f"[{LETTERS}]{{{LENGTH}}}", code):
            raise Refusal(f"The code on the television has {LENGTH} letters, and none is a vowel.", "code")
        keys.delete(transaction.connection, campaign=gate.campaign.id, kind="pairing")
        expected = AccessKey(id=_id(code), kind="pairing", campaign=gate.campaign.id, created=gate.storage.now())
        keys.put(transaction.connection, expected)


def admit(storage: Storage, key: str, label: str) -> None:
    """Make a television's key work, if a GM has just typed its code. A code works once."""
    wanted = _id(pairing_code(key))
    with storage.store.database.transaction() as connection:
        expected = keys.one(connection, wanted)
    if not (expected and expected.campaign):
        return
    if datetime.fromisoformat(now := storage.now()) - datetime.fromisoformat(expected.created) > PATIENCE:
        return
    with storage.store.writing(expected.campaign) as transaction:
        if keys.one(transaction.connection, wanted) != expected or keys.one(transaction.connection, key_id(key)):
            return
        keys.delete(transaction.connection, id=wanted)
        watcher = _watcher(transaction.roster, key)
        transaction.roster = transaction.roster.changed(watcher, role="watcher")
        device = AccessKey(
            id=key_id(key), kind="device", campaign=expected.campaign, player=watcher.id, label=label, created=now
        )
        keys.put(transaction.connection, device)


def _id(code: str) -> str:
    """It is not a digest, so a code cannot be used as a key."""
    return f"pairing-{code}"


def _watcher(roster: Roster, key: str) -> Player:
    known = (each for each in roster.present if each.name == WATCHER and each.role == "watcher")
    return next(known, None) or new_player(roster, WATCHER, None, key_id(key))
