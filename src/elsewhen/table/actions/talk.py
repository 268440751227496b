"""Talking, whispering, free rolls and rollable tables."""

from typing import Annotated

from msgspec.structs import replace

from elsewhen.engine import Action, Many, Option, Pick, Text, Who
from elsewhen.engine.play import AnyPlay
from elsewhen.notation import parse
from elsewhen.notation.parsing import MOST_CHARACTERS
from elsewhen.refusal import listing
from elsewhen.report import Speech


def party(play: AnyPlay) -> dict[str, str]:
    return {who: character.name for who, character in play.party.items()}


def _tables(play: AnyPlay) -> dict[str, Option]:
    return {key: Option(table.name, table.source) for key, table in play.pack.tables.items()}


class Say(Action):
    """Say something to the whole table."""

    example = '"Did anyone else hear that?" --who Wren'
    role = "anyone"
    text: Annotated[str, Text("What to say", long=True, positional=True)]

    def perform(self, play: AnyPlay) -> None:
        play.chance.parts.append(Speech(self.text, to="all"))


class Whisper(Say):
    """Say something to some of the players, or to the GM alone. The GM hears every whisper."""

    example = '"You were followed." --to Wren'
    to: Annotated[tuple[str, ...], Many(Who("Who hears it, besides the GM", party))] = ()

    def listeners(self, play: AnyPlay) -> tuple[str, ...]:
        return self.to

    def perform(self, play: AnyPlay) -> None:
        play.say(f"Whispers to {listing([play[who].name for who in self.to] or ['the GM'], 'and')}:", to="all")
        super().perform(play)


class Narrate(Action):
    """Say what a roll's result means in the story. Whoever can read the roll reads this under it."""

    example = '"The lock gives, and so does the hinge."'
    role = "gm"
    text: Annotated[str, Text("What happens", long=True, positional=True, label="What happens")]
    entry: Annotated[str, Text("The roll's number in the log; the latest roll by default", folded=True)] = ""

    def perform(self, play: AnyPlay) -> None:
        play.chance.parts.append(Speech(self.text, to="all"))


class _ExpressionText(Text, frozen=True):
    """One line, which may be as long as any dice expression."""

    @property
    def most(self) -> int:
        return MOST_CHARACTERS


class FreeRoll(Action):
    """Roll any dice, such as 4d6kh3."""

    example = "2d6+1"
    role = "anyone"
    expression: Annotated[str, _ExpressionText("Dice, such as 2d6+1", positional=True)]

    @classmethod
    def command(cls) -> str:
        return "roll"

    def perform(self, play: AnyPlay) -> None:
        rolled = parse(self.expression).roll(play.chance)
        # An expression knows which of its dice count, so its own parts take the place of the driver's.
        play.chance.parts[:] = [replace(part, to="all") for part in rolled.parts]
        play.facts |= {"total": rolled.total, "totals": rolled.totals}


class DrawRow(Action):
    """Roll on one of the pack's tables."""

    button = "Roll on a table"
    example = "flaws --secret"
    role = "anyone"
    table: Annotated[str, Pick("The table", _tables, positional=True)]

    @classmethod
    def command(cls) -> str:
        return "draw"

    def perform(self, play: AnyPlay) -> None:
        table = play.pack.tables[self.table]
        row = table.rows[play.chance.roll(len(table.rows), table.name) - 1]
        play.say(f"{row} ({table.source})" if table.source else row)
