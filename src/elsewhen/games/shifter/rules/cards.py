"""What each card is worth, and drawing the one that counts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.chance import DECK, Card, Chance, Draw, Question, Seen, Spread
from elsewhen.report import SUIT_SIGNS

STEPS = {"A": 4, "K": 3, "Q": 2, "J": 1}
"""How far a card moves the level: up when it is black, and down when it is red."""


def step(card: Card) -> int:
    return STEPS.get(card.rank, 0) * (1 if card.black else -1)


def worth(card: Card) -> tuple[int, bool]:
    """All that matters about a card. Black breaks a tie."""
    return step(card), card.black


def colour(card: Card) -> str:
    return "black" if card.black else "red"


def face(card: Card) -> str:
    """`K♠ +3`."""
    return f"{card.rank}{SUIT_SIGNS[card[-1]]} {step(card):+}"


def best_first(cards: Iterable[Card]) -> list[Card]:
    return sorted(cards, key=worth, reverse=True)


class Hand(Struct, frozen=True, kw_only=True):
    """How the cards for one Task are drawn."""

    speciality: bool = False
    choose: bool = False
    """Whether the player is asked which of a Speciality's cards to keep."""
    left: tuple[Card, ...] = DECK
    running: bool = False
    """Whether its cards will be missing from the deck for a second try."""
    owner: str | None = None
    label: str = "Task"

    @property
    def size(self) -> int:
        return 2 if self.speciality else 1

    @property
    def reshuffles(self) -> bool:
        return len(self.left) < self.size

    @property
    def deck(self) -> tuple[Card, ...]:
        return DECK if self.reshuffles else self.left

    def after(self, drawn: tuple[str, ...], *, speciality: bool) -> Self:
        """The hand for a second try, once this one has been drawn."""
        left = tuple(card for card in self.deck if card not in drawn) if self.running else self.left
        return replace(self, speciality=speciality, left=left, running=False, label="Second try")


class RankedDraw(Draw, frozen=True):
    """A draw in which only the best few cards matter, so that odds can try one draw for all that share them.

    A Lash's two draws then make hundreds of cases instead of ten thousand.
    """

    matter: int = 1

    def spread(self, seen: Seen) -> Spread[tuple[Card, ...]]:
        piles = defaultdict(list)
        for card in best_first(self.deck):
            piles[self.alike(card)].append(card)
        examples, ways = {}, Counter[tuple[object, ...]]()
        for kinds in combinations_with_replacement(piles, self.count):
            taken, best = Counter(kinds).items(), kinds[: self.matter]
            if hands := prod(comb(len(piles[kind]), n) for kind, n in taken):
                examples[best] = tuple(card for kind, n in taken for card in piles[kind][:n])
                ways[best] += hands
        return Spread([(cards, ways[best]) for best, cards in examples.items()], comb(len(self.deck), self.count))


def draw(chance: Chance, hand: Hand) -> tuple[Card, tuple[str, ...]]:
    """The card that counts, and all that were drawn."""
    # Odds always keep the better card, so the other matters to them only by being out of the deck.
    cards = chance.ask(RankedDraw(hand.size, hand.label, hand.deck, worth, hand.size if hand.running else 1))
    kept, *others = best_first(cards)
    for other in others:
        answers = {"best": f"Keep {face(kept)}", "other": f"Keep {face(other)}"}
        stakes = "Only the card that you keep moves your level."
        if hand.choose and chance.choose(Question("Which card?", answers, hand.owner, stakes)) == "other":
            kept, other = other, kept
        chance.set_aside(other)
    return kept, tuple(map(str, cards))
