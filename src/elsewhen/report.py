"""What an action tells the table, in parts that belong to no game.

Campaigns store these parts, so a log can be read and filtered with no game installed.
"""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct

__all__ = ["SUIT_SIGNS", "Audience", "Speech", "Tone", "percent"]

Audience: TypeAlias = Literal["table", "all", "gm"]
"""`table` is everyone unless the action holds a secret, `all` is everyone even then, and `gm` is the GM alone."""

Tone: TypeAlias = Literal["good", "mixed", "bad", "plain"]

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}


class _Part(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    to: Audience = "table"


class Dice(_Part, frozen=True):
    """Dice as they fell. `dropped` holds the positions, among `faces` and then `extra`, that do not count."""

    label: str
    die: str
    faces: tuple[int, ...]
    extra: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()
    counts: int | None = None
    """What the dice come to, where that is not their sum."""

    @property
    def name(self) -> str:
        return f"{self.label} {len(self.faces) if len(self.faces) > 1 else ''}{self.die}".strip()

    @property
    def total(self) -> int:
        dropped = set(self.dropped)
        kept = (face for at, face in enumerate(self.faces + self.extra) if at not in dropped)
        return sum(kept) if self.counts is None else self.counts

    def __str__(self) -> str:
        dropped = set(self.dropped)
        shown = [f"({face})" if at in dropped else str(face) for at, face in enumerate(self.faces + self.extra)]
        first, extra = shown[: len(self.faces)], shown[len(self.faces) :]
        more = ", " + " ".join(f"+{face}" for face in extra) if extra else ""
        return f"{self.name}: {' '.join(first)}{more}" + (
            f" = {self.total}" if len(shown) > 1 or self.counts is not None else ""
        )


class Cards(_Part, frozen=True):
    """Cards as they were drawn, such as `KS`. Those in `dropped` do not count."""

    label: str
    cards: tuple[str, ...]
    dropped: tuple[str, ...] = ()

    def __str__(self) -> str:
        signed = {card: card[:-1] + SUIT_SIGNS[card[-1]] for card in self.cards}
        return f"{self.label}: " + " ".join(f"({s})" if card in self.dropped else s for card, s in signed.items())


class Line(_Part, frozen=True):
    """A line of working or of bookkeeping. `rule` names the section of the game's reference that explains it."""

    text: str
    rule: str | None = None

    def __str__(self) -> str:
        return self.text


class Verdict(_Part, frozen=True):
    """How it turned out."""

    text: str
    tone: Tone = "plain"
    rule: str | None = None

    def __str__(self) -> str:
        return self.text


class Speech(_Part, frozen=True):
    """Somebody's own words."""

    text: str

    def __str__(self) -> str:
        return f"“{self.text}”"


class Prospect(_Part, frozen=True):
    """The chance of success that a roll had before it was made."""

    chance: float

    def __str__(self) -> str:
        return f"Chance of success: {percent(self.chance)}"


class FollowUp(_Part, frozen=True):
    """An action that a character may take in reply, such as soaking a hit. Nobody waits for it."""

    label: str
    action: str
    who: str | None = None
    values: dict[str, str] = {}
    id: str = ""

    def __str__(self) -> str:
        return f"Optional: {self.label} ({self.action})"


Part: TypeAlias = Dice | Cards | Line | Verdict | Speech | Prospect | FollowUp


def text(parts: Iterable[Part]) -> str:
    return "\n".join(map(str, parts))


def percent(chance: float) -> str:
    """A chance in percent. Only the certain reads 100%, and only the impossible 0%."""
    if 0 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1:
        return ">99.9%"
    return f"{100 * chance:.1f}%".replace(".0%", "%")
