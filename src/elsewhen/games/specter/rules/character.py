"""A human, and what follows from their Heritage and Age."""

from typing import Literal, NamedTuple, TypeAlias

from elsewhen import engine
from elsewhen.games.specter.rules.arrow import Block
from elsewhen.games.specter.rules.verbs import Context, Verb

Heritage: TypeAlias = Literal["hyperion", "asterian", "hestian"]
Age: TypeAlias = Literal["single", "double", "triple"]
Status: TypeAlias = Literal["awake", "drained", "harmed", "bottomed-out", "dead"]

HERITAGES: dict[Heritage, str] = {
    "hyperion": "Scientists, with friends in place of kin. When one dies, their Spark leaves a seed for the next.",
    "asterian": "Architects, of vast families. They cast shadow copies, which Specter has a century to realise.",
    "hestian": "Inventors, whose few kin are memories. Each vestian fire that they make burns a Drain dot for good.",
}


class AgeGroup(NamedTuple):
    """What an Age gives. The two numbers of `dots` go to Drain and Harm either way round."""

    name: str
    dots: tuple[int, int]
    talents: int
    contracts: int


AGES: dict[Age, AgeGroup] = {
    "single": AgeGroup("Single digits", dots=(10, 10), talents=1, contracts=1),
    "double": AgeGroup("Double digits", dots=(8, 9), talents=2, contracts=1),
    "triple": AgeGroup("Triple digits", dots=(7, 7), talents=2, contracts=2),
}

VESSEL_HOLDS = 10
"""The points that a Core or Cell can take without overflowing."""

CONDITIONS: dict[Status, str] = {
    "awake": "",
    "drained": "unconscious",
    "harmed": "unconscious",
    "bottomed-out": "Bottomed Out",
    "dead": "dead",
}


class Threat(engine.Record):
    """What an opponent is to those who face it."""

    blocks: tuple[Block, ...] = ()
    context: Context = "other"
    harm: int = 0
    drain: int = 0


class Character(engine.Character):
    """Contracts, Qualities and Upgrades are kept by their ids in the pack."""

    references = {"contracts": "contracts", "qualities": "qualities", "upgrades": "upgrades", "points": "contracts"}

    player: str = ""
    heritage: Heritage | None = None
    age: Age | None = None
    talents: list[Verb] = []
    contracts: list[str] = []
    """The first is of the human's own Heritage."""
    qualities: list[str] = []
    upgrades: list[str] = []

    drain: int = 0
    drain_dots: int = 10
    """Those that are left after any `fires`."""
    harm: int = 0
    harm_dots: int = 10
    fires: int = 0
    """How many vestian fires a Hestian has made."""
    status: Status = "awake"
    """`drained` and `harmed` are unconscious, after that Sink has overflowed."""

    boosts: int = 1
    clutches: int = 1
    charged: bool = False
    points: dict[str, int] = {}
    """What is on each Contract's Core or Cell."""

    look: str = ""
    spark: str = ""
    keepsake: str = ""
    longing: str = ""
    awakening: str = ""
    """The scene in which they wake."""
    notes: str = ""

    threat: Threat | None = None
    """Only an opponent has one."""

    def condition(self) -> str:
        return "down" if self.threat and self.status != "awake" else CONDITIONS[self.status]
