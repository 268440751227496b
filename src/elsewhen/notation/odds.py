"""The odds of a whole tree."""

from elsewhen.chance.budget import Budget
from elsewhen.chance.ranking import showing
from elsewhen.chance.tally import BYTES_A_TOTAL, SECONDS_A_TOTAL, Tally
from elsewhen.notation.bounds import bounds
from elsewhen.notation.distribution import Distribution
from elsewhen.notation.terms import breadth, term_odds
from elsewhen.notation.tree import COMPARISONS, OPERATORS, Brackets, Chain, Negative, Node, Number, Term
from elsewhen.refusal import Refusal, TooCostly, quote


def odds(tree: Node, text: str, seconds: float) -> Distribution:
    budget = Budget(seconds)
    try:
        totals = _breadth(tree)
        budget.need(totals * SECONDS_A_TOTAL, totals * BYTES_A_TOTAL)
        return Distribution(_tally(tree, budget), *bounds(tree))
    except TooCostly as cost:
        raise TooCostly(f"The odds of {quote(text)} {cost}; try fewer or smaller dice.") from None
    except ZeroDivisionError:
        raise Refusal(f"{quote(text)} may come to a division by zero; divide by something that cannot be 0.") from None
    except OverflowError:
        raise TooCostly(f"The totals of {quote(text)} are too large for odds; try smaller numbers.") from None


def _breadth(node: Node) -> float:
    match node:
        case Term():
            return breadth(node)
        case Number():
            return 0
        case Brackets(inside) | Negative(inside):
            return _breadth(inside)
        case Chain(first, rest):
            return _breadth(first) + sum(_breadth(operand) for _, operand in rest)


def _tally(node: Node, budget: Budget) -> Tally:
    match node:
        case Term():
            return term_odds(node, budget)
        case Number(value):
            return showing(value)
        case Brackets(inside):
            return _tally(inside, budget)
        case Negative(inside):
            return _tally(inside, budget).negated()
        case Chain(first, [(sign, second)]) if sign in COMPARISONS:
            margin = _sum([first, Negative(second)], budget)
            return margin.map(lambda lead: COMPARISONS[sign](lead, 0))
        case Chain(first, rest) if rest[0][0] in "+-":
            return _sum([first, *(operand if sign == "+" else Negative(operand) for sign, operand in rest)], budget)
        case Chain(first, rest):
            product = _tally(first, budget)
            for sign, operand in rest:
                product = _scaled(product, sign, operand, budget)
            return product


def _sum(operands: list[Node], budget: Budget) -> Tally:
    """By halves, so that a long sum does not drag its whole result through every step."""
    if not (half := len(operands) // 2):
        return _tally(operands[0], budget)
    return _sum(operands[:half], budget).plus(_sum(operands[half:], budget), budget)


def _scaled(left: Tally, sign: str, operand: Node, budget: Budget) -> Tally:
    right = _tally(operand, budget)
    most = 2 * max(-left.values[0], left.values[-1]) + 1
    if sign == "*":
        corners = [a * b for a in (left.values[0], left.values[-1]) for b in (right.values[0], right.values[-1])]
        most = max(corners) - min(corners) + 1
    elif right.rough:
        low, high = bounds(operand)
        if low <= 0 <= high:
            raise ZeroDivisionError("the zero may lie in the tail that was cut off")
    return left.paired(right, OPERATORS[sign], most, budget)
