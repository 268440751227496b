"""Questions about the odds that are more than one roll's: studies, and tables to print."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

from elsewhen.engine.actions import Action, Roll


class OddsTable(Struct, frozen=True):
    """A table for a game's printable page of odds: a roll's chance of success over one or two parameters."""

    title: str
    roll: type[Roll[Any]]
    values: Mapping[str, str]
    """The parameters that stay the same."""
    axes: Mapping[str, str]
    """Those that vary, down and then across, each with values such as `1..6` or `5, 10, hard`."""


class Findings(Struct, frozen=True, kw_only=True):
    """A study's answer: some sentences, and chances or a table or both."""

    lines: Sequence[str] = ()
    odds: Mapping[str, float] = {}
    labels: Mapping[str, str] = {}
    """What to call each of the `odds`, where its key will not do."""
    exact: Mapping[str, Fraction] = {}
    """The `odds` as fractions, where those are known."""
    means: Mapping[str, float] = {}
    error: float = 0
    table: Sequence[Sequence[str | int | float | None]] = ()
    """Rows under a row of headings. A float is a chance."""


class Foreseeable(Action):
    """An action that is more than one roll, but can say beforehand how it is likely to go."""

    def study(self, play: Any) -> Findings:
        """Its odds. Whatever this does to the draft is thrown away."""
        raise NotImplementedError


class Study(Foreseeable):
    """A question that the GM asks about the odds. It changes nothing and is not logged."""

    role = "gm"
