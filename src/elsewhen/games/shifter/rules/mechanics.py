"""Tasks, Shifting Tasks and Lashing, as functions of the cards."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from elsewhen.chance import Chance
from elsewhen.engine import Result
from elsewhen.games.shifter.rules.cards import Hand, colour, draw, step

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
FULL_STABILITY = 100


class Redraw(Struct, frozen=True, kw_only=True):
    """The Task that a Lash takes back."""

    speciality: bool
    level: int
    difficulty: int | None = None
    shifting: bool = False
    loss: int = 0
    """What it cost, if it was a Shifting Task."""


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


class Lashed(Shifted, frozen=True):
    """The outcome is that of the whole Lash. The inherited facts are those of its own Shifting Task."""

    final_stability: int
    redraw: Performed | Shifted | None = None


def performance(level: int) -> str:
    return PERFORMANCES[min(max(level, 0), len(PERFORMANCES) - 1)]


def stability_loss(level: int) -> int:
    if level >= 3:
        return 0
    if level >= 1:
        return 5
    return 10 + 5 * -level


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


def lash(chance: Chance, hand: Hand, level: int, stability: int, again: Redraw | None) -> Lashed:
    """A Shifting Task, and for a Shifter who survives it, a second try at an earlier Task."""
    own = shifting_task(chance, hand, level, stability)
    lashed = Lashed(**asdict(own), final_stability=own.stability)
    if again is None or own.outcome == "deleted":
        return lashed
    hand = hand.after(own.cards, speciality=again.speciality)
    if again.shifting:
        shifted = shifting_task(chance, hand, again.level, min(own.stability + again.loss, FULL_STABILITY))
        return replace(lashed, outcome=shifted.outcome, final_stability=shifted.stability, redraw=shifted)
    performed = task(chance, hand, again.level, again.difficulty)
    # With no Difficulty to miss, getting the second try is all that can succeed.
    return replace(lashed, outcome="failure" if performed.outcome == "failure" else "success", redraw=performed)
