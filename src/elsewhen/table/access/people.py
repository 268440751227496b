"""Looking after the people at a table: their roles, characters, devices and links."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.db import keys
from elsewhen.campaign.db.keys import AccessKey
from elsewhen.campaign.db.sent_sheets import SentSheet
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import GM
from elsewhen.campaign.roster import Player, Role, Roster
from elsewhen.refusal import Forbidden, Refusal
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.joining import find_player, new_player, party_member, require_unused
from elsewhen.table.access.links import key_id, new_key
from elsewhen.table.access.sheet_requests import SheetRequests, waiting_sheets
from elsewhen.table.access.snapshot import Snapshot


class JoinRequest(Struct, frozen=True):
    """Someone who waits for the GM to let them in."""

    id: str
    text: str
    """Who asks for what, as a sentence."""
    as_player: str | None
    """The name of the player that they would be let in as, if that person is at the table already."""
    sheet: bool = False
    """Whether they ask the GM to accept a sheet, which `Session.sheet_requests` can show."""


class People:
    """Players and characters are named by id or name. Players may only change what is their own."""

    def __init__(self, gate: Gate, sheets: SheetRequests) -> None:
        self._gate, self._sheets = gate, sheets

    def devices(self) -> dict[str, list[AccessKey]]:
        """The keys that work, by player: everyone's for the GM, and otherwise one's own."""
        with self._gate.reading() as transaction:
            viewer, working = self._gate.viewer, [key for key in self._keys(transaction) if key.status == "active"]
            players = (each.id for each in transaction.roster.present if viewer.gm or each.id == viewer.player)
            return {player: [key for key in working if key.player == player] for player in players}

    def requests(self) -> list[JoinRequest]:
        """There are none for anyone but the GM."""
        with self._gate.reading() as transaction:
            if not self._gate.viewer.gm:
                return []
            snapshot = self._gate.storage.snapshot(transaction)
            return join_requests(snapshot, self._keys(transaction), waiting_sheets(transaction))

    def approve(self, request: str, *, alone: bool = False) -> Player:
        """Let someone in, or accept their sheet. With `alone`, that player's other devices are signed out."""
        if self._sheets.has(request):
            return self._sheets.accept(request)
        with self._gate.writing_as_gm("let someone in") as transaction:
            key = self._waiting(transaction, request)
            player = self._admitted(transaction, key)
            self._require_authority(player)
            transaction.roster = transaction.roster.changed(player)
            if alone:
                keys.revoke(transaction.connection, self._gate.campaign.id, player=player.id)
            keys.put(transaction.connection, replace(key, status="active", player=player.id, character=None))
            return player

    def decline(self, request: str) -> None:
        if self._sheets.has(request):
            self._sheets.decline(request)
            return
        with self._gate.writing_as_gm("turn someone away") as transaction:
            key = self._waiting(transaction, request)
            keys.put(transaction.connection, replace(key, status="declined" if key.status == "asking" else "revoked"))

    def add(self, name: str, role: Role = "player") -> Player:
        """A person with no device yet. `link` gives them one."""
        with self._gate.writing_as_gm("add a player") as transaction:
            roster = transaction.roster
            player = replace(new_player(roster, require_unused(roster, name), None, key_id(new_key())), role=role)
            self._require_authority(player)
            transaction.roster = roster.changed(player)
            return player

    def rename(self, player: str, name: str) -> Player:
        with self._gate.writing() as transaction:
            found = self._own_or_gm(transaction.roster, player)
            return self._change(transaction, found, name=require_unused(transaction.roster, name, found.id))

    def set_role(self, player: str, role: Role) -> Player:
        """They keep their characters, and play them again once they are a player."""
        with self._gate.writing_as_gm("change someone's role") as transaction:
            found = self._not_the_first_gm(transaction.roster, player)
            self._require_authority(replace(found, role=role))
            return self._change(transaction, found, role=role)

    def send_away(self, player: str) -> Player:
        """Sign out all of someone's devices. Their characters can then be taken only with the GM's approval."""
        with self._gate.writing_as_gm("send someone away") as transaction:
            found = self._not_the_first_gm(transaction.roster, player)
            keys.revoke(transaction.connection, self._gate.campaign.id, player=found.id)
            return self._change(transaction, found, sent_away=True, borrowed=())

    def give(self, character: str, player: str, *, lend: bool = False) -> Player:
        """Make a character someone's own, or `lend` it to them until the evening ends."""
        with self._gate.writing_as_gm("give or lend a character") as transaction:
            who, name = party_member(self._party(transaction), character)
            found = find_player(transaction.roster, player)
            if found.role != "player" or who in found.characters:
                why = f"plays {name} already" if found.role == "player" else "is not a player"
                raise Refusal(f"{found.name} {why}; pick another.", "player")
            transaction.roster = transaction.roster.returned(who) if lend else transaction.roster.released(who)
            found, field = transaction.roster.players[found.id], "borrowed" if lend else "characters"
            return self._change(transaction, found, **{field: (*getattr(found, field), who)})

    def release(self, character: str) -> str:
        """Give up a character, so that anyone can take it. Its name is returned."""
        with self._gate.writing() as transaction:
            who, name = party_member(self._party(transaction), character)
            roster, viewer = transaction.roster, self._gate.viewer
            if not viewer.speaks_for(who):
                raise Forbidden("Only the GM can free someone else's character.")
            only_borrowed = not viewer.gm and who not in roster.players[viewer.player].characters
            transaction.roster = roster.returned(who) if only_borrowed else roster.released(who)
            return name

    def end_loan(self, character: str) -> None:
        with self._gate.writing_as_gm("end a loan") as transaction:
            transaction.roster = transaction.roster.returned(party_member(self._party(transaction), character)[0])

    def player_for(self, character: str) -> Player:
        """A character's player. If it has none, one is added and named after it."""
        with self._gate.writing_as_gm("add a player") as transaction:
            who, name = party_member(self._party(transaction), character)
            if (player := transaction.roster.owner(who)) is None:
                player = replace(new_player(transaction.roster, name, who, key_id(new_key())), characters=(who,))
                transaction.roster = transaction.roster.released(who).changed(player)
            return player

    def link(self, player: str | None = None, label: str = "Private link", *, alone: bool = False) -> str:
        """A new key for a person, by default oneself. With `alone`, their other devices are signed out."""
        gate, key = self._gate, new_key()
        with gate.writing() as transaction:
            found = self._own_or_gm(transaction.roster, player or gate.viewer.player)
            if alone:
                keys.revoke(transaction.connection, gate.campaign.id, player=found.id)
            device = AccessKey(id=key_id(key), kind="device", campaign=gate.campaign.id, player=found.id, label=label)
            keys.put(transaction.connection, replace(device, created=gate.storage.now()))
        return key

    def sign_out(self, device: str) -> None:
        with self._gate.writing() as transaction:
            key = next((key for key in self._keys(transaction) if key.id == device and key.status == "active"), None)
            if key is None or key.player is None:
                raise Refusal("That device is signed out already.", "device")
            self._own_or_gm(transaction.roster, key.player)
            keys.revoke(transaction.connection, self._gate.campaign.id, id=device)

    def invitation(self, *, afresh: bool = False) -> str:
        """The key in the players' link. Making it `afresh` shuts out the old link, and signs nobody out."""
        with self._gate.reading() as transaction:
            self._gate.require_gm("invite players")
            if not afresh and (key := self._invitation(transaction)):
                return key
        with self._gate.writing() as transaction:
            if not afresh and (key := self._invitation(transaction)):
                return key
            campaign, key = self._gate.campaign.id, new_key()
            keys.delete(transaction.connection, campaign=campaign, kind="invitation")
            for status in ("asking", "declined"):
                keys.delete(transaction.connection, campaign=campaign, status=status)
            keys.put(
                transaction.connection, AccessKey(id=key_id(key), kind="invitation", campaign=campaign, secret=key)
            )
        return key

    def _invitation(self, transaction: CampaignTransaction) -> str | None:
        return next((key.secret for key in self._keys(transaction) if key.kind == "invitation"), None)

    def _admitted(self, transaction: CampaignTransaction, key: AccessKey) -> Player:
        roster = transaction.roster
        if key.player:
            player = roster.everyone[key.player]
            kept = tuple(who for who in player.characters if roster.owner(who) in (None, player))
            return replace(player, sent_away=False, characters=kept)
        if key.character is None:
            return replace(new_player(roster, key.name, None, key.id), role="watcher")
        who, name = party_member(self._party(transaction), key.character)
        if owner := roster.owner(who):
            return owner
        transaction.roster = roster.released(who)
        return replace(new_player(roster, key.name or name, who, key.id), characters=(who,))

    def _waiting(self, transaction: CampaignTransaction, request: str) -> AccessKey:
        for key in self._keys(transaction):
            if key.id == request and key.status in ("asking", "returning"):
                return key
        raise Refusal("They are no longer waiting.")

    def _own_or_gm(self, roster: Roster, player: str) -> Player:
        found = find_player(roster, player)
        if found.id != self._gate.viewer.player:
            self._gate.require_gm("do that for someone else")
            self._require_authority(found)
        return found

    def _not_the_first_gm(self, roster: Roster, player: str) -> Player:
        found = self._own_or_gm(roster, player)
        if found.id == GM:
            raise Refusal("The campaign's first GM stays its GM.", "player")
        return found

    def _require_authority(self, over: Player) -> None:
        if over.role == "gm" and self._gate.viewer.player != GM:
            raise Forbidden("Only the campaign's first GM can name a GM, or change another GM's access.")

    def _change(self, transaction: CampaignTransaction, player: Player, **changes: object) -> Player:
        transaction.roster = transaction.roster.changed(player, **changes)
        return transaction.roster.players[player.id]

    def _keys(self, transaction: CampaignTransaction) -> list[AccessKey]:
        return keys.of_campaign(transaction.connection, self._gate.campaign.id)

    def _party(self, transaction: CampaignTransaction) -> dict[str, str]:
        return self._gate.storage.snapshot(transaction).party


def join_requests(snapshot: Snapshot, known: Iterable[AccessKey], sheets: Iterable[SentSheet]) -> list[JoinRequest]:
    """For the GM alone."""
    roster, requests = snapshot.roster, []
    for key in [key for key in known if key.status in ("asking", "returning")]:
        player = roster.everyone[key.player] if key.player else roster.owner(key.character or "")
        name, device = key.name or "Someone", f" ({key.label})" if key.label else ""
        if key.player and player:
            text = f"{player.name}{device} asks to come back."
        elif key.character is None:
            text = f"{name}{device} asks to watch."
        elif key.character in snapshot.party:
            text = f"{name}{device} asks to play {snapshot.party[key.character]}."
        else:
            continue
        requests.append(JoinRequest(key.id, text, player.name if player and not player.sent_away else None))
    for sent in sheets:
        sender = "Someone" if sent.name == sent.character else sent.name
        text = f"{sender}{f' ({sent.label})' if sent.label else ''} asks you to accept a sheet for {sent.character}."
        requests.append(JoinRequest(sent.id, text, None, sheet=True))
    return requests
