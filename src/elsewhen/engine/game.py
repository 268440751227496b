"""A game: everything that the front ends need to know of it."""

import tomllib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, Generic, TypeAlias

import msgspec
from msgspec import Struct

from elsewhen.documents import Layout, Look, Problem
from elsewhen.documents.layout import Stationery
from elsewhen.engine import packs
from elsewhen.engine.actions import Action
from elsewhen.engine.edits import Opponent
from elsewhen.engine.forms import Record, flags
from elsewhen.engine.packs import P
from elsewhen.engine.panels import Fact, Meter, Panel
from elsewhen.engine.play import Play
from elsewhen.engine.state import C, R, State, W
from elsewhen.engine.steps import Step
from elsewhen.engine.studies import Findings, OddsTable
from elsewhen.engine.teaching import Introduction
from elsewhen.engine.timelines import KnownTimeline
from elsewhen.refusal import find, fold

ENTRY_POINTS = "elsewhen.games"


class Section(Record):
    """A passage of a game's rules reference."""

    id: str
    title: str
    text: str
    reading: str = ""
    """Our answer where the game's own text is silent or unclear."""
    terms: dict[str, str] = {}
    """A sentence or two on each term that it introduces. A key is the term and any other spellings, with commas."""


def _nothing(*_: Any) -> tuple[()]:
    return ()


