"""Spellings that other rollers take, or take differently, and what to write here instead."""

import re

from elsewhen.notation.tree import Explode, Keep, Term
from elsewhen.refusal import Refusal, quote

AROUND = 30
"""How many characters a pointer shows on each side of the place."""

# Each pattern is tried where the expression stops making sense, and its groups fill the hint.
_HINTS = {
    r"r\s*([<>=]*\s*[0-9]+)": "rerolls once in some rollers and without end in others; write ro{0} or rr{0}",
    r"r$": "rerolls once in some rollers and without end in others; write ro1 or rr1",
    r"(?<=[^\s(*/+-])d([0-9]+)": "could drop dice or roll them; write dl{0} to drop the lowest, or dice like 2d6",
    r"d(?:$|[^\w%])": "needs a number of sides; write dice like 2d6, or dl to drop the lowest",
    r"x\s*([0-9]+)": "could multiply or explode; write *{0} to multiply, or ! to explode",
    r"(?<=[\w!%])[ex](?![a-z])": "is not a modifier here; write ! to explode, or * to multiply",
    r"(ro|rr|cs|min|max)(?:\s*[-<>=0-9]|$)": "needs a number right after plain dice, as in 4d6{0}2",
    r"(?:!|(?:k[hl]?|d[hl])(?:[0-9]|$))": "must follow dice, before any label, as in 4d6kh3[fire]",
    r"[.,][0-9]": "is not a whole number; divide instead, as in 1d6*3/2",
    r"\[": "is not a label that can stand here; write one label after dice or a number, as in 1d8[fire]",
    r"\)": "closes a bracket that was never opened; leave it out",
    r"[(\s]*[-+]?(?:[0-9]*d(?:[0-9]|%|f\b)|[0-9]+(?![0-9]*[a-z]{2}))": (
        "is not joined to what comes before; put an operator such as + there, or # before a comment"
    ),
}


class Misread(Exception):
    """A fault at a place in an expression. `problem` goes on from a quotation of what stands there."""

    def __init__(self, at: int, problem: str) -> None:
        self.at, self.problem = at, problem

    def refusal(self, text: str) -> Refusal:
        if not text:
            return Refusal("There is no expression; write something like 2d6+3.")
        rest = text[self.at :].lstrip()
        at = len(text) - len(rest)
        before = ("…" if at > AROUND else "") + text[max(at - AROUND, 0) : at]
        after = rest[:AROUND] + ("…" if len(rest) > AROUND else "")
        if rest:
            sentence = f"In {quote(text)}, {quote(after.split()[0])} at character {at + 1} {self.problem}."
        else:
            sentence = f"{quote(text)} ends too soon; add dice or a number."
        return Refusal(f"{sentence}\n  {before}{after}\n  {' ' * len(before)}^")


def unexpected(plain: str, at: int, otherwise: str) -> Misread:
    return Misread(at, _hint(plain, at) or otherwise)


def check_comment(plain: str, at: int) -> None:
    """Refuse the text after an expression unless it is plainly just words."""
    if not plain[at].isspace():
        raise unexpected(plain, at, "is not known; use !, !!, kh, kl, dh, dl, ro, rr, min, max or cs, or # to comment")
    if hint := _hint(plain, at):
        raise Misread(at, hint)
    if re.match(r"\s*[%^]", plain[at:]):
        raise Misread(at, "is not an operator; use +, -, * or /, or # before a comment")
    if re.search(r"[-+*/]\s*[0-9]*d(?:[0-9]|%)", plain[at:]):
        raise Misread(at, "would hide the dice after it in a comment; label them, as in 1d8[fire]+1d6, or put # first")


def check_comparison(text: str, start: int, term: Term, term_start: int, at: int) -> None:
    """Refuse a comparison straight after dice, where rollers disagree on what it compares."""
    test = re.split(r"(?<=[\w)])\s+[^-+*/]|#", text[at:].strip())[0].replace(" ", "")[:AROUND]
    total = f"({text[start:at].strip()}){test} to compare the total"
    if text[at - 1] == "!" and not text[at].isspace():
        raise Misread(at, f"says when to explode in some rollers, but here only the highest face does; write {total}")
    if term.counted is None and _several(term):
        count = f"{text[term_start:at].partition('[')[0].strip()}cs{test} to count dice"
        raise Misread(at, f"could mean counting dice or testing their total; write {count}, or {total}")


def _several(term: Term) -> bool:
    most = term.count
    for modifier in term.modifiers:
        if isinstance(modifier, Keep):
            most = len(modifier(range(most)))
        elif modifier == Explode(compound=False) and term.count > 1:
            most += term.count
    return most > 1


def _hint(plain: str, at: int) -> str | None:
    at = len(plain) - len(plain[at:].lstrip())
    for pattern, hint in _HINTS.items():
        if found := re.compile(pattern).match(plain, at):
            return hint.format(*(group.replace(" ", "")[:AROUND] for group in found.groups()))
    return None
