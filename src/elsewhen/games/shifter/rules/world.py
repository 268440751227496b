"""What a Shifter campaign keeps besides the sheets: the Matrix, the team, its missions and the deck."""

from typing import Literal, Self, TypeAlias

import msgspec
from msgspec.structs import replace

from elsewhen import engine
from elsewhen.engine import Record
from elsewhen.games.shifter.rules.character import Shifter
from elsewhen.games.shifter.rules.matrix import NEXUS, Variant, Whereabouts
from elsewhen.games.shifter.rules.pack import Pack, Ware
from elsewhen.games.shifter.rules.rulings import Rulings
from elsewhen.report import Audience

Knower: TypeAlias = Literal["table", "player", "gm"]
"""Who knows of a Task: everyone, the player who drew it in secret, or the GM alone."""
KNOWERS: tuple[Knower, ...] = ("table", "player", "gm")
"""Each knows all that the one before does."""


class Mission(Record):
    name: str
    goal: str = ""
    field_trip: bool = False
    variant: str | None = None
    privileges: int = 0
    """What each member of the team has been promised, along with `stability`."""
    stability: int = 0
    outcome: Literal["open", "success", "failure"] = "open"
    known: bool = True
    """Whether the players know of it."""
    returned: list[str] = []
    """Those who went out during it and came back to Nexus."""

    @property
    def kind(self) -> str:
        return "Field trip" if self.field_trip else "Mission"

    @property
    def pay(self) -> str:
        """`3 Privileges and 10 Stability`."""
        rewards = {"Privilege" if self.privileges == 1 else "Privileges": self.privileges, "Stability": self.stability}
        return " and ".join(f"{amount} {reward}" for reward, amount in rewards.items() if amount)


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
    def adjustments(self) -> dict[str, int]:
        """What moves the level before the card does. A Shifting Task's Difficulty comes off it."""
        harder = -(self.difficulty or 0) if self.kind == "shifting" else 0
        return {"Difficulty": harder, "modifier": self.modifier, "Focus": self.focus}

    @property
    def total(self) -> int:
        return self.level + sum(self.adjustments.values())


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
    known_to: Knower = "table"

    def public(self) -> Self:
        """Without its number, which counts secret Tasks too."""
        return replace(self, number=0, terms=replace(self.terms, difficulty=None) if self.hidden else self.terms)


class FocusBonus(Record):
    bonus: int
    opponent: bool = False


class Technology(Record):
    """Something plundered for Nexus."""

    name: str
    variant: str | None
    """Where it was taken."""
    worth: int = 1
    delivered: bool = False


def _first_matrix() -> dict[str, Variant]:
    return {NEXUS: Variant(name="Nexus", year=3150, natural=True, grey_epoch=True)}


class World(engine.World):
    variants: dict[str, Variant] = msgspec.field(default_factory=_first_matrix)
    at: str = NEXUS
    """The variant that the team is in."""
    left_behind: list[str] = []
    """Those who are not there with it. They are at Nexus, unless `places` has another variant for them."""
    places: dict[str, str] = {}
    last_announced: Whereabouts | None = None
    """Where the players believe everyone to be, after a journey in secret."""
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
    plunder: dict[str, Technology] = {}

    @property
    def here(self) -> Variant:
        return self.variants.get(self.at) or self.variants[NEXUS]

    @property
    def whereabouts(self) -> Whereabouts:
        def charted(key: str | None) -> str:
            return key if key in self.variants else NEXUS

        return Whereabouts(at=charted(self.at), apart={who: charted(self.places.get(who)) for who in self.left_behind})

    @property
    def announced(self) -> Whereabouts:
        """The whereabouts that the players know. Their own actions go by these, so no refusal betrays a journey."""
        return self.last_announced or self.whereabouts

    def locate(self, whereabouts: Whereabouts, announced: Whereabouts) -> None:
        self.at, self.left_behind = whereabouts.at, [*whereabouts.apart]
        self.places = {who: place for who, place in whereabouts.apart.items() if place != NEXUS}
        self.last_announced = None if announced == whereabouts else announced

    @property
    def mission(self) -> Mission | None:
        return next((mission for mission in self.missions.values() if mission.outcome == "open"), None)

    def moments_of(self, who: str) -> list[str]:
        """Their ids, oldest first."""
        own = (key for key, moment in self.moments.items() if moment.who == who)
        return sorted(own, key=lambda key: self.moments[key].number)

    def last_task(self, who: str, knower: Knower) -> str | None:
        """The id of the Moment that a Shifter could Lash: the latest that `knower` knows of, unless they have moved."""
        known = KNOWERS[: KNOWERS.index(knower) + 1]
        last = next((key for key in reversed(self.moments_of(who)) if self.moments[key].known_to in known), None)
        return last if last and self.moments[last].variant == self.announced.of(who) else None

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

        announced = self.announced
        known = {
            key: each for key, each in self.variants.items() if each.known or key == NEXUS or key in announced.occupied
        }
        public = replace(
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
            missions={
                key: replace(each, variant=if_known(each.variant), returned=[])
                for key, each in self.missions.items()
                if each.known
            },
            plunder={key: replace(each, variant=if_known(each.variant)) for key, each in self.plunder.items()},
            focus={who: focus for who, focus in self.focus.items() if not focus.opponent},
            moments={
                key: moment.public()
                for key, moment in self.moments.items()
                if not moment.opponent and key == self.last_task(moment.who, "table")
            },
        )
        public.locate(announced, announced)
        return public


def audience(subject: Variant | Mission) -> Audience:
    """Who may read a line that names it."""
    return "table" if subject.known else "gm"


Play: TypeAlias = engine.Play[Shifter, World, Pack, Rulings]
