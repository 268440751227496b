"""A character for a person to look over on a screen: what the printed sheet has, without its empty boxes."""

from collections.abc import Iterator

from msgspec import Struct, json

from elsewhen.documents.fields import PACK_CONTENT, Derived, Field, Flag, Items, Value
from elsewhen.documents.forms import Row
from elsewhen.documents.layout import C, Layout


class ShownField(Struct, frozen=True):
    """A field with either a text or the rows of a list."""

    label: str
    text: str = ""
    rows: tuple[Row, ...] = ()


def overview(layout: Layout[C], character: C) -> Iterator[ShownField]:
    blank = layout.blank()
    for field in layout.every_field():
        if not field.printed or (isinstance(field, Value) and field.is_left_off(character, blank)):
            continue
        if isinstance(field, Items):
            if rows := _rows(field, character):
                yield ShownField(field.label, rows=rows)
        elif text := _text(field, character, blank):
            yield ShownField(field.label, text)


def sources(layout: Layout[C], character: C) -> str:
    """Whose work the things are that the character has from a pack."""
    credits = (field for field in layout.every_field() if isinstance(field, Derived) and field.label == PACK_CONTENT)
    return "".join(str(field.show(character)) for field in credits)


def _rows(field: Items, character: object) -> tuple[Row, ...]:
    """The character's own items. A chart has the figures that they come to, such as a skill's level."""
    figures = {row.name: row.figure for row in field.chart(character)} if field.chart else {}
    return tuple(row._replace(figure=figures.get(row.name, row.figure)) for row in field.rows_of(character))


def _text(field: Field, character: C, blank: C) -> str:
    """Nothing for a zero or a no that every blank sheet has too."""
    if isinstance(field, Derived):
        return str(field.show(character))
    if not isinstance(field, Value):
        return ""
    value = (field.in_force or field.of)(character)
    if field.out_of:
        return f"{value} of {field.out_of(character)}"
    if value is None or not (value or field.of(blank)):
        return ""
    if isinstance(field, Flag):
        return "Yes" if value else "No"
    # A value that cannot be typed has no words, but whoever approves the sheet must still see it.
    return field.form.show(value, str) or json.encode(value).decode()
