"""Shifter, by Chris Bateman: agents of Nexus stake their own existence on a turn of the cards."""

from pathlib import Path

from elsewhen.engine import Game
from elsewhen.games.shifter import builder, checks, panels
from elsewhen.games.shifter.actions import ACTIONS, evening
from elsewhen.games.shifter.character import Shifter, derived
from elsewhen.games.shifter.pack import Pack
from elsewhen.games.shifter.rulings import Rulings
from elsewhen.games.shifter.sheet import sheet
from elsewhen.games.shifter.world import World

GAME = Game(
    title="Shifter",
    blurb="Agents of Nexus move their minds between rival timelines, and stake their own existence on it.",
    credit="Shifter is by Chris Bateman (Discordia Incorporated, 1995).",
    folder=Path(__file__).parent,
    character=Shifter,
    world=World,
    pack=Pack,
    rulings=Rulings,
    actions=ACTIONS,
    steps=builder.STEPS,
    sheet=sheet,
    check=checks.check,
    derived=derived,
    glance=panels.glance,
    sheet_panels=panels.sheet_panels,
    world_panels=panels.world_panels,
    evening_begins=evening.evening_begins,
    evening_ends=evening.evening_ends,
    leaves=evening.leaves,
    tour=(
        (
            "Legionnaire, an Expert sniper, aims for a helicopter's fuel tank.",
            "task --level 4 --difficulty extremely-difficult --cards KS",
        ),
        ("Barry forges the Mona Lisa, and gives her a tail.", "task --level 3 --difficulty challenging --cards JH"),
        (
            "Splicing in something far out of its time works, at a price.",
            "shift --level 3 --modifier -6 --stability 100 --cards 6H,JS",
        ),
    ),
)
