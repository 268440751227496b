"""Specter: the last humans and their Sparks, a long time from now."""

from pathlib import Path

from elsewhen.engine import Game, OddsTable
from elsewhen.games.specter.actions import (
    blossom,
    contracts,
    counters,
    evening,
    goals,
    heritage,
    recovery,
    secrets,
    snags,
)
from elsewhen.games.specter.actions.rolls import Act
from elsewhen.games.specter.actions.studies import Boosts
from elsewhen.games.specter.actions.trials import try_content
from elsewhen.games.specter.rules.character import Character
from elsewhen.games.specter.rules.opponents import Opponent
from elsewhen.games.specter.rules.pack import Pack
from elsewhen.games.specter.rules.rulings import Rulings
from elsewhen.games.specter.rules.world import World
from elsewhen.games.specter.sheet.builder import STEPS
from elsewhen.games.specter.sheet.checks import check
from elsewhen.games.specter.sheet.layout import layout
from elsewhen.games.specter.ui import panels, teaching
from elsewhen.games.specter.ui.look import LOOK

EVERY_DIE = "d6, d8, d10, d12, d12+1"

GAME = Game(
    title="Specter",
    blurb="Humans of the far future, each with a Spark of their own. Roll one die, and push your luck with Clutches.",
    credit="Specter comes from the Wishray wiki (wiki.wishray.com), and belongs to its author.",
    folder=Path(__file__).parent / "content",
    character=Character,
    world=World,
    pack=Pack,
    rulings=Rulings,
    actions=(
        *(Act, Boosts, counters.Raise, counters.Award),
        *(contracts.Use, contracts.Power, contracts.Stardive),
        *(goals.Goal, goals.Done, snags.Snag, snags.Unsnag, secrets.Divulge),
        *(recovery.Hurt, recovery.Rest, recovery.Revive, blossom.Blossom, blossom.Notice),
        *(heritage.Death, heritage.Shadow, heritage.Realise, heritage.Kindle),
        Opponent,
    ),
    steps=STEPS,
    sheet=layout,
    look=LOOK,
    check=check,
    introduce=teaching.introduce,
    figures=teaching.figures,
    glance=panels.glance,
    sheet_panels=panels.sheet_panels,
    world_panels=panels.world_panels,
    time_passes=evening.time_passes,
    evening_begins=evening.evening_begins,
    evening_ends=evening.evening_ends,
    leaves=evening.leaves,
    try_content=try_content,
    odds_tables=(
        OddsTable("With no Block", Act, {}, {"die": EVERY_DIE, "difficulty": "3, 5, 7, 9"}),
        OddsTable("With one Clutch, well played", Act, {"clutch": "1"}, {"die": EVERY_DIE, "difficulty": "3, 5, 7, 9"}),
        OddsTable("Getting By a Block, Fouls included", Act, {}, {"die": EVERY_DIE, "block": "2, d6, d8, d10"}),
        OddsTable("Getting By with Harm or Drain, Fouls included", Act, {}, {"sink": "0..8", "die": EVERY_DIE}),
    ),
    tour=(
        ("The capable roll a d8, and beat Difficulty 5 three times in eight.", "act --die d8 --difficulty 5 --odds"),
        ("Gold of g3, g2 and g2 makes +5, but can only double a 2.", "act --gold 3 --gold 2 --gold 2 --dice 2"),
        (
            "Exploit when you roll low, and Advance when you roll high.",
            "act --difficulty 7 --block d6 --clutch 2 --dice 2,3,7,5 --choose exploit,advance",
        ),
    ),
)
