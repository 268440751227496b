"""Typed lines, cleared of what editors and forums add to them."""

import re
import unicodedata
from typing import NamedTuple

from elsewhen.documents.quoting import seal

TAGS = "b|i|u|s|em|strong|center|left|right|size|color|colour|font|quote|code|list|ul|ol|li|spoiler|indent|h[1-6]|hr|p"
MARKUP = rf"(?i)\[/?(?:{TAGS})(?:=[^\[\]]*)?\]|</?(?:{TAGS}|br) ?/?>|\[\*\]|^(?:> )+|^>$|^```\w*$"
COLOUR = r"\x1b\[[\d;]*m"
BULLET = r"^(?:[•◦▪▫‣⁃·●○■□►▸➢→\uf0a7\uf0b7]\s*|[-–—*+]\s+|[-–—*](?=[^\W\d])|\(?\d{1,2}[.)](?:\s+|(?=[^\W\d])))"
SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000", "     ", "\u00ad\u200b\ufeff\x1a\0")


class Line(NamedTuple):
    """A line of a sheet, or part of one. Its quotations are sealed, and tabs divide the cells of a table's row."""

    number: int
    text: str

    @property
    def place(self) -> str:
        return f"line {self.number}"


def split(text: str) -> list[Line]:
    return [Line(number, tidy(line)) for number, line in enumerate(re.split("\r\n|[\r\n\x85\u2028\u2029]", text), 1)]


def tidy(line: str) -> str:
    line = unicodedata.normalize("NFC", seal(line).translate(SPACES)).strip()
    line = re.sub(r"\*\*([^*]+)\*\*|__([^_]+)__(?!_)", r"\1\2", re.sub(f"{MARKUP}|{COLOUR}", "", line)).strip()
    if line.startswith("|") and line.endswith("|"):
        line = "\t".join(cell.strip() for cell in line.split("|")).strip()
    return "" if re.fullmatch(r"[-=_*~─═—:\s]{3,}", line) else line


def unbulleted(text: str) -> str:
    return re.sub(BULLET, "", text)
