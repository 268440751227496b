"""Who is looking or acting."""

from collections.abc import Container
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.records import GM, Report
from elsewhen.campaign.roster import Player, Role, Roster


class Viewer(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A person as far as permissions go. With no arguments, an anonymous watcher: what they see, anyone may."""

    role: Role | Literal["guest", "outsider"] = "watcher"
    """A `guest` holds only the players' link. An `outsider` was sent away or signed out, and sees nothing."""
    player: str = ""
    name: str = ""
    characters: tuple[str, ...] = ()
    """Their own and those that they have borrowed."""
    character: str | None = None
    """The one that they are playing now."""
    audiences: frozenset[str] = frozenset()
    """The ids by which log entries can address them."""

    @classmethod
    def of(cls, player: Player, roster: Roster) -> "Viewer":
        if player.sent_away:
            return cls(role="outsider")
        if player.role != "player":
            return cls(role=player.role, player=player.id, name=player.name, audiences=frozenset([player.id]))
        characters = (*player.characters, *player.borrowed)
        return cls(
            role="player",
            player=player.id,
            name=player.name,
            characters=characters,
            character=player.playing if player.playing in characters else next(iter(characters), None),
            audiences=frozenset([player.id, *map(roster.stand_in, player.characters)]),
        )

    @property
    def gm(self) -> bool:
        return self.role == "gm"

    @property
    def id(self) -> str:
        """What their log entries are marked with."""
        return GM if self.gm else self.player

    @property
    def may_act(self) -> bool:
        return self.role in ("gm", "player")

    def speaks_for(self, owner: str | None) -> bool:
        """Whether they may act for a character, or answer a prompt with this `owner`."""
        return self.gm or owner in (*self.characters, f"player:{self.player}")

    def did(self, report: Report) -> bool:
        """Whether an entry or a prompt counts as their own. For the GM, all do."""
        return self.gm or report.by in self.audiences

    def hears(self, audience: tuple[str, ...] | None) -> bool:
        return self.gm or audience is None or not self.audiences.isdisjoint(audience)

    def among(self, cast: Container[str]) -> "Viewer":
        """Without those of their characters who have left the campaign."""
        if (left := tuple(who for who in self.characters if who in cast)) == self.characters:
            return self
        return replace(self, characters=left, character=self.character if self.character in left else (*left, None)[0])


THE_GM = Viewer(role="gm", player=GM, name="GM", audiences=frozenset([GM]))
ANYONE = Viewer()
