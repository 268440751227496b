"""What anyone does for themselves: take a character, switch to another, or ask the GM for a place."""

from msgspec.structs import replace

from elsewhen.campaign.db import keys
from elsewhen.campaign.db.keys import AccessKey
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.roster import Player, Roster
from elsewhen.engine.fields import Text
from elsewhen.refusal import Forbidden, Refusal, find, fold, quote
from elsewhen.table.access.gate import Gate
from elsewhen.table.viewer import Viewer

MOST_ASKING = 20
MOST_PLAYERS = 200


class Joining:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate

    def claim(self, character: str, name: str = "") -> bool:
        """Play one of the party, besides any others. A newcomer gives their own `name`, or is called after it.

        A newcomer who wants a character that has a player, or had one who was sent away, waits for the GM instead, and
        this returns false. That is also how a player gets in on a new phone.
        """
        with self._gate.writing(guests=True) as transaction:
            who, called = self._character(transaction, character)
            roster, viewer = transaction.roster, self._gate.viewer
            self.require_player_or_newcomer()
            if who in viewer.characters or not (roster.owner(who) or roster.reserved(who)):
                self.take(transaction, who, self.player(roster, name or called, who))
                return True
            if viewer.player:
                raise Refusal(f"{called} belongs to another player; the GM can lend or give them to you.")
            self._ask(transaction, who, name)
            return False

    def ask_to_watch(self, name: str) -> None:
        with self._gate.writing(guests=True) as transaction:
            if self._gate.viewer.player:
                raise Refusal("You are at this table already.")
            self._ask(transaction, None, person_name(name))

    def ask_to_return(self) -> None:
        """For a device that is locked out."""
        gate = self._gate
        with gate.storage.store.writing(gate.campaign.id) as transaction:
            key = keys.one(transaction.connection, gate.key.id) if gate.key else None
            if key and key.status == "revoked":
                self._wait(transaction, replace(key, status="returning"))

    def switch(self, character: str) -> None:
        """Play another of one's own or borrowed characters, on every device."""
        with self._gate.writing() as transaction:
            who, called = self._character(transaction, character)
            if who not in self._gate.viewer.characters:
                raise Forbidden(f"{called} is not one of your characters.")
            self.take(transaction, who, transaction.roster.players[self._gate.viewer.player])

    def require_player_or_newcomer(self) -> None:
        gate = self._gate
        if gate.viewer.gm:
            raise Refusal("The GM can act for every character already.")
        if gate.viewer.role != "player" and (gate.viewer.player or gate.newcomer is None):
            raise Forbidden("You are here to watch; ask the GM to make you a player.")

    def player(self, roster: Roster, name: str, character: str | None = None) -> Player:
        """This person, or for a newcomer, the player that they would become."""
        gate = self._gate
        if gate.viewer.player in roster.players or gate.newcomer is None:
            return roster.players[gate.viewer.player]
        return new_player(roster, name, character, gate.newcomer.key_id)

    def take(self, transaction: CampaignTransaction, who: str, player: Player) -> None:
        """Make a character the one that this person plays, and let a newcomer's device in."""
        gate = self._gate
        owned = player.characters if who in (*player.characters, *player.borrowed) else (*player.characters, who)
        if gate.newcomer and player.id not in transaction.roster.players:
            gate.key = replace(self._new_key(transaction), player=player.id)
            keys.put(transaction.connection, gate.key)
        transaction.roster = transaction.roster.changed(player, characters=owned, playing=who)
        gate.viewer = Viewer.of(transaction.roster.players[player.id], transaction.roster)

    def _ask(self, transaction: CampaignTransaction, who: str | None, name: str) -> None:
        asking = replace(self._new_key(transaction), status="asking", character=who, name=Text("").read(name))
        self._wait(transaction, asking)

    def _wait(self, transaction: CampaignTransaction, key: AccessKey) -> None:
        others = (
            each for each in keys.of_campaign(transaction.connection, self._gate.campaign.id) if each.id != key.id
        )
        if sum(each.status in ("asking", "returning") for each in others) >= MOST_ASKING:
            raise Refusal(f"{MOST_ASKING} people are waiting for the GM already; try again later.")
        keys.put(transaction.connection, key)
        self._gate.key = key

    def _new_key(self, transaction: CampaignTransaction) -> AccessKey:
        gate, newcomer = self._gate, self._gate.newcomer
        before = keys.one(transaction.connection, newcomer.key_id) if newcomer else None
        unused = before is None or (before.campaign == gate.campaign.id and before.status in ("asking", "declined"))
        if newcomer is None or not unused:
            raise Refusal("This device's key is in use already; open the players' link again.")
        created = gate.storage.now()
        return AccessKey(
            id=newcomer.key_id, kind="device", campaign=gate.campaign.id, label=newcomer.label, created=created
        )

    def _character(self, transaction: CampaignTransaction, name: str) -> tuple[str, str]:
        return party_member(self._gate.storage.snapshot(transaction).party, name)


def party_member(party: dict[str, str], name: str) -> tuple[str, str]:
    """A character's id and name, from either."""
    who = find(name, party, "player's character", partly=True)
    return who, party[who]


def person_name(typed: str) -> str:
    try:
        name = Text("").read(typed)
    except Refusal as refusal:
        raise refusal.about(field="name") from None
    if not name:
        raise Refusal("A player needs a name.", "name")
    return name


def new_player(roster: Roster, name: str, character: str | None, unique: str) -> Player:
    """A character's first player gets its id, and with that whatever was whispered to it before they came."""
    if len(roster.players) >= MOST_PLAYERS:
        raise Refusal(f"A campaign holds {MOST_PLAYERS} people at most.")
    taken, name = {fold(player.name) for player in roster.present}, person_name(name)
    free = next(each for n in range(1, MOST_PLAYERS + 3) if fold(each := f"{name} {n}" if n > 1 else name) not in taken)
    first = character and character not in roster.everyone
    return Player(id=character if character and first else f"p{unique[:12]}", name=free)


def find_player(roster: Roster, name: str) -> Player:
    """Someone who is at the table, by id or name."""
    names = {player.id: player.name for player in roster.present}
    try:
        return roster.everyone[find(name, names, "player called", partly=True)]
    except Refusal as refusal:
        raise refusal.about(field="player") from None


def require_unused(roster: Roster, name: str, keeper: str = "") -> str:
    name = person_name(name)
    if any(fold(player.name) == fold(name) and player.id != keeper for player in roster.present):
        raise Refusal(f"There is a player called {quote(name)} already; give another name.", "name")
    return name
