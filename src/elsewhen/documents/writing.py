"""A character as the lines that a person would type, each checked to read back as it was meant."""

import re
from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

import msgspec
from msgspec import Struct

from elsewhen.documents.fields import Derived, Field, Heading, Items, Text, Value
from elsewhen.documents.forms import Say
from elsewhen.documents.headings import HeadingCheck
from elsewhen.documents.labels import LABELLED, Labels
from elsewhen.documents.layout import C, Layout
from elsewhen.documents.lines import tidy
from elsewhen.documents.quoting import UNTYPABLE, plain, quoted
from elsewhen.refusal import Refusal

Kind: TypeAlias = Literal["heading", "value", "list"]


class TypedField(Struct, frozen=True):
    """A field as it is typed: its label, what follows on the same line, and the lines below."""

    kind: Kind
    label: str
    text: str = ""
    below: tuple[str, ...] = ()
    apart: bool = False

    @property
    def lead(self) -> str:
        return self.label if self.kind == "heading" else f"{self.label}:"


class _LineCheck:
    """Tells whether the reader would take a line for something else, such as a label."""

    def __init__(self, fields: list[Field]) -> None:
        self._labels, self._headings = Labels(fields), HeadingCheck(fields)

    def is_safe(self, line: str, *, starts_line: bool, listed: bool = False) -> bool:
        text = tidy(line)
        if re.search(UNTYPABLE, line) or line != line.strip() or "\v" in text:
            return False
        if starts_line and self._headings.ends_list(text):
            return False
        return not self._labels.could_mislead(text, starts_line=starts_line, listed=listed)


def entries(layout: Layout[C], character: C | None) -> Iterator[TypedField]:
    """The sheet's fields in order; with no character, those of a blank sheet."""
    fields, blank = layout.every_field(), layout.blank()
    check = _LineCheck(fields)
    crowded = False
    for field in fields:
        if isinstance(field, Value) and field.is_left_off(character or blank, blank):
            continue
        kind: Kind = "heading" if isinstance(field, Heading) else "list" if isinstance(field, Items) else "value"
        first, *below = _lines(field, character, blank, check) if character else [""]
        if field.optional and isinstance(field, Derived) and not first:
            continue
        yield TypedField(kind, field.label, first, tuple(below), apart=crowded or field.apart or kind != "value")
        crowded = kind == "list" or bool(below)


def text(layout: Layout[C], character: C | None) -> bytes:
    lines = [layout.title]
    for entry in entries(layout, character):
        lines += [""] * (entry.apart or len(lines) == 1)
        lines += [f"{entry.lead} {entry.text}".rstrip(" "), *entry.below]
    return "\n".join([*lines, ""]).encode()


def _lines(field: Field, character: C, blank: C, check: _LineCheck) -> list[str]:
    """What follows the label, and then the lines below it."""
    match field:
        case Derived():
            return [_line(Text(field.label, ""), shown, check) if (shown := str(field.show(character))) else ""]
        case Items():
            return ["", *(_line(field, item, check) for item in field.of(character))]
        case Value() if field.of(character) in ("", None) and field.of(character) == field.of(blank):
            return [""]
        case Text(long=True):
            return [*_prose(field, field.of(character), check)]
        case Value():
            return [_line(field, field.of(character), check)]
    return [""]


def _line(field: Value, value: Any, check: _LineCheck) -> str:
    """The plainest way to type a value that reads back equal."""
    listed = isinstance(field, Items)

    def where_odd(piece: str) -> str:
        return piece if re.fullmatch(r"\w[\w'’ ]*\w", piece) else quoted(piece)

    ways: list[Say] = [str, where_odd, quoted]
    for say in ways if value is not None else []:
        line = field.form.show(value, say)
        typed = (line, f"- {line}") if listed else (line,)
        if check.is_safe(line, starts_line=listed, listed=listed) and all(
            _reads_as(field, tidy(each), value) for each in typed
        ):
            return line
    return "=" + quoted(msgspec.json.encode(value).decode())


def _reads_as(field: Value, text: str, value: object) -> bool:
    pieces = field.pieces(text) if isinstance(field, Items) else [field.unhinted(text)]
    try:
        return all(pieces) and [field.read(piece) for piece in pieces] == [value] and not field.form.doubt(pieces[0])
    except Refusal:
        return False


def _prose(field: Text, story: str, check: _LineCheck) -> Iterator[str]:
    lines = story.split("\n")
    for at, line in enumerate(lines):
        text = tidy(line) if at else field.unhinted(tidy(line))
        if line:
            safe = plain(text) == line and check.is_safe(line, starts_line=at > 0)
            safe = safe and not (at and re.match(LABELLED, text))
        else:
            safe = 0 < at < len(lines) - 1
        yield line if safe else quoted(line)
