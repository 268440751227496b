"""Joining the lines that an editor has wrapped, and an item with the notes under it."""

import re

from elsewhen.documents.labels import LABELLED
from elsewhen.documents.lines import SheetLine, unbulleted

WRAPS_AT = 40
"""A line shorter than this was ended by its writer, not wrapped."""


def with_notes(lines: list[SheetLine]) -> list[SheetLine]:
    """Joins each item to the bullets under it, and to the rest of a sentence that an editor has wrapped."""
    items: list[list[SheetLine]] = []
    for above, line in zip([SheetLine(0, ""), *lines], lines, strict=False):
        item = items[-1][0] if items else above
        free = re.search(r"\d", item.text[:200]) and not re.search(r"[(\[][-+xX×]?\d", line.text)
        cut = line.indent > item.indent + 1 or (line.text[:1].islower() and len(above.text) > WRAPS_AT)
        if free and line.hangs_under(item):
            items[-1].append(line._replace(text=f"\t{unbulleted(line.text)}"))
        elif free and above.text and cut and not re.search(r"\d\w{0,2}\W?$|:$", line.text[-5:]):
            items[-1].append(line._replace(text=" " + line.text if len(above.text) > WRAPS_AT else "\t" + line.text))
        elif line.text:
            items.append([line])
    return [item[0]._replace(text="".join(line.text for line in item)) for item in items]


def wrapped_lines(line: SheetLine, rest: list[SheetLine]) -> list[SheetLine]:
    """The lines that carry on a sentence which an editor has wrapped."""
    count = 0
    for count, below in enumerate([*rest, SheetLine(0, "")]):
        if below.number != line.number + count + 1 or not below.text[0].islower() or re.match(LABELLED, below.text):
            break
    return rest[:count]
