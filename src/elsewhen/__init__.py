"""Elsewhen: an unofficial table companion for Shifter, Continuum and Specter.

The names here are the Python API for rolls and odds. Authors of games also use `elsewhen.engine`,
`elsewhen.chance`, `elsewhen.documents` and `elsewhen.testing`. Every other module may change.
"""

from elsewhen.api import Rolled, Rules, Total, game, games, odds, roll
from elsewhen.engine.probability import Odds
from elsewhen.refusal import Refusal

__all__ = ["Odds", "Refusal", "Rolled", "Rules", "Total", "game", "games", "odds", "roll"]
