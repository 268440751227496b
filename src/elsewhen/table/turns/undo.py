"""Undo and redo. Each is a new entry that reverses an earlier one's changes, and deletes nothing."""

from msgspec.structs import replace

from elsewhen.campaign.changes import Conflict, Stored, applied
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Entry
from elsewhen.engine.game import game_names
from elsewhen.refusal import Refusal, listing
from elsewhen.report import Line
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.layers import Layers
from elsewhen.table.access.secrecy import seen_entry
from elsewhen.table.actions.content import require_sheets_fit
from elsewhen.table.log import amending
from elsewhen.table.log.entries import gist, may_reverse
from elsewhen.table.requests import follow_ups
from elsewhen.table.turns.dependence import dependants
from elsewhen.table.viewer import ANYONE, Viewer

MOST_NAMED = 8


def reverse(gate: Gate, transaction: CampaignTransaction, reference: str | None, key: str, *, undo: bool) -> Entry:
    """Undo or redo an entry, by default the latest, and return the new entry that says so."""
    viewer, verb = gate.viewer, "undo" if undo else "redo"
    entry = (
        amending.find_entry(transaction, reference, viewer) if reference else _latest(transaction, viewer, undo=undo)
    )
    if entry.reverses or entry.undone == undo:
        why = "is an undo or redo itself" if entry.reverses else "is undone already" if undo else "still stands"
        raise Refusal(f"That entry {why}, so there is nothing to {verb}.")
    if not may_reverse(entry, viewer):
        raise Refusal(f"Only the GM can {verb} a roll, or what someone else did.")
    changes = tuple(change.reversed() for change in reversed(entry.changes)) if undo else entry.changes
    later = [*transaction.after(entry.number)] if entry.changes else []
    if transaction.campaign.game not in game_names() or not undo:
        later = [replace(other, recording=None) for other in later]
    in_the_way = dependants(entry, later, gate.storage.snapshot(transaction))[:MOST_NAMED]
    try:
        state = applied(transaction.state, changes)
    except Conflict:
        state = None
    if state is None or (undo and in_the_way) or _dangles(entry, transaction.state, state, undo=undo):
        raise Refusal(_blocked(verb, in_the_way, viewer))
    if any(change.path[0] in ("pack", "edits") for change in changes) and transaction.campaign.game in game_names():
        _require_content_fits(gate, transaction, state, verb)
    transaction.state = state
    if entry.pages:
        from elsewhen.campaign.page_undo import reverse_pages  # It loads the Markdown parser.

        reverse_pages(transaction, entry.id, key, undo=undo)
    transaction.follow_ups = follow_ups.after_reversing(transaction.follow_ups, entry, undo=undo)
    transaction.rewrite(replace(entry, undone=undo))
    amending.mark_targets(transaction, entry, standing=not undo)
    known = seen_entry(replace(entry, audience=None), ANYONE)
    said = Line(f"{'Undid' if undo else 'Redid'}: {gist(known or entry)}", to="all" if known else "gm")
    return Entry(
        id=key,
        by=viewer.id,
        name="GM" if viewer.gm else entry.name,
        action=verb,
        parts=(said,),
        audience=entry.audience,
        changes=changes,
        reverses=entry.id,
        pages=entry.pages,
        retracts=() if undo else entry.retracts,
    )


def _require_content_fits(gate: Gate, transaction: CampaignTransaction, state: Stored, verb: str) -> None:
    """Sheets, and other content, may have come to depend on the content as it is now."""
    now, layers = gate.storage.snapshot(transaction).truth, Layers.of(state, transaction)
    if problems := layers.new_problems(now.game, Layers.of(transaction.state, transaction)):
        raise Refusal(f"To {verb} that would break other content. " + "\n".join(problems))
    require_sheets_fit(now, layers.typed(now.game))


def _latest(transaction: CampaignTransaction, viewer: Viewer, *, undo: bool) -> Entry:
    """The viewer's last entry that stands, or the one that was undone last."""
    for entry in transaction.before():
        target = transaction.entry(entry.reverses) if entry.reverses else entry
        if target and bool(entry.reverses) != undo and target.undone != undo and viewer.did(target):
            return target
    raise Refusal(f"There is nothing to {'undo' if undo else 'redo'}.")


def _dangles(entry: Entry, before: Stored, after: Stored, *, undo: bool) -> bool:
    """Whether reversing an entry would refer to a character or a scene that has gone."""
    gone = set(entry.cast) - before["characters"].keys() - after["characters"].keys()
    scenes = {member["scene"] for member in after["characters"].values()} - {None, *after["scenes"]}
    return bool(scenes or (gone and (entry.changes or not undo)))


def _blocked(verb: str, in_the_way: list[Entry], viewer: Viewer) -> str:
    if not viewer.gm:
        known = [f"“{gist(seen)}”" for entry in in_the_way if (seen := seen_entry(entry, viewer))]
        since = f"{known[0]} depends on that" if known else "Things have moved on since then"
        return f"{since}; ask the GM to {verb} it."
    if not in_the_way:
        return f"To {verb} that, what it built on must be as it was; undo or redo the entries around it first."
    named = listing((f"#{entry.number} ({gist(entry)})" for entry in in_the_way), "and")
    return f"Later entries depend on that one: {named}. Undo them first, newest first, or set the values by hand."
