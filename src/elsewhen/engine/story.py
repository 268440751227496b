"""What a story keeps besides the sheets: people who need no numbers, things, and counters."""

from typing import Annotated, Any

from msgspec import Meta

from elsewhen.engine.forms import Record


class StoryElement(Record, omit_defaults=True):
    name: str
    """What the players call it."""
    page: str = ""
    """Its page in the notebook, as a link would name it. The title can be a secret, so no player's state holds it."""
    timelines: tuple[str, ...] = ()
    """The names of the only timelines in which it exists. With none, it exists in all."""
    remembered: bool = False
    """In a player's copy: it is gone from the world, and their character remembers it."""


class Person(StoryElement):
    """Someone whom the GM plays. When they get numbers, their sheet is among the characters under the same id."""

    true_name: str = ""
    want: str = ""
    manner: str = ""
    fights_as: str = ""
    """The id of the opponent whose numbers they would get."""
    cues: dict[str, str] = {}
    """When they enter, for each of their scenes by id. With an empty cue they are there from its start."""
    present: bool = False
    met: bool = False
    """Whether the players know of them."""


class Thing(StoryElement):
    text: str = ""
    holder: str | None = None
    """The id of the character or person who carries it."""
    place: str = ""
    """Where it lies, while nobody does."""
    secret: bool = False
    like: str = ""
    """The folded name of the pack's equipment that it got its numbers from."""
    field: str = ""
    """The list of a sheet that it is written in while it is carried, such as `weapons`."""
    numbers: dict[str, Any] | None = None
    """Its entry in that list, where that is more than a name."""
    written_on: str | None = None
    """The id of the character whose sheet lists it now."""


class Counter(StoryElement):
    """Steps towards an event. A deadline is a counter of one step, which the clock takes."""

    size: Annotated[int, Meta(ge=1)] = 1
    ticks: int = 0
    """The steps taken by hand."""
    every: Annotated[int, Meta(ge=0)] = 0
    """The minutes of story time in which the clock takes a step, if it does."""
    since: int | None = None
    """The story time at which it started. It has none while it waits for its scene."""
    scene: str | None = None
    """The scene that starts it."""
    then: str = ""
    """What happens when it falls due, for the GM alone."""
    shown: bool = False

    @property
    def public(self) -> bool:
        return self.shown and self.since is not None

    def by_clock(self, clock: int) -> int:
        """The clock's steps are worked out and not stored, so moving the clock changes no counter."""
        return (clock - self.since) // self.every if self.every and self.since is not None else 0

    def count(self, clock: int) -> int:
        return max(0, min(self.size, self.ticks + self.by_clock(clock)))

    def due(self, clock: int) -> bool:
        return self.count(clock) == self.size

    def minutes_left(self, clock: int) -> int | None:
        """How long the clock alone would take to make it fall due."""
        if not self.every or self.since is None:
            return None
        return max(0, self.since + (self.size - self.ticks) * self.every - clock)
