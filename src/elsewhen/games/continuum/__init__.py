"""Continuum, by Alcar: a game of shifting timelines, and of the few who remember."""

from pathlib import Path

from elsewhen.engine import Game, OddsTable
from elsewhen.games.continuum.actions import (
    attacks,
    battles,
    evening,
    fate,
    gear,
    growth,
    health,
    magic,
    rolls,
    secrets,
    senses,
    spells,
    stances,
    studies,
    timelines,
    upkeep,
)
from elsewhen.games.continuum.actions.trials import try_content
from elsewhen.games.continuum.rules import opponents, rounds
from elsewhen.games.continuum.rules.character import Character, derived
from elsewhen.games.continuum.rules.pack import Pack
from elsewhen.games.continuum.rules.rulings import Rulings
from elsewhen.games.continuum.rules.world import World
from elsewhen.games.continuum.sheet import builder, checks
from elsewhen.games.continuum.sheet.layout import sheet
from elsewhen.games.continuum.ui import panels, teaching, world_panels
from elsewhen.games.continuum.ui.look import LOOK

GAME = Game(
    title="Continuum",
    blurb="The timeline keeps changing, and only a few people stay themselves.",
    credit="Continuum is by Alcar.",
    folder=Path(__file__).parent / "content",
    character=Character,
    world=World,
    pack=Pack,
    rulings=Rulings,
    actions=(
        *(rolls.Check, attacks.Attack, fate.Fate, spells.Spell),
        *(battles.Battle, stances.Stance, stances.Cover, battles.Pass, battles.NextRound, battles.EndBattle),
        *(health.Soak, health.Hurt, health.Heal, health.Pace, evening.Rest),
        *(magic.Way, magic.Bind, magic.Store, upkeep.Upkeep, upkeep.EditSpell, upkeep.Release),
        *(senses.Sight, senses.Track),
        *(fate.Grant, fate.Nasty, secrets.Unveil),
        *(timelines.Shift, timelines.PrepareTimeline, timelines.Awaken),
        *(growth.Award, growth.Raise, growth.Learn, growth.Mark, growth.Count, growth.RollHealth),
        *(growth.Veto, growth.ReplaceFlaw, gear.Arm, gear.Disarm, gear.Wear),
        *(opponents.Opponent, studies.Duel, studies.Simulate, studies.Strength),
        # Discord puts the GM's actions after the 25th in a second command, so new ones go last.
        *(timelines.DiscardTimeline, timelines.Orient, senses.Impression),
    ),
    steps=builder.STEPS,
    sheet=sheet,
    look=LOOK,
    check=checks.check,
    derived=derived,
    equipment=lambda pack: [weapon.carried() for weapon in pack.weapons.values()],
    introduce=teaching.introduce,
    figures=teaching.figures,
    glance=panels.glance,
    sheet_panels=panels.sheet_panels,
    world_panels=world_panels.world_panels,
    turn_order=lambda play: rounds.waiting(play, play.world.battle) if play.world.battle else (),
    timelines=timelines.known_timelines,
    time_passes=evening.time_passes,
    evening_begins=evening.evening_begins,
    evening_ends=evening.evening_ends,
    leaves=evening.leaves,
    try_content=try_content,
    odds_tables=(
        OddsTable(
            "Dice against a Difficulty", rolls.Check, {}, {"pool": "1..8", "difficulty": "5, 10, 15, 20, 30, 40, 50"}
        ),
        OddsTable("Attacks, and other opposed rolls", attacks.Attack, {}, {"attack": "1..6", "defence": "1..6"}),
        OddsTable(
            "Attacks in worn armour, on 3 dice",
            attacks.Attack,
            {"defence": "3"},
            {"attack": "2..5", "worn-armour": "0..3"},
        ),
    ),
    tour=(
        (
            "Bill swings his night stick at a cat god, who is too agile for him.",
            "attack --attack 5 --defence 4 --weapon night-stick --dice 2,3,5,4,5,6,3,2,5,5",
        ),
        (
            "The cat god saves its agility for clawing, and regrets it.",
            "attack --attack 5 --defence 2 --weapon night-stick --dice 4,5,1,2,1,2,3",
        ),
        ("Maria, chased down an alley, spends Fate.", "fate --blip 'The door is unlocked' --dice 4,3"),
    ),
)
