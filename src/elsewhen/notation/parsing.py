"""From text to a tree, by recursive descent.

expression = formula {";" formula}
formula    = [number ("x" | "#")] sum [comparison sum] [comment]
sum        = product {("+" | "-") product}
product    = operand {("*" | "/") operand}
operand    = {"+" | "-"} (dice {modifier} [count] | number | "(" sum [comparison sum] ")") [label]
"""

import re
import string

from elsewhen.notation import hints
from elsewhen.notation.hints import Misread
from elsewhen.notation.tree import (
    Brackets,
    Chain,
    Clamp,
    Constant,
    Explode,
    Formula,
    KeepOrDrop,
    Match,
    Modifier,
    Negative,
    Node,
    Reroll,
    Term,
)
from elsewhen.refusal import Refusal, quote

MOST_CHARACTERS = 1_000
MOST_BRACKETS = 50
MOST_ROLLS = 100
MOST_DICE = 10_000
MOST_SIDES = 1_000_000
MOST_THROWS = 100_000
"""The most dice that an expression may throw on average, rerolls and all."""

FUDGE = range(-1, 2)

# One character for one, so that an index into the normalised text is also an index into what was typed.
_PLAIN = str.maketrans(string.ascii_uppercase + "−–×÷", string.ascii_lowercase + "--*/")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")

_CHAT_COMMAND = re.compile(r"(?i)^[/!]r(?:oll)?(?:\s+|$|(?=[0-9(]|d[0-9%f]))")
# Dice must follow, since `6 # six` is a number with a comment, and so is the rest of `1d20 hide; then run`.
_REPEAT = re.compile(rf"([0-9]+)\s*[x#]\s*(?={hints.DICE_AHEAD})")
_SEPARATOR = re.compile(rf";\s*(?={hints.NEXT_ROLL})")
_OPERAND = re.compile(r"([-+\s]*)(?:([0-9]*)d([0-9]+|%|f)|([0-9]+)|(\())?")
_MODIFIER = re.compile(
    r"""\s*(?: (?P<explode>!!?)
             | (?P<keep>k[hl]?|d[hl]) (?P<count>[0-9]*)
             | (?P<clamp>min|max) (?P<limit>-?[0-9]+)
             | (?P<test>ro|rr|cs) (?:\s*(?P<sign>[<>]=?|=)\s*)? (?P<number>-?[0-9]+) )""",
    re.VERBOSE,
)
# After a space, letters are modifiers only if the whole word is: `4d6 kh3`, but not `1d20 kick`.
_MODIFIER_WORD = re.compile(r"\s+(?:!|(?:k[hl]?|d[hl]|min|max|ro|rr|cs)+(?![^\W\d]|['’]|-[a-z]{2}))")
_LABEL = re.compile(r"\s*\[([^\[\]]*)\]")
_OPERATOR = re.compile(r"\s*([-+*/)=]|[<>]=?|)")


def read(text: str) -> tuple[Formula, ...]:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(f"{quote(text)} has {len(text):,} characters, but an expression has {MOST_CHARACTERS:,} at most.")
    text = (text if text.isprintable() else _UNPRINTABLE.sub(" ", text)).strip()
    text = _CHAT_COMMAND.sub("", text)
    parser = _Parser(text)
    try:
        formulas = [parser.formula()]
        while parser.at < len(text):
            parser.at = len(text) - len(text[parser.at + 1 :].lstrip())  # past the semicolon
            formulas.append(parser.formula())
        return tuple(formulas)
    except Misread as misread:
        raise misread.refusal(text) from None


