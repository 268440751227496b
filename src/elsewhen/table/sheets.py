"""Character sheets in and out, as bytes, for every front end."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

import msgspec
from msgspec import Struct

from elsewhen.documents import Items, Layout, Number, Problem, Text, lines, overview, reading, record, writing
from elsewhen.documents.files import MOST_BYTES, text_of, unmarked
from elsewhen.documents.labels import LABELLED
from elsewhen.documents.sections import FieldSection, sections
from elsewhen.engine.game import AnyGame, find_game, game_names
from elsewhen.engine.limits import oversized
from elsewhen.engine.packs import Pack
from elsewhen.engine.state import Character, Rulings
from elsewhen.refusal import Give, Refusal, find, fold, listing, quote

__all__ = ["FORMATS", "MOST_BYTES", "Document", "Sheet", "check_sheet", "format_of", "read_sheet", "write_sheet"]

FORMATS = {
    "txt": "text/plain; charset=utf-8",
    "md": "text/markdown; charset=utf-8",
    "rtf": "application/rtf",
    "json": "application/json",
    "pdf": "application/pdf",
}
"""What can be written, each with its media type."""
PAPERS = {"a4": "A4", "letter": "Letter"}
MOST_PROBLEMS = 100
LONGEST_SHEET = 200_000
GLANCE = 10_000
"""So many letters from each end show whether a file is a sheet, and a long one that is not is refused quickly."""
CONVINCING = 4
"""A sheet with this many of one game's fields, and no others, is not tried against the other games."""


class Sheet(Struct, frozen=True):
    """A character, with every rule that it breaks and any advice."""

    game: AnyGame
    pack: Pack
    character: Character
    problems: Sequence[Problem]
    too_large: bool = False
    """It is past a limit of size, so not even the GM can accept it."""

    @property
    def valid(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)

    def lines(self) -> list[overview.ShownField]:
        """The fields that hold something, for people to read."""
        return [*overview.overview(self.game.sheet(self.pack), self.character)]

    def sources(self) -> str:
        return overview.sources(self.game.sheet(self.pack), self.character)

    def as_json(self) -> dict[str, Any]:
        character = msgspec.to_builtins(self.character) | msgspec.to_builtins(
            dict(self.game.derived(self.character, self.pack))
        )
        problems = msgspec.to_builtins(self.problems)
        return {"game": self.game.name, "valid": self.valid, "problems": problems, "character": character}


class Document(Struct, frozen=True):
    content: bytes
    filename: str
    """A name to offer for it, safe in a path."""
    media_type: str
    notes: Sequence[Problem] = ()


def read_sheet(
    content: bytes,
    filename: str = "",
    game: AnyGame | None = None,
    pack: Pack | None = None,
    rulings: Rulings | Mapping[str, str] | None = None,
) -> Sheet:
    """Reads and checks a sheet in any format but PDF. A file that is no sheet is refused.

    Without `game` the sheet shows which it is. `rulings` may be names and values as typed.
    """
    try:
        text, notes = text_of(content)
        if re.match(r'\s*\{\s*"', text):
            stored = record.parse(text)
            game = _agreed(game, find_game(stored.game))
            found = record.read(game.sheet(pack or game.starter()), stored)
        else:
            ends = text if len(text) < 2 * GLANCE else f"{text[:GLANCE]}\n{text[-GLANCE:]}"
            game, layout = _recognise(lines.split(unmarked(ends, filename)), game, pack)
            found = reading.read(layout, _sections(layout, text, filename))
    except Refusal as refusal:
        raise refusal.about(filename or "That file") from None
    checked = check_sheet(game, found.character, pack, game.ruled(rulings) if isinstance(rulings, Mapping) else rulings)
    placed = [
        msgspec.structs.replace(problem, place=found.places.get(fold(problem.place or ""), problem.place))
        for problem in checked.problems
    ]
    return msgspec.structs.replace(checked, problems=_errors_first([*notes, *found.problems, *placed]))


def check_sheet(game: AnyGame, character: Character, pack: Pack | None = None, rulings: Rulings | None = None) -> Sheet:
    pack = pack or game.starter()
    if problems := oversized(character, game.sheet(pack)):
        return Sheet(game, pack, character, problems, too_large=True)
    return Sheet(game, pack, character, _errors_first([*game.check(character, pack, rulings or game.rulings())]))


