"""Spellings that other rollers take, or take differently, and what to write here instead."""

import re

from elsewhen.notation.tree import Explode, KeepOrDrop, Term
from elsewhen.refusal import Refusal, quote

AROUND = 30
"""How many characters a pointer shows on each side of the place."""

DICE_AHEAD = r"[-+*/(\s0-9]*d(?:[0-9]|%|f(?![a-z]{3}))"
"""The start of a formula that has dice in it."""
NEXT_ROLL = rf"(?:[0-9]+\s*[x#])?{DICE_AHEAD}"
_DIGIT_DIE = re.compile(r"[dD](?<![a-zA-Z].)(([468])\2\2?)(?![0-9])")
_ADVANTAGE, _DISADVANTAGE = r"adv(?:antage)?\b", r"dis(?:adv(?:antage)?)?\b"

# Words that change the roll in other rollers and are a comment here, with the spelling that does the same.
_ONLY_A_COMMENT = {
    rf"\b{_ADVANTAGE}": "for advantage, write {advantage}",
    rf"\b{_DISADVANTAGE}": "for disadvantage, write {disadvantage}",
    r"^(?:keep|drop|take|best|worst) (?:the )?(?:high|low|best|worst|[0-9])|^(?:high|low)est\b": (
        "to keep or drop dice, write kh, kl, dh or dl, as in 4d6dl1"
    ),
    r"^(?:explod(?:e|es|ing)|ie[0-9]*|e[0-9]+)\b": "to explode dice, write !, as in 3d6!",
    r"^(?:re-?roll|ir[0-9])": "to reroll, write ro or rr, as in 2d6ro1",
    r"^(?:t|target )[0-9]+\b": "to count dice, write cs, as in 5d10cs>=7",
    r"^crit\b": "to double the dice, write twice as many",
    r"^(?:twice|times [0-9]+|repeat [0-9]+)$": "to repeat a roll, write the number first, as in 2x1d20",
    r"\b[0-9]*d[0-9]+\b": "to roll the dice in it too, put ; before them",
}

# Each pattern is tried where the expression stops making sense, and its groups fill the hint.
_HINTS = {
    r"r\s*([<>=]*\s*[0-9]+)": "rerolls once in some rollers and without end in others; write ro{0} or rr{0}",
    r"r$": "rerolls once in some rollers and without end in others; write ro1 or rr1",
    r"(?<=[^\s(*/+-])d([0-9]+)": "could drop dice or roll them; write dl{0} to drop the lowest, or dice like 2d6",
    r"d(?:$|[^\w%])": "needs a number of sides; write dice like 2d6, or dl to drop the lowest",
    r"x\s*([0-9]+)": "has several meanings; write *{0} to multiply, ! to explode, or {0}x before the dice to repeat",
    r",\s*[0-9]*d[0-9%]": "does not separate rolls; write ; between them, as in 1d20+5; 2d6",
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
    """A syntax error at index `at`. `problem` ends a sentence that begins by quoting the text there."""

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


def read_differently(text: str, comment: str) -> tuple[str, ...]:
    """Hints for a formula that is valid here, but means something else in other rollers."""
    found = []
    for sides, digit in dict.fromkeys(_DIGIT_DIE.findall(text)):
        digits = "+".join(f"d{digit}{place}" for place in ("*100", "*10", "")[-len(sides) :])
        found.append(f"A d{sides} has {sides} sides here; for a d{digit} for each digit, write {digits}.")
    if comment.startswith("#"):
        if re.search(f"(?i);{NEXT_ROLL}", comment.replace("; ", ";")):
            found.append("All that follows # is a comment; to roll the dice after the ; too, leave out the #.")
    elif comment:
        for pattern, advice in _ONLY_A_COMMENT.items():
            if re.search(pattern, comment.lower()):
                advice = advice.format(advantage=_two_dice(text, "kh1"), disadvantage=_two_dice(text, "kl1"))
                found.append(f"{quote(comment)} is only a comment here; {advice}.")
                break
    return tuple(found)


def _two_dice(text: str, keep: str) -> str:
    """The formula with two dice in place of its first single die, or else an example."""
    changed, count = re.subn(r"(?i)(?<![\w\[])1?(d[0-9]+)(?![\w!])", rf"2\1{keep}", text, count=1)
    return changed if count else f"2d20{keep}"


def unexpected(plain: str, at: int, otherwise: str) -> Misread:
    if re.match(rf"\s*(?:{_ADVANTAGE}|{_DISADVANTAGE})", plain[at:]):
        return Misread(at, "is not known here; write 2d20kh1 for advantage, or 2d20kl1 for disadvantage")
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
        if isinstance(modifier, KeepOrDrop):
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
