"""A small sheet with every kind of field, and the way in and out of each format."""

from typing import Annotated

from msgspec import Meta, Struct, field

from elsewhen.documents import (
    Derived,
    Flag,
    Heading,
    Items,
    Layout,
    Number,
    Text,
    files,
    lines,
    markdown,
    reading,
    rtf,
    writing,
)
from elsewhen.documents.sections import sections


class Wounds(Struct):
    soft: int = 0
    hard: int = 0


class Hero(Struct):
    name: str
    unplaced: list[str] = []
    grit: Annotated[int, Meta(le=99)] = 1
    lucky: bool = False
    wounds: Wounds = field(default_factory=Wounds)
    gear: list[str] = []
    notes: str = ""
    motto: str = ""
    debts: dict[str, int] = {}


LAYOUT = Layout(
    "Grit",
    Hero,
    [
        Text("Name", "name"),
        Number("Grit", "grit", hint=r"\(1 to 5\)"),
        Flag("Lucky", "lucky"),
        Derived("Nerve", lambda hero: 2 * hero.grit),
        Heading("Damage"),
        Number("Soft", "wounds.soft", shy=True),
        Number("Hard", "wounds.hard", shy=True, out_of=lambda hero: 5),
        Items("Gear", "gear"),
        Text("Notes", "notes", long=True),
    ],
    rules=[("Rolls", "Roll under your Grit.")],
)
WRITERS = {"txt": writing.text, "md": markdown.write, "rtf": rtf.write}


def read(content, filename=""):
    text, notes = files.text_of(content.encode() if isinstance(content, str) else content, filename)
    found = reading.read(LAYOUT, sections(LAYOUT.every_field(), lines.split(text)))
    return found.character, [*notes, *found.problems]
