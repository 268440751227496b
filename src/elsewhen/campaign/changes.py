"""The difference between two states, field by field, with old and new values."""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any, TypeAlias

import msgspec
from msgspec import UNSET, Struct

Stored: TypeAlias = dict[str, Any]
"""A state as plain JSON values."""


class Change(Struct, frozen=True):
    """A value that is unset was not there before, or is gone after."""

    path: tuple[str, ...]
    old: Any = UNSET
    new: Any = UNSET

    def reversed(self) -> "Change":
        return Change(self.path, self.new, self.old)

    def touches(self, other: "Change") -> bool:
        """Whether both change one field, or one changes what holds the other."""
        return all(ours == theirs for ours, theirs in zip(self.path, other.path, strict=False))


class Conflict(Exception):
    """The state is not as a change left it."""


def plain(value: object) -> Any:
    """As JSON would give it back, so that a state compares equal before and after it is stored."""
    return msgspec.json.decode(msgspec.json.encode(value))


def between(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from between(old.get(key, UNSET), new.get(key, UNSET), (*path, key))
    else:
        yield Change(path, old, new)


def applied(state: Stored, changes: Iterable[Change]) -> Stored:
    state = deepcopy(state)
    for change in changes:
        *parents, key = change.path
        holder: Any = state
        for parent in parents:
            holder = holder.get(parent) if isinstance(holder, dict) else None
        if not isinstance(holder, dict) or holder.get(key, UNSET) != change.old:
            raise Conflict
        if change.new is UNSET:
            del holder[key]
        else:
            holder[key] = change.new
    return state
