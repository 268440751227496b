"""Elsewhen: an unofficial table companion for Shifter, Continuum and Specter.

The names here are the Python API for rolls and odds. Authors of games also use `elsewhen.engine`,
`elsewhen.chance`, `elsewhen.documents` and `elsewhen.testing`. Every other module may change.
"""

from importlib import import_module
from types import ModuleType

from elsewhen.api import Rolled, Rules, Total, game, games, odds, roll
from elsewhen.table import Odds, Refusal

__all__ = ["Odds", "Refusal", "Rolled", "Rules", "Total", "game", "games", "odds", "roll"]


class _CallablePackage(ModuleType):
    """`elsewhen.games` is both a function and a subpackage. The package takes the name, so it is made callable."""

    __call__ = staticmethod(games)


import_module("elsewhen.games").__class__ = _CallablePackage
