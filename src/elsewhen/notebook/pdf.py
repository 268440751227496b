"""Handouts, guides and books as PDF."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from elsewhen.documents.layout import PLAIN, Stationery
from elsewhen.documents.typesetting import breakable, typeset
from elsewhen.notebook.front_matter import HANDOUT_STYLES
from elsewhen.notebook.links import Target
from elsewhen.notebook.plain import plain_text
from elsewhen.notebook.tree import Node
from elsewhen.refusal import unknown

TEMPLATE = Path(__file__).with_name("pages.typ")
MOST_DEPTH = 14
"""Deeper elements are printed as plain text, since Typst limits its own nesting."""
MOST_COLUMNS = 20

Pictures = Mapping[str, bytes]
"""The pictures that the pages show, as WebP, by id."""


Chapters = Iterable[tuple[str, str, Node]]
"""Each is the name of its part, its title and its resolved page."""


def handout(
    title: str, page: Node, style: str, pictures: Pictures, paper: str = "a4", stationery: Stationery = PLAIN
) -> bytes:
    """One resolved page, on the game's stationery or looking like a letter, a telegram, a newspaper or a dossier."""
    if style not in HANDOUT_STYLES:
        raise unknown(style, HANDOUT_STYLES, "style of handout")
    return _compile({"style": style, "title": title}, [("", title, page)], pictures, stationery, paper)


def guide(kicker: str, title: str, page: Node, credit: str, stationery: Stationery, paper: str) -> bytes:
    """A page in two columns, in the largest type that keeps it to one sheet."""
    cover = {"style": "guide", "title": title, "subtitle": kicker, "credit": credit}
    return _compile(cover, [("", title, page)], {}, stationery, paper)


def book(
    title: str,
    subtitle: str,
    chapters: Chapters,
    pictures: Pictures,
    paper: str = "a4",
    stationery: Stationery = PLAIN,
) -> bytes:
    """A book with a cover and contents."""
    return _compile({"style": "book", "title": title, "subtitle": subtitle}, chapters, pictures, stationery, paper)


def _compile(
    cover: dict[str, str], chapters: Chapters, pictures: Pictures, stationery: Stationery, paper: str
) -> bytes:
    files: dict[str, str] = {}

    def picture_file(target: Target) -> str:
        return files.setdefault(target.id, f"{len(files)}.webp")

    content = {key: breakable(words) for key, words in cover.items()} | {
        "chapters": [
            {"part": breakable(part), "title": breakable(title), "page": _element(page, picture_file, 0)}
            for part, title, page in chapters
        ],
    }
    return typeset(TEMPLATE, content, stationery, paper, {name: pictures[key] for key, name in files.items()})


def _element(node: Node, picture_file: Callable[[Target], str], depth: int) -> Any:
    if node.kind == "text":
        return breakable(node.text)
    too_deep = depth >= MOST_DEPTH and node.kind not in ("item", "row", "cell", "title")
    if too_deep or (node.kind == "table" and len(node.children[0].children) > MOST_COLUMNS):
        return breakable(plain_text(node)) + " "
    element = {"kind": node.kind, "text": breakable(node.text), "style": node.style, "number": node.number}
    if node.kind == "picture" and node.target and node.target.size:
        width, height = node.target.size
        element |= {"text": picture_file(node.target), "number": node.number or width, "shape": height / width}
    if node.passage and node.passage.revealed:
        element["style"] = "revealed"
    return element | {"children": [_element(child, picture_file, depth + 1) for child in node.children]}
