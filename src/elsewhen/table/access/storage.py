"""An open database, with the clock and the caches that all its sessions share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

from elsewhen.campaign.changes import Stored
from elsewhen.campaign.db.store import Store
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.engine import packs
from elsewhen.engine.game import find_game
from elsewhen.table.access.following import Following, Revision
from elsewhen.table.access.layers import Layers
from elsewhen.table.access.snapshot import Snapshot

MOST_PACKS_CACHED = 64


def utc_now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Storage:
    def __init__(self, place: str | None, now: Callable[[], str], hosts: "Storage | None" = None) -> None:
        self.store, self.now = Store(place), now
        self.hosts = (hosts or self).store
        """The database that holds the host's keys."""
        self._packs: dict[tuple[object, ...], Callable[[], Any]] = {}
        self._snapshots: WeakValueDictionary[tuple[object, ...], Snapshot] = WeakValueDictionary()
        self._latest: WeakValueDictionary[str, Snapshot] = WeakValueDictionary()
        self.followed: WeakValueDictionary[str, Following] = WeakValueDictionary()
        """By campaign."""

    @contextmanager
    def writing(self, campaign: str) -> Iterator[CampaignTransaction]:
        """As `Store.writing`. What it commits is left for the campaign's followers, who then need not read it back."""
        with self.store.writing(campaign) as transaction:
            yield transaction
            transaction.save()
            following = self.followed.get(campaign)
            snapshot = self.snapshot(transaction) if following and transaction.self_contained else None
        if following and snapshot:
            following.advance(transaction, snapshot)

    def known(self, campaign: str) -> Revision | None:
        """A followed campaign's latest revision that this process has heard of, if it is at hand."""
        following, latest = self.followed.get(campaign), self.store.latest_revision(campaign)
        known = following and following.known
        return known if known and latest is not None and known.number >= latest else None

    def snapshot(self, transaction: CampaignTransaction) -> Snapshot:
        """The campaign as a transaction found it. Open pages keep the last one alive, so most taps decode nothing."""
        key = transaction.campaign, *transaction.found.values()
        if (known := self._snapshots.get(key)) is None:
            earlier = self._latest.get(transaction.campaign.id)
            state = earlier.state_of(transaction.state_fields) if earlier else transaction.state
            known = Snapshot(
                transaction.campaign,
                state,
                self.pack(transaction, state),
                dict(transaction.prompts),
                transaction.roster,
                transaction.follow_ups,
            )
            if earlier:
                known.inherit(earlier)
            self._snapshots[key] = self._latest[transaction.campaign.id] = known
        return known

    def pack(self, transaction: CampaignTransaction, state: Stored) -> Callable[[], Any]:
        """A campaign's typed content. The text is fetched now, and its game is needed only once it is called for."""
        key = transaction.campaign.game, state["pack"], *state.get("edits", {}).items()
        if (loaded := self._packs.get(key)) is None:
            if len(self._packs) >= MOST_PACKS_CACHED:
                self._packs.clear()
            content = Layers.of(state, transaction).merged
            loaded = cache(lambda: packs.load(find_game(key[0]).pack, content, "The campaign's pack"))
            self._packs[key] = loaded
        return loaded
