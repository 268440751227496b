"""Tasks and Shifting Tasks."""

from msgspec import Struct

from elsewhen.chance import DECK, Card, Chance, Draw, Question
from elsewhen.engine import Result
from elsewhen.report import SUIT_SIGNS

STEPS = {"A": 4, "K": 3, "Q": 2, "J": 1}
"""How far a card moves the level: up when it is black, and down when it is red."""

PERFORMANCES = (
    "Unskilled",
    "Novice",
    "Competent",
    "Professional",
    "Expert",
    "Master",
    "Grand Master",
    "Hyped",
    "Off the scale",
)
DIFFICULTIES = {
    "Trivial": 1,
    "Average": 2,
    "Challenging": 3,
    "Difficult": 4,
    "Very Difficult": 5,
    "Extremely Difficult": 6,
    "Near Impossible": 7,
    "Impossible": 8,
}
LINK_DIFFICULTY = DIFFICULTIES["Average"]
MOST_FOCUS = 4


class Hand(Struct, frozen=True, kw_only=True):
    """How the cards for one Task are drawn."""

    speciality: bool = False
    choose: bool = False
    """Whether the player is asked which of a Speciality's cards to keep."""
    left: tuple[Card, ...] = DECK
    owner: str | None = None

    @property
    def size(self) -> int:
        return 2 if self.speciality else 1

    @property
    def reshuffles(self) -> bool:
        return len(self.left) < self.size


class Drawn(Result, frozen=True):
    colour: str
    level: int
    card: str
    """The card that counts."""
    cards: tuple[str, ...]


class Performed(Drawn, frozen=True):
    performance: str


class Shifted(Drawn, frozen=True):
    loss: int
    stability: int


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


def performance(level: int) -> str:
    return PERFORMANCES[min(max(level, 0), len(PERFORMANCES) - 1)]


def stability_loss(level: int) -> int:
    if level >= 3:
        return 0
    if level >= 1:
        return 5
    return 10 + 5 * -level


def draw(chance: Chance, hand: Hand) -> tuple[Card, tuple[str, ...]]:
    """The card that counts, and all that were drawn."""
    label = "Speciality" if hand.speciality else "Card"
    cards = chance.ask(Draw(hand.size, label, DECK if hand.reshuffles else hand.left, worth))
    kept, *others = sorted(cards, key=worth, reverse=True)
    for other in others:
        answers = {"best": f"Keep {face(kept)}", "other": f"Keep {face(other)}"}
        if hand.choose and chance.choose(Question("Which card?", answers, hand.owner)) == "other":
            kept, other = other, kept
        chance.set_aside(other)
    return kept, tuple(map(str, cards))


def task(chance: Chance, hand: Hand, level: int, difficulty: int | None) -> Performed:
    """A card moves the level, which must reach the Difficulty if there is one."""
    card, cards = draw(chance, hand)
    level += step(card)
    outcome = "performance" if difficulty is None else "success" if level >= difficulty else "failure"
    return Performed(outcome, colour(card), level, str(card), cards, performance(level))


def shifting_task(chance: Chance, hand: Hand, level: int, stability: int) -> Shifted:
    """A low level costs Stability, and only running out of it makes the Task fail."""
    card, cards = draw(chance, hand)
    level += step(card)
    loss = stability_loss(level)
    left = max(0, stability - loss)
    return Shifted("success" if left else "deleted", colour(card), level, str(card), cards, loss, left)
