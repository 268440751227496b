"""Counters and deadlines, which tick by hand or with the story's clock."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from elsewhen.engine import Action, Flag, Number, Option, Pick, Refusal, Text, scene_options
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.story import Counter
from elsewhen.refusal import quote
from elsewhen.table.actions.elements import EditElement, PageTitle, new_element_id

_UNITS = {"day": 24 * 60, "hour": 60, "minute": 1}
_AMOUNT = r"(\d{1,6}) ?(days?|d|hours?|hrs?|h|minutes?|mins?|m)(?![a-z])"


def in_words(minutes: int) -> str:
    """`2 hours 30 minutes`."""
    words = []
    for unit, size in _UNITS.items():
        count, minutes = divmod(minutes, size)
        words += [f"{count} {unit}{'s' * (count != 1)}"] if count else []
    return " ".join(words)


def _minutes(text: str) -> int:
    sizes = {unit[0]: size for unit, size in _UNITS.items()}
    return sum(int(count) * sizes[unit[0]] for count, unit in re.findall(_AMOUNT, text.lower()))


class Duration(Text, frozen=True):
    """A length of story time, such as `1 day 6 hours` or `90m`."""

    def read(self, raw: Any, play: object = None) -> str:
        text = super().read(raw).lower()
        if text and not (re.fullmatch(f"(?:{_AMOUNT},? ?(?:and )?)+", text) and _minutes(text)):
            raise Refusal(f"{quote(raw)} will not do; give days, hours or minutes, as in '1 hour 30 minutes'.")
        return in_words(_minutes(text))


def is_deadline(counter: Counter) -> bool:
    return counter.size == 1 and counter.every > 0


def standing(counter: Counter, clock: int) -> str:
    """How far it has got: `2 of 6`, `due in 3 hours`, or both."""
    if counter.due(clock):
        return "due"
    left = counter.minutes_left(clock)
    steps = "" if is_deadline(counter) else f"{counter.count(clock)} of {counter.size}"
    waiting = "not started" if counter.since is None else ""
    return ", ".join(filter(None, (steps, f"due in {in_words(left)}" if left else waiting)))


def due_counters(play: AnyPlay) -> list[str]:
    return [key for key, counter in play.state.counters.items() if counter.due(play.state.clock)]


def announce_due(play: AnyPlay, already: list[str]) -> None:
    for counter in (play.state.counters[key] for key in due_counters(play) if key not in already):
        play.say(f"{counter.name} falls due.", to="all" if counter.public else "gm")
        if counter.then:
            play.say(counter.then, to="gm")


def _line(counter: Counter, clock: int) -> str:
    return f"{counter.name}: {standing(counter, clock)}."


class _SetCounter(EditElement):
    name: Annotated[str, Text("What is coming", positional=True)]
    shown: Annotated[bool, Flag("Let the players see it", label="Show it")] = False
    then: Annotated[str, Text("For your eyes only", label="When it falls due", long=True)] = ""
    scene: Annotated[str | None, Pick("The scene that starts it, if not now", scene_options, folded=True)] = None
    page: PageTitle = ""

    @classmethod
    def values_of(cls, element: Counter, play: AnyPlay) -> dict[str, Any]:
        scene = element.scene if element.scene in play.state.scenes else None
        return {name: getattr(element, name) for name in ("name", "then", "shown", "page")} | {"scene": scene}

    def _save(self, play: AnyPlay, size: int, every: str, ticks: int) -> None:
        """A new length of time runs from now."""
        state = play.state
        key = self.editing or new_element_id(play, state.counters, "counters")
        old = state.counters.get(key)
        waits = self.scene and not state.scenes[self.scene].revealed
        since = old.since if old and old.since is not None and old.every == _minutes(every) else state.clock
        state.counters[key] = counter = Counter(
            name=self.name,
            size=size,
            ticks=ticks,
            every=_minutes(every),
            since=None if waits else since,
            scene=self.scene,
            then=self.then,
            shown=self.shown,
            page=self.page,
        )
        news = counter.public and not (old and old.public and _line(old, state.clock) == _line(counter, state.clock))
        play.say(_line(counter, state.clock), to="all" if news else "gm")


class SetCounter(_SetCounter):
    """Start a counter, or change one. You are told when it is full. It is secret unless it is shown."""

    button = "Set the counter"
    example = '"The alarm" --size 4 --then "The guards arrive."'
    size: Annotated[int, Number("How many fill it", 1, 100, label="Steps")] = 6
    every: Annotated[str, Duration("Such as 30 minutes, if the story's clock ticks it too", label="Ticks every")] = ""
    ticks: Annotated[int, Number("The steps already taken by hand", -(10**6), 100, folded=True)] = 0

    @classmethod
    def command(cls) -> str:
        return "counter"

    @classmethod
    def elements(cls, play: AnyPlay) -> Mapping[str, Counter]:
        return {key: each for key, each in play.state.counters.items() if not is_deadline(each)}

    @classmethod
    def values_of(cls, element: Counter, play: AnyPlay) -> dict[str, Any]:
        own = {"size": element.size, "every": in_words(element.every), "ticks": element.ticks}
        return super().values_of(element, play) | own

    def perform(self, play: AnyPlay) -> None:
        self._save(play, self.size, self.every, self.ticks)


class SetDeadline(_SetCounter):
    """Set a deadline on the story's clock, or change one. You are told when it falls due."""

    button = "Set the deadline"
    example = 'Midnight --after "3 hours" --shown'
    after: Annotated[str, Duration("Story time, such as 3 hours", label="Due after")]

    @classmethod
    def command(cls) -> str:
        return "deadline"

    @classmethod
    def elements(cls, play: AnyPlay) -> Mapping[str, Counter]:
        return {key: each for key, each in play.state.counters.items() if is_deadline(each)}

    @classmethod
    def values_of(cls, element: Counter, play: AnyPlay) -> dict[str, Any]:
        return super().values_of(element, play) | {"after": in_words(element.every)}

    def perform(self, play: AnyPlay) -> None:
        self._save(play, 1, self.after, 0)


def _counters(play: AnyPlay) -> dict[str, Option]:
    counters = SetCounter.elements(play).items()
    return {key: Option(each.name, standing(each, play.state.clock), secret=not each.public) for key, each in counters}


class Tick(Action):
    """Move a counter on by hand, or back."""

    example = '"The alarm" --by 2'
    role = "gm"
    counter: Annotated[str, Pick("The counter", _counters, positional=True)]
    by: Annotated[int, Number("Steps; fewer than 0 to go back", -100, 100)] = 1

    def perform(self, play: AnyPlay) -> None:
        counter, clock = play.state.counters[self.counter], play.state.clock
        count = counter.count(clock)
        if (wanted := max(0, min(counter.size, count + self.by))) == count:
            raise Refusal(f"{counter.name} stays at {count} of {counter.size}.", "by")
        counter.ticks = wanted - counter.by_clock(clock)
        if not counter.due(clock):
            play.say(_line(counter, clock), to="all" if counter.public else "gm")
