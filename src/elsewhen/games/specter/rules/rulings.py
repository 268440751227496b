"""The readings that a table can switch."""

from typing import Annotated, Literal

from elsewhen import engine
from elsewhen.engine import Number, Pick

SINK_PARADOX = (
    "Whether Harm blocks the physical verbs and Drain the Spark verbs. Because of Fouls, worse wounds can help: "
    "a d6's 50% chance to Get By falls to nothing at Harm 3 and 4, then climbs back to 50%, all fouled, by Harm 7"
)


class Rulings(engine.Rulings):
    foul: Annotated[
        Literal["whole", "fails"],
        Pick("Whether a Foul can keep the whole Effort, or simply fails, so that a bigger Block never helps"),
    ] = "whole"
    sink_blocks: Annotated[Literal["on", "off"], Pick(SINK_PARADOX)] = "on"
    overflow: Annotated[Literal["dots", "ten"], Pick("Whether a Sink overflows past its dots, or past ten")] = "dots"
    quality_points: Annotated[int, Number("The points of Qualities that a new human has")] = 20
