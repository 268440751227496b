"""The one way from a person to a campaign's storage. Every read and write of a session passes through here."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from elsewhen.campaign.changes import Stored
from elsewhen.campaign.db import keys
from elsewhen.campaign.db.keys import AccessKey
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Campaign
from elsewhen.campaign.roster import Roster
from elsewhen.refusal import Forbidden
from elsewhen.table.access.following import Following
from elsewhen.table.access.storage import Storage
from elsewhen.table.access.views import View
from elsewhen.table.viewer import Viewer


class LockedOut(Forbidden):
    """This device was signed out, or its player was sent away."""

    def __init__(self, *_: object) -> None:
        super().__init__("You are no longer at this table. You can ask the GM to let you back in.")


class Newcomer(Struct, frozen=True):
    """A device that has no place at the table yet, with the key that it will use once it has."""

    key_id: str
    label: str = ""


class Gate:
    def __init__(
        self,
        storage: Storage,
        campaign: Campaign,
        viewer: Viewer,
        key: AccessKey | None = None,
        newcomer: Newcomer | None = None,
        *,
        previewer: "Gate | None" = None,
        supposed: Stored | None = None,
        key_as_of: int | None = None,
    ) -> None:
        self.storage, self.campaign, self.key, self.newcomer = storage, campaign, key, newcomer
        self.viewer = viewer
        """As of the last transaction, so a change of role or character takes effect at once."""
        self._roster: Roster | None = None
        self.previewer = previewer
        """The GM's own gate, if it is the GM who is looking at what this viewer sees."""
        self.supposed = supposed
        """For a preview, the state to read in place of the real one."""
        self._key_as_of = key_as_of
        """If the key was remembered and not read, the revision at which it worked."""
        self.following: Following | None = None
        """Once it has asked for the campaign's changes, what it shares with the others who do."""

    @contextmanager
    def reading(self, *, guests: bool = False) -> Iterator[CampaignTransaction]:
        """`guests` lets in those who have only the players' link."""
        with self.storage.store.reading(self.campaign.id) as transaction:
            self._check(transaction, guests=guests)
            if self.supposed:
                transaction.suppose(self.supposed)
            yield transaction

    @contextmanager
    def writing(self, *, guests: bool = False) -> Iterator[CampaignTransaction]:
        self.require_own_eyes()
        with self.storage.writing(self.campaign.id) as transaction:
            self._check(transaction, guests=guests)
            yield transaction

    @contextmanager
    def writing_as_gm(self, deed: str) -> Iterator[CampaignTransaction]:
        with self.writing() as transaction:
            self.require_gm(deed)
            yield transaction

    def view(self, transaction: CampaignTransaction) -> View:
        return View.of(self.storage.snapshot(transaction), self.viewer)

    def admit(self, roster: Roster, *, guests: bool = False) -> None:
        if self.previewer:
            self.previewer.admit(roster)
            self.previewer.require_gm("look through a player's eyes")
        elif roster is not self._roster and (player := roster.players.get(self.viewer.player)):
            self.viewer, self._roster = Viewer.of(player, roster), roster
        if self.viewer.role == "outsider":
            raise LockedOut
        if self.viewer.role == "guest" and not guests:
            raise Forbidden("You have no place at this table yet. Open the players' link, and choose a character.")

    def require_gm(self, deed: str) -> None:
        if not self.viewer.gm:
            raise Forbidden(f"Only the GM can {deed}.")

    def require_own_eyes(self) -> None:
        if self.previewer:
            raise Forbidden("You are only looking through this player's eyes; go back to the GM's screen to act.")

    def _check(self, transaction: CampaignTransaction, *, guests: bool) -> None:
        if self.key and self._key_as_of not in (None, transaction.revision):
            stored = keys.one(transaction.connection, self.key.id)
            if not stored or (stored.status, stored.player) != (self.key.status, self.key.player):
                raise LockedOut
        self.admit(transaction.roster, guests=guests)
