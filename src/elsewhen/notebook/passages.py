"""Finds the parts of a page that not everyone may read: secret and timeline callouts, and `%%` comments.

This works line by line, without the Markdown parser, because it must err towards secrecy where the parser would not:
a callout with a slip in its first line, or with lines that lack their `>`, is still hidden whole.
"""

import re
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

_LEAD = re.compile(r"(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t])*+")
_QUOTES = re.compile(r"[ \t>]*+")
_MARKER = re.compile(r"\[\s*+!\s*+(secret|timeline)([^\[\]]*+)(\]?)[+-]?", re.IGNORECASE)
_MISTYPED_MARKER = re.compile(r"(?:!\s*+\[|\[|!)\s*+(secret|timeline)(s?)\s*+(\]|$)(?![(\[])", re.IGNORECASE)
_KEYWORD = re.compile(r"[!\[]\s*+(?:secret|timeline)", re.IGNORECASE)
_REVEALED = re.compile(r"\|revealed(?: to (\S.*))?")
_HEADING = re.compile(r" {0,3}#{1,6}[ \t]")
_LIST_ITEM = re.compile(r"(?:[-+*]|\d{1,9}[.)])[ \t]")
_FENCE = re.compile(r"(`{3,}+(?=[^`]*$)|~{3,}+)(.*)")
# Only a tidy code span shields a marker, so that a stray backtick cannot pair with one inside a secret.
_CODE_SPAN = r"(?<![\w`\\])(`{1,2}+)[^`\s](?:[^`]*+(?<!\s))\1(?![\w`])"
_CODE = re.compile(_CODE_SPAN)
_CODE_OR_COMMENT = re.compile(rf"%%|{_CODE_SPAN}")


class Passage(Struct, frozen=True):
    """A secret or timeline callout."""

    number: int
    """Its place among the passages of its page, from 0."""
    kind: Literal["secret", "timeline"]
    title: str
    """For a timeline passage, the name of the timeline."""
    revealed: bool | tuple[str, ...] = False
    """True when it is revealed to everyone, or the ids of the players to whom it is."""


@dataclass(slots=True, eq=False)
class Callout:
    """Where a passage stands in the text."""

    passage: Passage
    parent: "Callout | None"
    line: int
    lead: str
    """The quote marks, list marks and indentation of its first line."""
    marker: tuple[int, int]
    """The columns of `[!secret]` in its first line."""
    depth: int
    """How many `>` its lines begin with."""
    list_indent: int
    """Where the list item that holds it begins its text. A list mark to the left of that starts another item."""
    lazy: bool
    """Whether a line without those marks still continues it."""

    def continues(self, line: str) -> bool:
        marks = _match(_QUOTES, line)
        if self.depth and marks.count(">") >= self.depth:
            return True
        rest = line[len(marks) :]
        next_item = _LIST_ITEM.match(rest) and len(marks) < self.list_indent
        return bool(self.lazy and rest and not next_item and not _HEADING.match(line))


@dataclass(slots=True)
class ScannedLine:
    text: str
    callout: Callout | None
    """The innermost passage that it belongs to."""
    comments: list[tuple[int, int]]
    """The columns that are inside `%%`, with the marks."""
    fenced: bool


def scan(body: str) -> list[ScannedLine]:
    """The lines of a page's body, each with what hides it."""
    scanner = _Scanner(trust_fences=True)
    lines = [*map(scanner.read, body.split("\n"))]
    if scanner.fence or scanner.fence_left_open:
        # With a fence left open there is no telling what was meant as code, so none of it shields a comment.
        lines = [*map(_Scanner(trust_fences=False).read, body.split("\n"))]
    return lines


def has_markers(body: str) -> bool:
    """A quick test that is true of every text in which `scan` would find something."""
    return "%%" in body or bool(_KEYWORD.search(body))


def lead_of(line: str) -> str:
    """The quote marks, list marks and indentation that a line begins with."""
    return _match(_LEAD, line)


def quotes_of(line: str) -> str:
    return _match(_QUOTES, line)


def marker_for(kind: str, revealed: bool | tuple[str, ...]) -> str:
    """A passage's marker. Obsidian ignores what follows the bar."""
    if not revealed:
        return f"[!{kind}]"
    return f"[!{kind}|revealed]" if revealed is True else f"[!{kind}|revealed to {' '.join(revealed)}]"


class _Scanner:
    def __init__(self, trust_fences: bool) -> None:
        self.trust_fences = trust_fences
        self.number = -1
        self.passages = 0
        self.callout: Callout | None = None
        self.in_comment = False
        self.comment_owner: Callout | None = None
        self.fence = ""
        self.fence_left_open = False

    def read(self, line: str) -> ScannedLine:
        self.number += 1
        while self.callout and not self.callout.continues(line):
            # A comment that began inside a passage ends with it: what a secret holds never changes the text around it.
            if self.comment_owner is self.callout:
                self.in_comment, self.comment_owner = False, None
            self.callout = self.callout.parent
        lead = lead_of(line)
        self._open_callout(line, lead)
        if self.trust_fences and not self.in_comment and not self.callout and self._is_code(line[len(lead) :]):
            return ScannedLine(line, None, [], fenced=True)
        return ScannedLine(line, self.callout, self._comments(line), fenced=bool(self.fence))

    def _open_callout(self, line: str, lead: str) -> None:
        if "[" not in line and "!" not in line:
            return
        marker = _MARKER.search(_CODE.sub(lambda code: "`" * len(code[0]), line) if "`" in line else line)
        marker = marker or (_MISTYPED_MARKER.match(line, len(lead)) if ">" in lead else None)
        if not marker:
            return
        shown = _REVEALED.fullmatch(marker[2]) if marker[3] and marker.start() == len(lead) else None
        again = _MARKER.search(line, marker.end())
        revealed = bool(shown) and not again and (tuple(shown[1].split()) if shown and shown[1] else True)
        kind: Literal["secret", "timeline"] = "secret" if marker[1][0] not in "tT" or again else "timeline"
        end = marker.end() if marker[3] else marker.end(1)
        passage = Passage(self.passages, kind, line[end:].strip(), revealed)
        in_list = len(lead.rstrip("> \t")) or (len(lead) - len(lead.lstrip()) if lead[:2] != " >" else 0)
        columns, lazy = (marker.start(), end), not self.in_comment
        self.callout = Callout(passage, self.callout, self.number, lead, columns, lead.count(">"), in_list, lazy)
        self.passages += 1

    def _is_code(self, text: str) -> bool:
        fence = _FENCE.match(text)
        if not self.fence:
            self.fence = fence[1] if fence else ""
            return bool(fence)
        if fence and fence[1].startswith(self.fence):
            self.fence_left_open |= bool(fence[2].strip())
            self.fence = ""
        return True

    def _comments(self, line: str) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        start = at = 0
        while self.in_comment or "%%" in line:
            if self.in_comment:
                if (end := line.find("%%", at)) < 0:
                    return [*spans, (start, len(line))]
                at, self.in_comment, self.comment_owner = end + 2, False, None
                spans.append((start, at))
            while (found := _CODE_OR_COMMENT.search(line, at)) and found[0] != "%%":
                at = found.end()
            if not found:
                break
            start, at = found.span()
            self.in_comment, self.comment_owner = True, self.callout
        return spans


def _match(pattern: re.Pattern[str], line: str) -> str:
    found = pattern.match(line)
    return found[0] if found else ""
