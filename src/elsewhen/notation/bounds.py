"""The lowest and highest possible totals, including those too unlikely to appear in a distribution."""

from math import inf

from elsewhen.notation.tree import (
    COMPARISONS,
    Brackets,
    Chain,
    Clamp,
    Constant,
    Explode,
    KeepOrDrop,
    Negative,
    Node,
    Term,
)

Bounds = tuple[float, float]


def bounds(node: Node) -> Bounds:
    match node:
        case Constant(value):
            return value, value
        case Term():
            return _of_term(node)
        case Brackets(inside):
            return bounds(inside)
        case Negative(inside):
            low, high = bounds(inside)
            return -high, -low
        case Chain(first, rest):
            so_far = bounds(first)
            for sign, operand in rest:
                so_far = _combined(so_far, sign, bounds(operand))
            return so_far


def _of_term(term: Term) -> Bounds:
    low: float = term.faces[0]
    high: float = term.faces[-1]
    fewest: float = term.count
    most: float = term.count
    for modifier in term.modifiers:
        if isinstance(modifier, KeepOrDrop):
            fewest = len(modifier(range(int(fewest))))
            most = max(most - modifier.count, 0) if modifier.drop else min(most, modifier.count)
        elif isinstance(modifier, Clamp):
            limit = max if modifier.floor else min
            low, high = limit(low, modifier.limit), limit(high, modifier.limit)
        else:
            low, high = min(low, term.faces[0]), max(high, term.faces[-1])
            if isinstance(modifier, Explode):
                high, most = (inf, most) if modifier.compound else (high, inf)
    return _combined((fewest, most), "*", (0, 1) if term.counted else (low, high))


def _combined(left: Bounds, sign: str, right: Bounds) -> Bounds:
    if sign in COMPARISONS:
        return 0, 1
    if sign == "+":
        return left[0] + right[0], left[1] + right[1]
    if sign == "-":
        return left[0] - right[1], left[1] - right[0]
    if sign == "*":
        corners = [a * b if a and b else 0 for a in left for b in right]
    else:
        divisors = [b for b in (*right, -1, 1) if b and right[0] <= b <= right[1]]
        corners = [a * (1 if b > 0 else -1) if a in (inf, -inf) else a // b for a in left for b in divisors]
    return min(corners, default=0), max(corners, default=0)
