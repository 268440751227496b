"""Sheets that players send to the GM, who may accept one although it breaks the rules."""

from collections.abc import Callable
from typing import Protocol

import msgspec
from msgspec.structs import replace

from elsewhen.campaign.changes import plain
from elsewhen.campaign.db import keys, sent_sheets
from elsewhen.campaign.db.keys import AccessKey
from elsewhen.campaign.db.quota import require_room
from elsewhen.campaign.db.sent_sheets import SentSheet
from elsewhen.campaign.db.transaction import CampaignTransaction, digest, encode
from elsewhen.campaign.records import Entry
from elsewhen.campaign.roster import Player
from elsewhen.engine.limits import oversized, refuse_any
from elsewhen.engine.state import Character
from elsewhen.refusal import Refusal
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.joining import MOST_ASKING, Joining, new_player
from elsewhen.table.actions.characters import Add, free_name


class Perform(Protocol):
    """Does an action, and stores more in the transaction of its entry."""

    def __call__(
        self, action: Add, request: None, /, *, saved: Callable[[CampaignTransaction, Entry], None]
    ) -> Entry: ...


class SheetRequests:
    """The GM finds these among `People.requests`, and settles them with `approve` and `decline`."""

    def __init__(self, gate: Gate, perform: Perform) -> None:
        self._gate, self._perform = gate, perform

    def send(self, character: Character, player_name: str = "") -> SentSheet:
        """It replaces any that this person sent before. A newcomer may give their own name."""
        gate, joining = self._gate, Joining(self._gate)
        with gate.writing(guests=True) as transaction:
            joining.require_player_or_newcomer()
            play = gate.view(transaction).play
            refuse_any(oversized(character, play.game.sheet(play.pack)))
            character = replace(character, name=free_name(play, character.name))
            sender = gate.viewer.player or self._device()
            if sum(each.sender != sender for each in waiting_sheets(transaction)) >= MOST_ASKING:
                raise Refusal(f"{MOST_ASKING} sheets are waiting for the GM already; try again later.")
            sent = SentSheet(
                campaign=gate.campaign.id,
                sender=sender,
                id=digest({sender: plain(character)}),
                name=joining.player(transaction.roster, player_name or character.name).name,
                label=gate.newcomer.label if gate.newcomer else "",
                character=character.name,
                created=gate.storage.now(),
            )
            sent_sheets.put(transaction.connection, sent, encode(character))
            require_room(transaction)
            return sent

    def own(self) -> SentSheet | None:
        """What this person sent, while it waits or once it is turned down."""
        with self._gate.reading(guests=True) as transaction:
            found = sent_sheets.of_campaign(transaction.connection, self._gate.campaign.id)
        return next((each for each in found if each.sender in (self._gate.viewer.player, self._device())), None)

    def withdraw(self) -> None:
        """Take back one's sheet, or put away the news that it was turned down."""
        if sent := self.own():
            with self._gate.writing(guests=True) as transaction:
                sent_sheets.delete(transaction.connection, sent)

    def has(self, request: str) -> bool:
        with self._gate.reading() as transaction:
            return any(each.id == request for each in waiting_sheets(transaction))

    def read(self, request: str) -> tuple[SentSheet, Character]:
        with self._gate.reading() as transaction:
            self._gate.require_gm("read a sheet that was sent")
            sent, kind = _waiting(transaction, request), self._gate.view(transaction).play.game.character
            return sent, msgspec.json.decode(sent_sheets.body(transaction.connection, sent), type=kind)

    def accept(self, request: str) -> Player:
        """The character joins the party, and whoever sent the sheet plays them."""
        _, character = self.read(request)
        with self._gate.reading() as transaction:
            play = self._gate.view(transaction).play
        broken = any(each.severity == "error" for each in play.game.check(character, play.pack, play.rulings))
        seated: list[Player] = []

        def seat(transaction: CampaignTransaction, entry: Entry) -> None:
            sent, who = _waiting(transaction, request), entry.made[0]
            sent_sheets.delete(transaction.connection, sent)
            player = self._let_in(transaction, sent, who)
            transaction.roster = transaction.roster.changed(player, characters=(*player.characters, who), playing=who)
            seated.append(transaction.roster.players[player.id])

        self._perform(Add(sheet=plain(character), waived=broken), None, saved=seat)
        return seated[0]

    def decline(self, request: str) -> None:
        with self._gate.writing_as_gm("turn down a sheet") as transaction:
            sent_sheets.put(transaction.connection, replace(_waiting(transaction, request), declined=True), "")

    def _let_in(self, transaction: CampaignTransaction, sent: SentSheet, character: str) -> Player:
        """The sender as a player. A newcomer may have become one while their sheet waited."""
        key, roster = keys.one(transaction.connection, sent.sender), transaction.roster
        player = roster.players.get(key.player if key and key.player else sent.sender)
        if (key and key.campaign != sent.campaign) or (player and (player.sent_away or player.role != "player")):
            raise Refusal(f"{sent.name} is not a player at this table; turn the sheet down.")
        if player is None:
            player = new_player(roster, sent.name, character, sent.sender)
            device = AccessKey(id=sent.sender, kind="device", campaign=sent.campaign, label=sent.label)
            keys.put(transaction.connection, replace(device, player=player.id, created=self._gate.storage.now()))
        return player

    def _device(self) -> str:
        gate = self._gate
        return gate.newcomer.key_id if gate.newcomer else gate.key.id if gate.key else ""


def waiting_sheets(transaction: CampaignTransaction) -> list[SentSheet]:
    return [
        each for each in sent_sheets.of_campaign(transaction.connection, transaction.campaign.id) if not each.declined
    ]


def _waiting(transaction: CampaignTransaction, request: str) -> SentSheet:
    for sent in waiting_sheets(transaction):
        if sent.id == request:
            return sent
    raise Refusal("That sheet is no longer waiting.")
