"""Handouts and books as PDF. A page's text reaches Typst only as JSON, so none of it is ever markup."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import typst

from elsewhen.documents.pdf import PAPERS
from elsewhen.notebook.front_matter import HANDOUT_STYLES
from elsewhen.notebook.links import Target
from elsewhen.notebook.plain import plain_text
from elsewhen.notebook.tree import Node
from elsewhen.refusal import Refusal, unknown

TEMPLATE = Path(__file__).with_name("pages.typ")
MOST_DEPTH = 14
"""Deeper elements are printed as plain text, since Typst limits its own nesting."""
MOST_COLUMNS = 20

Pictures = Mapping[str, bytes]
"""The pictures that the pages show, as WebP, by id."""


def handout(title: str, page: Node, style: str, pictures: Pictures, paper: str = "a4") -> bytes:
    """One resolved page, looking like a letter, a telegram, a newspaper or a dossier."""
    if style not in HANDOUT_STYLES:
        raise unknown(style, HANDOUT_STYLES, "style of handout")
    return _compile({"style": style, "title": title}, [("", title, page)], pictures, paper)


def book(
    title: str, subtitle: str, chapters: Iterable[tuple[str, str, Node]], pictures: Pictures, paper: str = "a4"
) -> bytes:
    """A book with a cover and contents. Each chapter is the name of its part, its title and its resolved page."""
    return _compile({"style": "book", "title": title, "subtitle": subtitle}, chapters, pictures, paper)


def _compile(cover: dict[str, str], chapters: Iterable[tuple[str, str, Node]], pictures: Pictures, paper: str) -> bytes:
    if paper not in PAPERS:
        raise unknown(paper, PAPERS, "paper")
    with TemporaryDirectory() as name:
        folder = Path(name)
        files: dict[str, str] = {}

        def picture_file(target: Target) -> str:
            if target.id not in files:
                files[target.id] = f"{len(files)}.webp"
                (folder / files[target.id]).write_bytes(pictures[target.id])
            return files[target.id]

        content = {key: _printable(words) for key, words in cover.items()} | {
            "paper": PAPERS[paper],
            "chapters": [
                {"part": _printable(part), "title": _printable(title), "page": _element(page, picture_file, 0)}
                for part, title, page in chapters
            ],
        }
        (folder / "content.json").write_bytes(msgspec.json.encode(content))
        (folder / TEMPLATE.name).write_bytes(TEMPLATE.read_bytes())
        try:
            return typst.compile(str(folder / TEMPLATE.name), root=name)
        except typst.TypstError as error:
            raise Refusal(f"The PDF could not be made: {error.message}.") from None


def _element(node: Node, picture_file: Callable[[Target], str], depth: int) -> Any:
    if node.kind == "text":
        return _printable(node.text)
    too_deep = depth >= MOST_DEPTH and node.kind not in ("item", "row", "cell", "title")
    if too_deep or (node.kind == "table" and len(node.children[0].children) > MOST_COLUMNS):
        return _printable(plain_text(node)) + " "
    element = {"kind": node.kind, "text": _printable(node.text), "style": node.style, "number": node.number}
    if node.kind == "picture" and node.target and node.target.size:
        width, height = node.target.size
        element |= {"text": picture_file(node.target), "number": node.number or width, "shape": height / width}
    if node.passage and node.passage.revealed:
        element["style"] = "revealed"
    return element | {"children": [_element(child, picture_file, depth + 1) for child in node.children]}


def _printable(text: str) -> str:
    """Without control characters, and with places to break a word that is longer than a line."""
    return re.sub(r"\S{40}", "\\g<0>\u200b", re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text))
