"""Typed lines, cleared of what editors and forums add to them."""

import re
import unicodedata
from typing import NamedTuple

from elsewhen.documents.quoting import seal

TAGS = "b|i|u|em|strong|center|left|right|size|color|colour|font|quote|code|list|ul|ol|spoiler|indent|h[1-6]|hr|p|table"
MARKUP = rf"(?i)\[/?(?:{TAGS})(?:=[^\[\]]*)?\]|</?(?:{TAGS}) ?/?>|\[(?:t[dhr]|/li)\]|^(?:> )+|^>$|^```\w*$"
STRUCK = r"(?i)~~[^~\s][^~]*~~|\[s\][^\[]*\[/s\]|<s>[^<]*</s>"
BREAK = r"(?i)\[(?:\*|li|/tr)\]|<(?:br ?/?|/?li)>|\[spoiler=\"?([^\[\]\"]*)\"?\]"
EMPHASIS = r"\*\*([^*]+)\*\*|__([^_]+)__(?!_)|`([^`]+)`|(?<![\w*])\*(\w[^*]*)(?<! )\*(?![\w*])"
RULE = r"[-=_*~─═—:\s]{3,}"
COLOUR = r"\x1b\[[\d;]*m"
BULLET = r"^(?:[•◦▪▫‣⁃·●○■□►▸➢→\uf0a7\uf0b7]\s*|[-–—*+](?:\s+|$)|[-–—*](?=[^\W\d])|\(?\d{1,2}[.)](?:\s+|(?=[^\W\d])))"
SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000", "     ", "\u00ad\u200b\ufeff\x1a\0")


class SheetLine(NamedTuple):
    """A line of a sheet, or part of one. Quoted text is masked by `quoting.seal`, and tabs divide table cells."""

    number: int
    text: str
    indent: int = 0

    @property
    def place(self) -> str:
        return f"line {self.number}"

    def hangs_under(self, other: "SheetLine") -> bool:
        """Whether it is a bullet that is indented further than the other line."""
        return self.indent > other.indent + 1 and unbulleted(self.text) != self.text


def split(text: str) -> list[SheetLine]:
    """Indentation and empty cells are kept. The row of dashes under a table's header is left out."""
    lines = enumerate(map(_without_markup, re.split("\r\n|[\r\n\x85\u2028\u2029]", text)), 1)
    return [
        SheetLine(number, "" if ruled else line)
        for number, line in lines
        if not ((ruled := re.fullmatch(RULE, line.strip())) and re.search(r"\t|  ", ruled[0]))
    ]


def tidy(line: str) -> str:
    """One line as the reader will see it."""
    return "".join(each.text for each in split(line)).strip()


def _without_markup(line: str) -> str:
    line = unicodedata.normalize("NFC", seal(line).translate(SPACES))
    margin, line = line[: len(line) - len(line.lstrip(" \t"))], line.lstrip(" \t")
    line = re.sub(r"(?i)\[/t[dh]\]", "\t", re.sub(BREAK, "\\1\v", re.sub(STRUCK, "", line)))
    line = re.sub(EMPHASIS, r"\1\2\3\4", re.sub(f"{MARKUP}|{COLOUR}", "", line))
    if line.startswith("|") and line.rstrip().endswith("|"):
        return "\t".join(cell.strip() for cell in line.rstrip()[1:-1].split("|"))
    return margin + line


def unbulleted(text: str) -> str:
    return re.sub(BULLET, "", text)
