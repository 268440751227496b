"""The difference between two states, field by field, with old and new values."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType
from msgspec.json import encode

Stored: TypeAlias = dict[str, Any]
"""A state as plain JSON values. It is shared, so it is never changed in place."""
Fields: TypeAlias = dict[str, Raw]
"""A state as the JSON of each of its fields. Splitting it so is far quicker than decoding it."""
FIELDS = msgspec.json.Decoder(Fields)


class Change(Struct, frozen=True):
    """A value that is unset was not there before, or is gone after."""

    path: tuple[str, ...]
    old: Any = UNSET
    new: Any = UNSET
    at: int | UnsetType = UNSET
    """The position in its dict of a key that was removed, or that was added anywhere but at the end."""

    def reversed(self) -> "Change":
        return Change(self.path, self.new, self.old, self.at)

    @property
    def items(self) -> Counter[bytes] | None:
        """The encoded items that a list gained or lost, if that is all that happened to it."""
        if not (isinstance(self.old, list) and isinstance(self.new, list)):
            return None
        shorter, longer = sorted(([*map(encode, self.old)], [*map(encode, self.new)]), key=len)
        rest = iter(longer)
        return Counter(longer) - Counter(shorter) if all(item in rest for item in shorter) else None

    @property
    def adds(self) -> bool:
        """Whether it brings something new into a dict or a list."""
        return self.old is UNSET or (bool(self.items) and len(self.new) > len(self.old))

    def touches(self, other: "Change") -> bool:
        """Whether both change one field, or one changes what holds the other. Items of a list count separately."""
        if self.path == other.path and (ours := self.items) and (theirs := other.items):
            return bool(ours & theirs)
        return all(ours == theirs for ours, theirs in zip(self.path, other.path, strict=False))


class Conflict(Exception):
    """The state is not as a change left it."""


def plain(value: object) -> Any:
    """As JSON would give it back, so that a state compares equal before and after it is stored."""
    return msgspec.json.decode(encode(value))


def between(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[Change]:
    if old is new:
        return
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if old != new:
            yield Change(path, old, new)
    elif path and [key for key in old if key in new] != [key for key in new if key in old]:
        yield Change(path, old, new)
    elif not path or encode(old) != encode(new):
        for at, key in enumerate(old):
            yield from (
                between(old[key], new[key], (*path, key)) if key in new else [Change((*path, key), old[key], at=at)]
            )
        last_kept = max((at for at, key in enumerate(new) if key in old), default=-1)
        for at, key in enumerate(new):
            if key not in old:
                yield Change((*path, key), new=new[key], at=at if at < last_kept else UNSET)


def applied(state: Stored, changes: Iterable[Change]) -> Stored:
    """The state after some changes. Keys that have a position go in last, from first to last."""
    for change in sorted(changes, key=lambda c: c.at if c.old is UNSET and isinstance(c.at, int) else -1):
        state = _changed(state, change.path, change)
    return state


def _changed(holder: Any, path: tuple[str, ...], change: Change) -> Stored:
    key, *below = path
    if not isinstance(holder, dict):
        raise Conflict
    present = holder.get(key, UNSET)
    if below:
        return holder | {key: _changed(present, tuple(below), change)}
    if not _holds(present, change.old):
        return holder | {key: _merged(present, change)}
    if change.new is UNSET:
        return {other: value for other, value in holder.items() if other != key}
    if present is UNSET and isinstance(change.at, int):
        pairs = [*holder.items()]
        return dict([*pairs[: change.at], (key, change.new), *pairs[change.at :]])
    return holder | {key: change.new}


def _holds(present: Any, recorded: Any) -> bool:
    """Whether a value is as it was recorded, but for the fields that a later release has added to its records."""
    if present == recorded:
        return True
    if isinstance(present, list) and isinstance(recorded, list):
        return len(present) == len(recorded) and all(map(_holds, present, recorded))
    both = isinstance(present, dict) and isinstance(recorded, dict)
    return both and bool(recorded) and all(_holds(present.get(key, UNSET), each) for key, each in recorded.items())


def _merged(present: Any, change: Change) -> list[Any]:
    """Add a change's items to a list that has changed since, or take them out of it."""
    if not (isinstance(present, list) and (left := change.items)):
        raise Conflict
    merged = [*present]
    for at, item in reversed([*enumerate(change.new if change.adds else present)]):
        if left[encode(item)]:
            left[encode(item)] -= 1
            if change.adds:
                merged.insert(min(at - left.total(), len(present)), item)
            else:
                del merged[at]
    if left.total():
        raise Conflict
    return merged
