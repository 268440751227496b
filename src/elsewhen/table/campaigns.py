"""All the campaigns in one database: making, finding and importing them, and opening sessions with keys."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

import msgspec

from elsewhen.campaign import export
from elsewhen.campaign.changes import Stored, plain
from elsewhen.campaign.db import keys, sent_sheets
from elsewhen.campaign.db.keys import AccessKey
from elsewhen.campaign.db.transaction import digest
from elsewhen.campaign.records import Campaign
from elsewhen.engine import packs
from elsewhen.engine.game import AnyGame, find_game, game_names
from elsewhen.engine.state import State
from elsewhen.refusal import DoFirst, Give, Refusal, find, fold, listing
from elsewhen.table.access import pairing
from elsewhen.table.access.gate import Gate, Newcomer
from elsewhen.table.access.links import key_id, new_key, visitor_id
from elsewhen.table.access.storage import Storage, utc_now
from elsewhen.table.actions.characters import distinct
from elsewhen.table.demo import demo_state
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.session import Session, campaign_name
from elsewhen.table.viewer import THE_GM, Viewer

EXPORT_BYTES = export.MOST_BYTES
FIRST_PAGE = "Start"
"""The title or alias of the page at which a game's solo adventure begins."""
_SOLO = "solo:"


def solo_owner(person: str | None) -> str:
    """What the solo adventures of a visitor, or of the host, are filed under. So a visitor is not their GM."""
    return _SOLO + (person or "host")


def is_solo(campaign: Campaign) -> bool:
    return (campaign.owner or "").startswith(_SOLO)


