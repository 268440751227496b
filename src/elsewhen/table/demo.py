"""Ready characters and an opening scenario, from a game's `demo.toml` or `adventure.toml`."""

import tomllib
from random import Random
from typing import Any

import msgspec

from elsewhen.chance.live import Live, Script
from elsewhen.engine.building import Builder
from elsewhen.engine.forms import Record
from elsewhen.engine.game import AnyGame
from elsewhen.engine.state import Member, Note, Scene, State
from elsewhen.refusal import fold
from elsewhen.table.actions.characters import Summon, distinct
from elsewhen.table.actions.declarations import declare
from elsewhen.table.actions.entrances import Enter

PARTY = 4


class _DemoScene(Scene):
    opponents: dict[str, int] = {}
    cast: dict[str, str] = {}
    """Each person's cue, by their name."""


class _Demo(Record, forbid_unknown_fields=True):
    name: str = ""
    clock: int = 0
    """The time at which the story starts, in minutes after midnight."""
    rulings: dict[str, Any] = {}
    world: dict[str, Any] = {}
    characters: list[dict[str, Any]] = []
    opponents: dict[str, dict[str, Any]] = {}
    """Saved opponents, written as in a pack."""
    notes: list[Note] = []
    scenes: list[_DemoScene] = []
    people: list[dict[str, Any]] = []
    things: list[dict[str, Any]] = []
    counters: list[dict[str, Any]] = []
    deadlines: list[dict[str, Any]] = []
    """These four hold the values of the commands that make them, as a page's front matter does."""


def demo_state(game: AnyGame, file: str = "demo.toml") -> tuple[str, State[Any, Any, Any]]:
    """The campaign's name and the state that it begins in. A game without the file gets a rolled party."""
    demo = msgspec.convert(tomllib.loads(game.file(file)), _Demo)
    state = game.new_state(game.ruled(demo.rulings))
    state.world = msgspec.convert(demo.world, game.world)
    state.clock, state.bestiary = demo.clock, demo.opponents
    rolled = (Builder(game, game.starter, state.rulings, {}).finish(Random(seed)) for seed in range(PARTY))
    sheets = [msgspec.convert(sheet, game.character) for sheet in demo.characters] or rolled
    for sheet in sheets:
        sheet.name = distinct(sheet.name, set(state.characters))
        state.characters[fold(sheet.name)] = Member(sheet=sheet)
    state.notes = {f"note-{fold(note.title)}": note for note in demo.notes}
    play = game.play(state)
    play.chance = Live(Script(seed=0))
    for scene in demo.scenes:
        key = f"scene-{fold(scene.name)}"
        state.scenes[key] = Scene(name=scene.name, text=scene.text, notes=scene.notes, revealed=scene.revealed)
        for opponent, count in scene.opponents.items():
            Summon(opponent=opponent, count=count, scene=key).perform(play)
        state.scene = key if scene.revealed else state.scene
    for kind in ("people", "things", "counters", "deadlines"):
        for values in getattr(demo, kind):
            declare(kind, values, play, "demo")
    for scene in demo.scenes:
        for person, cue in scene.cast.items():
            declare("cast", {"person": person, "when": cue, "scene": scene.name}, play, "demo")
            if scene.revealed and not cue:
                Enter.fill(Enter.read({"person": person}, play), play).perform(play)
    return demo.name or f"{game.title} demo", state
