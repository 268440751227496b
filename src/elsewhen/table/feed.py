"""What has happened in a campaign since a follower last looked. Live pages and chat channels both read this."""

from collections.abc import Container, Sequence
from itertools import islice

from msgspec import Struct

from elsewhen.campaign.db import keys
from elsewhen.campaign.db.keys import AccessKey
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Entry
from elsewhen.refusal import Forbidden
from elsewhen.table.access.following import Following, Revision
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.people import JoinRequest, join_requests
from elsewhen.table.access.presence import Presence, but_for, presences
from elsewhen.table.access.secrecy import seen_entry
from elsewhen.table.access.sheet_requests import waiting_sheets
from elsewhen.table.access.views import View
from elsewhen.table.viewer import Viewer


class Changes(Struct, frozen=True, kw_only=True):
    """Cursors count entries that a player may not know of, so they stay on the server."""

    entries: dict[int, Entry]
    """The new entries that the follower may read, each under the cursor that comes after it."""
    retracted: list[str]
    """The ids of earlier entries that they may no longer read."""
    pages_changed: bool
    """Whether any page changed, perhaps in secret. Read the open one again, and send it only if it differs."""
    amended: list[Entry]
    """Earlier entries to show afresh: they were disclosed or retracted, or that was undone."""
    cursor: int
    more: bool
    """Whether there are entries after `cursor` already."""
    view: View
    requests: list[JoinRequest]
    others: list[Presence] = []
    """For the GM, whether each of the others is here."""


def changes(followers: Sequence[tuple[Gate, int]], most: int | None = None) -> list[Changes | None]:
    """For each follower of one campaign, what came after their cursor, or `None` if their key no longer works.

    The log is read once at most, as of one moment, and filtered for each.
    """
    first, cursors = followers[0][0], [cursor for _, cursor in followers]
    storage, campaign = first.storage, first.campaign.id
    following, revision = first.following or storage.followed.setdefault(campaign, Following()), None
    # Someone new may have come with a key or a cursor that another process has only just made.
    if most is None and all(gate.following is following for gate, _ in followers):
        revision = following.unread(storage.store.latest_revision(campaign), cursors)
    revision = revision or _read(first, min(cursors), most)
    following.note_read(revision)
    for gate, _ in followers:
        gate.following = following
    working = {key.id for key in revision.keys if key.status == "active"}
    return [
        _changes(revision, gate, cursor) if _admits(revision, gate, working) else None for gate, cursor in followers
    ]


def _read(gate: Gate, cursor: int, most: int | None) -> Revision:
    with gate.storage.store.reading(gate.campaign.id) as transaction:
        entries = [*islice(transaction.after(cursor), most)]
        return Revision(
            number=transaction.revision,
            last_number=transaction.last_number,
            snapshot=gate.storage.snapshot(transaction),
            keys=keys.of_campaign(transaction.connection, gate.campaign.id),
            sheets=waiting_sheets(transaction),
            presences=presences(transaction, gate.storage.now()),
            entries=entries,
            targets=[(entry.number, each) for entry in entries for each in _targets(transaction, entry)],
        )


def _admits(revision: Revision, gate: Gate, working: Container[str]) -> bool:
    try:
        gate.admit(revision.snapshot.roster)
    except Forbidden:
        return False
    return not gate.key or gate.key.id in working or _is_host(gate, gate.key)


def _changes(revision: Revision, gate: Gate, cursor: int) -> Changes:
    viewer, entries, reached, pages_changed = gate.viewer, {}, cursor, False
    for entry in revision.entries:
        if entry.number > cursor:
            reached, pages_changed = entry.number, pages_changed or bool(entry.pages)
            if seen := seen_entry(entry, viewer):
                entries[reached] = seen
    retracted, amended = _amendments(revision.targets, cursor, viewer) if revision.targets else ([], [])
    return Changes(
        entries=entries,
        retracted=retracted,
        amended=amended,
        pages_changed=pages_changed,
        cursor=reached,
        more=reached < revision.last_number,
        view=View.of(revision.snapshot, viewer),
        requests=join_requests(revision.snapshot, revision.keys, revision.sheets) if viewer.gm else [],
        others=but_for(viewer, revision.presences) if viewer.gm else [],
    )


def _targets(transaction: CampaignTransaction, entry: Entry) -> list[Entry]:
    """The entries that this one discloses or retracts, or whose disclosure or retraction it undoes or redoes."""
    cause = (entry.reverses and transaction.entry(entry.reverses)) or entry
    return [*filter(None, map(transaction.entry, (*cause.discloses, *cause.retracts)))]


def _amendments(targets: Sequence[tuple[int, Entry]], cursor: int, viewer: Viewer) -> tuple[list[str], list[Entry]]:
    """`Changes.retracted` and `Changes.amended`. Each target comes with the number of the entry that changed it."""
    changed = {each.id: each for number, each in targets if number > cursor and viewer.hears(each.audience)}
    retracted = [key for key, each in changed.items() if each.retracted and not viewer.gm]
    return retracted, [seen for each in changed.values() if (seen := seen_entry(each, viewer))]


def _is_host(gate: Gate, key: AccessKey) -> bool:
    if key.kind != "host":
        return False
    with gate.storage.hosts.database.transaction() as connection:
        return keys.one(connection, key.id) is not None
