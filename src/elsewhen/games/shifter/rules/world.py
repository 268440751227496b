"""What a Shifter campaign keeps besides the sheets: the Matrix, the team, its missions and the deck."""

from typing import Literal, Self, TypeAlias

import msgspec
from msgspec.structs import replace

from elsewhen import engine
from elsewhen.engine import Record, fold
from elsewhen.games.shifter.rules.character import Shifter
from elsewhen.games.shifter.rules.pack import Pack, Ware
from elsewhen.games.shifter.rules.rulings import Rulings

NEXUS = "nexus"


class Variant(Record):
    name: str
    year: int = 0
    """Its date. Years BC are negative."""
    notes: str = ""
    gm_notes: str = ""
    branches_from: str | None = None
    collapses_into: str | None = None
    natural: bool = False
    """Whether it leads to Nexus. The others are deviant."""
    grey_epoch: bool = False
    """Whether it has passed the Grey Epoch, so that its people have psionics."""
    destroyed: bool = False
    known: bool = True
    """Whether the players know of it."""

    @property
    def date(self) -> str:
        return f"{-self.year} BC" if self.year < 0 else f"AD {self.year}"

    @property
    def traits(self) -> list[str]:
        marks = {"past the Grey Epoch": self.grey_epoch, "destroyed": self.destroyed, "secret": not self.known}
        return [self.date, "natural" if self.natural else "deviant", *(mark for mark, has in marks.items() if has)]

    def is_called(self, name: str) -> bool:
        """With or without its article, so that nobody's home is missed for the want of one."""
        return fold(name).removeprefix("the-") == fold(self.name).removeprefix("the-")

    def is_home_of(self, shifter: Shifter) -> bool:
        return self.is_called(shifter.home)


class Mission(Record):
    name: str
    goal: str = ""
    field_trip: bool = False
    variant: str | None = None
    privileges: int = 0
    """What each member of the team has been promised, along with `stability`."""
    stability: int = 0
    outcome: Literal["open", "success", "failure"] = "open"

    @property
    def kind(self) -> str:
        return "Field trip" if self.field_trip else "Mission"


class Terms(Record):
    """All that goes into a Task but the cards."""

    kind: Literal["task", "link", "shifting"] = "task"
    skill: str = ""
    """The skill's name, if one was given."""
    level: int = 0
    modifier: int = 0
    focus: int = 0
    speciality: bool = False
    difficulty: int | None = None

    @property
    def total(self) -> int:
        return self.level + self.modifier + self.focus


class Moment(Record):
    """A Task that has been drawn, as Lashing would take it back."""

    who: str
    number: int
    """A Shifter's latest has the highest."""
    variant: str
    terms: Terms
    hidden: bool = False
    """Whether its Difficulty is kept from the players."""
    loss: int = 0
    lashes: int = 0
    opponent: bool = False

    def public(self) -> Self:
        return replace(self, terms=replace(self.terms, difficulty=None)) if self.hidden else self


class FocusBonus(Record):
    bonus: int
    opponent: bool = False


def _first_matrix() -> dict[str, Variant]:
    return {NEXUS: Variant(name="Nexus", year=3150, natural=True, grey_epoch=True)}


class World(engine.World):
    variants: dict[str, Variant] = msgspec.field(default_factory=_first_matrix)
    at: str = NEXUS
    """The variant that the team is in."""
    left_behind: list[str] = []
    """Those who did not go on the latest outing. Everybody else is on the team."""
    hosts: dict[str, str] = {}
    link: str | None = None
    """Who holds the telepathic link."""
    missions: dict[str, Mission] = {}
    focus: dict[str, FocusBonus] = {}
    moments: dict[str, Moment] = {}
    """Each Shifter's last few Tasks. One record for each lets an earlier Task be undone without the later ones."""
    approved: dict[str, list[str]] = {}
    """What the GM has agreed that each custom Speciality covers, by character."""
    wares: dict[str, Ware] = {}
    """What the GM has priced, over what the pack suggests."""
    discards: dict[str, bool] = {}
    """The cards that are out of the running deck. The rest have no order, so there is none to leak."""

    @property
    def here(self) -> Variant:
        return self.variants.get(self.at) or self.variants[NEXUS]

    @property
    def mission(self) -> Mission | None:
        return next((mission for mission in self.missions.values() if mission.outcome == "open"), None)

    def moments_of(self, who: str) -> list[str]:
        """Their ids, oldest first."""
        own = (key for key, moment in self.moments.items() if moment.who == who)
        return sorted(own, key=lambda key: self.moments[key].number)

    def moment(self, who: str) -> Moment | None:
        """The Task that a Shifter could Lash: their latest, unless the team has moved on since."""
        own = self.moments_of(who)
        return self.moments[own[-1]] if own and self.moments[own[-1]].variant == self.at else None

    def ancestry(self, variant: str | None) -> list[str]:
        """A variant, the one that it branches from, and so on back."""
        line: list[str] = []
        while variant is not None and variant in self.variants and variant not in line:
            line.append(variant)
            variant = self.variants[variant].branches_from
        return line

    def public(self) -> Self:
        def if_known(key: str | None) -> str | None:
            return key if key in known else None

        known = {key: each for key, each in self.variants.items() if each.known or key in (NEXUS, self.at)}
        return replace(
            self,
            variants={
                key: replace(
                    each,
                    gm_notes="",
                    branches_from=if_known(each.branches_from),
                    collapses_into=if_known(each.collapses_into),
                )
                for key, each in known.items()
            },
            missions={key: replace(each, variant=if_known(each.variant)) for key, each in self.missions.items()},
            focus={who: focus for who, focus in self.focus.items() if not focus.opponent},
            moments={key: moment.public() for key, moment in self.moments.items() if not moment.opponent},
        )


Play: TypeAlias = engine.Play[Shifter, World, Pack, Rulings]
