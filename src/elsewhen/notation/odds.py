"""The odds of a whole tree."""

from collections import defaultdict
from math import prod
from typing import TypeAlias

from elsewhen.chance.cost import CostLimit
from elsewhen.chance.series import Series
from elsewhen.chance.tally import BYTES_A_TOTAL, SECONDS_A_TOTAL, Tally
from elsewhen.notation.bounds import bounds
from elsewhen.notation.distribution import LARGEST_TOTAL, Distribution
from elsewhen.notation.forecast import Forecast
from elsewhen.notation.terms import breadth, term_odds
from elsewhen.notation.tree import COMPARISONS, OPERATORS, Brackets, Chain, Constant, Negative, Node, Term
from elsewhen.refusal import Refusal, TooCostly, quote

_Known: TypeAlias = dict[Term, Series | Tally]

_FEW_TERMS = 2
"""With no more different terms than this, each one's own check is soon enough."""
_FEW_THROWS = 100_000
"""With no more combinations of the terms' totals than this, the arithmetic needs no forecast."""


def odds(tree: Node, text: str, seconds: float) -> Distribution:
    budget = CostLimit(seconds)
    try:
        terms = _terms(tree)
        totals = sum(map(breadth, terms))
        budget.need(totals * SECONDS_A_TOTAL, totals * BYTES_A_TOTAL)
        known = _odds_by_term(terms, budget)
        if prod([len(known[term]) for term in terms]) > _FEW_THROWS and _multiplies(tree):
            Forecast({term: _tally(each) for term, each in known.items()}, budget).check(tree)
        found = _totals(tree, known, budget)
    except TooCostly as cost:
        raise TooCostly(f"The odds of {quote(text)} {cost}; try fewer or smaller dice.") from None
    except ZeroDivisionError:
        raise Refusal(f"{quote(text)} may come to a division by zero; divide by something that cannot be 0.") from None
    if max(-found.lowest, found.highest) > LARGEST_TOTAL:
        raise TooCostly(f"The totals of {quote(text)} are too large for odds; try smaller numbers.")
    return Distribution(tree, found)


def _terms(node: Node) -> list[Term]:
    match node:
        case Term():
            return [node]
        case Constant():
            return []
        case Brackets(inside) | Negative(inside):
            return _terms(inside)
        case Chain(first, rest):
            return _terms(first) + [term for _, operand in rest for term in _terms(operand)]


def _multiplies(node: Node) -> bool:
    """Whether it has a product or a quotient anywhere."""
    match node:
        case Brackets(inside) | Negative(inside):
            return _multiplies(inside)
        case Chain():
            return not node.summands or any(map(_multiplies, node.summands))
    return False


def _odds_by_term(terms: list[Term], budget: CostLimit) -> _Known:
    """Terms with the same kinds of modifiers go together, smallest first, so that their pace errs low."""
    distinct = dict.fromkeys(terms)
    if len(distinct) <= _FEW_TERMS:
        return {term: term_odds(term, budget) for term in distinct}
    alike: dict[tuple[type, ...], list[Term]] = defaultdict(list)
    for term in sorted(distinct, key=lambda term: term.count * breadth(term)):
        alike[tuple(map(type, term.modifiers))].append(term)
    return {term: term_odds(term, budget) for group in alike.values() for term in budget.paced(group, alike=True)}


def _totals(node: Node, known: _Known, budget: CostLimit) -> Series | Tally:
    """A series is quick to add to another, but products have gaps between their totals and need a tally."""
    match node:
        case Term():
            return known[node]
        case Constant():
            return Series.certain(node.value)
        case Brackets():
            return _totals(node.inside, known, budget)
        case Negative():
            return _totals(node.inside, known, budget).negated()
    if summands := node.summands:
        total = _sum(summands, known, budget)
        return _compared(total, node.rest[0][0]) if node.compares else total
    product = _tally(_totals(node.first, known, budget))
    for sign, operand in node.rest:
        product = _scaled(product, sign, operand, known, budget)
    return product


def _tally(totals: Series | Tally) -> Tally:
    return totals if isinstance(totals, Tally) else Tally.from_series(totals)


def _series(totals: Series | Tally) -> Series:
    return totals if isinstance(totals, Series) else totals.series()


def _sum(operands: list[Node], known: _Known, budget: CostLimit) -> Series | Tally:
    """By halves, so that a long sum does not drag its whole result through every step."""
    if not (half := len(operands) // 2):
        return _totals(operands[0], known, budget)
    left, right = _sum(operands[:half], known, budget), _sum(operands[half:], known, budget)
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


def _scaled(left: Tally, sign: str, operand: Node, known: _Known, budget: CostLimit) -> Tally:
    right = _tally(_totals(operand, known, budget))
    most = 2 * max(-left.lowest, left.highest) + 1
    if sign == "*":
        corners = [a * b for a in (left.lowest, left.highest) for b in (right.lowest, right.highest)]
        most = max(corners) - min(corners) + 1
    elif right.rough:
        low, high = bounds(operand)
        if low <= 0 <= high:
            raise ZeroDivisionError("the zero may lie in the tail that was cut off")
    return left.paired(right, OPERATORS[sign], most, budget)
