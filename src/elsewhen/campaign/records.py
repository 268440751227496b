"""What a campaign stores besides its state: the entries of its log, and the questions that wait."""

from typing import Any

from msgspec import Struct

from elsewhen.campaign.changes import Change
from elsewhen.chance import Question
from elsewhen.chance.live import Script, Step
from elsewhen.report import Cards, Dice, Part

GM = "gm"


class Campaign(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    game: str
    archived: bool = False
    owner: str | None = None
    """Who made it, where that is not the host: a visitor or a Discord server."""


class _Told(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    by: str
    """`gm`, or the id of the character whose player did it."""
    name: str
    """Whom the table saw act, as they were called then."""
    who: str | None = None
    """The id of the acting character."""
    action: str
    heading: str = ""
    parts: tuple[Part, ...] = ()
    audience: tuple[str, ...] | None = None
    """The characters whose players may know of it, if not everyone. The GM always may."""
    holds_secret: bool = False
    """Whether players get only the parts that are addressed to all, and no outcome or odds."""
    typed: bool = False
    """Whether dice or cards were typed in."""

    @property
    def thrown(self) -> tuple[Dice | Cards, ...]:
        return tuple(part for part in self.parts if isinstance(part, Dice | Cards))


class Entry(_Told, frozen=True, kw_only=True, omit_defaults=True):
    """One line of the log."""

    number: int = 0
    at: str = ""
    outcome: str | None = None
    facts: dict[str, Any] = {}
    chance: float | None = None
    success: bool | None = None
    """Whether a roll that had a `chance` came off."""
    seeded: bool = False
    changes: tuple[Change, ...] = ()
    cast: tuple[str, ...] = ()
    """The characters that it names."""
    uses: tuple[str, ...] = ()
    """The ids of whatever else it names."""
    made: tuple[str, ...] = ()
    reverses: str | None = None
    """The entry that this one undoes or redoes."""
    undone: bool = False


class Prompt(_Told, frozen=True, kw_only=True, omit_defaults=True):
    """An action that waits, with all that is needed to run it again. Its entry will have the same id."""

    wants: str
    """`choose`, `dice` or `cards`."""
    question: Question
    owner: str
    """Who is asked: `gm` or a character's id. The GM can answer for anyone."""
    chances: dict[str, float] = {}
    turn: int = 0
    """How often it has been answered. An answer names the turn, so that a double tap answers once."""
    values: dict[str, Any] = {}
    rulings: dict[str, Any] = {}
    hidden: tuple[str, ...] = ()
    call: str | None = None
    in_secret: bool = False
    steps: tuple[Step, ...] = ()
    spare: Script = Script()
    """What was typed in and not used yet."""
