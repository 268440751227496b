"""A tree in words, so that people can see how their expression was read."""

from collections.abc import Callable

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

_OPERATORS = {
    "+": "plus {}",
    "-": "minus {}",
    "*": "times {}",
    "/": "divided by {} (rounded down)",
    ">=": "is at least {}",
    "<=": "is at most {}",
    ">": "is more than {}",
    "<": "is less than {}",
    "=": "is exactly {}",
}
_MATCHES = {">=": "{} or more", "<=": "{} or less", ">": "more than {}", "<": "less than {}", "=": "{}"}
_SIGNS = {"-": "−", "*": "×", ">=": "≥", "<=": "≤"}


def formula(formula: Formula) -> str:
    return reading(formula.tree) if formula.times == 1 else f"{formula.times} rolls of {reading(formula.tree)}"


def reading(node: Node, *, alone: bool = True) -> str:
    """`4d6, keeping the highest 3`. Whatever is worked out first stands in brackets."""
    match node:
        case Constant(value, label):
            return _labelled(str(value), label)
        case Negative(inside):
            words = f"minus {reading(inside, alone=False)}"
            return words if alone else f"({words})"
        case Brackets(inside, label):
            return _labelled(reading(inside, alone=alone and not label), label)
        case Term():
            clauses = [_labelled(f"{node.count}{node.die}", node.label)]
            clauses += [_clause(modifier, node.faces[-1]) for modifier in node.modifiers]
            clauses += [f"counting the dice that show {_matching(node.counted)}"] if node.counted else []
            words = ", ".join([*clauses[:1], ", then ".join(clauses[1:])]) if clauses[1:] else clauses[0]
            return words if alone or not clauses[1:] else f"({words})"
        case Chain(first, rest):
            steps = (_OPERATORS[sign].format(reading(operand, alone=False)) for sign, operand in rest)
            words = " ".join([reading(first, alone=False), *steps])
            words = f"1 if {words}, otherwise 0" if node.compares else words
            return words if alone else f"({words})"


def working(node: Node, total: Callable[[], int]) -> str:
    """The sum that is left once the dice have fallen. `total` gives each term's, in order."""
    match node:
        case Constant(value, label):
            return _labelled(str(value), label)
        case Term(label=label):
            return _labelled(str(total()), label)
        case Negative(inside):
            return f"−{working(inside, total)}"
        case Brackets(inside, label):
            return _labelled(f"({working(inside, total)})", label)
        case Chain(first, rest):
            start = working(first, total)
            return start + "".join(f" {_SIGNS.get(sign, sign)} {working(operand, total)}" for sign, operand in rest)


def _labelled(words: str, label: str) -> str:
    return f"{words} [{label}]" if label else words


def _matching(match: Match) -> str:
    return _MATCHES[match.sign].format(match.number)


def _clause(modifier: Modifier, highest_face: int) -> str:
    match modifier:
        case Explode(compound):
            return f"rolling again on each {highest_face} {'and adding to that die' if compound else 'as another die'}"
        case Reroll(match, once):
            return f"rerolling dice that show {_matching(match)} {'once' if once else 'until none do'}"
        case Clamp(limit, floor):
            return f"counting anything {'below' if floor else 'above'} {limit} as {limit}"
        case KeepOrDrop(count, highest, drop):
            which = f"{'dropping' if drop else 'keeping'} the {'highest' if highest else 'lowest'}"
            return which if count == 1 else f"{which} {count}"
