"""What this process knows of a campaign that someone follows. Most taps then reach the pages without a reading."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.db.keys import AccessKey
from elsewhen.campaign.db.sent_sheets import SentSheet
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Entry
from elsewhen.table.access.presence import Presence
from elsewhen.table.access.snapshot import Snapshot

MOST_KEPT = 50
"""Entries that wait for the followers. Any who are further behind read the log."""


class Revision(Struct, frozen=True, kw_only=True):
    """All that followers are told from, secrets and all. A campaign's keys change only with its revision."""

    number: int
    last_number: int
    """Of the last entry in the log."""
    snapshot: Snapshot
    keys: Sequence[AccessKey]
    sheets: Sequence[SentSheet]
    """Those that wait for the GM."""
    presences: Mapping[str, Presence]
    entries: Sequence[Entry] = ()
    """A stretch of the log, with no gaps."""
    targets: Sequence[tuple[int, Entry]] = ()
    """Earlier entries that those amend, each after the number of the one that does."""

    def working_device(self, key_id: str) -> AccessKey | None:
        return next((key for key in self.keys if (key.id, key.kind, key.status) == (key_id, "device", "active")), None)


class Following:
    """It lasts as long as a follower holds it. When two threads race here, the worst result is a reading."""

    def __init__(self) -> None:
        self._read = 0
        self.known: Revision | None = None

    def note_read(self, revision: Revision) -> None:
        self._read, self.known = revision.number, replace(revision, entries=(), targets=())

    def advance(self, committed: CampaignTransaction, snapshot: Snapshot) -> None:
        """Take in a self-contained transaction, if it is the very next one and leaves the same people at the table."""
        known = self.known
        if known and known.number + 1 == committed.revision and known.snapshot.roster == snapshot.roster:
            self.known = replace(
                known,
                number=committed.revision,
                last_number=committed.last_number,
                snapshot=snapshot,
                entries=[*known.entries, *committed.appended][-MOST_KEPT:],
            )

    def unread(self, latest: int | None, cursors: Sequence[int]) -> Revision | None:
        """The `latest` revision, if this process has just made it and has every entry that comes after the cursors."""
        known = self.known
        if known is None or not self._read < known.number == latest:
            return None
        return known if known.last_number - len(known.entries) <= min(cursors) else None