class Game(Struct, Generic[C, W, P, R], frozen=True, kw_only=True, eq=False):
    """Offer one under the entry point group `elsewhen.games`, by the name of its title in lower case."""

    title: str
    blurb: str
    credit: str
    folder: Path
    """Where its files are, each optional: `pack.toml`, `reference.toml`, `demo.toml`, `style.css`, `pictures/`,
    `guide-player.md`, `guide-gm.md`, an adventure's `adventure.toml` and `adventure/`, and a solo adventure's
    `solo.toml` and `solo/`."""

    character: type[C]
    world: type[W]
    pack: type[P]
    rulings: type[R]
    actions: Sequence[type[Action]]
    steps: Sequence[type[Step]]
    sheet: Callable[[P], Layout[C]]
    look: Look = Look()

    check: Callable[[C, P, R], Iterable[Problem]] = _nothing
    """Every rule that a sheet breaks, and any advice."""
    derived: Callable[[C, P], Mapping[str, Any]] = lambda character, pack: {}
    """Figures that follow from a sheet, for its JSON."""
    equipment: Callable[[P], Iterable[Any]] = _nothing
    """The pack's ready items for a character's `gear`. A new thing with the name of one gets its numbers."""

    glance: Callable[[Play[C, W, P, R]], Iterable[Meter | Fact]] = _nothing
    """The acting character's few vital numbers, for the top of a sheet and the list of the party."""
    sheet_panels: Callable[[Play[C, W, P, R]], Iterable[Panel]] = _nothing
    """The acting character's live sheet, with the commonest rolls first."""
    world_panels: Callable[[Play[C, W, P, R]], Iterable[Panel]] = _nothing

    turn_order: Callable[[Play[C, W, P, R]], Iterable[str]] = _nothing
    """The characters who have yet to act in this round, beginning with the one whose turn it is."""

    introduce: Callable[[Play[C, W, P, R]], Introduction] = lambda play: Introduction()
    """The acting character, for a player who has just joined. With no `who`, their `glance` stands in."""
    figures: Callable[[Play[C, W, P, R]], Iterable[Fact]] = _nothing
    """What terms come to for the acting character, each labelled with its term. Their `glance` fills any gaps.

    A label that the reference lacks, such as the name of a skill, becomes a term of its own.
    """

    timelines: Callable[[Play[C, W, P, R]], Iterable[KnownTimeline]] = _nothing
    """The timelines that the acting character knows, and how. With no character, all of them as they really stand.

    It gets the whole state, secrets included. Of two with the same name, the later one counts.
    """

    time_passes: Callable[[Play[C, W, P, R], int], object] = _nothing
    """Called with the minutes that have passed, after the clock has moved."""
    evening_begins: Callable[[Play[C, W, P, R]], object] = _nothing
    """Says what is still open."""
    evening_ends: Callable[[Play[C, W, P, R], Sequence[str]], object] = _nothing
    """Gives the awards to the characters who were present."""
    leaves: Callable[[Play[C, W, P, R], str], object] = _nothing
    """Tidies the world before a character is taken out of the campaign."""

    try_content: Callable[[Play[C, W, P, R], str, str], Findings | None] = lambda play, section, key: None
    """What a thing that the GM is making would do, by its section and id in `play.pack`. The draft is thrown away."""

    odds_tables: Sequence[OddsTable] = ()
    tour: Sequence[tuple[str, str]] = ()
    """Examples to show off, each a sentence and the arguments of a command."""

    @property
    def name(self) -> str:
        return fold(self.title)

    @property
    def opponent(self) -> type[Opponent] | None:
        return next((action for action in self.actions if issubclass(action, Opponent)), None)

    @property
    def adventure(self) -> Path | None:
        """The vault that holds its adventure, if it has one."""
        vault = self.folder / "adventure"
        return vault if vault.is_dir() else None

    @property
    def pictures(self) -> dict[str, Path]:
        """The SVG files that its stylesheet may use, by name. One called `cover` goes behind its title."""
        return {path.stem: path for path in self.folder.glob("pictures/*.svg")}

    @property
    def solo(self) -> Path | None:
        """The vault that holds its adventure for one player and no GM, if it has one."""
        vault = self.folder / "solo"
        return vault if vault.is_dir() else None

    @property
    def stationery(self) -> Stationery:
        return self.sheet(self.starter()).stationery(self.look)

    @property
    def guides(self) -> dict[str, str]:
        """Whom each of its one-page guides is for, by the name in the guide's file."""
        readers = {"player": "the players", "gm": "the GM"}
        return {name: whom for name, whom in readers.items() if (self.folder / f"guide-{name}.md").exists()}

    def new_state(self, rulings: R | None = None) -> State[C, W, R]:
        return State(world=self.world(), rulings=rulings or self.rulings())

    def state(self, stored: Any) -> State[C, W, R]:
        """A fresh, typed draft of a stored state."""
        state: State[C, W, R] = msgspec.convert(stored, State[self.character, self.world, self.rulings])  # type: ignore[name-defined]
        return state

    @property
    def decoder(self) -> "msgspec.json.Decoder[State[C, W, R]]":
        """Makes the same from JSON, and faster."""
        return _decoder(self)

    def play(self, state: State[C, W, R], pack: Callable[[], P] | None = None) -> Play[C, W, P, R]:
        return Play(self, state, pack or self.starter)

    def ruled(self, raw: Mapping[str, Any], rulings: R | None = None) -> R:
        """Some rulings, or the defaults, with those switched that `raw` names."""
        names = flags(self.rulings)
        switched = {find(name, names, "ruling"): " " if value in (None, "") else value for name, value in raw.items()}
        play = self.play(self.new_state(rulings))
        return msgspec.structs.replace(play.rulings, **self.rulings.read(switched, play))

    def file(self, name: str) -> str:
        """The text of one of its files, or nothing."""
        path = self.folder / name
        return path.read_text("utf-8") if path.exists() else ""

    def starter(self) -> P:
        pack: P = _starter(self)
        return pack

    def content(self, files: Mapping[str, str] = {}, base: packs.Raw | None = None) -> packs.Raw:
        """Packs, given as text by file name, laid over `base` or the starter pack. A broken one is refused."""
        raw = _starter_content(self) if base is None else base
        for where, text in files.items():
            raw = packs.merge(self.name, raw, packs.parse(text, where), where)
            packs.check(packs.load(self.pack, raw, where), where)
        return raw

    def packed(self, files: Mapping[str, str]) -> P:
        """The starter pack with those laid over it, ready to play with."""
        return packs.load(self.pack, self.content(files), "The pack") if files else self.starter()

    def reference(self) -> list[Section]:
        return msgspec.convert(tomllib.loads(self.file("reference.toml")).get("section", []), list[Section])


AnyGame: TypeAlias = Game[Any, Any, Any, Any]


@cache
def _decoder(game: AnyGame) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(State[game.character, game.world, game.rulings])  # type: ignore[name-defined]


@cache
def _starter_content(game: AnyGame) -> packs.Raw:
    text = game.file("pack.toml")
    return packs.merge(game.name, {}, packs.parse(text, "pack.toml"), "pack.toml") if text else {}


@cache
def _starter(game: AnyGame) -> Any:
    return packs.load(game.pack, _starter_content(game), "pack.toml")


@cache
def _installed() -> dict[str, Callable[[], Any]]:
    points = sorted(entry_points(group=ENTRY_POINTS), key=lambda point: point.name)
    return {point.name: cache(point.load) for point in points}


def game_names() -> list[str]:
    """The installed games, none of which is imported for this."""
    return [*_installed()]


def find_game(name: str) -> AnyGame:
    known = _installed()
    game: AnyGame = known[name if name in known else find(name, {name: name for name in known}, "installed game")]()
    return game
