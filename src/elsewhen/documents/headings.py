"""Lines that look like a field's label and are not one: misspelt labels, and headings that the sheet does not have."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache

from elsewhen.documents.fields import Field, Items
from elsewhen.documents.labels import LEAD, MARK
from elsewhen.documents.layout import UNPLACED
from elsewhen.documents.lines import SheetLine
from elsewhen.documents.problem import Problem
from elsewhen.refusal import listing, quote

WORD = r"[^\W\d_](?:[^\W\d_]|['’]){0,24}"
LABEL_LIKE = re.compile(
    rf"{LEAD}(?P<name>{WORD}(?: {WORD}){{0,2}})(?: ?\([^()]{{1,40}}\)(?= ?:))?"
    rf"(?:(?P<mark>{MARK})| [-–—] | (?=\d)|[-=*_#~\] ]*$)\s*(?P<rest>.?)"
)
COMMON_HEADING = (
    r"(?i)(?:notes?|stats|skills|spells|powers|contacts|misc|cheers|thanks|regards)[:,!]?"
    r"|[-=#]{2,} ?[^\W\d]+[-=# ]*"
)
"""Headings that are recognisable without a colon, and the end of a letter."""
SIMILAR = 0.75
"""The least similarity for a misspelling: that of a four-letter word with two letters swapped."""
MOST_OTHER_LETTERS = 3


def is_heading(text: str) -> bool:
    """Whether the line is a heading on any sheet, such as `Allies:` with nothing after the colon."""
    found = LABEL_LIKE.match(text)
    return bool((found and found["mark"] and not found["rest"]) or re.fullmatch(COMMON_HEADING, text))


class HeadingCheck:
    """Compares lines with the labels of a layout's `fields`, of which a sheet has those that are `present`."""

    def __init__(self, fields: Sequence[Field], present: Iterable[Field] = ()) -> None:
        labels = {field.label for field in present} | {UNPLACED.label}
        self._known = {name.lower(): field for field in fields for name in (field.label, *field.also)}
        self._missing = {name: field for name, field in self._known.items() if field.label not in labels}
        self._lists = [field for field in fields if isinstance(field, Items) and not field.optional]
        self._main_list_missing = any(field.label not in labels for field in self._lists[:1])
        self._near = cache(lambda name: None if name in self._known else _nearest(name, self._missing))

    def misspelt(self, text: str) -> Field | None:
        """The missing field whose label the line nearly starts with."""
        found = LABEL_LIKE.match(text)
        if not found or not (near := self._near(found["name"].lower())):
            return None
        # Claws is more likely a weapon than a misspelling of Flaws, and Flows 3 is a trait.
        field, alike = self._missing[near], near[0] == found["name"][0].lower()
        if is_heading(text) or (alike and not (isinstance(field, Items) and found["rest"].isdigit())):
            return field
        return None

    def ends_list(self, text: str, *, grouped: bool = False) -> bool:
        """Whether the line begins something else. A `grouped` list has headings of its own, such as `Physical:`."""
        heading = re.fullmatch(COMMON_HEADING, text) if grouped else is_heading(text)
        return bool(heading) or isinstance(self.misspelt(text), Items)

    def problem(self, line: SheetLine, below: str, section: Field | None, outcome: str) -> Problem | None:
        """What to say of a line that may be meant as a label. `outcome` tells how it was read instead.

        It is an error if a whole list seems to be lost by it.
        """
        if not (found := LABEL_LIKE.match(line.text)) or found["name"].lower() in self._known:
            return self.problem_inside(line, outcome)
        name, field = found["name"], self.misspelt(line.text)
        subheads = re.findall("[a-z]{4,}", section.subheads) if isinstance(section, Items) else []
        if field:
            advice, lost = f"if it means {field.label}, spell it so", isinstance(field, Items)
        elif is_heading(line.text) and (subhead := _nearest(name.split()[0].lower(), subheads)):
            advice, lost = f"if it means {subhead}, spell it so", True
        elif is_heading(line.text) or (found["mark"] and re.search(r"\(\d", line.text)):
            advice = f"its lists are {listing((field.label for field in self._lists), 'and') or 'none'}"
            lost = False
            if self._main_list_missing and re.search(r"\d", line.text + below):
                advice, lost = f"if it means {self._lists[0].label}, write that", True
        else:
            return self.problem_inside(line, outcome)
        return Problem("error" if lost else "note", _message(name, outcome, advice), line.place)

    def problem_inside(self, line: SheetLine, outcome: str) -> Problem | None:
        """A misspelt label in mid-line, as on a sheet that has lost its line breaks."""
        for name, value in re.findall(rf"(?<!\S)({WORD}):(?=(\s+\S))", line.text):
            if name[0].isupper() and (field := self.misspelt(f"{name}:{value}")):
                return Problem("note", _message(name, outcome, f"if it means {field.label}, spell it so"), line.place)
        return None


def _message(name: str, outcome: str, advice: str) -> str:
    return f"{quote(name)} is not a heading on this sheet, so {outcome}; {advice}."


def _nearest(name: str, among: Iterable[str]) -> str | None:
    # difflib is slow, so it sees only the candidates that have nearly the same letters.
    letters = set(name)
    likely = [other for other in among if len(letters.symmetric_difference(other)) <= MOST_OTHER_LETTERS]
    return next(iter(get_close_matches(name, likely, 1, SIMILAR)), None) if likely else None
