"""Shifter, by Chris Bateman: a game of rival timelines, played with a deck of cards."""

from pathlib import Path

from elsewhen.engine import Game, OddsTable
from elsewhen.games.shifter.actions import (
    career,
    chart,
    deck,
    entropy,
    evening,
    lashing,
    link,
    matrix,
    missions,
    privileges,
    rolls,
    secrets,
    shifting,
    studies,
    travel,
)
from elsewhen.games.shifter.actions.trials import try_content
from elsewhen.games.shifter.rules.character import Shifter, derived
from elsewhen.games.shifter.rules.opponents import Opponent
from elsewhen.games.shifter.rules.pack import Pack
from elsewhen.games.shifter.rules.rulings import Rulings
from elsewhen.games.shifter.rules.world import World
from elsewhen.games.shifter.sheet import builder, checks
from elsewhen.games.shifter.sheet.layout import sheet
from elsewhen.games.shifter.ui import panels, teaching
from elsewhen.games.shifter.ui.look import LOOK
from elsewhen.games.shifter.ui.world import world_panels

EVERY_TASK = {"level": "0..6", "difficulty": "1..8"}
EVERY_MODIFIER = "0, -1, -2, -3, -4, -5, -6"

GAME = Game(
    title="Shifter",
    blurb="Borrow a body in another history, keep your own future wasteful, and try to go on existing.",
    credit="Shifter is by Chris Bateman (Discordia Incorporated, 1995).",
    folder=Path(__file__).parent / "content",
    character=Shifter,
    world=World,
    pack=Pack,
    rulings=Rulings,
    actions=(
        *(rolls.Task, shifting.Shift, shifting.Focus, lashing.Lash, rolls.Link, link.Think, link.Unlink, deck.Shuffle),
        *(travel.Travel, travel.Home, travel.Host, studies.Risk),
        *(chart.Chart, chart.Unchart, secrets.Declassify, matrix.Destabilise, matrix.Strengthen),
        *(entropy.Entropy, entropy.Plunder, entropy.Deliver),
        *(missions.Brief, missions.Debrief, missions.Award),
        *(career.Approve, career.Promote, career.Train, career.Rebuy),
        *(privileges.Buy, privileges.Price, privileges.Keep, privileges.Lose),
        Opponent,
    ),
    steps=builder.STEPS,
    sheet=sheet,
    look=LOOK,
    check=checks.check,
    derived=derived,
    introduce=teaching.introduce,
    figures=teaching.figures,
    glance=panels.glance,
    sheet_panels=panels.sheet_panels,
    world_panels=world_panels,
    timelines=secrets.known_variants,
    evening_begins=evening.evening_begins,
    evening_ends=evening.evening_ends,
    leaves=evening.leaves,
    try_content=try_content,
    odds_tables=(
        OddsTable("A Task on one card", rolls.Task, {}, EVERY_TASK),
        OddsTable("A Task on a Speciality's two cards", rolls.Task, {"speciality": "yes"}, EVERY_TASK),
        # At Stability 5 any loss deletes, so success is losing nothing.
        OddsTable(
            "Shifting at no cost", shifting.Shift, {"stability": "5"}, {"level": "0..6", "modifier": EVERY_MODIFIER}
        ),
        OddsTable(
            "Surviving a Shifting Task at level 2",
            shifting.Shift,
            {"level": "2"},
            {"stability": "10, 15, 20, 30, 40, 50", "modifier": EVERY_MODIFIER},
        ),
    ),
    tour=(
        (
            "Legionnaire, an Expert sniper, aims for a helicopter's fuel tank.",
            "task --level 4 --difficulty extremely-difficult --cards KS",
        ),
        ("Barry forges the Mona Lisa, and gives her a tail.", "task --level 3 --difficulty challenging --cards JH"),
        (
            "Splicing in something far out of its time works, at a price.",
            "shift --level 3 --difficulty 6 --stability 100 --cards 6H,JS",
        ),
    ),
)
