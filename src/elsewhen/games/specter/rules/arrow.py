"""The Arrow: a row of Thresholds, a row of plus dice and a row of minus dice, each stepped on its own."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import prod
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from elsewhen.chance import Seen, Source, Spread

Step: TypeAlias = Literal["I", "II", "III", "IV", "C"]
PlusDie: TypeAlias = Literal["d6", "d8", "d10", "d12", "d12+1"]
Block: TypeAlias = Literal["2", "d6", "d8", "d10"]

STEPS: tuple[Step, ...] = get_args(Step)
PLUS_DICE: tuple[PlusDie, ...] = get_args(PlusDie)
BLOCKS: tuple[Block, ...] = get_args(Block)

THRESHOLDS: dict[Step, int] = {"I": 3, "II": 5, "III": 7, "IV": 9}
GETTING_BY = THRESHOLDS["I"]
DIFFICULTIES = {"getting by": GETTING_BY, "difficult": 5, "challenging": 7, "nearly impossible": 9}
SIDES = {"d6": 6, "d8": 8, "d10": 10, "d12": 12, "d12+1": 12}
SIZE_UP = {6: 8, 8: 10, 10: 12, 12: 12}
FLAT: Block = "2"


@lru_cache(256)
def step_reached(effort: int) -> Step | None:
    """The highest Threshold exceeded. Step C is bought, not reached."""
    return next((step for step, threshold in reversed(THRESHOLDS.items()) if effort > threshold), None)


def step_above(step: Step) -> Step | None:
    """Where a Boost takes a success. It stops at IV."""
    return None if step in ("IV", "C") else STEPS[STEPS.index(step) + 1]


def steps_left(die: PlusDie) -> int:
    return len(PLUS_DICE) - 1 - PLUS_DICE.index(die)


def boosted(die: PlusDie, boosts: int) -> PlusDie:
    return PLUS_DICE[PLUS_DICE.index(die) + min(boosts, steps_left(die))]


def lowered(blocks: Sequence[Block], boosts: int) -> tuple[Block, ...]:
    """Each Boost steps the highest Block down, the first of equals. A flat 2 stepped down is gone."""
    left = list(blocks)
    while boosts and left:
        highest = max(left, key=BLOCKS.index)
        at, boosts = left.index(highest), boosts - 1
        left[at : at + 1] = [] if highest == FLAT else [BLOCKS[BLOCKS.index(highest) - 1]]
    return tuple(left)


def spelled(blocks: Sequence[Block]) -> str:
    return " + ".join(blocks) or "none"


class MinusDice(Struct, frozen=True):
    """Thrown in order and added up. They are one request, so that odds follow each sum once."""

    sides: tuple[int, ...]

    def throw(self, source: Source) -> int:
        return sum(source.dice(1, sides, "Block")[0] for sides in self.sides)

    def spread(self, seen: Seen) -> Spread[int]:
        ways = Counter([0])
        for sides in self.sides:
            ways = sum((Counter({n + face: ways[n] for n in ways}) for face in range(1, sides + 1)), Counter())
        return Spread(list(ways.items()), prod(self.sides))


class Clamped(Struct, frozen=True):
    """One die. A face under `lowest` or over `highest` reads as that number, so that odds follow all those once."""

    sides: int
    label: str
    lowest: int = 1
    highest: int = 12

    def throw(self, source: Source) -> int:
        return self._read(source.dice(1, self.sides, self.label)[0])

    def spread(self, seen: Seen) -> Spread[int]:
        return _readings(self)

    def _read(self, face: int) -> int:
        return max(self.lowest, min(face, self.highest))


@lru_cache(1024)
def _readings(die: Clamped) -> Spread[int]:
    return Spread([*Counter(map(die._read, range(1, die.sides + 1))).items()], die.sides)
