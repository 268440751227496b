"""What lasts between actions and is not on a sheet. Most of it is kept by the id of the human it belongs to."""

from typing import TYPE_CHECKING, Literal, Self, TypeAlias

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.games.specter.arrow import FLAT, Block, PlusDie, Step
from elsewhen.games.specter.character import Character
from elsewhen.games.specter.effects import Effect
from elsewhen.games.specter.rulings import Rulings

if TYPE_CHECKING:
    from elsewhen.games.specter.pack import Pack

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
    """How a human's last action came out."""

    die: PlusDie = "d6"
    step: Step | None = None
    success: bool = False
    boosts: int = 0
    """Boosts that came with that action and are still unspent."""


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


class Stretch(engine.Record):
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
    reached: dict[str, Reached] = {}
    pulses: dict[str, bool] = {}
    """Who has just used their Spark, and so may still Blossom."""
    rests: dict[str, Stretch] = {}
    """Each human's last Rest."""
    sleeps: dict[str, Stretch] = {}
    """How long those whose Sink has overflowed are unconscious."""

    active: dict[str, Active] = {}
    snags: dict[str, Snag] = {}
    offspring: dict[str, Offspring] = {}

    def public(self) -> Self:
        return replace(self, snags={key: snag for key, snag in self.snags.items() if not snag.secret})

    def active_on(self, who: str) -> dict[str, Active]:
        return {key: active for key, active in self.active.items() if active.who == who}


Play: TypeAlias = engine.Play[Character, World, "Pack", Rulings]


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
