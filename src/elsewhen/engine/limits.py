"""How large text, lists and numbers may be, in a form and in a character of any game.

Sizes are checked as things come in, and never as they are loaded, so whatever has been stored still opens.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias

import msgspec

from elsewhen.documents import Items, Layout, Problem, Text, Value
from elsewhen.documents.layout import UNPLACED
from elsewhen.refusal import Refusal, quote

LONGEST_LINE = 200
LONGEST_TEXT = 10_000
MOST_ITEMS = 200
LARGEST_NUMBER = 1_000_000
MOST_REPORTED = 10

_Path: TypeAlias = tuple[str, ...]


def oversized(character: Any, layout: Layout[Any]) -> list[Problem]:
    """An error for each part of a character that is too large, under its label on the sheet.

    Text is one line, except in the layout's long fields, in the notes of a `noted` item, and under Unplaced.
    """
    fields = {tuple(field.key.split(".")): field for field in layout.every_field() if isinstance(field, Value)}

    def field_at(path: _Path) -> Value | None:
        return next((fields[path[:end]] for end in range(len(path), 0, -1) if path[:end] in fields), None)

    def is_long(path: _Path) -> bool:
        field = field_at(path)
        if isinstance(field, Items):
            return field is UNPLACED or (field.noted and path[-1] != "name")
        return isinstance(field, Text) and field.long

    problems = []
    for path, excess in islice(_excesses(msgspec.to_builtins(character), is_long), MOST_REPORTED):
        label = field.label if (field := field_at(path)) else path[0].replace("_", " ").title()
        problems.append(Problem("error", f"{label} has {excess}.", label))
    return problems


def oversized_record(record: Any) -> list[Problem]:
    """The same for something with no sheet, such as a world or a pack's opponent. Only a `name` is held to a line."""
    found = _excesses(msgspec.to_builtins(record), lambda path: path[-1] != "name")
    return [Problem("error", f"{quote('.'.join(path))} has {excess}.") for path, excess in islice(found, MOST_REPORTED)]


def refuse_any(problems: Iterable[Problem], field: str | None = None) -> None:
    for problem in problems:
        raise Refusal(problem.message, field)


def _excesses(value: Any, is_long: Callable[[_Path], bool], path: _Path = ()) -> Iterator[tuple[_Path, str]]:
    """Each place in plain JSON values that is past a limit, with what is wrong there."""
    match value:
        case str() if len(value) > LONGEST_LINE:
            if len(value) > (most := LONGEST_TEXT if is_long(path) else LONGEST_LINE):
                yield path, f"{len(value):,} characters in {quote(value)}; keep it to {most:,}"
        case int() | float() if not abs(value) <= LARGEST_NUMBER:
            yield path, f"a number that is too large; keep within {LARGEST_NUMBER:,}"
        case list() | tuple() | dict() if len(value) > MOST_ITEMS:
            yield path, f"{len(value):,} items; keep it to {MOST_ITEMS}"
        case list() | tuple():
            for item in value:
                yield from _excesses(item, is_long, path)
        case dict():
            for key, item in value.items():
                yield from _excesses(key, lambda _: False, path)
                yield from _excesses(item, is_long, (*path, str(key)))
