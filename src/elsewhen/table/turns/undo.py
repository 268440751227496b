"""Undo and redo. Each is a new entry that turns an earlier one's changes round, and wipes nothing."""

from collections.abc import Iterable
from itertools import islice

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from elsewhen.campaign.changes import Conflict, Stored, applied, between
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Entry
from elsewhen.refusal import Refusal, listing, quote
from elsewhen.report import Line, Speech, Verdict
from elsewhen.table.access.views import seen_entry
from elsewhen.table.turns.request import Viewer

MOST_NAMED = 8


def with_changes(entry: Entry, before: Stored, after: Stored) -> Entry:
    """An entry with what undo needs to know: what it changed, what it made, and whom that concerns."""
    if not (changes := tuple(between(before, after))):
        return entry
    new = (change.path[-1] for change in changes if change.old is UNSET)
    made = dict.fromkeys(key for key in new if key not in before["characters"] and key not in entry.uses)
    mentioned = msgspec.json.encode(changes)
    cast = (who for who in before["characters"] if who in entry.cast or msgspec.json.encode(who) in mentioned)
    return replace(entry, changes=changes, made=tuple(made), cast=tuple(cast))


def find_entry(transaction: CampaignTransaction, reference: str, viewer: Viewer) -> Entry:
    """An entry by its id, or for the GM, by its number."""
    number = reference.removeprefix("#")
    entry = transaction.entry(int(number) if viewer.gm and number.isdecimal() and len(number) < 10 else reference)
    if entry is None or not seen_entry(entry, viewer):
        raise Refusal(f"There is no entry {quote(reference)}; the log shows their numbers.", "entry")
    return entry


def latest(transaction: CampaignTransaction, viewer: Viewer, *, undo: bool) -> Entry:
    """The last entry that stands, or the one that was undone last."""
    for entry in transaction.before():
        target = transaction.entry(entry.reverses) if entry.reverses else entry
        if target and bool(entry.reverses) != undo and target.undone != undo and viewer.speaks_for(target.by):
            return target
    raise Refusal(f"There is nothing to {'undo' if undo else 'redo'}.")


def reverse(transaction: CampaignTransaction, entry: Entry, viewer: Viewer, key: str, *, undo: bool) -> Entry:
    """Undo or redo an entry in the transaction's state, and return the entry that says so."""
    verb = "undo" if undo else "redo"
    if entry.reverses or entry.undone == undo:
        why = "is an undo or redo itself" if entry.reverses else "is undone already" if undo else "still stands"
        raise Refusal(f"That entry {why}, so there is nothing to {verb}.")
    if not viewer.gm and (entry.by != viewer.character or entry.thrown):
        raise Refusal(f"Only the GM can {verb} a roll, or what someone else did.")
    changes = tuple(change.reversed() for change in reversed(entry.changes)) if undo else entry.changes
    in_the_way = [*islice(_dependants(entry, transaction.after(entry.number)), MOST_NAMED)] if entry.changes else []
    try:
        state = applied(transaction.state, changes)
    except Conflict:
        state = None
    if state is None or (undo and in_the_way) or _dangles(entry, transaction.state, state, undo=undo):
        raise Refusal(_blocked(verb, in_the_way, viewer))
    transaction.state = state
    transaction.mark(entry, undone=undo)
    known = seen_entry(replace(entry, audience=None), Viewer())
    said = Line(f"{'Undid' if undo else 'Redid'}: {gist(known or entry)}", to="all" if known else "gm")
    name = "GM" if viewer.gm else entry.name
    return Entry(
        id=key,
        by=viewer.id,
        name=name,
        action=verb,
        parts=(said,),
        audience=entry.audience,
        changes=changes,
        reverses=entry.id,
    )


def gist(entry: Entry) -> str:
    """An entry in one line."""
    verdicts = [part for part in entry.parts if isinstance(part, Verdict)]
    lines = [part for part in entry.parts if isinstance(part, Line | Speech)]
    said = " ".join(str(next(iter(verdicts or lines), "")).split())
    words = " — ".join(filter(None, (entry.heading, said))) or entry.action
    return words if len(words) <= 120 else words[:119] + "…"


def _dependants(entry: Entry, later: Iterable[Entry]) -> Iterable[Entry]:
    """Later entries whose changes overlap with its own, or that refer to what it created."""
    made = [msgspec.json.encode(key) for key in entry.made]
    for other in later:
        if other.undone or other.reverses:
            continue
        named = msgspec.json.encode((other.cast, other.uses, other.changes)) if made else b""
        if any(key in named for key in made) or any(a.touches(b) for a in entry.changes for b in other.changes):
            yield other


def _dangles(entry: Entry, before: Stored, after: Stored, *, undo: bool) -> bool:
    """Whether turning an entry round would speak of a character or a scene that has gone."""
    gone = set(entry.cast) - before["characters"].keys() - after["characters"].keys()
    scenes = {member["scene"] for member in after["characters"].values()} - {None, *after["scenes"]}
    return bool(scenes or (gone and (entry.changes or not undo)))


def _blocked(verb: str, in_the_way: list[Entry], viewer: Viewer) -> str:
    if not viewer.gm:
        return f"Things have moved on since then; ask the GM to {verb} it."
    if not in_the_way:
        return f"To {verb} that, what it built on must be as it was; undo or redo the entries around it first."
    named = listing((f"#{entry.number} ({gist(entry)})" for entry in in_the_way), "and")
    return f"Later entries depend on that one: {named}. Undo them first, newest first, or set the values by hand."