class Campaigns:
    """Whoever can open the database owns it, so sessions that are opened without a key are the GM's."""

    def __init__(
        self, place: str | None = None, now: Callable[[], str] = utc_now, hosts: "Campaigns | None" = None
    ) -> None:
        """`place` is a path for SQLite, or a URL. It defaults to `ELSEWHEN_DB`, then to the user's data folder.

        `hosts` is another database whose host's keys open these campaigns too.
        """
        self._storage: Storage = Storage(place, now, hosts._storage if hosts else None)
        self._store = self._storage.store

    @property
    def location(self) -> str:
        """The database's file, or its server's address without the password."""
        return self._store.database.name

    def close(self) -> None:
        self._store.database.close()

    def all(self, owner: str | None = None) -> list[Campaign]:
        """Those of one owner, or every one."""
        return self._store.campaigns(owner)

    def watching(self, wake: Callable[[str | None], object]) -> AbstractContextManager[None]:
        """Call `wake`, from any thread, with a campaign that has changed, or with `None` when any may have."""
        return self._store.watching(wake)

    def setting(self, name: str) -> str | None:
        return self._store.setting(name)

    def set_setting(self, name: str, value: str | None) -> None:
        self._store.set_setting(name, value)

    # Making campaigns

    def create(
        self,
        name: str,
        game: str,
        rulings: Mapping[str, Any] | None = None,
        pack_files: Mapping[str, str] | None = None,
        owner: str | None = None,
    ) -> Session:
        found = find_game(game)
        return self.start(
            name, found, found.new_state(found.ruled(rulings or {})), found.content(pack_files or {}), owner
        )

    def start(
        self, name: str, game: AnyGame, state: State[Any, Any, Any], content: Stored, owner: str | None = None
    ) -> Session:
        """A new campaign that begins in a given state."""
        with self._store.creating(campaign_name(name), game.name, owner) as transaction:
            transaction.state = plain(state) | {"pack": digest(content)}
            transaction.keep([content])
            if state.notes or state.scenes:
                from elsewhen.campaign.db.notes_to_pages import convert  # It loads the Markdown parser.

                convert(transaction)
        return self._as_gm(transaction.campaign)

    def start_demo(self, game: AnyGame, name: str | None = None, owner: str | None = None) -> Session:
        """A new campaign on its first evening, with the game's ready characters and scenario."""
        title, state = demo_state(game)
        session = self.start(name or title, game, state, game.content(), owner)
        session.act(ActionRequest("begin"))
        return session

    def start_adventure(self, game: AnyGame, name: str | None = None, owner: str | None = None) -> Session:
        """A new campaign on its first evening, with the party and the pages of the game's adventure."""
        if not game.adventure:
            raise Refusal(f"{game.title} has no adventure; start its demo or an empty campaign.", "adventure")
        title, state = demo_state(game, "adventure.toml")
        name = name or distinct(title, {fold(each.name) for each in self.all(owner)})
        session = self.start(name, game, state, game.content(), owner)
        session.pages.import_vault(game.adventure)
        session.act(ActionRequest("begin"))
        return session

    def solo_seat(self, game: AnyGame, person: str | None = None) -> tuple[Campaign, str]:
        """Someone's own copy of a game's solo adventure, begun if need be, and a new key for its player."""
        if not game.solo:
            raise Refusal(f"{game.title} has no solo adventure; start its demo instead.", "solo")
        owner = solo_owner(person)
        if begun := next((each for each in self.all(owner) if each.game == game.name), None):
            session = self._as_gm(begun)
        else:
            title, state = demo_state(game, "solo.toml")
            session = self.start(title, game, state, game.content(), owner)
        play = session.view().play
        player = session.people.player_for(next(iter(play.party), ""))
        if play.state.bookmark is None:
            session.pages.import_vault(game.solo)
            session.pages.show(session.pages.find(FIRST_PAGE).id)
        return session.campaign, session.people.link(player.id, "Solo adventure")

    def import_(self, content: bytes, name: str | None = None, owner: str | None = None) -> Session:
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
        with self._store.creating(campaign_name(name or exported.name), exported.game, owner) as transaction:
            exported.restore(transaction)
        return self._as_gm(transaction.campaign)

    def take_over(self, session: Session, name: str | None = None) -> Session:
        """Move a campaign here from another database, with its id and keys, so every link and cookie still works."""
        gate = session._gate
        with gate.writing_as_gm("keep this campaign") as old:
            campaign = old.campaign
            with self._store.creating(campaign_name(name or campaign.name), campaign.game, id=campaign.id) as new:
                export.read(export.write(old)).restore(new)
                for key in keys.of_campaign(old.connection, campaign.id):
                    keys.put(new.connection, key)
                for sent in sent_sheets.of_campaign(old.connection, campaign.id):
                    sent_sheets.put(new.connection, sent, sent_sheets.body(old.connection, sent))
            old.delete()
        return self._as_gm(new.campaign)

    # Opening them without a key

    def open(self, name: str | None = None, owner: str | None = None) -> Session:
        """The GM's session for a campaign's name or id, or for the current campaign. One's own name comes first."""
        known = {campaign.id: campaign for campaign in self.all(owner)}
        if name is not None:
            own = {fold(each.name) for each in known.values() if each.owner == owner}
            names = {key: key if c.owner != owner and fold(c.name) in own else c.name for key, c in known.items()}
            return self._as_gm(known[find(name, names, "campaign")])
        if (current := self.current()) in known:
            return self._as_gm(known[current])
        if not known:
            raise Refusal("There is no campaign yet.", None, DoFirst("start-campaign"))
        names_known = listing((campaign.name for campaign in known.values()), "and")
        raise Refusal(f"There is no current campaign among {names_known}.", "campaign", Give("campaign"))

    def current(self) -> str | None:
        """The id of the campaign that was started, imported or chosen last."""
        return self.setting("current")

    def make_current(self, campaign: Campaign) -> None:
        self.set_setting("current", campaign.id)

    # Opening them with a key. None of this reads a campaign's state.

    def host_key(self, *, alone: bool = False) -> str:
        """A new key to every campaign. With `alone`, the earlier ones stop working."""
        key = new_key()
        with self._store.database.transaction(write=True) as connection:
            if alone:
                keys.delete(connection, kind="host")
            keys.put(connection, AccessKey(id=key_id(key), kind="host", created=self._storage.now()))
        return key

    def is_host(self, key: str) -> bool:
        return self._host(key) is not None

    def enter(self, key: str) -> Session | None:
        """The session of a device's key, or a guest's for the players' link. An unknown key opens nothing.

        A key that was signed out gives a session that raises `LockedOut` for all but `joining.ask_to_return`.
        """
        with self._store.database.transaction() as connection:
            found = keys.with_campaign(connection, key_id(key))
        if found is None:
            return None
        access, campaign, roster = found
        if access.kind == "invitation" or access.status in ("asking", "declined"):
            newcomer = Newcomer(access.id, access.label) if access.kind == "device" else None
            return Session(Gate(self._storage, campaign, Viewer(role="guest"), access, newcomer))
        player = roster.everyone.get(access.player or "") if access.status == "active" else None
        viewer = Viewer.of(player, roster) if player else Viewer(role="outsider")
        return Session(Gate(self._storage, campaign, viewer, access))

    def enter_to_act(self, key: str, campaign: str) -> Session | None:
        """As `enter`, with no reading if this process follows the campaign and knows the device.

        The key is then checked when the session reads or writes, so trust its `viewer` with nothing before that.
        """
        if (known := self._storage.known(campaign)) and (access := known.working_device(key_id(key))):
            roster = known.snapshot.roster
            if player := roster.everyone.get(access.player or ""):
                viewer = Viewer.of(player, roster)
                return Session(Gate(self._storage, known.snapshot.campaign, viewer, access, key_as_of=known.number))
        return self.enter(key)

    def enter_as_newcomer(self, invitation: str, device_key: str, label: str = "") -> Session | None:
        """A guest's session that can take a character or ask the GM. `device_key` is the new key they will use."""
        session = self.enter(invitation)
        if session is None or session.key is None or session.key.kind != "invitation":
            return None
        return Session(Gate(self._storage, session.campaign, session.viewer, None, Newcomer(key_id(device_key), label)))

    def enter_as_television(self, key: str, label: str = "") -> Session | None:
        """As `enter`, for a key that begins to work once a GM has typed its `pairing_code`."""
        pairing.admit(self._storage, key, label)
        return self.enter(key)

    def enter_as_owner(self, campaign: str, host_key: str | None, visitor_key: str | None = None) -> Session | None:
        """The GM's session for the host, or for the visitor who made the campaign."""
        host = self._host(host_key) if host_key else None
        found = self._store.campaign(campaign) if host or visitor_key else None
        if found is None or not (host or (visitor_key and found.owner == visitor_id(visitor_key))):
            return None
        return Session(Gate(self._storage, found, THE_GM, host))

    def _host(self, key: str) -> AccessKey | None:
        with self._storage.hosts.database.transaction() as connection:
            found = keys.one(connection, key_id(key))
        return found if found and found.kind == "host" else None

    def _as_gm(self, campaign: Campaign) -> Session:
        return Session(Gate(self._storage, campaign, THE_GM))
