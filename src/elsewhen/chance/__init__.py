"""Dice, cards and their arithmetic. Knows no game.

A mechanic is a pure function that asks a `Chance` for what it needs. `live.Live` answers with real or typed-in
dice, and `odds.spread` with every possibility.
"""

from elsewhen.chance.asking import Chance, Gamble, Question, Seen, Source, Spread, Stood, Stop
from elsewhen.chance.cards import DECK, Card, Draw
from elsewhen.chance.live import seeded
from elsewhen.chance.odds import spread
from elsewhen.chance.pools import Contest, Pool, Thrown

__all__ = [
    "DECK",
    "Card",
    "Chance",
    "Contest",
    "Draw",
    "Gamble",
    "Pool",
    "Question",
    "Seen",
    "Source",
    "Spread",
    "Stood",
    "Stop",
    "Thrown",
    "seeded",
    "spread",
]
