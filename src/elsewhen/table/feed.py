"""What has happened in a campaign since a follower last looked. Live pages and chat channels both read this."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from elsewhen.campaign.db import keys
from elsewhen.campaign.db.keys import AccessKey
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Entry
from elsewhen.refusal import Forbidden
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.people import JoinRequest, join_requests
from elsewhen.table.access.secrecy import seen_entry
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


def changes(followers: Sequence[tuple[Gate, int]], most: int | None = None) -> list[Changes | None]:
    """For each follower of one campaign, what came after their cursor, or `None` if their key no longer works.

    The log is read once, as of one moment, and filtered for each.
    """
    first, start = followers[0][0], min(cursor for _, cursor in followers)
    with first.storage.store.reading(first.campaign.id) as transaction:
        unread = [*islice(transaction.after(start), most)]
        known = keys.of_campaign(transaction.connection, first.campaign.id)
        working = {key.id for key in known if key.status == "active"}
        targets = [(entry.number, each) for entry in unread for each in _targets(transaction, entry)]
        last_page_change = max((entry.number for entry in unread if entry.pages), default=0)
        snapshot = first.storage.snapshot(transaction)

        def changes_for(gate: Gate, cursor: int) -> Changes | None:
            try:
                gate.admit(transaction.roster)
            except Forbidden:
                return None
            if gate.key and gate.key.id not in working and not _is_host(gate, gate.key):
                return None
            viewer, entries, reached = gate.viewer, {}, cursor
            for entry in unread[cursor - start :]:
                reached = entry.number
                if seen := seen_entry(entry, viewer):
                    entries[reached] = seen
            retracted, amended = _amendments(targets, cursor, viewer) if targets else ([], [])
            return Changes(
                entries=entries,
                retracted=retracted,
                amended=amended,
                pages_changed=last_page_change > cursor,
                cursor=reached,
                more=reached < transaction.last_number,
                view=View.of(snapshot, viewer),
                requests=join_requests(gate, transaction, known),
            )

        return [changes_for(*follower) for follower in followers]


def _targets(transaction: CampaignTransaction, entry: Entry) -> list[Entry]:
    """The entries that this one discloses or retracts, or whose disclosure or retraction it undoes or redoes."""
    cause = (entry.reverses and transaction.entry(entry.reverses)) or entry
    return [*filter(None, map(transaction.entry, (*cause.discloses, *cause.retracts)))]


def _amendments(targets: list[tuple[int, Entry]], cursor: int, viewer: Viewer) -> tuple[list[str], list[Entry]]:
    """`Changes.retracted` and `Changes.amended`. Each target comes with the number of the entry that changed it."""
    changed = {each.id: each for number, each in targets if number > cursor and viewer.hears(each.audience)}
    retracted = [key for key, each in changed.items() if each.retracted and not viewer.gm]
    return retracted, [seen for each in changed.values() if (seen := seen_entry(each, viewer))]


def _is_host(gate: Gate, key: AccessKey) -> bool:
    if key.kind != "host":
        return False
    with gate.storage.hosts.database.transaction() as connection:
        return keys.one(connection, key.id) is not None
