"""What an expression means. Rolling, odds and wording all read this one tree, and take its rules from here."""

import operator
from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

COMPARISONS: dict[str, Callable[[int, int], int]] = {
    ">=": lambda left, right: int(left >= right),
    "<=": lambda left, right: int(left <= right),
    ">": lambda left, right: int(left > right),
    "<": lambda left, right: int(left < right),
    "=": lambda left, right: int(left == right),
}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv, **COMPARISONS}


class Match(Struct, frozen=True):
    """A test of one die, such as the `<3` of `ro<3`."""

    sign: str
    number: int

    def __call__(self, value: int) -> int:
        return COMPARISONS[self.sign](value, self.number)

    def among(self, faces: range) -> int:
        """How many of the faces match."""
        below = min(max(self.number - faces.start, 0), len(faces))
        same = self.number in faces
        above = len(faces) - below - same
        return below * self(self.number - 1) + same * self(self.number) + above * self(self.number + 1)


class Explode(Struct, frozen=True):
    """Each highest face earns a plain die, which may earn another. If `compound`, they add to the first die."""

    compound: bool


class Reroll(Struct, frozen=True):
    """A plain die takes the place of each die that matches."""

    match: Match
    once: bool


class Clamp(Struct, frozen=True):
    """`min` when `floor`, and otherwise `max`."""

    limit: int
    floor: bool

    def __call__(self, value: int) -> int:
        return max(value, self.limit) if self.floor else min(value, self.limit)


class KeepOrDrop(Struct, frozen=True):
    """Keep the highest or lowest dice, or with `drop`, all but those."""

    count: int
    highest: bool
    drop: bool

    def __call__(self, ranks: range) -> range:
        """The ranks that stay, among dice ranked from the lowest up."""
        cut = max(len(ranks) - self.count, 0) if self.highest else self.count
        return ranks[cut:] if self.highest != self.drop else ranks[:cut]


Modifier: TypeAlias = Explode | Reroll | Clamp | KeepOrDrop


class Term(Struct, frozen=True):
    """Some dice of one kind. Modifiers apply in order to the dice still kept, which are then added up or counted."""

    count: int
    faces: range
    modifiers: tuple[Modifier, ...]
    counted: Match | None
    label: str

    @property
    def die(self) -> str:
        return "dF" if self.faces.start < 1 else f"d{len(self.faces)}"

    @property
    def name(self) -> str:
        return self.label or f"{self.count}{self.die}"

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        return value if self.counted is None else self.counted(value)


class Constant(Struct, frozen=True):
    value: int
    label: str


class Brackets(Struct, frozen=True):
    inside: "Node"
    label: str


class Negative(Struct, frozen=True):
    inside: "Node"


class Chain(Struct, frozen=True):
    """Operators of one precedence, applied from left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    @property
    def compares(self) -> bool:
        return self.rest[0][0] in COMPARISONS

    @property
    def summands(self) -> list["Node"]:
        """What adds up to its total, or to the margin of a comparison. A product has none."""
        if self.rest[0][0] in "*/":
            return []
        return [self.first, *[operand if sign == "+" else Negative(operand) for sign, operand in self.rest]]


Node: TypeAlias = Term | Constant | Brackets | Negative | Chain


class Formula(Struct, frozen=True):
    """A tree to roll a number of `times`. `text` is how the tree was typed."""

    tree: Node
    text: str
    times: int
    comment: str
    hints: tuple[str, ...]

    @property
    def compares(self) -> bool:
        return isinstance(self.tree, Chain) and self.tree.compares
