"""Sheets as RTF, which WordPad, Word and LibreOffice all open."""

import re
import struct
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from elsewhen.documents.layout import C, Layout
from elsewhen.documents.writing import entries
from elsewhen.refusal import Refusal


def write(layout: Layout[C], character: C | None) -> bytes:
    red, green, blue = bytes.fromhex(layout.accent.lstrip("#"))
    paragraphs = [rf"\sa200\brdrb\brdrs\brdrw15\brsp60\brdrcf1{{\b\cf1\fs40 {_escaped(layout.title)}}}"]
    for entry in entries(layout, character):
        lead = _escaped(entry.lead)
        if entry.kind == "value":
            paragraphs.append(rf"\sb{160 * entry.apart}\sa40{{\b\cf1 {lead}}} {_escaped(entry.text)}")
        else:
            paragraphs.append(rf"\sb160\sa40\keepn{{\b\cf1\fs26 {lead}}}")
        indent = r"\li560\fi-280" if entry.kind == "list" else ""
        paragraphs += [rf"\sa40{indent} {_escaped(line)}" for line in entry.below]
    head = (
        r"{\rtf1\ansi\ansicpg1252\deff0\uc1{\fonttbl{\f0\fswiss\fcharset0 Calibri;}}"
        rf"{{\colortbl;\red{red}\green{green}\blue{blue};}}\margl1200\margr1200\margt1000\margb1000"
    )
    return "\n".join([head, *(rf"\pard\f0\fs22{paragraph}\par" for paragraph in paragraphs), "}\n"]).encode("ascii")


def _escaped(text: str) -> str:
    def units(found: re.Match[str]) -> str:
        return "".join(rf"\u{unit}?" for (unit,) in struct.iter_unpack("<h", found[0].encode("utf-16-le")))

    return re.sub(r"[^ -~]+", units, re.sub(r"[\\{}]", r"\\\g<0>", text))


def to_text(source: bytes) -> str:
    try:
        prepared = "".join(_prepared(source.decode("cp1252", "replace")))
        text: str = rtf_to_text(prepared, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, LookupError, TypeError, OverflowError):
        raise Refusal("It is a damaged RTF file; open it in a word processor and save it again.") from None
    # RTF gives an emoji as two halves.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _prepared(source: str) -> Iterator[str]:
    """What striprtf does not tell apart: a table's cells, the paragraphs inside one, and what is struck out."""
    struck, in_table = [False], False
    for token in re.finditer(r"\\([a-z]+)(-?\d+)? ?|\\'..|\\.|[{}]|[^\\{}]+", source, re.DOTALL):
        word, text = token[1], token[0]
        if text == "{":
            struck.append(struck[-1])
        elif text == "}" and len(struck) > 1:
            struck.pop()
        elif word in ("strike", "striked", "plain"):
            struck[-1] = word != "plain" and token[2] != "0"
        elif word in ("intbl", "pard", "row"):
            in_table = word == "intbl"
        elif word == "cell":
            text = r"\tab "
        elif word in ("par", "line") and in_table:
            text = r"\'0b"
        elif struck[-1] and word in (None, "u") and text != r"\*":
            continue
        yield text