class _Parser:
    __slots__ = ("after", "at", "dice", "last", "plain", "rolls", "sign", "text", "throws", "times")

    def __init__(self, text: str) -> None:
        self.text, self.plain = text, text.lower() if text.isascii() else text.translate(_PLAIN)
        self.at = self.after = self.dice = self.rolls = 0
        self.times = 1
        """How often the formula being read is rolled."""
        self.throws = 0.0
        self.sign = ""
        """The operator between `at` and `after`, if there is one."""
        self.last: tuple[Term, int] | None = None
        """The operand just read and where it began, if it was dice."""

    def formula(self) -> Formula:
        """Reads up to the next formula's semicolon, or to the end."""
        repeat = _REPEAT.match(self.plain, self.at)
        self.times = int(repeat[1]) if repeat else 1
        self.rolls += self.times
        if not self.times or self.rolls > MOST_ROLLS:
            raise Misread(self.at, f"makes {'too many' if self.times else 'no'} rolls; make 1 to {MOST_ROLLS} in all")
        start = self.at = repeat.end() if repeat else self.at
        tree = self._comparison(0)
        text, typed_comment = self.text[start : self.at], self._comment()
        comment = typed_comment.removeprefix("#").strip()
        return Formula(tree, text, self.times, comment, hints.read_differently(text, typed_comment))

    def _comparison(self, depth: int) -> Node:
        start = self.at
        left = self._sum(depth)
        if not (sign := self.sign).startswith(("<", ">", "=")):
            return left
        if self.last:
            hints.check_comparison(self.text, start, *self.last, self.at)
        self.at = self.after
        right = self._sum(depth)
        if self.sign.startswith(("<", ">", "=")):
            raise Misread(self.at, "is a second comparison; put the first in brackets")
        return Chain(left, ((sign, right),))

    def _comment(self) -> str:
        """The comment as it was typed. After a #, it takes in semicolons too."""
        start, end = self.at, len(self.text)
        if start == end or self.text[start] == ";":
            return ""
        if not self.text[start:].lstrip().startswith("#"):
            separator = _SEPARATOR.search(self.plain, start)
            end = separator.start() if separator else end
            hints.check_comment(self.plain[:end], start)
        self.at = end
        return self.text[start:end].strip()

    def _sum(self, depth: int) -> Node:
        first, rest = self._product(depth), []
        while (sign := self.sign) in ("+", "-"):
            self.at = self.after
            rest.append((sign, self._product(depth)))
        return Chain(first, tuple(rest)) if rest else first

    def _product(self, depth: int) -> Node:
        first, rest = self._operand(depth), []
        while (sign := self.sign) in ("*", "/"):
            start = self.at = self.after
            operand = self._operand(depth)
            if sign == "/" and isinstance(operand, Constant) and not operand.value:
                raise Misread(start, "is a division by zero; divide by another number")
            rest.append((sign, operand))
        return Chain(first, tuple(rest)) if rest else first

    def _operand(self, depth: int) -> Node:
        found = _OPERAND.match(self.plain, self.at)
        assert found, "every part of the pattern is optional"
        signs, count, sides, number, bracket = found.groups()
        start, self.at, self.last = found.end(1), found.end(), None
        node: Node
        if sides:
            node = self._term(start, int(count or 1), sides)
            self.last = node, start
        elif number:
            node = Constant(int(number), self._label())
        elif bracket:
            node = self._brackets(start, depth + 1)
        else:
            raise hints.unexpected(self.plain, self.at, "is not dice or a number; write something like 2d6+3")
        following = _OPERATOR.match(self.plain, self.at)
        assert following, "the pattern matches nothing too"
        self.sign, self.after = following[1], following.end()
        return Negative(node) if signs.count("-") % 2 else node

    def _brackets(self, start: int, depth: int) -> Brackets:
        if depth > MOST_BRACKETS:
            raise Misread(start, f"is too deep; use {MOST_BRACKETS} levels of brackets at most")
        inside = self._comparison(depth)
        if self.at == len(self.text):
            raise Misread(start, "opens a bracket that never closes; add a )")
        if self.sign != ")":
            raise hints.unexpected(self.plain, self.at, "cannot stand inside brackets; use an operator or a )")
        self.at, self.last = self.after, None
        return Brackets(inside, self._label())

    def _term(self, start: int, count: int, sides: str) -> Term:
        faces = FUDGE if sides == "f" else range(1, 101 if sides == "%" else int(sides) + 1)
        if not faces:
            raise Misread(start, "is a die with no sides; give it at least one, as in d6")
        if faces[-1] > MOST_SIDES:
            raise Misread(start, f"has too many sides; a die has {MOST_SIDES:,} at most")
        self.dice += count * self.times
        if self.dice > MOST_DICE:
            raise Misread(start, f"makes too many dice; an expression has {MOST_DICE:,} at most")
        modifiers: list[Modifier] = []
        counted = None
        while found := _MODIFIER.match(self.plain, self.at):
            if self.plain[self.at].isspace() and not _MODIFIER_WORD.match(self.plain, self.at):
                break
            if counted:
                raise Misread(self.at, "comes after the dice were counted; put cs last")
            if found["test"] == "cs":
                counted = self._match(found, faces)
            else:
                modifiers.append(self._modifier(found, count, faces, modifiers))
            self.at = found.end()
        return Term(count, faces, tuple(modifiers), counted, self._label())

    def _modifier(self, found: re.Match[str], count: int, faces: range, earlier: list[Modifier]) -> Modifier:
        if keep := found["keep"]:
            return KeepOrDrop(int(found["count"] or 1), highest=keep[-1] != "l", drop=keep[0] == "d")
        if found["clamp"]:
            return Clamp(self._face(found["limit"], faces), floor=found["clamp"] == "min")
        if found["explode"]:
            if len(faces) == 1:
                raise Misread(self.at, "would never end, since a d1 always explodes; use a larger die")
            if any(isinstance(modifier, Explode) for modifier in earlier):
                raise Misread(self.at, "explodes the same dice a second time; use one ! or one !!")
            return Explode(compound=found["explode"] == "!!")
        reroll = Reroll(self._match(found, faces), once=found["test"] == "ro")
        matching = reroll.match.among(faces)
        if matching == len(faces) and not reroll.once:
            raise Misread(self.at, "would never end, since every face matches; match fewer faces, or use ro")
        self.throws += self.times * count * (1 if reroll.once else len(faces) / (len(faces) - matching))
        if self.throws > MOST_THROWS:
            raise Misread(self.at, f"may take more than {MOST_THROWS:,} throws; reroll fewer faces or fewer dice")
        return reroll

    def _match(self, found: re.Match[str], faces: range) -> Match:
        return Match(found["sign"] or "=", self._face(found["number"], faces))

    def _face(self, number: str, faces: range) -> int:
        if number[0] == "-" and faces != FUDGE:
            raise Misread(self.at, "names a face below zero, which only a dF has; give a face, as in ro1 or min2")
        if abs(int(number)) > MOST_SIDES:
            raise Misread(self.at, f"names too high a face; a die has {MOST_SIDES:,} sides at most")
        return int(number)

    def _label(self) -> str:
        if not (found := _LABEL.match(self.text, self.at)):
            return ""
        self.at = found.end()
        return found[1].strip()
