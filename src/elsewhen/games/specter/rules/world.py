"""What lasts between actions and is not on a sheet. Most of it is kept by the id of the human it belongs to."""

from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.games.specter.rules.arrow import FLAT, Block, PlusDie, Step
from elsewhen.games.specter.rules.character import Character
from elsewhen.games.specter.rules.effects import Effect
from elsewhen.games.specter.rules.pack import Pack
from elsewhen.games.specter.rules.rulings import Rulings

HOUR = 60
YEAR = 8766 * HOUR


class Goal(engine.Record):
    """What a human's Successive Actions are toward."""

    text: str = ""
    failed: bool = False
    """Whether the last try at it failed, so that the next costs a Snag."""

    def __str__(self) -> str:
        return self.text or "the task at hand"


class Active(engine.Record):
    """An effect in force. It is a copy, with its verb picked, so a changed pack does not alter it."""

    who: str
    name: str
    effect: Effect

    @property
    def gift(self) -> str:
        return self.effect.lasting_gift


class Reached(engine.Record):
    """How an action came out."""

    die: PlusDie = "d6"
    step: Step | None = None
    success: bool = False
    boosts: int = 0
    """Boosts that came with the action and are still unspent."""
    struck: str | None = None
    """The opponent that a FIGHT or SHOOT was against."""


class Moment(engine.Record):
    """An action, the use of a Contract, or a Rest: whatever decides what a human can follow up."""

    who: str
    number: int
    """A human's latest has the highest."""
    reached: Reached | None = None
    pulse: bool = False
    """Whether it used the Spark, and has not yet been followed by a Blossom."""


class Snag(engine.Record):
    who: str
    cause: str
    text: str = ""
    """The GM's description, once there is one."""
    block: Block = FLAT
    """What it becomes when the GM brings it to bear."""
    secret: bool = False

    def __str__(self) -> str:
        return self.text or self.cause


class Period(engine.Record):
    """From one minute on the clock to another."""

    start: int
    end: int


class Offspring(engine.Record):
    kind: Literal["seed", "shadow", "fire"]
    name: str
    parent: str
    """By name, since a parent may leave the campaign."""
    fades: int | None = None
    """When a shadow copy will be gone, unless it has been realised."""


class World(engine.World):
    """Only humans are in it. An opponent's doings stay on its own sheet, which is secret."""

    goals: dict[str, Goal] = {}
    rests: dict[str, Period] = {}
    """Each human's last Rest."""
    sleeps: dict[str, Period] = {}
    """How long those whose Sink has overflowed are unconscious."""

    moments: dict[str, Moment] = {}
    """Each human's last few. One record for each lets an earlier action be undone without the later ones."""
    active: dict[str, Active] = {}
    snags: dict[str, Snag] = {}
    offspring: dict[str, Offspring] = {}

    def public(self) -> Self:
        return replace(self, snags={key: snag for key, snag in self.snags.items() if not snag.secret})

    def active_on(self, who: str) -> dict[str, Active]:
        return {key: active for key, active in self.active.items() if active.who == who}

    def moments_of(self, who: str) -> dict[str, Moment]:
        """The latest first."""
        own = ((key, moment) for key, moment in self.moments.items() if moment.who == who)
        return dict(sorted(own, key=lambda each: -each[1].number))

    def latest(self, who: str) -> Moment | None:
        return next(iter(self.moments_of(who).values()), None)

    def reached(self, who: str) -> Reached | None:
        """How a human's last action came out."""
        return next((moment.reached for moment in self.moments_of(who).values() if moment.reached), None)


Play: TypeAlias = engine.Play[Character, World, Pack, Rulings]


def is_human(play: Play) -> bool:
    return not play.state.characters[play.actor_id].opponent


def require_human(play: Play) -> None:
    if not is_human(play):
        raise engine.Refusal(f"{play.actor.name} is an opponent; only the players' humans can do this.", "who")


def duration(minutes: int) -> str:
    """In the largest unit that fits, to the nearest one."""
    units = {"year": YEAR, "day": 24 * HOUR, "hour": HOUR, "minute": 1}
    unit = next((unit for unit, size in units.items() if minutes >= 2 * size or minutes == size), "minute")
    count = round(minutes / units[unit])
    return f"{count} {unit}{'s' * (count != 1)}"
