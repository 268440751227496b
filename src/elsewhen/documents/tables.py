"""Tables and columns, turned into a line for each field and each item."""

import re
from collections.abc import Iterator, Sequence

from elsewhen.documents.fields import Heading, Items
from elsewhen.documents.labels import Labels
from elsewhen.documents.lines import SheetLine

NAME = r"(?:(?:trait|flaw|weapon|skill|item)s? ?)?(?:name)?"
FIGURE = r"(?:penalty |damage )?(?:dice|die|d6s?|levels?|rating|rank|value|bonus|penalty|damage)"
PRICE = r"cost|points|pts"
COUNT = r"#|n[or]\.?"
NOTES = r"notes?|kind|type|description|details|effect|good for|roles?"
CELL = r"\S+(?: \S+)*"
MOST_COLUMNS = 24


def upright(lines: Sequence[SheetLine], labels: Labels) -> Iterator[SheetLine]:
    """The lines with their margins measured and taken off, and each table read a column at a time."""
    at = 0
    while at < len(lines):
        table = _TableHeader(lines[at], labels)
        rows = table.rows_among(lines, at + 1)
        for number, text, _ in table.unfolded(rows) if rows else [lines[at]]:
            margin = text[: len(text) - len(text.lstrip(" \t"))]
            yield from (
                SheetLine(number, paragraph.strip(), len(margin.expandtabs())) for paragraph in text.split("\v")
            )
        at += 1 + len(rows)


class _TableHeader:
    """A line taken as a table's header. If it is not one, `rows_among` finds no rows."""

    def __init__(self, head: SheetLine, labels: Labels) -> None:
        self.number, self.labels = head.number, labels
        self.aligned = "\t" not in head.text.strip() or "\t\t" in head.text.strip()
        """Its columns are lined up by eye, with spaces or runs of tabs."""
        cells = list(re.finditer(CELL, head.text.expandtabs(8))) if re.search(r"\S(?:  |\s*\t)", head.text) else []
        self.starts = [cell.start() for cell in cells]
        heads = [cell[0] for cell in cells] if self.aligned else head.text.rstrip().split("\t")
        self.heads = [text.strip("*_: ").lower() for text in heads] if len(heads) <= MOST_COLUMNS else []
        self.fields = [labels.field(text) for text in self.heads]
        self.lists = len(self.heads) > 1 and self._heads_lists()

    def _heads_lists(self) -> bool:
        listed = any(isinstance(field, Items) for field in self.fields)
        named = listed or any(text and re.fullmatch(NAME, text) for text in self.heads)
        if named and any(re.fullmatch(FIGURE, text) for text in self.heads):
            return not any(letter.isdigit() for letter in "".join(self.heads).replace("d6", ""))
        pairs = zip(self.heads, self.fields, strict=True)
        return listed and all(field or re.fullmatch(f"{NOTES}|{COUNT}", text) for text, field in pairs)

    def rows_among(self, lines: Sequence[SheetLine], start: int) -> Sequence[SheetLine]:
        """A list has any number of rows. Other fields have one, with a cell for each."""
        end = start
        if self.lists:
            while end < len(lines) and self._is_row(lines[end].text):
                end += 1
        elif start < len(lines) and sum(map(bool, self.fields)) == sum(map(bool, self.heads)) > 1:
            below = lines[start].text
            whole = len(re.findall(CELL, below)) > 1 if self.aligned else below.count("\t") >= len(self.heads) - 1
            end += whole and self._is_row(below)
        return lines[start:end]

    def _is_row(self, text: str) -> bool:
        if not (first := re.search(CELL, text)):
            return "\t" in text
        field = self.labels.field(first[0].partition(":")[0])
        mere_name = ":" not in first[0] and any(map(str.isdigit, text))
        starts_field = field and not (mere_name and (field.shy or isinstance(field, Heading)))
        return not starts_field and (self.aligned or "\t" in text)

    def _cells(self, row: SheetLine) -> list[str]:
        count = len(self.heads)
        if not self.aligned:
            return [cell.strip() for cell in [*row.text.split("\t", count - 1), *[""] * count][:count]]
        cells: list[list[str]] = [[] for _ in self.heads]
        for cell in re.finditer(CELL, row.text.expandtabs(8)):
            distances = [abs(start - cell.start()) for start in self.starts]
            cells[distances.index(min(distances))].append(cell[0])
        return [" ".join(words) for words in cells]

    def unfolded(self, rows: Sequence[SheetLine]) -> Iterator[SheetLine]:
        table = [(row.number, self._cells(row)) for row in rows]
        if not self.lists:
            number, cells = table[0]
            for head, cell in zip(self.heads, cells, strict=True):
                yield SheetLine(number, f"{head}: {cell}" if head else cell)
            return
        for name, *others in self._groups():
            if self.fields[name] and self.heads[name] != "name":
                yield SheetLine(self.number, f"{self.heads[name]}:")
            for number, cells in table:
                text = "\t".join(self._cell_text(column, cells[column]) for column in (name, *others)).strip()
                yield SheetLine(number, text.replace("\v", " ") if others else text)

    def _groups(self) -> list[list[int]]:
        """The columns of each list: its names, its figures, its notes and last its prices."""
        described = [bool(re.fullmatch(f"{FIGURE}|{NOTES}", head)) for head in self.heads]
        names = [
            column
            for column, head in enumerate(self.heads)
            if head and not described[column] and (self.fields[column] or re.fullmatch(NAME, head))
        ]
        groups = []
        for name, start, end in zip(names, [0, *names[1:]], [*names[1:], len(self.heads)], strict=True):
            others = [at for at in range(start, end) if at != name and not re.fullmatch(COUNT, self.heads[at])]
            others.sort(
                key=lambda at: (not re.fullmatch(FIGURE, self.heads[at]), bool(re.match(PRICE, self.heads[at])))
            )
            groups.append([name, *others])
        return groups

    def _cell_text(self, column: int, cell: str) -> str:
        """A price keeps its column's heading, so that it is not taken for the item's dice or bonus."""
        return f"{self.heads[column]} {cell}" if cell and re.match(PRICE, self.heads[column]) else cell
