"""The variants of the Matrix, and which of them each Shifter is in."""

from collections.abc import Collection, Iterable
from typing import Literal, TypeAlias

from elsewhen.engine import Record, fold
from elsewhen.games.shifter.rules.character import Shifter

NEXUS = "nexus"
MOST_ENTROPY = 10

Trend: TypeAlias = Literal["rising", "steady", "falling"]
DRIFT: dict[Trend, int] = {"rising": 1, "steady": 0, "falling": -1}


def name_key(name: str) -> str:
    """A variant's name is the same with or without its article, so that nobody's home is missed for want of one."""
    return fold(name).removeprefix("the-")


class Variant(Record):
    name: str
    year: int = 0
    """Its date. Years BC are negative."""
    notes: str = ""
    gm_notes: str = ""
    branches_from: str | None = None
    collapses_into: str | None = None
    natural: bool = False
    """Whether it leads to Nexus. The others are deviant."""
    grey_epoch: bool = False
    """Whether it has passed the Grey Epoch, so that its people have psionics."""
    destroyed: bool = False
    known: bool = True
    """Whether the players know of it."""
    entropy: int = MOST_ENTROPY // 2
    trend: Trend = "steady"
    """This and `entropy` count only under the ruling `entropy=tracked`."""

    @property
    def vitality(self) -> str:
        return f"entropy {self.entropy} of {MOST_ENTROPY}, {self.trend}"

    @property
    def date(self) -> str:
        return f"{-self.year} BC" if self.year < 0 else f"AD {self.year}"

    @property
    def traits(self) -> list[str]:
        marks = {"past the Grey Epoch": self.grey_epoch, "destroyed": self.destroyed, "secret": not self.known}
        return [self.date, "natural" if self.natural else "deviant", *(mark for mark, has in marks.items() if has)]

    def is_called(self, name: str) -> bool:
        return name_key(name) == name_key(self.name)

    def is_home_of(self, shifter: Shifter) -> bool:
        return self.is_called(shifter.home)


class Whereabouts(Record):
    """Where the party's Shifters are."""

    at: str = NEXUS
    """The team's variant: the destination of the latest journey, as long as anyone is there."""
    apart: dict[str, str] = {}
    """The variant of each Shifter who is somewhere else."""

    def of(self, who: str) -> str:
        return self.apart.get(who, self.at)

    @property
    def occupied(self) -> set[str]:
        return {self.at, *self.apart.values()}

    def after_move(self, party: Iterable[str], travellers: Collection[str], variant: str) -> "Whereabouts":
        places = {who: variant if who in travellers else self.of(who) for who in party}
        away = [place for place in places.values() if place != NEXUS]
        at = next((place for place in (variant, self.at, *away) if place in away), NEXUS)
        return Whereabouts(at=at, apart={who: place for who, place in places.items() if place != at})
