"""The readings of Shifter that a table can switch."""

from typing import Annotated, Literal

from elsewhen import engine
from elsewhen.engine import Number, Pick


class Rulings(engine.Rulings):
    deck: Annotated[
        Literal["reshuffle", "running"], Pick("A full deck for every Task, or one that runs down until it is shuffled")
    ] = "reshuffle"
    speciality_card: Annotated[
        Literal["best", "choose"], Pick("Of a Speciality's two cards, keep the better or ask the player")
    ] = "best"
    skill_points: Annotated[int, Number("What a new Shifter has to spend on skills", 0, 1_000_000)] = 600
    starting_stability: Annotated[int, Number("A new Shifter's Stability", 1, 100)] = 100
    entropy: Annotated[
        Literal["story", "tracked"], Pick("Leave entropy and plunder to the story, or track them by Elsewhen's reading")
    ] = "story"

    @property
    def tracks_entropy(self) -> bool:
        return self.entropy == "tracked"
