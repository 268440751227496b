"""The host's shelf of campaigns: making, finding, renaming, archiving, importing and backing up."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import msgspec

from elsewhen.campaign import backups, export
from elsewhen.campaign.changes import Stored, plain
from elsewhen.campaign.db.store import Store
from elsewhen.campaign.db.transaction import CampaignTransaction, digest
from elsewhen.campaign.records import Campaign
from elsewhen.engine import packs
from elsewhen.engine.fields import Text
from elsewhen.engine.game import AnyGame, find_game, game_names
from elsewhen.engine.state import State
from elsewhen.refusal import Refusal, Unavailable, find, fold, listing
from elsewhen.table.access.views import Snapshot
from elsewhen.table.table import Table

MOST_PACKS_CACHED = 64


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Campaigns:
    def __init__(self, place: str | None = None, now: Callable[[], str] = _now) -> None:
        """`place` is a path for SQLite, or a URL. It defaults to `ELSEWHEN_DB`, then to the user's data folder."""
        self.store, self.now = Store(place), now
        self._packs: dict[tuple[str, str], Callable[[], Any]] = {}
        self._snapshots: WeakValueDictionary[tuple[Campaign, str, str], Snapshot] = WeakValueDictionary()

    def close(self) -> None:
        self.store.database.close()

    def all(self, owner: str | None = None) -> list[Campaign]:
        """Those of one owner, or every one."""
        return self.store.campaigns(owner)

    def create(
        self,
        name: str,
        game: str,
        rulings: Mapping[str, Any] | None = None,
        pack_files: Mapping[str, str] | None = None,
        owner: str | None = None,
    ) -> Table:
        found = find_game(game)
        return self.start(
            name, found, found.new_state(found.ruled(rulings or {})), found.content(pack_files or {}), owner
        )

    def start(
        self, name: str, game: AnyGame, state: State[Any, Any, Any], content: Stored, owner: str | None = None
    ) -> Table:
        """A new campaign that begins in a given state."""
        with self.store.creating(_name(name), game.name, owner) as transaction:
            transaction.state = plain(state) | {"pack": digest(content)}
            transaction.keep([content])
        return Table(self, transaction.campaign)

    def import_(self, content: bytes, name: str | None = None, owner: str | None = None) -> Table:
        """A new campaign from an export, whole or not at all."""
        exported = export.read(content)
        if exported.game in game_names():
            game = find_game(exported.game)
            for pack in exported.packs.values():
                packs.load(game.pack, pack, "This export's pack")
            try:
                game.state(exported.state)
            except msgspec.ValidationError as error:
                raise Refusal(f"This export's state is broken: {error}.") from None
        with self.store.creating(_name(name or exported.name), exported.game, owner) as transaction:
            exported.restore(transaction)
        return Table(self, transaction.campaign)

    def table(self, campaign: str) -> Table:
        """The GM's table for a campaign's id."""
        with self.store.reading(campaign) as transaction:
            return Table(self, transaction.campaign)

    def open(self, name: str | None = None, owner: str | None = None) -> Table:
        """The GM's table for a campaign's name or id, or for the current campaign. One's own name comes first."""
        known = {campaign.id: campaign for campaign in self.all(owner)}
        if name is not None:
            own = {fold(each.name) for each in known.values() if each.owner == owner}
            names = {key: key if c.owner != owner and fold(c.name) in own else c.name for key, c in known.items()}
            return Table(self, known[find(name, names, "campaign")])
        if (current := self.current()) in known:
            return Table(self, known[current])
        if not known:
            raise Refusal("There is no campaign yet; start one with elsewhen new NAME --game GAME.")
        raise Refusal(f"Say which campaign with -c: {listing(campaign.name for campaign in known.values())}.")

    def current(self) -> str | None:
        """The id of the campaign that was started, imported or chosen last."""
        return self.store.setting("current")

    def make_current(self, campaign: Campaign) -> None:
        self.store.set_setting("current", campaign.id)

    def rename(self, campaign: Campaign, name: str) -> None:
        self.store.rename(campaign, _name(name))

    def archive(self, campaign: Campaign, archived: bool = True) -> None:
        """An archived campaign can be read and exported, and not played."""
        self.store.archive(campaign, archived)

    def back_up(self, table: Table) -> Path:
        """Write an export into the backups folder."""
        try:
            evening = table.snapshot().stored["evening"]
            return backups.keep(self.store.database.backups, table.campaign, evening, table.export())
        except (OSError, Unavailable) as error:
            raise Refusal(f"The evening has ended, but its backup could not be written: {error}") from None

    def snapshot(self, transaction: CampaignTransaction) -> Snapshot:
        """Where a transaction was found. Live screens keep their snapshot, and most taps find it as it was."""
        key = transaction.campaign, transaction.state_text, transaction.prompts_text
        if (known := self._snapshots.get(key)) is None:
            known = Snapshot(
                transaction.campaign, transaction.state, dict(transaction.prompts), self._pack(transaction)
            )
            self._snapshots[key] = known
        return known

    def _pack(self, transaction: CampaignTransaction) -> Callable[[], Any]:
        """A campaign's typed content. The text is fetched now, and its game is needed only once it is called for."""
        key = (transaction.campaign.game, transaction.state["pack"])
        if (loaded := self._packs.get(key)) is None:
            if len(self._packs) >= MOST_PACKS_CACHED:
                self._packs.clear()
            content = transaction.packs(key[1])[key[1]]
            loaded = self._packs[key] = cache(
                lambda: packs.load(find_game(key[0]).pack, content, "The campaign's pack")
            )
        return loaded


def _name(name: str) -> str:
    if cleaned := Text("").read(name):
        return cleaned
    raise Refusal("A campaign needs a name.", "name")
