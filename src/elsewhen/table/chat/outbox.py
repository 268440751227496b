"""Log entries that still have to be posted to a chat channel, or shown in private to one of its members."""

from itertools import islice

from msgspec import Struct

from elsewhen.campaign.db import channels as stored
from elsewhen.campaign.db.channels import Binding
from elsewhen.campaign.records import Entry
from elsewhen.table import feed
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.secrecy import seen_entry
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.session import Session
from elsewhen.table.viewer import ANYONE

BATCH = 100
MOST_UNREAD = 10


class Unposted(Struct, frozen=True):
    binding: Binding
    changes: feed.Changes
    """As anyone may see them."""
    reader: Session
    """An anonymous watcher's, for reading the pages that entries name."""


class Outbox:
    def __init__(self, campaigns: Campaigns) -> None:
        self._storage = campaigns._storage
        self._database = self._storage.store.database

    def unposted(self, campaign: str) -> Unposted | None:
        """The next entries for a campaign's channel, if it has one."""
        with self._database.transaction() as connection:
            bound = stored.binding(connection, campaign=campaign)
        found = self._storage.store.campaign(campaign) if bound else None
        if bound is None or found is None:
            return None
        reader = Session(Gate(self._storage, found, ANYONE))
        changes = reader.changes_since(bound.last_posted, BATCH)
        return Unposted(bound, changes, reader) if changes else None

    def note_posted(self, now: Binding) -> None:
        with self._database.transaction(write=True) as connection:
            stored.note_posted(connection, now)

    def unread(self, session: Session, person: str) -> list[Entry]:
        """The next of other people's entries that are for this person and not for the channel. Each is given once."""
        campaign, viewer = session.campaign.id, session.viewer
        with self._storage.store.reading(campaign) as transaction:
            if (member := stored.member(transaction.connection, campaign, person)) is None:
                return []
            private = (e for e in transaction.after(member.last_read) if e.by != viewer.id and not public_copy(e))
            found = [*islice((entry for entry in private if seen_entry(entry, viewer)), MOST_UNREAD)]
            last = found[-1].number if len(found) == MOST_UNREAD else transaction.last_number
        # With nothing found, a write for every command would cost more than it saves.
        if found or last > member.last_read + BATCH:
            with self._database.transaction(write=True) as connection:
                stored.note_read(connection, campaign, person, last)
        return [seen for entry in found if (seen := seen_entry(entry, viewer))]


def public_copy(entry: Entry) -> Entry | None:
    """An entry as a whole channel may read it."""
    return seen_entry(entry, ANYONE)
