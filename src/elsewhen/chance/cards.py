"""A deck of 52 playing cards."""

from collections import Counter
from collections.abc import Callable, Hashable
from itertools import permutations
from math import perm

from msgspec import Struct

from elsewhen.chance.asking import Seen, Source, Spread


class Card(str):
    """Rank, then suit: `KS`, `10H`."""

    __slots__ = ()

    @property
    def rank(self) -> str:
        return self[:-1]

    @property
    def black(self) -> bool:
        return self[-1] in "SC"


DECK = tuple(Card(f"{rank}{suit}") for suit in "SHDC" for rank in ("A", *range(2, 11), "J", "Q", "K"))


class Draw(Struct, frozen=True):
    """Cards drawn without replacement. For odds, cards with the same `alike` value are interchangeable."""

    count: int
    label: str
    deck: tuple[Card, ...] = DECK
    alike: Callable[[Card], Hashable] = str

    def throw(self, source: Source) -> tuple[Card, ...]:
        return tuple(map(Card, source.cards(self.count, self.deck, self.label)))

    def spread(self, seen: Seen) -> Spread[tuple[Card, ...]]:
        kinds = [self.alike(card) for card in self.deck]
        examples = dict(zip(permutations(kinds, self.count), permutations(self.deck, self.count), strict=True))
        ways = Counter(permutations(kinds, self.count))
        return Spread([(examples[kind], n) for kind, n in ways.items()], perm(len(self.deck), self.count))
