"""What can be picked, both in the builder and in play."""

from elsewhen.engine import Content, Option
from elsewhen.games.continuum.rules.world import Play

AUTHOR = "Continuum, by Alcar"
ARCHETYPES = {
    "awakened": Option("Awakened", "Noticed the world change, and learns each new one within a week. Resistance 2."),
    "focus": Option("Focus", "A living battery for spells, who smells power and heals fast. Resistance 3."),
    "mage": Option("Mage", "Casts spells and has the Sight, but badly needs a Focus. Resistance 0."),
    "other": Option("Other", "Something unnatural, with compulsions and weaknesses to match. Resistance 1."),
    "refuge": Option("Refuge", "The survivor of a lost timeline, not yet awakened. Resistance 1."),
    "servant": Option("Servant", "Has power from a pact, and passes for human until using it. Resistance 1."),
}


def traits(play: Play) -> dict[str, Option]:
    return {trait.name: Option(trait.name, f"{trait.dice}d6") for trait in play.actor.traits} if play.who else {}


def stock_weapons(play: Play) -> dict[str, Option]:
    return {key: _stocked(weapon, weapon.carried().rating) for key, weapon in play.pack.weapons.items()}


def _stocked(thing: Content, figure: str) -> Option:
    """Whatever is not the game's own says whose it is."""
    return Option(thing.name, figure if thing.source in ("", AUTHOR) else f"{figure} ({thing.source})")


def stock_armour(play: Play) -> dict[str, Option]:
    return {key: _stocked(armour, f"Armour {armour.points}") for key, armour in play.pack.armour.items()}
