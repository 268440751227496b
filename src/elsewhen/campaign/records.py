"""What a campaign stores besides its state: log entries, waiting questions and open follow-ups."""

from typing import Any

from msgspec import Struct

from elsewhen.campaign.changes import Change
from elsewhen.chance import Question
from elsewhen.chance.live import PastStep, Script
from elsewhen.report import Cards, Dice, FollowUp, Part, Speech

GM = "gm"


class Campaign(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    game: str
    archived: bool = False
    owner: str | None = None
    """Who made it, where that is not the host: a visitor or a Discord server."""


class Report(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What an action has to tell, whether it is finished (`Entry`) or waiting (`Prompt`)."""

    id: str
    by: str
    """The id of the player who did it, or `gm` for any GM."""
    name: str
    """Whom the table saw act, as they were called then."""
    who: str | None = None
    """The id of the acting character."""
    action: str
    heading: str = ""
    parts: tuple[Part, ...] = ()
    audience: tuple[str, ...] | None = None
    """The ids of the players who may know of it, if not everyone. The GM always may."""
    holds_secret: bool = False
    """Whether players get only the parts that are addressed to all, and no outcome or odds."""
    hidden: tuple[str, ...] = ()
    """The parameters that the GM hid from the players."""
    typed: bool = False
    """Whether dice or cards were typed in."""
    forgone: float | None = 0
    """How much chance of success the roller's answers gave up against best play. `None` if that is not known."""

    @property
    def thrown(self) -> tuple[Dice | Cards, ...]:
        return tuple(part for part in self.parts if isinstance(part, Dice | Cards))


class Recording(Struct, frozen=True, omit_defaults=True):
    """What was typed and thrown in a game's action. Undo uses it to see whether the action relied on an earlier one."""

    values: dict[str, Any] = {}
    steps: tuple[PastStep, ...] = ()
    call: str | None = None
    in_secret: bool = False
    warnings: bool = False


class Entry(Report, frozen=True, kw_only=True, omit_defaults=True):
    """One item of the log."""

    number: int = 0
    at: str = ""
    outcome: str | None = None
    facts: dict[str, Any] = {}
    chance: float | None = None
    success: bool | None = None
    """Whether a roll that had a `chance` succeeded."""
    seeded: bool = False
    changes: tuple[Change, ...] = ()
    cast: tuple[str, ...] = ()
    """The characters that it names."""
    uses: tuple[str, ...] = ()
    """The ids of whatever else it names."""
    made: tuple[str, ...] = ()
    """The ids of what it added to the state."""
    recording: Recording | None = None

    takes: str | None = None
    """The follow-up that it took up."""
    narrates: str | None = None
    """The roll that the GM answers with this entry."""
    reverses: str | None = None
    """The entry that this one undoes or redoes."""
    undone: bool = False
    pages: tuple[str, ...] = ()
    """The ids of the pages that it changed or shows, or the first few. Their revisions carry this entry's id."""
    starred: bool = False
    """Whether the GM has picked it for the recap."""
    discloses: tuple[str, ...] = ()
    """The entry whose secrets this one tells."""
    disclosed: bool = False
    retracts: tuple[str, ...] = ()
    """The entries that this one takes out of the players' logs."""
    retracted: bool = False


class Prompt(Report, frozen=True, kw_only=True, omit_defaults=True):
    """An action that waits, with all that is needed to run it again. Its entry will have the same id."""

    wants: str
    """`choose`, `dice` or `cards`."""
    question: Question
    sides: int = 0
    """Of the dice that are wanted."""
    owner: str
    """Who is asked: `gm`, a character's id, or `player:ID` for someone with no character. The GM can always answer."""
    chances: dict[str, float] = {}
    """The chance of success that each answer leaves."""
    details: dict[str, str] = {}
    """What else tells the answers apart, such as `Disaster 12%`."""
    turn: int = 0
    """How often it has been answered. An answer names the turn, so that a double tap answers once."""

    values: dict[str, Any] = {}
    given: dict[str, Any] | None = None
    """The values as they were typed, for the entry's `recording`."""
    rulings: dict[str, Any] = {}
    words: tuple[tuple[int, Speech], ...] = ()
    """What people have said about the roll so far, each with its place among the parts."""
    call: str | None = None
    follow_up: str | None = None
    in_secret: bool = False
    warnings: bool = False
    steps: tuple[PastStep, ...] = ()
    spare: Script = Script()
    """What was typed in and not used yet."""
    began: str = ""
    """The campaign's state when the action began, as JSON."""


class OfferedFollowUp(Struct, frozen=True, omit_defaults=True):
    """A follow-up from a recent entry, with what has become of it."""

    part: FollowUp
    entry: str
    evening: int
    audience: tuple[str, ...] | None = None
    taken_by: str | None = None
    """The entry that took it up."""
    undone: bool = False
    """Whether the entry that offered it is undone."""
