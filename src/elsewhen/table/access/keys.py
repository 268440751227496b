"""Who sits where. A seat is the GM's or a character's, and any number of keys may reach it."""

import secrets
from hashlib import sha256

from msgspec.structs import replace

from elsewhen.campaign.db import keys as stored
from elsewhen.campaign.db.keys import Pass, Role
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.refusal import Refusal
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.table import Table
from elsewhen.table.turns.request import Viewer

__all__ = ["Pass", "Role", "Seats", "key_in", "link_path", "new_key", "pass_id", "viewer_of"]

MOST_ASKING = 20


def new_key() -> str:
    return secrets.token_urlsafe(18)


def pass_id(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()[:32]


def link_path(key: str) -> str:
    """What follows the server's address in a link."""
    return f"/join/{key}"


def key_in(link: str) -> str:
    """The key in a link, or a key as it is."""
    return link.strip().partition("?")[0].rstrip("/").rpartition("/")[2]


def viewer_of(held: Pass) -> Viewer:
    return Viewer(gm=held.role in ("host", "gm"), character=held.character if held.role == "player" else None)


class Seats:
    """Whoever calls these has checked that the person may: only `claim` is for guests."""

    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns, self._store = campaigns, campaigns.store

    def holding(self, key: str) -> Pass | None:
        """What a key opens, unless it has been withdrawn."""
        with self._store.database.transaction() as connection:
            return stored.one(connection, pass_id(key))

    def opening(self, campaign: str, key: str) -> tuple[Table, Pass] | None:
        """A campaign's table as the holder of a key sees it, with their pass, if the key is to that campaign."""
        with self._store.database.transaction() as connection:
            held = stored.one(connection, pass_id(key))
            if held is None or held.campaign != campaign:
                return None
            return Table(self._campaigns, CampaignTransaction(connection, campaign).campaign, viewer_of(held)), held

    def roster(self, campaign: str) -> list[Pass]:
        """Every pass that stands for a campaign."""
        with self._store.database.transaction() as connection:
            return stored.of_campaign(connection, campaign)

    def host_key(self, *, alone: bool = False) -> str:
        """A new key to every campaign. With `alone`, the earlier ones stop working."""
        key = new_key()
        with self._store.database.transaction(write=True) as connection:
            if alone:
                stored.withdraw(connection, role="host")
            stored.put(connection, Pass(id=pass_id(key), campaign=None, role="host"))
        return key

    def key(self, campaign: str, viewer: Viewer, *, alone: bool = False) -> str:
        """A new key to the GM's seat or a character's. With `alone`, the seat's earlier ones stop working."""
        key = new_key()
        new = Pass(id=pass_id(key), campaign=campaign, role="gm" if viewer.gm else "player", character=viewer.character)
        with self._store.writing(campaign) as transaction:
            if not viewer.gm:
                _name(transaction, viewer.character)
            if alone:
                stored.withdraw(transaction.connection, campaign=campaign, role=new.role, character=new.character)
            stored.put(transaction.connection, new)
        return key

    def invitation(self, campaign: str, *, afresh: bool = False) -> str:
        """The key in the players' link. Making it `afresh` shuts out the old link, and unseats nobody."""
        if not afresh and (key := _invitation(self.roster(campaign))):
            return key
        with self._store.writing(campaign) as transaction:
            if not afresh and (key := _invitation(stored.of_campaign(transaction.connection, campaign))):
                return key
            for role in ("guest", "asking"):
                stored.withdraw(transaction.connection, campaign=campaign, role=role)
            key = new_key()
            stored.put(transaction.connection, Pass(id=pass_id(key), campaign=campaign, role="guest", key=key))
        return key

    def claim(self, campaign: str, character: str, key: str, *, or_ask: bool = False) -> Pass:
        """Let a key of the guest's own reach a character that nobody plays. One who is played, they can ask for."""
        claimed = Pass(id=pass_id(key), campaign=campaign, role="player", character=character)
        with self._store.writing(campaign) as transaction:
            name, roster = _name(transaction, character), stored.of_campaign(transaction.connection, campaign)
            before = stored.one(transaction.connection, claimed.id)
            if before and (before.campaign != campaign or before.role not in ("player", "asking")):
                raise Refusal("That key opens something else; open the players' link again.")
            if claimed not in roster and any(viewer_of(held).character == character for held in roster):
                # Asking would cost someone who is seated their own seat.
                seated = before and viewer_of(before).character in transaction.state["characters"]
                if seated or not or_ask:
                    raise Refusal(f"Somebody plays {name} already; the GM can free the seat.")
                if sum(held.role == "asking" for held in roster if held != before) >= MOST_ASKING:
                    raise Refusal(f"{MOST_ASKING} people are waiting for the GM already; try again later.")
                claimed = replace(claimed, role="asking")
            stored.put(transaction.connection, claimed)
        return claimed

    def approve(self, campaign: str, asking: str) -> None:
        """Seat someone who asked, by their pass's id."""
        with self._store.writing(campaign) as transaction:
            held = stored.one(transaction.connection, asking)
            if held is None or held.campaign != campaign or held.role not in ("asking", "player"):
                raise Refusal("They are no longer waiting.")
            stored.put(transaction.connection, replace(held, role="player"))

    def withdraw(self, campaign: str, held: str) -> None:
        """Make one pass stop working, by its id."""
        with self._store.writing(campaign) as transaction:
            stored.withdraw(transaction.connection, campaign=campaign, id=held)

    def free(self, campaign: str, character: str) -> None:
        """Send away whoever plays a character, on every device."""
        with self._store.writing(campaign) as transaction:
            stored.withdraw(transaction.connection, campaign=campaign, character=character)


def _invitation(roster: list[Pass]) -> str | None:
    return next((held.key for held in roster if held.role == "guest"), None)


def _name(transaction: CampaignTransaction, character: str | None) -> str:
    """An opponent gets the same answer as nobody, so that guessing betrays none."""
    member = transaction.state["characters"].get(character)
    if member is None or member["opponent"]:
        raise Refusal("That character is not in the party; pick another.")
    return str(member["sheet"]["name"])
