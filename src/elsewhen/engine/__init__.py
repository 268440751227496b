"""What a game is made of. It may import these names, and those that `chance`, `documents` and `report` list."""

from elsewhen.chance.odds import Policy
from elsewhen.engine.actions import Action, Factor, FactorKind, Roll
from elsewhen.engine.edits import Edit, Opponent
from elsewhen.engine.fields import Flag, Given, Levels, Many, Number, Option, Pick, Text, Who, scene_options
from elsewhen.engine.forms import Form, Record
from elsewhen.engine.game import Game
from elsewhen.engine.mechanic import Mechanic, Result, bind
from elsewhen.engine.packs import Content, Pack, Table
from elsewhen.engine.panels import Button, Fact, Item, Meter, Panel, Picture
from elsewhen.engine.play import Play
from elsewhen.engine.probability import Odds, glance, odds
from elsewhen.engine.state import Character, Rulings, World
from elsewhen.engine.steps import Budget, Step
from elsewhen.engine.studies import Findings, Foreseeable, OddsTable, Study
from elsewhen.engine.teaching import Introduction, in_mid_sentence, split_wants
from elsewhen.engine.timelines import KnownTimeline
from elsewhen.refusal import Give, LeaveOut, Refusal, TooCostly, find, fold, listing, quote, unknown

__all__ = [
    "Action",
    "Budget",
    "Button",
    "Character",
    "Content",
    "Edit",
    "Fact",
    "Factor",
    "FactorKind",
    "Findings",
    "Flag",
    "Foreseeable",
    "Form",
    "Game",
    "Give",
    "Given",
    "Introduction",
    "Item",
    "KnownTimeline",
    "LeaveOut",
    "Levels",
    "Many",
    "Mechanic",
    "Meter",
    "Number",
    "Odds",
    "OddsTable",
    "Opponent",
    "Option",
    "Pack",
    "Panel",
    "Pick",
    "Picture",
    "Play",
    "Policy",
    "Record",
    "Refusal",
    "Result",
    "Roll",
    "Rulings",
    "Step",
    "Study",
    "Table",
    "Text",
    "TooCostly",
    "Who",
    "World",
    "bind",
    "find",
    "fold",
    "glance",
    "in_mid_sentence",
    "listing",
    "odds",
    "quote",
    "scene_options",
    "split_wants",
    "unknown",
]
