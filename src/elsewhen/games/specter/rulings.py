"""The readings that a table can switch."""

from typing import Annotated, Literal

from elsewhen import engine
from elsewhen.engine import Number, Pick

SINK_PARADOX = (
    "Whether Harm is a flat Block on physical verbs, and Drain on Spark verbs. With Fouls this runs backwards: "
    "a d6 Gets By 50% of the time unhurt, never at Harm 3 or 4, and 50% again, fouled, at Harm 7"
)


class Rulings(engine.Rulings):
    foul: Annotated[
        Literal["whole", "fails"],
        Pick("Whether a Foul can keep the whole Effort, or always fails, which makes every larger Block worse"),
    ] = "whole"
    sink_blocks: Annotated[Literal["on", "off"], Pick(SINK_PARADOX)] = "on"
    overflow: Annotated[Literal["dots", "ten"], Pick("Whether a Sink overflows past its dots, or past ten")] = "dots"
    quality_points: Annotated[int, Number("The points of Qualities that a new human has")] = 20
