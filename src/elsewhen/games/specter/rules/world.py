"""What lasts between actions and is not on a sheet. Most of it is kept by the id of the human it belongs to."""

from typing import Literal, Self, TypeAlias

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.games.specter.rules.arrow import FLAT, Block, PlusDie, Step
from elsewhen.games.specter.rules.character import Character
from elsewhen.games.specter.rules.effects import Effect
from elsewhen.games.specter.rules.pack import Pack
from elsewhen.games.specter.rules.rulings import Rulings
from elsewhen.games.specter.rules.verbs import Verb
from elsewhen.report import Audience

HOUR = 60
YEAR = 8766 * HOUR


class OpenGoal(engine.Record):
    """What a human's Successive Actions are toward."""

    id: str = ""
    text: str = ""
    """Empty when an effect for Successive Actions opened the goal, and nobody has named it."""
    failed: bool = False
    """Whether the last try at it failed."""
    verb: Verb | None = None
    """The verb of that failed try."""

    def is_retry(self, verb: Verb | None) -> bool:
        """Whether an action toward it costs a Snag. With no goal named, only the same verb counts as trying again."""
        return self.failed and (bool(self.text) or verb == self.verb)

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
    """How a roll came out."""

    die: PlusDie = "d6"
    step: Step | None = None
    success: bool = False
    boosts: int = 0
    """Boosts that came with the action and are still unspent."""
    struck: str | None = None
    """The opponent that a FIGHT or SHOOT was against."""


class RecentAction(engine.Record):
    """A roll, the use of a Contract, or a Rest. The latest decides whether a human can Raise or Blossom."""

    who: str
    number: int
    """Counts the human's open actions. A secret one repeats the last number, so that it leaves no gap."""
    reached: Reached | None = None
    pulse: bool = False
    """Whether it used the Spark, and has not yet been followed by a Blossom."""
    evening: int | None = None
    known_to: Literal["all", "player", "gm"] = "all"

    @property
    def secret(self) -> bool:
        return self.known_to != "all"


class OpenSnag(engine.Record):
    who: str
    cause: str
    text: str = ""
    """The GM's description, once there is one."""
    block: Block = FLAT
    """What it becomes when the GM brings it to bear."""
    secret: bool = False
    """Whether it was given, changed or struck off in secret."""
    known: "OpenSnag | None" = None
    """The Snag as the players last knew it, if it has since been changed in secret."""
    struck_off: bool = False
    """It is gone, and stays on the list only because the players have not been told."""

    def public(self) -> "OpenSnag | None":
        return self.known if self.secret else self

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
    secret: bool = False
    realised_in_secret: bool = False
    """The players still expect it to fade."""

    @property
    def origin(self) -> str:
        kinds = {"seed": "A seed", "shadow": "A shadow copy", "fire": "A vestian fire"}
        return f"{kinds[self.kind]} of {self.parent}"

    @property
    def unrealised(self) -> bool:
        return self.fades is not None and not self.realised_in_secret

    def public(self) -> Self | None:
        return None if self.secret else replace(self, realised_in_secret=False)


class World(engine.World):
    """Only humans are in it. An opponent's doings stay on its own sheet, which is secret."""

    goals: dict[str, OpenGoal] = {}
    rests: dict[str, Period] = {}
    """Each human's last Rest."""
    sleeps: dict[str, Period] = {}
    """How long those whose Sink has overflowed are unconscious."""

    moments: dict[str, RecentAction] = {}
    """Each human's last few. One record for each lets an earlier action be undone without the later ones."""
    active: dict[str, Active] = {}
    snags: dict[str, OpenSnag] = {}
    offspring: dict[str, Offspring] = {}

    def public(self) -> Self:
        return replace(
            self,
            moments={key: action for key, action in self.moments.items() if not action.secret},
            snags={key: known for key, snag in self.snags.items() if (known := snag.public())},
            offspring={key: child for key, each in self.offspring.items() if (child := each.public())},
        )

    def active_on(self, who: str) -> dict[str, Active]:
        return {key: active for key, active in self.active.items() if active.who == who}

    def actions_of(self, who: str) -> dict[str, RecentAction]:
        """The latest first."""
        own = ((key, action) for key, action in reversed(self.moments.items()) if action.who == who)
        return dict(sorted(own, key=lambda each: -each[1].number))

    def reached(self, who: str) -> Reached | None:
        """How a human's last roll came out."""
        return next((action.reached for action in self.actions_of(who).values() if action.reached), None)


Play: TypeAlias = engine.Play[Character, World, Pack, Rulings]


def audience(play: Play, secret: bool) -> Audience:
    """Who may read a line about something that may be secret. A secret action has its own audience already."""
    return "gm" if secret and not play.secret else "table"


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
