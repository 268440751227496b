"""What the arithmetic between an expression's terms will cost, foretold from the odds of the terms alone.

Totals multiply along a product, so its dearest step comes last. The forecast is rough, and each step still checks its
own cost when it is reached.
"""

from collections.abc import Mapping
from math import gcd, hypot

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.chance.cost import CostLimit
from elsewhen.chance.tally import BYTES_A_TOTAL, SECONDS_A_PAIR, SECONDS_A_TOTAL, Tally
from elsewhen.notation.tree import Brackets, Chain, Constant, Negative, Node, Term

_LIKELY = 40
"""Totals rarer than one in two to this power are not counted, since rounding may do away with them."""
_NEW_PRODUCTS = 0.5
"""The kth die of a product, with n faces, multiplies the number of its totals by about 1 + this × (n − 1) / k."""


class _Outline(Struct, frozen=True):
    """About how many totals something has, the lowest and highest, and a step that divides every gap."""

    totals: float
    lowest: int
    highest: int
    step: int = 0
    factors: int = 0
    """How many rolls were multiplied to make it."""
    solid: bool = True
    """Whether it has a total at every step, as a die does."""

    @classmethod
    def of(cls, odds: Tally) -> "_Outline":
        rare, places = odds.out_of >> _LIKELY, range(len(odds))
        first, last = (next(at for at in way if odds.weights[at] > rare) for way in (places, reversed(places)))
        varies = int(last > first)
        return cls(last - first + 1, odds.values[first], odds.values[last], step=varies, factors=varies)

    @property
    def room(self) -> int:
        """The most totals that it could have."""
        return (self.highest - self.lowest) // (self.step or 1) + 1

    def __neg__(self) -> "_Outline":
        return replace(self, lowest=-self.highest, highest=-self.lowest)

    def __add__(self, other: "_Outline") -> "_Outline":
        solid = self.solid and other.solid and (self.step == other.step or not self.step * other.step)
        ends = self.lowest + other.lowest, self.highest + other.highest
        # Likely totals spread as a standard deviation does.
        totals = hypot(self.totals - 1, other.totals - 1) + 1
        return _Outline(totals, *ends, gcd(self.step, other.step), max(self.factors, other.factors), solid)

    def __mul__(self, other: "_Outline") -> "_Outline":
        few, many = (self, other) if self.totals < other.totals else (other, self)
        factors, totals = few.factors + many.factors, many.totals
        if few.solid and few.step:
            # A total and its negative give the same new products.
            faces = min(few.totals, max(-few.lowest, few.highest) // few.step)
            totals *= 1 + _NEW_PRODUCTS * max(faces - 1, 0) / factors
        corners = [a * b for a in (few.lowest, few.highest) for b in (many.lowest, many.highest)]
        step = gcd(few.lowest * many.step, many.lowest * few.step, few.step * many.step)
        return _Outline(totals, min(corners), max(corners), step, factors, many.solid and not few.step)._fitted()

    def __floordiv__(self, other: "_Outline") -> "_Outline":
        """As by the divisor nearest to zero, which leaves the most totals."""
        divisor = max(other.lowest, -other.highest, 1)
        step = self.step // divisor if not other.step and self.step % divisor == 0 else 1
        totals = max(self.totals * (min(self.step, divisor) / divisor), 1)
        quotient = replace(self, totals=totals, lowest=self.lowest // divisor, highest=self.highest // divisor)
        return replace(-quotient if other.highest < 0 else quotient, step=step)._fitted()

    def _fitted(self) -> "_Outline":
        return replace(self, totals=min(self.totals, self.room))


class Forecast:
    """Goes through a tree as its odds will, and raises `TooCostly` once the steps so far would pass the limit."""

    def __init__(self, terms: Mapping[Term, Tally], budget: CostLimit) -> None:
        self._terms = {term: _Outline.of(odds) for term, odds in terms.items()}
        self._budget, self._seconds = budget, 0.0

    def check(self, node: Node) -> _Outline:
        match node:
            case Term():
                return self._terms[node]
            case Constant(value):
                return _Outline(1, value, value)
            case Brackets(inside):
                return self.check(inside)
            case Negative(inside):
                return -self.check(inside)
            case Chain() if node.summands:
                total = self._sum(node.summands)
                # A comparison may never hold, and then nothing comes of multiplying by it.
                return _Outline(1, 0, 0) if node.compares else total
        product = self.check(node.first)
        for sign, operand in node.rest:
            left, right = product, self.check(operand)
            product = left * right if sign == "*" else left // right
            self._expect(left.totals * right.totals, product.totals)
        return product

    def _sum(self, operands: list[Node]) -> _Outline:
        if not (half := len(operands) // 2):
            return self.check(operands[0])
        left, right = self._sum(operands[:half]), self._sum(operands[half:])
        total, pairs = left + right, left.totals * right.totals
        if not total.solid:
            # As `Tally.plus` chooses: pair by pair, or by a series with room for every total.
            if pairs * SECONDS_A_PAIR / SECONDS_A_TOTAL < total.room:
                self._expect(pairs, total.totals)
            else:
                self._expect(0, total.room)
        return total

    def _expect(self, pairs: float, totals: float) -> None:
        self._seconds += pairs * SECONDS_A_PAIR + totals * SECONDS_A_TOTAL / 2
        self._budget.need(self._seconds, totals * BYTES_A_TOTAL)
