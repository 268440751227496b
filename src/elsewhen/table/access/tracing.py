"""Finding out which fields of the state some code reads, so that it need not run again until one of them changes."""

from collections.abc import Callable
from typing import Any, cast

from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import State

ALWAYS_READ = ("pack", "edits", "characters")
"""A `Play` holds the content, and the characters' conditions, apart from its state."""


def traced(play: AnyPlay, read: Callable[[str], object]) -> AnyPlay:
    """A copy of `play` that calls `read` with the name of each field of the state that it is asked for."""
    copy = play.acting(play.who)
    copy.state = cast(Any, _TracedState(play.state, read))
    return copy


class _TracedState:
    def __init__(self, state: State[Any, Any, Any], read: Callable[[str], object]) -> None:
        self._state, self._read = state, read

    def __getattr__(self, name: str) -> Any:
        if name not in State.__struct_fields__:
            # A method reads its fields through this object too.
            return getattr(State, name).__get__(self)
        self._read(name)
        value = vars(self)[name] = getattr(self._state, name)
        return value
