"""The readings that a Continuum table can switch."""

from typing import Annotated, Literal, TypeAlias

from elsewhen import engine
from elsewhen.engine import Number, Pick

FlawRuling: TypeAlias = Literal["fewer-dice", "subtract-roll"]


class Rulings(engine.Rulings):
    ties: Annotated[Literal["actor", "defender"], Pick("Who wins a tied opposed roll, attack or Fate roll")] = "actor"
    botch: Annotated[Literal["fails", "flavour"], Pick("Whether all ones fails, or the totals still decide")] = "fails"
    flaws: Annotated[FlawRuling, Pick("Whether a flaw shrinks the pool, or is rolled and subtracted")] = "fewer-dice"
    health: Annotated[
        Literal["at-least-12", "as-rolled", "12-plus-roll"], Pick("How the roll for starting Health is counted")
    ] = "at-least-12"
    trait_dice: Annotated[int, Number("Dice that a new character spends on traits", 1, 1000)] = 15
