"""The odds of a whole tree."""

from elsewhen.chance.cost import CostLimit
from elsewhen.chance.series import Series
from elsewhen.chance.tally import BYTES_A_TOTAL, SECONDS_A_TOTAL, Tally
from elsewhen.notation.bounds import bounds
from elsewhen.notation.distribution import LARGEST_TOTAL, Distribution
from elsewhen.notation.terms import breadth, term_odds
from elsewhen.notation.tree import COMPARISONS, OPERATORS, Brackets, Chain, Constant, Negative, Node, Term
from elsewhen.refusal import Refusal, TooCostly, quote


def odds(tree: Node, text: str, seconds: float) -> Distribution:
    budget = CostLimit(seconds)
    try:
        totals = _breadth(tree)
        budget.need(totals * SECONDS_A_TOTAL, totals * BYTES_A_TOTAL)
        found = _totals(tree, budget)
    except TooCostly as cost:
        raise TooCostly(f"The odds of {quote(text)} {cost}; try fewer or smaller dice.") from None
    except ZeroDivisionError:
        raise Refusal(f"{quote(text)} may come to a division by zero; divide by something that cannot be 0.") from None
    if max(-found.lowest, found.highest) > LARGEST_TOTAL:
        raise TooCostly(f"The totals of {quote(text)} are too large for odds; try smaller numbers.")
    return Distribution(tree, found)


def _breadth(node: Node) -> float:
    match node:
        case Term():
            return breadth(node)
        case Constant():
            return 0
        case Brackets(inside) | Negative(inside):
            return _breadth(inside)
        case Chain(first, rest):
            return _breadth(first) + sum(_breadth(operand) for _, operand in rest)


def _totals(node: Node, budget: CostLimit) -> Series | Tally:
    """A series is quick to add to another, but products have gaps between their totals and need a tally."""
    match node:
        case Term():
            return term_odds(node, budget)
        case Constant():
            return Series.certain(node.value)
        case Brackets():
            return _totals(node.inside, budget)
        case Negative():
            return _totals(node.inside, budget).negated()
    sign, second = node.rest[0]
    if node.compares:
        return _compared(_sum([node.first, Negative(second)], budget), sign)
    if sign in "+-":
        return _sum([node.first, *(term if sign == "+" else Negative(term) for sign, term in node.rest)], budget)
    product = _tally(_totals(node.first, budget))
    for sign, operand in node.rest:
        product = _scaled(product, sign, operand, budget)
    return product


def _tally(totals: Series | Tally) -> Tally:
    return totals if isinstance(totals, Tally) else Tally.from_series(totals)


def _series(totals: Series | Tally) -> Series:
    return totals if isinstance(totals, Series) else totals.series()


def _sum(operands: list[Node], budget: CostLimit) -> Series | Tally:
    """By halves, so that a long sum does not drag its whole result through every step."""
    if not (half := len(operands) // 2):
        return _totals(operands[0], budget)
    left, right = _sum(operands[:half], budget), _sum(operands[half:], budget)
    if any(isinstance(side, Tally) and side.span > 2 * len(side) for side in (left, right)):
        return _tally(left).plus(_tally(right), budget)
    totals = len(left) + len(right)
    budget.need(totals * SECONDS_A_TOTAL, totals * BYTES_A_TOTAL)
    return _series(left) * _series(right)


def _compared(margin: Series | Tally, sign: str) -> Tally:
    behind, not_ahead, every = margin.weight(below=0), margin.weight(below=1), margin.weight()
    weights = {0: 0, 1: 0}
    for lead, weight in ((-1, behind), (0, not_ahead - behind), (1, every - not_ahead)):
        weights[COMPARISONS[sign](lead, 0)] += weight
    return Tally.of(weights, margin.out_of)


def _scaled(left: Tally, sign: str, operand: Node, budget: CostLimit) -> Tally:
    right = _tally(_totals(operand, budget))
    most = 2 * max(-left.lowest, left.highest) + 1
    if sign == "*":
        corners = [a * b for a in (left.lowest, left.highest) for b in (right.lowest, right.highest)]
        most = max(corners) - min(corners) + 1
    elif right.rough:
        low, high = bounds(operand)
        if low <= 0 <= high:
            raise ZeroDivisionError("the zero may lie in the tail that was cut off")
    return left.paired(right, OPERATORS[sign], most, budget)
