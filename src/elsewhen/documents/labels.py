"""Finding where each field starts, on a sheet whose labels may come in any order, twice, or in mid-line."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from elsewhen.documents.fields import Field, Heading, Items, Text
from elsewhen.documents.lines import SheetLine

LEAD = r"[^\w\ud800\t]*(?:\d{1,2}[.)] ?)?[_\s]*"
"""What may stand before a label at the start of a line: a bullet, a number, a heading's marks."""
MARK = r"[*_\]]{0,2} *[:：=\t|](?:[*_]{1,2}(?!\S))?"
ASIDE = r" ?(?:\([^()]{1,40}\)(?= ?:)|\(\d[^()]{1,20}(?:dice|points)\)$)"
LABELLED = r"[^\W\d][\w'’]*(?: [\w'’]+){0,2}:(?:\s|$)"
"""The start of a line that looks like a field, of this sheet or not."""
NEARBY = 200
RUN_ON = 3
"""A line with this many labels is a sheet that has lost its line breaks."""


class Label(NamedTuple):
    """Something that looks like a field's label, in `lines[row].text[start:end]`."""

    order: int
    field: Field
    row: int
    start: int
    end: int
    aside: str = ""


class Labels:
    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = fields
        self._orders = {_key(name): order for order, field in enumerate(fields) for name in field.also}
        self._orders |= {_key(field.label): order for order, field in reversed(list(enumerate(fields)))}
        names = sorted(self._orders, key=len, reverse=True)
        either = "|".join("[ _-]{1,3}".join(map(re.escape, name.split())).replace("'", "['’]") for name in names)
        self._pattern = re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_]|['’])", re.IGNORECASE)

    def field(self, text: str) -> Field | None:
        """The field whose label is all of `text`."""
        order = self._orders.get(_key(text[:NEARBY].rstrip(": ")))
        return None if order is None else self.fields[order]

    def could_mislead(self, text: str, *, starts_line: bool, listed: bool = False) -> bool:
        """Whether a value holds something that might be taken for a label."""
        names = (name for name in self._pattern.finditer(text) if not (listed and _follows_number(name)))
        marked = any(re.compile(MARK).match(text, name.end()) for name in names)
        return marked or (starts_line and any(self._opening(0, bullet + text) for bullet in ("", "- ")))

    def find(self, lines: Sequence[SheetLine]) -> list[Label]:
        """Everything that could be a label, in the order of the text."""
        openings = [self._opening(row, line.text) for row, line in enumerate(lines)]
        opened = {label.order for label in openings if label}
        found: list[Label] = []
        for row, (opening, line) in enumerate(zip(openings, lines, strict=True)):
            if found and _is_under_an_item(lines, row, found[-1]):
                continue
            if opening and not (found and _is_item(opening, found[-1].field, line.text)):
                found.append(opening)
            found += self._inside(row, line.text, found[-1] if found else None, opened)
        return found

    def _opening(self, row: int, text: str) -> Label | None:
        lead = re.match(LEAD, text)
        name = self._pattern.match(text, lead.end() if lead else 0)
        if not name or (order := self._orders.get(_key(name[0]))) is None:
            return None
        field, rest = self.fields[order], text[name.end() :]
        aside = re.match(ASIDE, rest) if isinstance(field, Items) else None
        closing = r"[-=*_#~\]): ]*$" if name.start() else r"[-=*_#~ ]*$"
        if mark := re.match(rf"{closing}|{MARK}| [-–—] |\.{{2,}}", rest[aside.end() if aside else 0 :]):
            end = name.end() + (aside.end() if aside else 0) + mark.end()
            return Label(order, field, row, 0, end, aside[0].strip() if aside else "")
        # With no colon, only what follows can show that this is a label.
        follows = self._pattern.search(rest)
        value = rest[: follows.start() if follows else None].strip(" ,;/")
        if rest.startswith(" ") and not isinstance(field, Text | Items) and field.accepts(value):
            return Label(order, field, row, 0, name.end())
        return None

    def _inside(self, row: int, text: str, last: Label | None, opened: set[int]) -> Iterator[Label]:
        """Labels in the middle of a line, for fields whose label does not start any line."""
        names = list(self._pattern.finditer(text, last.end if last and last.row == row else 1))
        run_on = sum(text.startswith(":", name.end()) for name in names) >= RUN_ON
        for name in names:
            order = self._orders.get(_key(name[0]))
            if order is None or text[name.start() - 1] not in " \t,;/|.)":
                continue
            field = self.fields[order]
            before = last if last and last.row == row else None
            if not before and last and isinstance(last.field, Items) and _follows_number(name):
                continue
            if order in opened and not (field.shy and before and _is_group(before.field)):
                continue
            mark = re.compile(MARK).match(text, name.end())
            after_figure = before is not None and not isinstance(before.field, Text | Items)
            if mark and ":" in mark[0]:
                apart = run_on or text.endswith(("  ", "\t"), 0, name.start())
                sure = after_figure or apart or name[0][0].isupper()
                sure = sure and not (field.shy and last and isinstance(last.field, Items))
            elif mark:
                sure = before is not None and not isinstance(before.field, Items)
            else:
                sure = after_figure and self._stands_alone(field, name, run_on)
            if sure:
                last = Label(order, field, row, name.start(), mark.end() if mark else name.end())
                yield last

    def _stands_alone(self, field: Field, name: re.Match[str], run_on: bool) -> bool:
        before = name.string[max(0, name.start() - NEARBY) : name.start()]
        rest = name.string[name.end() : name.end() + NEARBY].lstrip()
        if before.rfind("(") > before.rfind(")"):
            return False
        if isinstance(field, Items):
            return run_on or name[0][0].isupper()
        return not isinstance(field, Text) and (not rest or rest[0].isdigit() or bool(self._pattern.match(rest)))


def in_order(labels: Sequence[Label], fits: Sequence[bool], fields: int) -> set[int]:
    """The positions of the longest run of labels that keeps the sheet's order, preferring those whose values fit."""
    best: list[tuple[int, int]] = [(0, 1)] * fields  # for each field: the run's weight, and minus its last position
    previous = []
    for at, (label, fit) in enumerate(zip(labels, fits, strict=True)):
        weight, last = max(best[: label.order], default=(0, 1))
        previous.append(-last)
        best[label.order] = max(best[label.order], (weight + 1 + fit, -at))
    run, at = set(), -max(best)[1]
    while at >= 0:
        run.add(at)
        at = previous[at]
    return run


def _follows_number(name: re.Match[str]) -> bool:
    """Whether it follows a number in an item's rules, as in `Star Wings - 1 Drain: ...`."""
    return bool(re.search(r" \d+ $", name.string[max(0, name.start() - 9) : name.start()]))


def _is_group(field: Field) -> bool:
    """Whether a label marked `shy` is to be expected after this one, as in `Damage: Soft 0, Hard 0`."""
    return isinstance(field, Heading) or (field.shy and not isinstance(field, Text))


def _is_item(label: Label, section: Field, text: str) -> bool:
    """Whether this is a trait that is called Magic, Combat or Armour."""
    value = text[label.end :]
    figure = isinstance(label.field, Heading) and value.strip()[:1].isdigit()
    bracketed = text[label.end - 1].isalpha() and value.startswith((" (", " ["))
    return isinstance(section, Items) and (label.field.shy or figure or bracketed)


def _is_under_an_item(lines: Sequence[SheetLine], row: int, section: Label) -> bool:
    """Whether this is a bullet below one of a list's, such as `combat` under a trait."""
    first = next((line for line in lines[section.row + 1 : min(row, section.row + 3)] if line.text), None)
    return isinstance(section.field, Items) and first is not None and lines[row].hangs_under(first)


def _key(name: str) -> str:
    return " ".join(re.split("[ _-]+", name.lower().replace("’", "'")))
