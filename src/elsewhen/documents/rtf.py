"""Sheets as RTF, which WordPad, Word and LibreOffice all open."""

import re
import struct
from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text, specialchars

from elsewhen.documents.layout import C, Layout
from elsewhen.documents.writing import entries
from elsewhen.refusal import Refusal

TOKEN = re.compile(r"(?:\\\*(?=\\(?:shpinst|do)\b))?\\([a-zA-Z]+)(-?\d+)? ?|(?:\\'..|[^\\{}\r\n])+|\\.|.", re.DOTALL)
UNSEEN = ("strike", "striked", "v", "deleted", "mvf")
"""Character formats for text that is struck out, hidden, or deleted or moved away in a tracked change."""
SHAPES = ("shp", "shpgrp", "shpinst", "do")
"""Groups that striprtf would skip whole, and that may hold a text box."""
BOX_EDGE = "\uffff"
"""Marks where a text box starts and ends. It is a noncharacter, so no text holds it."""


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
    """The text as a word processor shows it, with tracked changes accepted."""
    rtf = source.decode("latin-1")
    code_page = re.search(r"\\ansicpg(125\d|9\d\d|874)\b", rtf)
    try:
        text: str = rtf_to_text(  # type: ignore[no-untyped-call]
            "".join(_prepared(rtf)), f"cp{code_page[1] if code_page else 1252}", errors="replace"
        )
    except (ValueError, LookupError, TypeError, OverflowError):
        raise Refusal("It is a damaged RTF file; open it in a word processor and save it again.") from None
    # RTF gives an emoji as two UTF-16 surrogates.
    return _boxes_first(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _prepared(rtf: str) -> Iterator[str]:
    """Rewrites what striprtf would misread: tables, text boxes, raw bytes, and text that is not to be seen."""
    unseen: list[frozenset[str]] = [frozenset()]  # for each open group, the formats in force that remove its text
    boxes: list[tuple[int, bool]] = []  # for each open text box, its depth and whether a table surrounds it
    in_table = False
    for word, number, text in _tokens(rtf):
        if text == "{":
            unseen.append(unseen[-1])
        elif text == "}" and len(unseen) > 1:
            if boxes and boxes[-1][0] == len(unseen):
                text, in_table = BOX_EDGE + text, boxes.pop()[1]
            unseen.pop()
        elif word in UNSEEN:
            unseen[-1] = unseen[-1] - {word} if number == "0" else unseen[-1] | {word}
        elif word == "plain":
            unseen[-1] = frozenset()
        elif word in ("shptxt", "dptxbxtext"):
            boxes.append((len(unseen), in_table))
            text, in_table = BOX_EDGE, False
        elif word in ("intbl", "pard", "row"):
            in_table = word == "intbl"
        else:
            text = _shown(word, text, unseen[-1], in_table)
        yield text


def _shown(word: str, text: str, unseen: frozenset[str], in_table: bool) -> str:
    if word in SHAPES or (word == "par" and "deleted" in unseen):
        return "\n"  # which ends the control word before it, and means nothing itself
    if word == "cell":
        return r"\tab "
    if word in ("par", "line"):
        return r"\'0b" if in_table else r"\par "
    if unseen and (word in ("", "u") or word in specialchars) and text != r"\*":
        return "\n"
    if not word and (not text.isascii() or "\\'" in text):
        # striprtf applies a code page only to escaped bytes, and a two-byte letter may have one of each.
        return re.sub(r"\\'..|(.)", lambda byte: rf"\'{ord(byte[1]):02x}" if byte[1] else byte[0], text)
    return text


def _tokens(rtf: str) -> Iterator[tuple[str, str, str]]:
    """Each control word, its number and its text; other tokens have only text. Binary data is skipped."""
    at = 0
    while token := TOKEN.search(rtf, at):
        word, number, at = token[1] or "", token[2] or "", token.end()
        if word == "bin":
            at += max(int(number or 0), 0)
        else:
            yield "par" if token[0] in ("\\\n", "\\\r") else word, number, token[0]


def _boxes_first(text: str) -> str:
    """Moves each text box above the line that it is anchored in, so that it does not cut that line in two."""
    lines: list[str] = []
    line: list[str] = []
    for at, piece in enumerate(text.split(BOX_EDGE)):
        if at % 2:
            lines.append(piece.removesuffix("\n"))
        else:
            ended, newline, rest = piece.rpartition("\n")
            if newline:
                lines.append("".join(line) + ended)
                line.clear()
            line.append(rest)
    return "\n".join([*lines, "".join(line)])
