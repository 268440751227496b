"""Rolling a tree. Dice are asked for term by term: the first throw, then each modifier's, a handful at a time."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from elsewhen import report
from elsewhen.chance.asking import Source
from elsewhen.notation import wording
from elsewhen.notation.tree import (
    OPERATORS,
    Brackets,
    Chain,
    Clamp,
    Constant,
    Explode,
    Formula,
    KeepOrDrop,
    Negative,
    Node,
    Reroll,
    Term,
)
from elsewhen.refusal import Refusal, quote


class Throw(Struct, frozen=True):
    """How one term fell: every face in order, which of them count, and the value of each die that was kept."""

    term: Term
    faces: tuple[int, ...]
    dropped: tuple[int, ...]
    values: tuple[int, ...]
    total: int

    @property
    def parts(self) -> list[report.Part]:
        term = self.term
        if not term.count:
            return []
        dice = report.Dice(term.label, term.die, self.faces[: term.count], self.faces[term.count :], self.dropped)
        if dice.total == self.total and not term.counted:
            return [dice]
        counting = " ".join(map(str, filter(term.counted, self.values) if term.counted else self.values))
        working = f"Matching: {counting or 'none'}" if term.counted else f"Counted as: {counting}"
        return [replace(dice, counts=self.total), report.Line(working)]


class RolledFormula(Struct, frozen=True):
    """One roll of a formula."""

    total: int
    throws: tuple[Throw, ...]


class RolledExpression(Struct, frozen=True):
    """Each formula of an expression with its rolls, the total of each roll, and their sum."""

    rolls: list[tuple[Formula, list[RolledFormula]]]
    totals: list[int]
    total: int

    @property
    def parts(self) -> tuple[report.Part, ...]:
        """For each formula its comment, how it was read, the dice and the working. Then the result."""
        parts: list[report.Part] = []
        several = len(self.totals) > 1
        for formula, rolls in self.rolls:
            parts += [report.Speech(formula.comment)] if formula.comment else []
            parts += map(report.Line, (f"Read as: {wording.formula(formula)}", *formula.hints))
            for roll in rolls:
                parts += [part for throw in roll.throws for part in throw.parts]
                if not isinstance(formula.tree, Term | Constant):
                    working = wording.working(formula.tree, (throw.total for throw in roll.throws).__next__)
                    result = (": yes" if roll.total else ": no") if formula.compares else f" = {roll.total}"
                    parts.append(report.Line(working + result if several else working))
        if several:
            return (*parts, report.Verdict(f"Totals: {', '.join(map(str, self.totals))} ({self.total} in all)"))
        if self.rolls[0][0].compares:
            return (*parts, report.Verdict("Yes: 1", "good") if self.total else report.Verdict("No: 0", "bad"))
        return (*parts, report.Verdict(f"Total: {self.total}"))

    def __str__(self) -> str:
        return report.text(self.parts)


def roll(formulas: Sequence[Formula], source: Source) -> RolledExpression:
    rolls, totals = [], []
    for formula in formulas:
        repeats = []
        for _ in range(formula.times):
            repeats.append(rolled := _roll_once(formula, source))
            totals.append(rolled.total)
        rolls.append((formula, repeats))
    return RolledExpression(rolls, totals, sum(totals))


def _roll_once(formula: Formula, source: Source) -> RolledFormula:
    throws: list[Throw] = []
    try:
        return RolledFormula(_total(formula.tree, source, throws), tuple(throws))
    except ZeroDivisionError:
        problem = "came to a division by zero; divide by something that cannot be 0"
        raise Refusal(f"{quote(formula.text)} {problem}.") from None


def _total(node: Node, source: Source, throws: list[Throw]) -> int:
    match node:
        case Term():
            throws.append(_throw(node, source))
            return throws[-1].total
        case Constant():
            return node.value
        case Chain():
            total = _total(node.first, source, throws)
            for sign, operand in node.rest:
                total = OPERATORS[sign](total, _total(operand, source, throws))
            return total
        case Brackets():
            return _total(node.inside, source, throws)
        case Negative():
            return -_total(node.inside, source, throws)


def _throw(term: Term, source: Source) -> Throw:
    faces = values = source.dice(term.count, len(term.faces), term.name, low=term.faces.start)
    dropped: tuple[int, ...] = ()
    if term.modifiers:
        faces, dropped, values = _TermDice(term, source, faces).modified()
    return Throw(term, faces, dropped, values, sum(map(term.counted, values) if term.counted else values))


class _TermDice:
    """A term's dice while its modifiers work on them. A die is identified by the index of its first face."""

    def __init__(self, term: Term, source: Source, faces: tuple[int, ...]) -> None:
        self._term, self._source, self._faces = term, source, list(faces)
        self._kept = dict(enumerate(faces))
        self._compounded: dict[int, int] = {}
        """For each face that added to an earlier die, that die."""

    def modified(self) -> tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]:
        """All the faces, the places of those that do not count, and the values kept."""
        for modifier in self._term.modifiers:
            match modifier:
                case KeepOrDrop():
                    self._keep(modifier)
                case Explode():
                    self._explode(modifier)
                case Reroll():
                    self._reroll(modifier)
                case Clamp():
                    self._kept = {die: modifier(value) for die, value in self._kept.items()}
        dropped = [at for at in range(len(self._faces)) if self._compounded.get(at, at) not in self._kept]
        return tuple(self._faces), tuple(dropped), tuple(self._kept.values())

    def _more(self, count: int, why: str) -> dict[int, int]:
        term = self._term
        faces = self._source.dice(count, len(term.faces), f"the {why} of {term.name}", low=term.faces.start)
        self._faces += faces
        return dict(enumerate(faces, len(self._faces) - count))

    def _keep(self, keep: KeepOrDrop) -> None:
        ranked = sorted(self._kept, key=self._kept.__getitem__)
        ranks = keep(range(len(ranked)))
        for die in ranked[: ranks.start] + ranked[ranks.stop :]:
            del self._kept[die]

    def _explode(self, explode: Explode) -> None:
        highest = self._term.faces[-1]
        owed = [die for die, value in self._kept.items() if value == highest]
        while owed:
            extra = self._more(len(owed), "explosions")
            if explode.compound:
                for die, (at, face) in zip(owed, extra.items(), strict=True):
                    self._kept[die] += face
                    self._compounded[at] = die
            else:
                self._kept |= extra
            owed = [die for die, face in zip(owed, extra.values(), strict=True) if face == highest]

    def _reroll(self, reroll: Reroll) -> None:
        fresh = self._kept
        while owed := [die for die, value in fresh.items() if reroll.match(value)]:
            for die in owed:
                del self._kept[die]
            fresh = self._more(len(owed), "rerolls")
            self._kept |= fresh
            if reroll.once:
                break