def write_sheet(
    game: AnyGame, character: Character | None, format: str, pack: Pack | None = None, *, paper: str = "a4"
) -> Document:
    """The sheet in one of `FORMATS`; with no character, a blank one."""
    format = find(format, {name: name for name in FORMATS}, "sheet format")
    layout = game.sheet(pack or game.starter())
    notes: list[Problem] = []
    if format == "pdf":
        from elsewhen.documents import pdf

        content, notes = pdf.write(layout, character, find(paper, PAPERS, "paper"), game.look)
    elif format == "md":
        from elsewhen.documents import markdown

        content = markdown.write(layout, character)
    elif format == "rtf":
        from elsewhen.documents import rtf

        content = rtf.write(layout, character)
    elif format == "json":
        content = record.write(game.name, character or layout.blank())
    else:
        content = writing.text(layout, character)
    stem = "-".join(re.findall(r"\w+", fold(character.name if character else "")))[:60] or f"{game.name}-sheet"
    return Document(content, f"{stem}.{format}", FORMATS[format], notes)


def format_of(filename: str) -> str:
    """The format that a file's ending asks for."""
    ending = PurePath(filename).suffix.lower().lstrip(".")
    ending = {"markdown": "md", "text": "txt"}.get(ending, ending)
    if ending not in FORMATS:
        endings = listing(f".{name}" for name in FORMATS)
        raise Refusal(f"{quote(PurePath(filename).name)} has no ending that Elsewhen can write; use {endings}.")
    return ending


def _recognise(typed: list[lines.SheetLine], wanted: AnyGame | None, pack: Pack | None) -> tuple[AnyGame, Layout[Any]]:
    """The game whose title the sheet bears, or else the one with the most fields on it."""
    title = fold(next((line.text for line in typed if line.text), "")[:200].strip("#=*-_ "))
    names = game_names()
    for game in map(find_game, [name for name in names if name in title]):
        layout = game.sheet(pack if pack and game is wanted else game.starter())
        if fold(layout.title) == title:
            return _agreed(wanted, game), layout
    fits: dict[int, list[tuple[AnyGame, Layout[Any]]]] = {}
    for game in [wanted] if wanted else map(find_game, names):
        layout = game.sheet(pack or game.starter())
        parts = sections(layout.every_field(), typed)
        fields = {part.field.label: part.field for part in parts if part.field}.values()
        # A name and a summary alone could head any document.
        if len(fields) > 1 and (wanted or any(isinstance(field, Number | Items) for field in fields)):
            if len(fields) >= CONVINCING and not any(map(_has_strange_label, parts)):
                return game, layout
            fits.setdefault(len(fields), []).append((game, layout))
    if not fits:
        games = listing([wanted.title] if wanted else (name.title() for name in names))
        raise Refusal(f"It is not a character sheet for {games}; one has lines such as 'Name: Ada', a field to a line.")
    if len(best := fits[max(fits)]) > 1:
        raise Refusal(
            f"It could be a sheet for {listing(fit[0].title for fit in best)}.", None, Give("game", to="say which")
        )
    return best[0]


def _sections(layout: Layout[Any], text: str, filename: str) -> list[FieldSection]:
    """A sheet that is too long is refused without reading it all, and its longest field so far is blamed."""
    found = sections(layout.every_field(), lines.split(unmarked(text[:LONGEST_SHEET], filename)))
    if text[LONGEST_SHEET:].strip():
        longest = max(found, key=lambda section: sum(len(line.text) for line in section.lines))
        raise Refusal(
            f"It has {len(text):,} characters, and a typed sheet may have {LONGEST_SHEET:,}; "
            f"shorten {longest.field.label if longest.field else 'it'}."
        )
    return found


def _has_strange_label(section: FieldSection) -> bool:
    prose = isinstance(section.field, Text) and section.field.long
    below = section.lines[1 if section.field else 0 :]
    return not prose and any(re.match(LABELLED, line.text + " ") for line in below)


def _agreed(wanted: AnyGame | None, found: AnyGame) -> AnyGame:
    if wanted and wanted.name != found.name:
        raise Refusal(f"It is a sheet for {found.title}, and one for {wanted.title} is wanted here.")
    return wanted or found


def _errors_first(problems: list[Problem]) -> list[Problem]:
    problems = sorted(problems, key=lambda problem: problem.severity != "error")
    if len(problems) > MOST_PROBLEMS:
        more = f"There are {len(problems) - MOST_PROBLEMS:,} more; mend these and check again."
        problems[MOST_PROBLEMS:] = [Problem("note", more)]
    return problems
