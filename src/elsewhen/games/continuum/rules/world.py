"""What a Continuum campaign keeps besides the sheets."""

from collections.abc import Mapping
from typing import Literal, Self, TypeAlias

from msgspec import field
from msgspec.structs import replace

from elsewhen import engine
from elsewhen.engine import Record
from elsewhen.games.continuum.rules.character import Character
from elsewhen.games.continuum.rules.mechanics import DailyPace
from elsewhen.games.continuum.rules.pack import Pack
from elsewhen.games.continuum.rules.rulings import Rulings

HOUR = 60
DAY = 24 * HOUR
DAYS_TO_LEARN = 7

Wound: TypeAlias = Literal["soft", "hard", "magic"]


class BattleState(Record):
    round: int = 1
    initiative: dict[str, list[int]] = {}
    """Each fighter's total, and then any that broke a tie."""
    acted: dict[str, int] = {}
    """The last round in which each took a turn."""

    @property
    def order(self) -> list[str]:
        return sorted(self.initiative, key=self.initiative.__getitem__, reverse=True)


class ChosenStance(Record):
    """The traits and weapon that someone has chosen to fight with. Whatever is blank is as on the sheet."""

    attack: str = ""
    defence: str = ""
    weapon: str = ""


class Hit(Record):
    """Damage that could still be soaked."""

    who: str
    kind: Wound
    points: int
    number: int = 0
    """Higher for a later hit."""


class KeptSpell(Record):
    name: str
    caster: str
    payer: str
    upkeep: int = 0
    """Health a day."""
    side_effect: str = ""
    permanent: bool = False
    secret: bool = False
    known: "KeptSpell | None" = None
    """The spell as the players last heard of it, if the GM has since changed it in secret."""
    own_secret: bool = False
    """Whether a secret spell was cast by the caster's own player, who therefore knows of it."""


class FreeHealth(Record):
    """What a Focus has yielded to the Way of Pleasure or of Pain."""

    points: int
    until: int


class SideState(Record):
    """What changes in play for the party, or for the opponents. All but the hits and spells are by character."""

    stances: dict[str, ChosenStance] = {}
    cover: dict[str, int] = {}
    shot_at: dict[str, bool] = {}
    """Who has come under fire in this fight, and so may be offered cover."""
    served: dict[str, dict[str, str]] = {}
    """For traits that cannot both attack and defend: which of the two each has done in this round."""
    hits: dict[str, Hit] = {}
    soaked: dict[str, int] = {}
    pace: dict[str, DailyPace] = {}
    free: dict[str, FreeHealth] = {}
    spells: dict[str, KeptSpell] = {}


class HealthStore(Record):
    """A Focus that is not a person."""

    name: str
    health: int
    spent: int = 0
    refills: bool = False
    secret: bool = False

    @property
    def left(self) -> int:
        return self.health - self.spent


class Timeline(Record):
    name: str
    text: str = ""
    number: int = 1
    began: int = 0
    stayed: list[str] = []
    """The names of those who stayed themselves."""
    changed: list[str] = []
    learners: list[str] = []
    learnt: int = 0
    """When the learners will know their way around it."""
    witnesses: dict[str, int | None] | None = None
    """By id, those who stayed themselves and when each learns it, if ever. Release 0.1 stored only the names."""

    def witnesses_among(self, party: Mapping[str, Character]) -> dict[str, int | None]:
        if self.witnesses is not None:
            return self.witnesses
        stayed = {who: sheet.name for who, sheet in party.items() if sheet.name in self.stayed}
        return {who: self.learnt if name in self.learners else None for who, name in stayed.items()}


class PreparedTimeline(Record):
    """A timeline that only the GM knows of. It keeps its id when it becomes the present one."""

    name: str
    text: str = ""
    days: int = DAYS_TO_LEARN


class Blip(Record):
    timeline: str
    name: str
    text: str
    number: int = 0
    secret: bool = False


class NastyOwed(Record):
    """Something that Fate owes a character."""

    name: str
    text: str = ""
    """The blip that they asked for."""

    def __str__(self) -> str:
        return f"{self.name} for “{self.text}”" if self.text else self.name


def _unshifted() -> dict[str, Timeline]:
    return {"first": Timeline(name="The world as it was")}


class World(engine.World):
    battle: BattleState | None = None
    party: SideState = field(default_factory=SideState)
    opponents: SideState = field(default_factory=SideState)
    stores: dict[str, HealthStore] = {}
    timelines: dict[str, Timeline] = field(default_factory=_unshifted)
    prepared: dict[str, PreparedTimeline] = {}
    blips: dict[str, Blip] = {}
    owed: dict[str, NastyOwed] = {}

    def public(self) -> Self:
        return self._known([], None)

    def seen_by(self, who: str | None, party: Mapping[str, Character]) -> Self:
        """A watcher knows of the shifts that the whole party remembers."""
        lives = [self.lived_by(each, sheet) for each, sheet in party.items() if who in (None, each)]
        return self._known(min(lives, key=len, default=[self.present]), who)

    def lived_by(self, who: str, sheet: Character) -> list[str]:
        """The timelines that a character has lived in while awakened, oldest first, since one last changed them."""
        lived: list[str] = []
        for key in sorted(self.timelines, key=lambda key: self.timelines[key].number):
            lived = [*lived, key] if who in self.timelines[key].witnesses_among({who: sheet}) else [key]
        return lived if sheet.stays_themselves else []

    def _known(self, lived: list[str], who: str | None) -> Self:
        """The earliest timeline that someone knows seems to them to be the first that there ever was."""
        timelines = {key: replace(self.timelines[key], number=number) for number, key in enumerate(lived, 1)}
        timelines = timelines or _unshifted()
        first, earliest = next(iter(timelines.items()))
        timelines[first] = Timeline(name=earliest.name, text=earliest.text)
        spells = {
            key: spell.known or spell
            for key, spell in self.party.spells.items()
            if not spell.secret or (spell.own_secret and spell.caster == who)
        }
        return replace(
            self,
            party=replace(self.party, spells=spells, shot_at={}),
            opponents=SideState(),
            stores={key: store for key, store in self.stores.items() if not store.secret},
            timelines=timelines,
            prepared={},
            blips={
                key: blip if blip.timeline in lived else replace(blip, timeline=first)
                for key, blip in self.blips.items()
                if not blip.secret
            },
            owed={},
        )

    @property
    def present(self) -> str:
        """The id of the timeline that everyone is in."""
        return max(self.timelines, key=lambda key: self.timelines[key].number)

    @property
    def spells(self) -> dict[str, KeptSpell]:
        return self.party.spells | self.opponents.spells


Play: TypeAlias = engine.Play[Character, World, Pack, Rulings]


def side_of(play: Play, who: str) -> SideState:
    return play.world.opponents if play.state.characters[who].opponent else play.world.party
