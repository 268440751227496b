"""From the sections of a sheet, whatever its file format, to a character and a list of problems."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Generic

import msgspec
from msgspec import Struct

from elsewhen.documents.fields import EXACT, Derived, Field, Heading, Items, Text, Value
from elsewhen.documents.forms import Stray
from elsewhen.documents.headings import HeadingCheck, is_heading
from elsewhen.documents.labels import LABELLED
from elsewhen.documents.layout import UNPLACED, C, Layout
from elsewhen.documents.lines import SheetLine
from elsewhen.documents.problem import Problem
from elsewhen.documents.quoting import plain
from elsewhen.documents.sections import FieldSection
from elsewhen.documents.wrapping import with_notes, wrapped_lines
from elsewhen.refusal import Refusal, fold, quote

MOST_ERRORS = 200
REMARK = r" ?[(\[]| [-–—] |[,;] "


class Reading(Struct, Generic[C], frozen=True):
    character: C
    problems: list[Problem]
    places: dict[str, str] = {}
    """The line on which each field's label and each item's name stands, by its folded text."""


def read(layout: Layout[C], found: Sequence[FieldSection]) -> Reading[C]:
    reader = _SheetReader(layout, HeadingCheck(layout.every_field(), (each.field for each in found if each.field)))
    for section in found:
        reader.take(section)
    return reader.finish()


class _SheetReader(Generic[C]):
    def __init__(self, layout: Layout[C], headings: HeadingCheck) -> None:
        self.layout, self.headings = layout, headings
        self.values: dict[str, Any] = {}
        self.derived: list[tuple[Derived, SheetLine]] = []
        self.unplaced: list[str] = []
        self.problems: list[Problem] = []
        self.errors = 0
        self.ran_on: set[str] = set()
        """Lists with items both beside and below their label. Such a label may really be an item of another list."""
        self.places: dict[str, str] = {}

    def take(self, section: FieldSection) -> None:
        field, lines = section.field, section.lines
        if field:
            self.begin(field, section)
        match field:
            case None:
                lines = [line for line in lines if not self.is_title(line.text)]
            case Items():
                lines = self.items(field, lines)
            case Text(long=True):
                lines = self.prose(field, lines)
            case Value():
                lines = self.value(field, lines)
            case Derived():
                self.derived.append((field, lines[0]))
                lines = lines[1:]
            case Heading():
                said = (
                    []
                    if field.accepts(lines[0].text)
                    else [SheetLine(lines[0].number, f"{field.label}: {lines[0].text}")]
                )
                lines = [*said, *lines[1:]]
        for line, below in _with_next([line for line in lines if (field.unhinted(line.text) if field else line.text)]):
            if problem := self.headings.problem(line, below, field, "it is kept under Unplaced"):
                self.unplaced.append(plain(line.text))
                self.problems.append(problem)
            else:
                self.keep(line)

    def begin(self, field: Field, section: FieldSection) -> None:
        first = section.lines[0]
        if isinstance(field, Items) and field.key in self.ran_on:
            began = self.places[fold(field.label)]
            note = f"{field.label} began on {began} too; check that the lines below that one belong to them."
            self.problems.append(Problem("note", note, first.place))
        self.places.setdefault(fold(field.label), first.place)
        if section.aside:
            self.keep(SheetLine(first.number, f"{field.label} {section.aside}"))
        if section.cuts_in:
            note = f"This was read as {field.label}; if it is part of the text above, put the line between ‹ and ›."
            self.problems.append(Problem("note", note, first.place))

    def is_title(self, text: str) -> bool:
        text = text.strip("#=*-_ ")
        return fold(text) == fold(self.layout.title) or bool(re.fullmatch(self.layout.hint, text, re.IGNORECASE))

    def report(self, problem: Problem | None) -> None:
        self.problems += [problem] if problem else []

    def keep(self, line: SheetLine, error: str = "") -> None:
        """Puts a line that was not read under Unplaced, and reports it."""
        self.unplaced.append(plain(line.text))
        note = f"{quote(self.unplaced[-1])} belongs to no field, so it is kept under Unplaced."
        self.errors += bool(error)
        if self.errors > MOST_ERRORS:
            raise Refusal(f"Over {MOST_ERRORS} of its lines cannot be read. The last tried was {line.place}: {error}")
        self.problems.append(Problem("error" if error else "note", error or note, line.place))

    def store(self, field: Value, value: object, line: SheetLine) -> None:
        if self.values.setdefault(field.key, value) != value:
            first = self.places[fold(field.label)]
            twice = f"{field.label} is given again as {quote(plain(line.text))}, unlike on {first}; keep one of them."
            self.keep(SheetLine(line.number, f"{field.label}: {line.text}"), twice)

    def value(self, field: Value, lines: list[SheetLine]) -> list[SheetLine]:
        """Reads a one-line field, and returns the lines that are left."""
        line, *rest = [lines[0], *(line for line in lines[1:] if line.text)]
        below = rest[0].text if rest and not line.text else ""
        if below and not re.match(LABELLED, below) and not self.headings.ends_list(below) and field.accepts(below):
            line, *rest = rest
        if isinstance(field, Text):
            wrapped = wrapped_lines(line, rest)
            line, rest = SheetLine(line.number, " ".join(part.text for part in (line, *wrapped))), rest[len(wrapped) :]
            self.report(self.headings.problem_inside(line, _part_of(field)))
        if not (text := field.unhinted(line.text)):
            return rest
        if not field.accepts(text) and field.accepts(text.removesuffix(".")):
            text = text.removesuffix(".")
        if not field.accepts(text) and (remark := re.search(REMARK, text)) and field.accepts(text[: remark.start()]):
            self.keep(SheetLine(line.number, f"{field.label}: {text}"))
            text = text[: remark.start()]
        try:
            if text:
                self.store(field, field.read(text), line)
                self.doubt(field, SheetLine(line.number, text))
        except Refusal as refusal:
            self.keep(SheetLine(line.number, f"{field.label}: {text}"), f"{field.label}: {refusal}")
        return rest

    def prose(self, field: Text, lines: list[SheetLine]) -> list[SheetLine]:
        texts = [field.unhinted(lines[0].text), *(line.text for line in lines[1:])]
        if filled := [at for at, text in enumerate(texts) if text]:
            self.store(field, "\n".join(map(plain, texts[filled[0] : filled[-1] + 1])), lines[filled[0]])
        self.report(self.headings.problem_inside(lines[0], _part_of(field)))
        for line, below in _with_next(lines[1:]):
            if problem := self.headings.problem(line, below, field, _part_of(field)):
                self.report(problem)
            elif re.match(LABELLED, line.text):
                note = f"{quote(plain(line.text))} looks like a field, but was read as part of {field.label}."
                self.problems.append(Problem("note", note, line.place))
        return []

    def items(self, field: Items, lines: list[SheetLine]) -> list[SheetLine]:
        first, *below = lines
        parts = field.form.unravel(field.unhinted(first.text))
        if len(parts) > 1:
            note = f"{field.label} have lost their line breaks; check that each begins and ends where it should."
            self.problems.append(Problem("note", note, first.place))
        self.values.setdefault(field.key, [])
        # A list that opens with a heading, such as `Physical:`, is sorted into groups by its player.
        grouped = not first.text and is_heading(next((line.text for line in below if line.text), ""))
        end = next((at for at, line in enumerate(below) if self.ends(field, line.text, grouped)), len(below))
        if first.text and any(line.text for line in below[:end]):
            self.ran_on.add(field.key)
        sort, listed = "", with_notes(below[:end]) if field.noted else below[:end]
        for line in [*(SheetLine(first.number, part) for part in parts), *listed]:
            if subhead := field.subhead(line.text):
                sort = f"{subhead}: "
                continue
            for piece in field.pieces(line.text):
                self.item(field, SheetLine(line.number, sort + piece))
        if field.pairs:
            self.drop_repeats(field, first)
        return below[end:]

    def ends(self, field: Items, text: str, grouped: bool) -> bool:
        """Whether a line ends a list, as the heading of something else."""
        return field is not UNPLACED and not field.subhead(text) and self.headings.ends_list(text, grouped=grouped)

    def item(self, field: Items, line: SheetLine) -> None:
        try:
            item = field.read(line.text)
        except Refusal as refusal:
            self.keep(line, "" if isinstance(refusal, Stray) else f"{field.label}: {refusal}")
            return
        if field is UNPLACED:
            self.unplaced.append(item)
            self.problems.append(Problem("note", f"{quote(item)} is still unplaced.", line.place))
            return
        self.values[field.key].append(item)
        self.doubt(field, line)
        name = line.text
        if field.form.row and not line.text.startswith(EXACT):
            name = field.form.row(item).name
            self.places.setdefault(fold(name), line.place)
        near = self.headings.misspelt(line.text)
        if re.match(LABELLED, name) or is_heading(line.text) or (near and not near.shy):
            self.report(self.headings.problem(line, "", field, _part_of(field)))
        else:
            self.report(self.headings.problem_inside(line, _part_of(field)))

    def doubt(self, field: Value, line: SheetLine) -> None:
        if not line.text.startswith(EXACT) and (doubt := field.form.doubt(line.text)):
            problem = Problem("note", doubt) if isinstance(doubt, str) else doubt
            self.problems.append(msgspec.structs.replace(problem, place=line.place))

    def drop_repeats(self, field: Items, line: SheetLine) -> None:
        firsts: dict[object, Any] = {}
        for pair in self.values[field.key]:
            if firsts.setdefault(pair[0], pair) is not pair:
                shown = field.form.show(pair, str)
                self.keep(
                    SheetLine(line.number, shown), f"{field.label}: {quote(shown)} is listed twice; keep one line."
                )
        self.values[field.key] = list(firsts.values())

    def finish(self) -> Reading[C]:
        character = self.assemble()
        for field, line in self.derived:
            shown = str(field.show(character))
            if line.text and fold(plain(line.text)) != fold(shown):
                note = (
                    f"{field.label} says {quote(plain(line.text))}, but the rest of the sheet makes it {quote(shown)}"
                )
                self.problems.append(Problem("note", f"{note}, which stands.", line.place))
        return Reading(character, self.problems, self.places)

    def assemble(self) -> C:
        """Sets one field at a time, so that a value that the model rejects is blamed on its own line."""
        character = self.layout.blank()
        for field in self.layout.every_field():
            if not isinstance(field, Value) or (field.key not in self.values and field is not UNPLACED):
                continue
            value: Any = self.unplaced if field is UNPLACED else self.values[field.key]
            value = dict(value) if isinstance(field, Items) and field.pairs else value
            try:
                key, changed = _changed(character, field.key, value)
                alone = msgspec.convert({"name": "", key: changed}, self.layout.model, from_attributes=True)
                character = msgspec.structs.replace(character, **{key: getattr(alone, key)})
            except msgspec.ValidationError as error:
                self.unplaced.append(f"{field.label}: {msgspec.to_builtins(value)}")
                reason = f"{field.label} cannot be {quote(value)}: {str(error).partition(' - at ')[0].lower()}."
                self.problems.append(Problem("error", reason, self.places.get(fold(field.label))))
        return character


def _part_of(field: Field) -> str:
    return f"it was read as part of {field.label}"


def _with_next(lines: list[SheetLine]) -> Iterator[tuple[SheetLine, str]]:
    """Each line that is not blank, with the text of the next such line."""
    filled = [line for line in lines if line.text]
    return zip(filled, [*(line.text for line in filled[1:]), ""], strict=False)


def _changed(holder: Struct, path: str, value: object) -> tuple[str, Any]:
    """The attribute of `holder` at the start of `path`, as it is once `value` stands at the path's end."""
    key, _, deeper = path.partition(".")
    if not deeper:
        return key, msgspec.to_builtins(value)
    inner = getattr(holder, key)
    return key, msgspec.to_builtins(inner) | dict([_changed(inner, deeper, value)])
