"""Makes the text that one reader may see. Everything else that is done for that reader starts from this text."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from elsewhen.notebook import front_matter
from elsewhen.notebook.passages import Callout, Passage, ScannedLine, has_markers, lead_of, marker_for, quotes_of, scan
from elsewhen.refusal import Refusal, fold

PAGE_CHARACTERS = 500_000
MOST_LEAD = 80
"""How much of a callout's indentation is copied to its other lines."""

Standing = Literal["present", "parallel", "memory", "collapsed"]

_DEFINITION = re.compile(
    r"^ {0,3}\[(\^[^\[\]\s]+)\]:.*\n?(?:(?!\[\^|#).+\n?|\n++(?:    |\t).*\n?)*+\n*+"
    r"|^ {0,3}\[([^\[\]\n]+)\]:[ \t]*+\n?[ \t]*+(?:<.*>|\S++)(?:\s++[\"'(].*[\"')])?[ \t]*+(?:\n++|\Z)",
    re.MULTILINE,
)
_HIDDEN_CALL = re.compile(r"(?<!`)`++ ?call:(?=[^`]*?--(?:hidden|secret))[^`]*+`*")
_REFERENCE = re.compile(r"\[([^\[\]]+)\]")


class Reader(Struct, frozen=True):
    """Whom a page is filtered for. The default is somebody who has been told nothing."""

    ids: frozenset[str] = frozenset()
    """Those by which a passage can be revealed to them."""
    timelines: Mapping[str, Standing] = {}
    """The timelines that they know, by folded name, and how they know each."""
    unlearnt: Mapping[str, Standing] = {}
    """Those of which they read only the passages that are revealed to them."""
    whole_page: tuple[str, str] | None = None
    """The standing and the name of a timeline that is gone, if they have the page only through that."""
    sees_all: bool = False


AUTHOR = Reader(sees_all=True)
"""The GM, or a player who reads their own page."""


