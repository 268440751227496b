"""What every PDF shares: a game's stationery, and running Typst. Text reaches it only as JSON, and is never markup."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import typst

from elsewhen.documents.layout import Stationery
from elsewhen.documents.look import Look
from elsewhen.refusal import Refusal, unknown

PAPERS = {"a4": "a4", "letter": "us-letter"}
STATIONERY = Path(__file__).with_name("stationery")
LONG_WORD = r"[!-~\u00a1-\u02ff\u0370-\u052f\u1e00-\u1fff]{30,}"
"""In Latin, Greek or Cyrillic. Breaking the letters of some other scripts apart would change their shapes."""


def typeset(
    template: Path, content: object, stationery: Stationery, paper: str, files: Mapping[str, bytes] = {}
) -> bytes:
    """The template finds `content.json`, `base.typ`, `mood.typ` and the other `files` beside it."""
    if paper not in PAPERS:
        raise unknown(paper, PAPERS, "paper")
    sources = {
        "main.typ": template,
        "base.typ": STATIONERY / "base.typ",
        "mood.typ": STATIONERY / f"{stationery.mood}.typ",
    }
    values = {"content.json": content, "look.json": {"look": stationery.look, "paper": PAPERS[paper]}}
    with TemporaryDirectory() as folder:
        for name, source in sources.items():
            Path(folder, name).write_bytes(source.read_bytes())
        for name, written in ({name: msgspec.json.encode(value) for name, value in values.items()} | {**files}).items():
            Path(folder, name).write_bytes(written)
        try:
            return typst.compile(str(Path(folder, "main.typ")), root=folder, font_paths=fonts(stationery.look))
        except typst.TypstError as error:
            raise Refusal(f"The PDF could not be made: {error.message}.") from None


@cache
def fonts(look: Look) -> typst.Fonts:
    """The game's, and for other scripts, those of Typst and of this computer."""
    return typst.Fonts(font_paths=[*look.font_folders()])


def breakable(text: str) -> str:
    """Without control characters, and with places to break a word that is longer than a line."""
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)
    return re.sub(r"[^\s\u200b]{40}", "\\g<0>\u200b", re.sub(LONG_WORD, lambda word: "\u200b".join(word[0]), text))
