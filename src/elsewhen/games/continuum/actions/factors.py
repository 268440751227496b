"""What helps and hinders the rolls of a pool."""

from collections.abc import Iterator

from elsewhen.engine import Factor
from elsewhen.games.continuum.rules.character import UNTRAINED_COMBAT_DICE
from elsewhen.games.continuum.rules.mechanics import DIFFICULTIES, MOST_DICE

AVERAGE = min(DIFFICULTIES.values())


def own_dice(parameter: str, label: str, dice: int, flaw: int, untrained: int = 1) -> Iterator[Factor]:
    """`parameter` is the one that holds the `dice`."""
    if dice > untrained:
        yield Factor("helps", f"{label}: {dice}d6", {parameter: untrained}, f"on {untrained}d6")
    if flaw:
        yield Factor("hinders", f"A flaw of {flaw}", {"flaw": 0})
    if dice < MOST_DICE:
        yield Factor("possible", "One more die", {parameter: dice + 1})


def dice_against(parameter: str, label: str, dice: int | None) -> Iterator[Factor]:
    if dice and dice > 1:
        yield Factor("hinders", f"{label}: {dice}d6", {parameter: dice - 1}, f"against {dice - 1}d6")


def difficulty(number: int | None) -> Iterator[Factor]:
    if number and number > AVERAGE:
        yield Factor("hinders", f"Difficulty {number}", {"difficulty": AVERAGE}, f"against Average ({AVERAGE})")


def of_attack(attack: int, defence: int, flaw: int, worn_armour: int, armour: int) -> Iterator[Factor]:
    yield from own_dice("attack", "Your attack", attack, flaw, UNTRAINED_COMBAT_DICE)
    yield from dice_against("defence", "Their defence", defence)
    if worn_armour:
        yield Factor("hinders", f"Your worn armour of {worn_armour}", {"worn_armour": 0})
    if armour:
        yield Factor("hinders", f"Their armour of {armour}", {"armour": 0})
