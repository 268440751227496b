"""Dice expressions such as `4d6kh3+2`. Each is parsed once, into a tree that both rolls and gives odds."""

from elsewhen.notation.expression import Expression, parse
from elsewhen.notation.rolling import RolledExpression

__all__ = ["Expression", "RolledExpression", "parse"]
