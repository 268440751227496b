"""The kinds of field on a sheet."""

import re
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import Struct

from elsewhen.documents.forms import NUMBER, WORDS, YES_OR_NO, Form, Row, means_nothing
from elsewhen.documents.lines import unbulleted
from elsewhen.documents.quoting import plain
from elsewhen.refusal import Refusal, quote

EXACT = "=\ud800"
"""The start of a value written as JSON, `=‹...›`, after `quoting.seal` has masked it."""
PACK_CONTENT = "Pack Content"


class _FieldOptions(Struct, frozen=True, kw_only=True):
    also: tuple[str, ...] = ()
    """Other labels that people type for it."""
    hint: str = ""
    """A pattern for placeholder text from a blank sheet, which is ignored if the player leaves it in."""
    shy: bool = False
    """Inside a list, read this label as an item's name: Magic is a kind of damage, but also a likely trait."""
    optional: bool = False
    """Left off the sheet while it has its default, or nothing to show."""
    apart: bool = False
    """It starts a new group, with no heading."""
    printed: bool = True


class Field(_FieldOptions, frozen=True):
    label: str

    def unhinted(self, text: str) -> str:
        return (re.sub(self.hint, "", text, flags=re.IGNORECASE) if self.hint else text).strip()

    def accepts(self, text: str) -> bool:
        """Whether `text` could follow this field's label."""
        return True


class Heading(Field, frozen=True):
    """A line that groups the fields below it."""

    def accepts(self, text: str) -> bool:
        return not text or means_nothing(text)


class Derived(Field, frozen=True):
    """Something worked out from the other fields. Editing it changes nothing, and gives a note."""

    show: Callable[[Any], object]


def content_by(things: Callable[[Any], Iterable[Any]]) -> Derived:
    """A line that names the `source` of the things from a pack that a character has."""

    def show(character: object) -> str:
        return "; ".join(sorted({thing.source for thing in things(character) if thing.source}))

    return Derived(PACK_CONTENT, show, optional=True, printed=False)


class Value(Field, frozen=True):
    """One attribute of the character, on one line. `key` may reach inside another, as in `damage.soft`."""

    key: str
    form: Form[Any] = WORDS
    in_force: Callable[[Any], Any] | None = None
    """For the printed sheet: the value that applies, for a field that is computed when left empty."""
    out_of: Callable[[Any], int] | None = None
    """For the printed sheet: the number is a track with this many dots."""

    def of(self, character: object) -> Any:
        return attrgetter(self.key)(character)

    def is_left_off(self, character: object, blank: object) -> bool:
        return self.optional and self.of(character) == self.of(blank)

    def read(self, text: str) -> Any:
        if not text.startswith(EXACT):
            return self.form.read(text)
        try:
            return msgspec.json.decode(plain(text[1:]))
        except (msgspec.DecodeError, RecursionError):
            raise Refusal(f"{quote(plain(text))} was written by Elsewhen and has been damaged; restore it.") from None

    def accepts(self, text: str) -> bool:
        try:
            if text := self.unhinted(text):
                self.read(text)
        except Refusal:
            return False
        return True


class Text(Value, frozen=True):
    """A player's own words. When `long`, they run on until the next field."""

    long: bool = False


class Number(Value, frozen=True):
    form: Form[Any] = NUMBER


class Flag(Value, frozen=True):
    form: Form[Any] = YES_OR_NO


class Items(Value, frozen=True):
    """A list, an item to a line. With `pairs` it is a dict, and the form's value is a key with its value."""

    pairs: bool = False
    noted: bool = False
    """An item may have notes, which can run on to the lines below it."""
    subheads: str = ""
    """A pattern for a line that sorts the items below it. Its first group is put before each, with a colon."""
    columns: tuple[str, ...] = ()
    """For the printed sheet: what heads a row's name, figure and notes."""
    chart: Callable[[Any], Iterable[Row]] | None = None
    """For the printed sheet: every row that a character could have, to be set in columns in place of the list."""
    wide: bool = False
    """For the printed sheet: it takes the page's whole width."""
    rows: int = 3
    """For the printed sheet: the least number of lines."""

    def of(self, character: object) -> list[Any]:
        held = super().of(character)
        return list(held.items() if self.pairs else held)

    def rows_of(self, character: object) -> list[Row]:
        row = self.form.row or (lambda item: Row(self.form.show(item, str)))
        return [*map(row, self.of(character))]

    def subhead(self, line: str) -> str:
        found = re.fullmatch(self.subheads, line, re.IGNORECASE) if self.subheads else None
        return found[1] if found else ""

    def pieces(self, line: str) -> list[str]:
        line = self.unhinted(unbulleted(line))
        if not line or means_nothing(line):
            return []
        return [piece.strip() for piece in self.form.split(line) if piece.strip()]

    def accepts(self, text: str) -> bool:
        return all(Value.accepts(self, piece) for piece in self.pieces(text))