def clean(text: str, name: str = "The page") -> str:
    """Text as it is stored: plain line ends, no byte order mark, and nothing that a database cannot hold."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if len(text) > PAGE_CHARACTERS:
        raise Refusal(f"{name} has {len(text):,} characters, and a page holds {PAGE_CHARACTERS:,}; split it.", "text")
    return storable(text)


def storable(text: str) -> str:
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def visible_text(text: str, reader: Reader) -> str:
    """The Markdown that this reader may see, with no trace of the rest.

    A revealed secret becomes a `[!revealed]` callout, which does not say who else knows it. A passage of the present
    timeline becomes ordinary text, and other known ones become callouts such as `[!memory]`.
    """
    if reader.sees_all:
        return text
    head, body = front_matter.split(text)
    if has_markers(body):
        body = _close_gaps(_visible_lines(scan(body), reader))
    body = _HIDDEN_CALL.sub("", body) if "call:" in body else body
    body = _without_unused_definitions(body.lstrip("\n") if head else body)
    if reader.whole_page:
        return "> " + "\n> ".join(["[!{}] {}".format(*reader.whole_page), "", *body.rstrip("\n").split("\n")])
    return body


def annotated_text(text: str) -> tuple[str, list[Passage]]:
    """The body as its author is shown it, and its passages.

    Each passage is made a well-formed callout that carries its number, and each line of a comment gets its own `%%`.
    So the parser marks as secret just what `visible_text` leaves out.
    """
    body = front_matter.split(text)[1]
    if not has_markers(body):
        return body, []
    lines, written = scan(body), []
    for number, line in enumerate(lines):
        shown = line.text
        if line.comments:
            shown = _replace_comments(line, keep=True)
        if (callout := line.callout) and not line.fenced and not (line.comments and line.comments[0][0] == 0):
            marker = f"[!{callout.passage.kind}|{callout.passage.number}]"
            if callout.line == number and number and ">" in lead_of(lines[number - 1].text):
                written.append(_continuation(callout).rstrip().removesuffix(">"))
            shown = _first_line(shown, callout, marker) if callout.line == number else _quoted(shown, callout)
        written.append(shown)
    return "\n".join(written), _passages(lines)


def passages_of(text: str) -> list[Passage]:
    body = front_matter.split(text)[1]
    return _passages(scan(body)) if has_markers(body) else []


def passage_text(text: str, number: int) -> str:
    """The Markdown of one passage alone, without the comments and other passages inside it."""
    lines = []
    for at, line in enumerate(scan(front_matter.split(text)[1])):
        if (callout := line.callout) and callout.passage.number == number:
            words = _replace_comments(line, keep=False)
            title = words[callout.marker[1] :].strip() if callout.passage.kind == "secret" else ""
            lines.append(title if callout.line == at else words[len(quotes_of(words)) :])
    return "\n".join(lines).strip()


def with_revealed(text: str, number: int, revealed: bool | tuple[str, ...]) -> str:
    """The page with one passage revealed to everyone (True), to some players, or to nobody."""
    head, body = front_matter.split(text)
    lines = scan(body)
    callout = next((line.callout for line in lines if line.callout and line.callout.passage.number == number), None)
    if callout is None:
        raise Refusal(f"The page has no secret passage {number + 1}.", "passage")
    first, (start, end) = lines[callout.line], callout.marker
    fold_sign = first.text[end - 1] if first.text[end - 1] in "+-" else ""
    before = first.text[len(callout.lead) : start].strip()
    marker = marker_for(callout.passage.kind, revealed) + fold_sign
    first.text = callout.lead + marker + (f" {before}" if before else "") + first.text[end:]
    return head + "\n".join(line.text for line in lines)


def _passages(lines: list[ScannedLine]) -> list[Passage]:
    return [line.callout.passage for number, line in enumerate(lines) if line.callout and line.callout.line == number]


def _seen_as(passage: Passage, reader: Reader) -> str | None:
    told = passage.revealed is True or not reader.ids.isdisjoint(passage.revealed or ())
    if passage.kind == "secret":
        return "revealed" if told else None
    name = fold(passage.title)
    return reader.timelines.get(name) or (reader.unlearnt.get(name) if told else None)


def _visible_lines(lines: list[ScannedLine], reader: Reader) -> Iterator[str | None]:
    """Each line as the reader gets it, or None."""
    seen: dict[Callout | None, str | None] = {None: "text"}
    unwrapped: dict[Callout | None, int] = {None: 0}
    for number, line in enumerate(lines):
        callout, text = line.callout, _replace_comments(line, keep=False) if line.comments else line.text
        opens = callout is not None and callout.line == number
        if callout and opens:
            commented = any(start <= callout.marker[0] < end for start, end in line.comments)
            seen[callout] = _seen_as(callout.passage, reader) if seen[callout.parent] and not commented else None
            unwrapped[callout] = unwrapped[callout.parent] + (seen[callout] == "present")
        how = seen[callout]
        if not how or (opens and how == "present") or (line.comments and text == lead_of(text + " ")[: len(text)]):
            yield None
            continue
        if callout:
            text = _first_line(text, callout, f"[!{how}]") if opens else _quoted(text, callout)
        yield re.sub("> ?", "", text, count=unwrapped[callout]) if unwrapped[callout] else text


def _close_gaps(lines: Iterator[str | None]) -> str:
    """Join lines, without the extra blank ones that would show where something was taken out."""
    kept: list[str] = []
    after_gap = False
    for line in lines:
        if line is None:
            after_gap = True
        elif not (after_gap and _is_blank(line) and (not kept or _is_blank(kept[-1]))):
            kept.append(line)
            after_gap = False
        elif kept and len(line) < len(kept[-1]):
            kept[-1] = line
    return "\n".join(kept)


def _is_blank(line: str) -> bool:
    return not line.strip("> \t")


def _replace_comments(line: ScannedLine, keep: bool) -> str:
    pieces, at = [], 0
    for start, end in line.comments:
        before, inside = line.text[at:start], line.text[start:end].removeprefix("%%").removesuffix("%%")
        if keep:
            pieces += [before, f"%%{inside} %%" if inside.strip() else ""]
        else:
            pieces.append(before.removesuffix(" ") if line.text[end : end + 1] in " .,;:!?" else before)
        at = end + (not keep and start == 0 and line.text[end : end + 1] == " ")
    return "".join(pieces) + line.text[at:]


def _first_line(text: str, callout: Callout, marker: str) -> str:
    start, end = callout.marker
    lead = callout.lead if callout.depth else callout.lead + "> "
    if start > len(callout.lead):
        return f"{lead}{marker} {text[len(callout.lead) :]}"
    return lead + marker + text[end:]


def _quoted(text: str, callout: Callout) -> str:
    """A line of a callout, with the quote marks that it may lack."""
    marks = quotes_of(text)
    if callout.depth and marks.count(">") >= callout.depth:
        return text
    return _continuation(callout) + text[len(marks) :]


def _continuation(callout: Callout) -> str:
    return re.sub(r"[^>\t]", " ", callout.lead[:MOST_LEAD]) + ("" if callout.depth else "> ")


def _without_unused_definitions(body: str) -> str:
    """A footnote or a link's address at the foot of the page is secret unless visible text refers to it."""
    if "]:" not in body:
        return body
    used = {fold(label) for label in _REFERENCE.findall(_DEFINITION.sub("", body))}
    notes = (found[0].partition("]:")[2] for found in _DEFINITION.finditer(body) if fold(found[1] or "") in used)
    used |= {fold(label) for note in notes for label in _REFERENCE.findall(note)}
    return _DEFINITION.sub(lambda found: found[0] if fold(found[1] or found[2]) in used else "", body)
