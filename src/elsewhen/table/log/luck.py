"""How the dice have treated each player, against what chance predicts."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from math import fsum
from typing import Literal, TypeAlias

import numpy as np
from msgspec import Struct

from elsewhen.campaign.records import GM, Entry
from elsewhen.campaign.roster import Roster
from elsewhen.chance.cards import DECK, Card
from elsewhen.report import Cards, Dice
from elsewhen.table.actions.disclosure import Disclose

WINDOW = 2000
"""How many of the log's latest entries are looked at."""
LEAST_VARIANCE = 2.0
"""That of eight tosses of a coin. Under it, a record is too short to be called anything."""
UNUSUAL, RARE = 0.05, 0.005
MOST_SIDES = 20

Origin: TypeAlias = Literal["chance", "typed", "seeded"]
Fortune: TypeAlias = Literal["unknown", "cursed", "cold", "ordinary", "hot", "charmed"]
ORIGINS: tuple[Origin, ...] = ("chance", "typed", "seeded")


class JudgedRoll(Struct, frozen=True):
    heading: str
    chance: float
    success: bool
    forgone: float = 0
    """The chance that the roller's own answers gave up, which is not the fault of the dice."""


class Run(Struct, frozen=True):
    """Rolls that could have gone either way, oldest first."""

    attempts: tuple[JudgedRoll, ...]
    chances: tuple[float, ...]
    """The chance that these very rolls give no successes, one, two and so on."""

    @classmethod
    def of(cls, attempts: Sequence[JudgedRoll]) -> "Run":
        chances = np.ones(1)
        for attempt in attempts:
            chances = np.convolve(chances, (1 - attempt.chance, attempt.chance))
        return cls(tuple(attempts), tuple(chances.tolist()))

    @property
    def successes(self) -> int:
        return sum(attempt.success for attempt in self.attempts)

    @property
    def deserved(self) -> int:
        """The successes that these dice were worth, had every question been answered for the best chance."""
        return min(round(self.successes + fsum(attempt.forgone for attempt in self.attempts)), len(self.attempts))

    @property
    def expected(self) -> float:
        return fsum(attempt.chance for attempt in self.attempts)

    @property
    def as_good(self) -> float:
        """The chance of doing at least this well."""
        return min(fsum(self.chances[self.deserved :]), 1)

    @property
    def as_bad(self) -> float:
        return min(fsum(self.chances[: self.deserved + 1]), 1)

    @property
    def usual(self) -> tuple[int, int]:
        """The fewest and the most successes that are not `UNUSUAL`, so at least nine runs in ten fall between them."""
        low, high = np.searchsorted(np.cumsum(self.chances), (UNUSUAL, 1 - UNUSUAL))
        return int(low), int(high)

    @property
    def fortune(self) -> Fortune:
        if fsum(attempt.chance * (1 - attempt.chance) for attempt in self.attempts) < LEAST_VARIANCE:
            return "unknown"
        if self.as_good < UNUSUAL:
            return "charmed" if self.as_good < RARE else "hot"
        if self.as_bad < UNUSUAL:
            return "cursed" if self.as_bad < RARE else "cold"
        return "ordinary"

    def upset(self, success: bool) -> JudgedRoll | None:
        """The success, or the failure, that went furthest against the odds, if any did."""
        upsets = [
            each
            for each in self.attempts
            if each.success == success and abs(success - each.chance) > 0.5 and not each.forgone
        ]
        return max(upsets, key=lambda each: abs(success - each.chance), default=None)

    def streak(self, success: bool) -> int:
        streaks = groupby(attempt.success for attempt in self.attempts)
        return max((len([*streak]) for kind, streak in streaks if kind == success), default=0)


class Faces(Struct, frozen=True):
    """How often each face of one kind of die came up, or each rank or colour of card. All are equally likely."""

    kind: str
    counts: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())


class Luck(Struct, frozen=True):
    """One roller's rolls of one origin. `faces` has all that fell in them, the opposition's dice too."""

    who: str
    name: str
    origin: Origin
    run: Run
    faces: tuple[Faces, ...]


def luck(entries: Iterable[Entry], party: Mapping[str, str], roster: Roster) -> list[Luck]:
    """From entries as a viewer may read them, oldest first. Luck belongs to the person who rolled.

    What the GM rolls for one of the party counts for that character's player, and the rest for the GM.
    """
    names = {**party, **{player.id: player.name for player in roster.players.values()}, GM: "The GM"}
    rolls: defaultdict[tuple[str, Origin], list[Entry]] = defaultdict(list)
    for entry in filter(_counts, entries):
        who = entry.who if entry.by == GM and entry.who and entry.who in party else entry.by
        if (who not in roster.players or entry.by == GM) and (owner := roster.owner(who)):
            who = owner.id
        rolls[who, "typed" if entry.typed else "seeded" if entry.seeded else "chance"].append(entry)
    found = [
        Luck(who, names.get(who, theirs[-1].name), origin, Run.of(_attempts(theirs)), _faces(theirs))
        for (who, origin), theirs in rolls.items()
    ]
    found = [each for each in found if each.run.attempts or each.faces]
    return sorted(found, key=lambda each: (ORIGINS.index(each.origin), each.who == GM, each.name))


def _counts(entry: Entry) -> bool:
    """A disclosure repeats another entry's dice, and a dropped roll never came to anything."""
    standing = not (entry.undone or entry.reverses or entry.action in (Disclose.command(), "drop"))
    return standing and bool(entry.thrown)


def _attempts(entries: Iterable[Entry]) -> list[JudgedRoll]:
    return [
        JudgedRoll(entry.heading, entry.chance, bool(entry.success), entry.forgone)
        for entry in entries
        if entry.chance is not None and 0 < entry.chance < 1 and entry.forgone is not None
    ]


def _faces(entries: Iterable[Entry]) -> tuple[Faces, ...]:
    dice: defaultdict[str, Counter[int]] = defaultdict(Counter)
    cards: list[Card] = []
    for part in (part for entry in entries for part in entry.parts):
        if isinstance(part, Dice):
            dice[part.die].update(part.faces + part.extra)
        elif isinstance(part, Cards):
            cards += map(Card, part.cards)
    found = [
        Faces(die, {str(face): dice[die][face] for face in _sides(die)})
        for die in sorted(dice, key=lambda die: len(_sides(die)))
        if 1 < len(_sides(die)) <= MOST_SIDES
    ]
    if cards:
        ranks, black = Counter(card.rank for card in cards), sum(card.black for card in cards)
        found.append(Faces("Cards by colour", {"Black": black, "Red": len(cards) - black}))
        found.append(Faces("Cards by rank", {card.rank: ranks[card.rank] for card in DECK}))
    return tuple(found)


def _sides(die: str) -> range:
    return range(-1, 2) if die == "dF" else range(1, int(die[1:]) + 1)
