"""What a game is made of. These names, with those of `chance` and `documents`, are all that a game needs."""

from elsewhen.chance.odds import Policy
from elsewhen.engine.actions import Action, Findings, Mechanic, OddsTable, Opponent, Result, Roll, Study, bind
from elsewhen.engine.building import Budget, Step
from elsewhen.engine.fields import Flag, Given, Levels, Many, Number, Option, Pick, Text, Who
from elsewhen.engine.forms import Form, Record
from elsewhen.engine.game import Game
from elsewhen.engine.packs import Content, Pack, Table
from elsewhen.engine.panels import Button, Fact, Item, Meter, Panel, Picture
from elsewhen.engine.play import Play
from elsewhen.engine.prospects import Odds, odds
from elsewhen.engine.state import Character, Rulings, World
from elsewhen.refusal import Refusal, TooCostly

__all__ = [
    "Action",
    "Budget",
    "Button",
    "Character",
    "Content",
    "Fact",
    "Findings",
    "Flag",
    "Form",
    "Game",
    "Given",
    "Item",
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
    "odds",
]
