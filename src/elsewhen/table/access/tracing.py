"""Finding out which fields of the state some code reads, so that it need not run again until one of them changes."""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import State

ALWAYS_READ = ("pack", "edits", "characters")
"""A `Play` holds the content, and the characters' conditions, apart from its state."""

Reading: TypeAlias = str | int
"""The name of a field of the state, or a minute that the clock was compared with."""


def traced(play: AnyPlay, read: Callable[[Reading], object]) -> AnyPlay:
    """A copy of `play` that calls `read` with all that its state is asked for."""
    copy = play.acting(play.who)
    copy.state = cast(Any, _TracedState(play.state, read))
    return copy


class _TracedState:
    def __init__(self, state: State[Any, Any, Any], read: Callable[[Reading], object]) -> None:
        self._state, self._read = state, read

    def has_reached(self, minute: int) -> bool:
        self._read(minute)
        return self._state.has_reached(minute)

    def __getattr__(self, name: str) -> Any:
        if name not in State.__struct_fields__:
            # A method reads its fields through this object too.
            return getattr(State, name).__get__(self)
        self._read(name)
        value = vars(self)[name] = getattr(self._state, name)
        return value
