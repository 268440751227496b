"""What the bot can say, and how text is fitted to Discord's limits."""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Literal, TypeAlias

from msgspec import Struct

from elsewhen.table import Tone, printable

MOST_TEXT = 4096
MOST_BUTTONS = 25
MOST_BOXES = 5
LONGEST_BOX = 4000
MOST_MESSAGES = 8
LONGEST_PIECE = 1900
"""Escaped, or counted in UTF-16, a piece of text is twice as long at most, and so still fits a message."""

_MARKDOWN = re.compile(r"[\\*_~|`<>\[\]@]|^[ \t]*(?:[#+-]|\d+\.)", re.MULTILINE)

Style: TypeAlias = Literal["primary", "secondary", "danger"]


class MessageButton(Struct, frozen=True):
    label: str
    press: Sequence[str | int]
    """A handler's name, then its arguments. Discord sends them back with a press, so the bot stores nothing."""
    style: Style = "secondary"


class Attachment(Struct, frozen=True):
    name: str
    content: bytes


class Message(Struct, frozen=True):
    text: str
    """Markdown, in which everything that a person wrote is `escaped`."""
    buttons: Sequence[MessageButton] = ()
    tone: Tone = "plain"
    public: bool = False
    replaces: bool = False
    """Whether it takes the place of the message whose button was pressed."""
    file: Attachment | None = None


class TextBox(Struct, frozen=True):
    name: str
    label: str
    hint: str = ""
    value: str = ""
    long: bool = False


class Modal(Struct, frozen=True):
    """Boxes to type in. Sending it works like a button's `press`."""

    title: str
    boxes: Sequence[TextBox]
    press: Sequence[str | int]


def escaped(text: str) -> str:
    return _MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", printable(text))


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def cut(text: str, most: int) -> str:
    """One line of `most` characters at most."""
    line = " ".join(printable(text).split())
    if length(line) <= most:
        return line
    return line.encode("utf-16-le", "replace")[: 2 * most - 2].decode("utf-16-le", "ignore") + "…"


def text_lines(text: str, style: str = "{}") -> Iterator[str]:
    """Anyone's text as lines of Markdown, each short enough for a message."""
    for line in text.splitlines():
        for piece in re.findall(rf".{{1,{LONGEST_PIECE}}}(?=\s|$)|.{{{LONGEST_PIECE}}}", line.rstrip()) or [""]:
            yield style.format(escaped(piece)) if piece else ""


def paginate(
    lines: Iterable[str], buttons: Sequence[MessageButton] = (), tone: Tone = "plain", *, public: bool = False
) -> list[Message]:
    """As few messages as hold the lines, with the buttons under the last."""
    texts = [""]
    for line in lines:
        if length(texts[-1]) + length(line) >= MOST_TEXT:
            texts.append("")
        texts[-1] += f"{line}\n"
    if len(texts) > MOST_MESSAGES:
        texts[MOST_MESSAGES - 1 :] = ["There is more than Discord can show here; `/link` opens the page."]
    last = len(texts) - 1
    return [
        Message(text.strip() or "Done.", buttons[:MOST_BUTTONS] if at == last else (), tone, public)
        for at, text in enumerate(texts)
    ]


def fingerprint(*things: object) -> str:
    """A short name for what will not fit in a button's id, the same for every viewer and after a restart."""
    return sha256(repr(things).encode()).hexdigest()[:12]
