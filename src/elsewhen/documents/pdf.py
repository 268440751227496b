"""Sheets as PDF."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
import typst

from elsewhen.documents.fields import Derived, Field, Flag, Heading, Items, Number, Text, Value
from elsewhen.documents.forms import Row
from elsewhen.documents.layout import PLAIN, UNPLACED, C, Layout
from elsewhen.documents.look import Look
from elsewhen.documents.problem import Problem
from elsewhen.documents.typesetting import breakable, fonts, typeset
from elsewhen.refusal import MOST_LISTED, listing

TEMPLATE = Path(__file__).with_name("sheet.typ")
MOST_DOTS = 20
TILE = 14
"""How many letters fit on a line of a figure's box."""
NARROW = 500
"""A list or a story of more letters than this takes the page's whole width."""

Block = dict[str, Any]


def write(layout: Layout[C], character: C | None, paper: str, look: Look = PLAIN.look) -> tuple[bytes, list[Problem]]:
    """The PDF, filled in or blank, and a note of any letters that it cannot show."""
    sheet = {
        "title": layout.title,
        "name": breakable(getattr(character, "name", "")),
        "credit": layout.credit,
        "rules": layout.rules,
        "bands": _bands(layout, character),
    }
    pdf = typeset(TEMPLATE, sheet, layout.stationery(look), paper)
    letters = sorted({letter for letter in msgspec.json.encode(sheet).decode() if letter > "ÿ"})
    lacking = [*islice(_lacking(letters, fonts(look)), MOST_LISTED)]
    named = listing((f"{letter} (U+{ord(letter):04X})" for letter in lacking), "or")
    note = f"No font on this computer has {named}, so the PDF has gaps or boxes; install one that does, such as Noto."
    return pdf, [Problem("note", note)] if lacking else []


def _bands(layout: Layout[C], character: C | None) -> list[Block]:
    """The page's horizontal strips from top to bottom. Neighbouring fields of one kind share a strip."""
    bands: list[Block] = []
    blank, heading = layout.blank(), ""
    for field in (*layout.fields, UNPLACED):
        if not field.printed:
            continue
        if isinstance(field, Heading):
            heading = field.label
            continue
        if isinstance(field, Value) and (field.key == "name" or field.is_left_off(character or blank, blank)):
            continue
        kind, block = _block(field, character, blank)
        block |= {"label": field.label, "heading": heading, "apart": field.apart}
        heading = ""
        if kind == "lines" and [band["kind"] for band in bands] == ["lines", "narrow"]:
            bands[0]["blocks"].append(block)  # a description does not divide the particulars at the top
        elif bands and bands[-1]["kind"] == kind and not (kind == "narrow" and len(bands[-1]["blocks"]) == 2):
            bands[-1]["blocks"].append(block)
        else:
            bands.append({"kind": kind, "blocks": [block]})
    return bands


def _block(field: Field, character: C | None, blank: C) -> tuple[str, Block]:
    if isinstance(field, Items):
        return _list(field, character or blank)
    if isinstance(field, Derived):
        text = breakable(str(field.show(character))) if character else ""
        return _tile(text) if isinstance(field.show(blank), int) else ("lines", {"text": text})
    assert isinstance(field, Value)
    value = (field.in_force or field.of)(character) if character else None
    text = "" if value in (None, "") else breakable(field.form.show(value, str))
    if isinstance(field, Text) and field.long:
        return "narrow" if len(text) < NARROW else "wide", {"text": text}
    if field.out_of and max(dots := field.out_of(character or blank), value or 0) <= MOST_DOTS:
        return "tracks", {"filled": value or 0, "dots": max(dots, value or 0)}
    if field.form.row and value is not None:
        row = field.form.row(value)
        return _tile(breakable(row.figure), breakable(row.notes))
    return _tile(text) if field.form.row or isinstance(field, Number | Flag) else ("lines", {"text": text})


def _tile(figure: str, notes: str = "") -> tuple[str, Block]:
    """A figure in a small box. Whatever does not fit there is printed in full below the row of boxes."""
    if len(figure) > TILE:
        figure, notes = "…", f"{figure} {notes}"
    fits = len(notes) <= TILE
    return "figures", {"text": figure, "notes": notes if fits else "", "below": "" if fits else notes}


def _list(field: Items, character: object) -> tuple[str, Block]:
    rows = [*field.chart(character)] if field.chart else field.rows_of(character)
    letters = sum(len(row.name + row.notes) for row in rows)
    rows += [Row("")] * (0 if field.chart else field.rows - len(rows))
    block = {"columns": field.columns, "rows": [[*map(breakable, row[:3]), row.depth] for row in rows]}
    return "chart" if field.chart else "wide" if field.wide or letters >= NARROW else "narrow", block


def _lacking(letters: Sequence[str], known: typst.Fonts) -> Iterator[str]:
    """The letters that no font has. Typst reports them only when making PDF/A, so this bisects with such trials."""
    if not letters:
        return
    try:
        inputs = {"letters": " ".join(letters)}
        typst.compile(b"#sys.inputs.letters", font_paths=known, sys_inputs=inputs, pdf_standards="a-2b")
    except typst.TypstError:
        half = len(letters) // 2
        yield from (_lacking(letters[:half], known) if half else letters)
        yield from _lacking(letters[half:] if half else [], known)
