"""Everything that lasts in a campaign.

Changes are recorded field by field, so undoing one action does not disturb what others changed. Things that actions
refer to are best kept in a dict by id.
"""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec.structs import astuple

from elsewhen.engine.forms import Form, Record
from elsewhen.engine.story import Counter, Person, Thing
from elsewhen.refusal import fold


class Character(Record):
    """A sheet. Every field of a game's own character has a default, so that a builder can start from nothing."""

    references: ClassVar[Mapping[str, str]] = {}
    """For each field that holds ids of content (one, a list, or a dict's keys), the section of the pack that has them.

    A value that is set by hand is checked against it, and a pack cannot drop what a sheet refers to.
    """
    gear: ClassVar[Mapping[str, type]] = {}
    """The lists whose items can change hands as things, with the items' type: `str`, or a record with a `name`."""

    name: str = ""
    unplaced: list[str] = []
    """Lines of an imported sheet that fitted no field."""

    def condition(self) -> str:
        """What keeps them from acting, as anyone can see, such as `unconscious`. Nothing while all is well."""
        return ""


def gear_name(entry: Any) -> str:
    return entry if isinstance(entry, str) else str(entry.name)


class World(Record):
    """What a game keeps besides the sheets. All of it is secret until `public` says otherwise."""

    def public(self) -> Self:
        """The world as the players know it."""
        return type(self)()

    def seen_by(self, who: str | None, party: Mapping[str, Any]) -> Self:
        """The world as one character knows it, where that is more than `public`. With None, as a watcher does."""
        return self.public()


class Rulings(Form):
    """The readings that a table can switch. They are never changed in place, so mechanics can be cached by them."""

    def __hash__(self) -> int:
        return hash(astuple(self))


C = TypeVar("C", bound=Character)
W = TypeVar("W", bound=World)
R = TypeVar("R", bound=Rulings)


class Member(Record, Generic[C]):
    """A character's place in the campaign."""

    sheet: C
    opponent: bool = False
    numbers: dict[str, Any] | None = None
    """The few numbers that an opponent was made from."""
    scene: str | None = None
    """The prepared scene that an opponent belongs to. Players do not know of it until that is revealed."""
    revealed: bool = False
    """Whether players may see an opponent's sheet."""

    @property
    def veiled(self) -> bool:
        return self.opponent and not self.revealed


class Scene(Record):
    name: str
    text: str = ""
    """What the players get when it is revealed."""
    notes: str = ""
    """For the GM alone."""
    revealed: bool = False


class Note(Record):
    title: str
    text: str = ""
    secret: bool = True


class Call(Record):
    """The GM's call for a roll, or offer, which waits for one character."""

    who: str
    action: str
    values: dict[str, Any] = {}
    hidden: tuple[str, ...] = ()
    about: str = ""

    def as_announced(self) -> "Call":
        """Without the values that the GM has hidden."""
        known = {name: value for name, value in self.values.items() if name not in self.hidden}
        return msgspec.structs.replace(self, values=known)


class Bookmark(Record):
    """Where the lone player of a gamebook is."""

    page: str
    step: str | None = None
    """The id of the log entry of their latest choice."""
    choice: int | None = None
    """That choice's number on the page, until it has been played out."""


class State(Record, Generic[C, W, R]):
    world: W
    rulings: R
    pack: str = ""
    """The digest of the campaign's own copy of its packs."""
    edits: dict[str, str] = {}
    """The digest of each thing in the content that the GM has made or changed, by `section.id`. Empty if removed."""
    clock: int = 0
    """Minutes of story time since the campaign began."""
    evening: int = 0
    playing: bool = False
    characters: dict[str, Member[C]] = {}
    scenes: dict[str, Scene] = {}
    notes: dict[str, Note] = {}
    calls: dict[str, Call] = {}
    bestiary: dict[str, dict[str, Any]] = {}
    """Opponents that the GM has saved."""
    scene: str | None = None
    """The scene that is being played."""
    people: dict[str, Person] = {}
    things: dict[str, Thing] = {}
    counters: dict[str, Counter] = {}
    bookmark: Bookmark | None = None

    def has_reached(self, minute: int) -> bool:
        """Whether the clock has. A panel that asks this, and does not read the clock, is not redrawn as that runs."""
        return self.clock >= minute

    def on_stage(self, who: str) -> bool:
        """Whether a character or a person is in play, and not waiting for a hidden scene or for their cue."""
        if person := self.people.get(who):
            return person.present
        scene = self.scenes.get(self.characters[who].scene or "")
        return scene is None or scene.revealed

    def name_of(self, who: str | None) -> str:
        """The name of a character or a person, or nothing if there is none with that id."""
        member, person = self.characters.get(who or ""), self.people.get(who or "")
        return member.sheet.name if member else person.name if person else ""

    def entry_of(self, thing: Thing) -> Any:
        """A thing's item in the `gear` of the sheet that lists it."""
        member = self.characters.get(thing.written_on or "")
        entries = getattr(member.sheet, thing.field, ()) if member else ()
        return next((entry for entry in entries if fold(gear_name(entry)) == fold(thing.name)), None)

    def take_off_sheet(self, thing: Thing) -> None:
        """The thing keeps the numbers that the sheet had for it."""
        if (entry := self.entry_of(thing)) is not None:
            getattr(self.characters[thing.written_on or ""].sheet, thing.field).remove(entry)
            thing.numbers = None if isinstance(entry, str) else msgspec.to_builtins(entry)
        thing.written_on = None


def outline(stored: Any) -> State[Character, World, Rulings]:
    """What a stored state says that can be read without its game."""
    return msgspec.convert(stored, State[Character, World, Rulings])
