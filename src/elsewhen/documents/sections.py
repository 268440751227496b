"""A sheet's lines, divided among its fields."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from elsewhen.documents.fields import Field, Items, Text
from elsewhen.documents.labels import Label, Labels, in_order
from elsewhen.documents.lines import SheetLine
from elsewhen.documents.tables import upright


class FieldSection(Struct):
    """A field and its lines, of which the first is what follows the label. The text above all fields has no field."""

    field: Field | None
    lines: list[SheetLine]
    aside: str = ""
    cuts_in: bool = False
    """The label stands out of order inside a long text field, so it might be part of that text."""


def sections(fields: Sequence[Field], lines: Sequence[SheetLine]) -> list[FieldSection]:
    labels = Labels(fields)
    lines = list(upright(lines, labels))
    found: list[FieldSection] = [FieldSection(None, [])]
    row = column = 0
    for label, cuts_in in [*_chosen(labels.find(lines), lines, len(fields)), (None, False)]:
        while row < (label.row if label else len(lines)):
            found[-1].lines.append(lines[row]._replace(text=lines[row].text[column:].strip()))
            row, column = row + 1, 0
        if label:
            if label.start:
                found[-1].lines.append(SheetLine(lines[row].number, _up_to(label, lines[row].text, column)))
            found.append(FieldSection(label.field, [], label.aside, cuts_in))
            column = label.end
    return found


def _up_to(label: Label, text: str, column: int) -> str:
    return text[column : label.start].strip().rstrip(",;/| \t")


def _chosen(labels: list[Label], lines: Sequence[SheetLine], fields: int) -> Iterator[tuple[Label, bool]]:
    """The labels that really start a field, each with its `cuts_in`. The others are long text, or items of a list."""
    fits = []
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        text = lines[label.row].text
        value = _up_to(following, text, label.end) if following and following.row == label.row else text[label.end :]
        fits.append(label.field.accepts(value.strip()))
    run = in_order(labels, fits, fields)
    seen = {labels[at].order for at in run}
    current: Field | None = None
    run_on = False
    for at, label in enumerate(labels):
        if at in run:
            starts = True
        elif label.start and isinstance(current, Text | Items):
            starts = fits[at] and label.order not in seen and (run_on or not _is_prose(current))
        elif _is_prose(current):
            starts = fits[at] and label.order not in seen
        elif isinstance(current, Items) and label.order in seen and not isinstance(label.field, Items):
            starts = at > max(run) or not current.accepts(lines[label.row].text)
        else:
            starts = True
        if starts:
            seen.add(label.order)
            yield label, at not in run and _is_prose(current)
            current, run_on = label.field, label.start > 0


def _is_prose(field: Field | None) -> bool:
    return isinstance(field, Text) and field.long
