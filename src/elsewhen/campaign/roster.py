"""The people in a campaign, and which characters each of them plays."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.records import GM

Role: TypeAlias = Literal["gm", "player", "watcher"]


class Player(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A person. Log entries and whispers refer to them by `id`."""

    id: str
    name: str
    role: Role = "player"
    characters: tuple[str, ...] = ()
    borrowed: tuple[str, ...] = ()
    """Other people's characters, which they play until the evening ends."""
    playing: str | None = None
    """The character that they switched to last."""
    sent_away: bool = False


class Roster(Struct, frozen=True):
    """Nobody is ever deleted from it, so that an id in the log never comes to mean another person."""

    players: dict[str, Player] = {}

    @property
    def everyone(self) -> dict[str, Player]:
        """With the first GM, who is stored only once something about them has changed."""
        return {GM: Player(id=GM, name="GM", role="gm")} | self.players

    @property
    def present(self) -> list[Player]:
        return [player for player in self.everyone.values() if not player.sent_away]

    def owner(self, character: str) -> Player | None:
        return next((player for player in self.present if character in player.characters), None)

    def played(self, characters: Iterable[str]) -> list[str]:
        """Those of some characters that a player has taken or borrowed."""
        taken = {who for player in self.present for who in (*player.characters, *player.borrowed)}
        return [who for who in characters if who in taken]

    def reserved(self, character: str) -> bool:
        """Whether its player was sent away, so that taking it needs the GM's approval."""
        return any(player.sent_away and character in player.characters for player in self.players.values())

    def stand_in(self, character: str) -> str:
        """The id that stands for "whoever takes this character" while it has no player.

        It is the character's own id unless a person has that: a first player is given their character's id.
        """
        return f"{character}'" if character in self.everyone else character

    def listeners(self, character: str) -> list[str]:
        """Whom a whisper to a character reaches: its borrower if it is lent, or else its player."""
        borrowers = [player.id for player in self.present if character in player.borrowed]
        owner = self.owner(character)
        return borrowers or [owner.id if owner else self.stand_in(character)]

    def changed(self, player: Player, **changes: object) -> "Roster":
        """With a player added or changed."""
        return Roster(self.players | {player.id: replace(player, **changes)})

    def released(self, character: str) -> "Roster":
        """With a character that belongs to nobody."""
        others = {key: tuple(c for c in each.characters if c != character) for key, each in self.players.items()}
        return Roster({key: replace(each, characters=others[key]) for key, each in self.players.items()}).returned(
            character
        )

    def returned(self, character: str | None = None) -> "Roster":
        """With the loan of a character ended, or every loan."""
        kept = {key: tuple(c for c in p.borrowed if character not in (None, c)) for key, p in self.players.items()}
        return Roster({key: replace(player, borrowed=kept[key]) for key, player in self.players.items()})
