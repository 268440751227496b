"""The rules that a sheet can break, and advice on one that breaks none."""

from collections import Counter
from collections.abc import Iterator

from elsewhen.documents import Problem
from elsewhen.engine import fold
from elsewhen.games.continuum.rules.character import (
    BASE_HEALTH,
    COMBAT_ROLES,
    MOST_FLAW_DICE,
    MOST_STARTING_DICE,
    Character,
)
from elsewhen.games.continuum.rules.mechanics import MOST_DICE
from elsewhen.games.continuum.rules.pack import Pack
from elsewhen.games.continuum.rules.rulings import Rulings


def check(character: Character, pack: Pack, rulings: Rulings) -> Iterator[Problem]:
    if not character.name:
        yield Problem("error", "The character has no name; give one.", "PC Name")
    yield from trait_problems(character, rulings)
    yield from flaw_problems(character)
    yield from _numbers(character)
    yield from _differences(character, rulings)
    yield from _advice(character)


def trait_problems(character: Character, rulings: Rulings) -> Iterator[Problem]:
    for trait in character.traits:
        name = trait.name
        if trait.dice < 1:
            yield Problem("error", f"{name} has no dice; give it 1 to {MOST_STARTING_DICE}, as in {name} (2).", name)
        elif trait.starting_dice > MOST_STARTING_DICE:
            limit = f"a starting trait has {MOST_STARTING_DICE} at most"
            yield Problem("error", f"{name} has {trait.starting_dice} dice, but {limit}; take some off.", name)
        if trait.too_useful:
            yield Problem("error", f"{name} is bland, so cannot fight or cast; make it a normal trait.", name)
    names = {fold(trait.name): trait.name for trait in character.traits}
    for key, times in Counter(fold(trait.name) for trait in character.traits).items():
        if times > 1:
            yield Problem("error", f"{names[key]} is listed {times} times; keep one, or rename the rest.", names[key])
    spent, budget = character.dice_spent, rulings.trait_dice
    if spent > budget:
        doubled = " (an exceptional trait costs double)" * any(t.kind == "exceptional" for t in character.traits)
        advice = f"take off {spent - budget}"
        yield Problem("error", f"The traits cost {spent} dice{doubled}, but there are {budget}; {advice}.", "Traits")
    elif spent < budget:
        yield Problem("note", f"The traits cost {spent} of {budget} dice, leaving {budget - spent} to spend.", "Traits")


def flaw_problems(character: Character) -> Iterator[Problem]:
    exceptional = any(trait.kind == "exceptional" for trait in character.traits)
    for flaw in character.flaws:
        if flaw.dice == 0 and exceptional:
            yield Problem("note", f"{flaw.name} has no dice, so it is an exceptional trait's price.", flaw.name)
        elif not 1 <= flaw.dice <= MOST_FLAW_DICE:
            message = f"The flaw {flaw.name} has {flaw.dice or 'no'} dice; give it 1 to {MOST_FLAW_DICE}."
            yield Problem("error", message, flaw.name)


def _numbers(character: Character) -> Iterator[Problem]:
    damage = character.damage
    dice = {f"{role.title()} Dice": character.written(role) for role in COMBAT_ROLES}
    dice["Resistance"] = character.resistance_dice
    points = {"Fate Points": character.fate, "Experience": character.experience, "Heal Rate": character.heals}
    points |= {"Soft": damage.soft, "Hard": damage.hard, "Magic": damage.magic}
    points["Armour"] = min((piece.points for piece in character.armour), default=0)
    for label, number in dice.items():
        if not 0 <= number <= MOST_DICE:
            yield Problem("error", f"{label} is {number}; make it 0 to {MOST_DICE}.", label)
    for label, number in points.items():
        if number < 0:
            yield Problem("error", f"{label} is {number}; make it 0 or more.", label)
    if character.health < 1:
        yield Problem("error", f"Health is {character.health}; make it 1 or more.", "Health")
    for weapon in character.weapons:
        if weapon.multiplier < 1:
            yield Problem("error", f"{weapon.name} multiplies by {weapon.multiplier}; make it 1 or more.", weapon.name)


def _differences(character: Character, rulings: Rulings) -> Iterator[Problem]:
    """Numbers on a sheet stand, but the player should know where the rules would give others."""
    lines = [("Resistance", character.resistance_dice, character.usual_resistance)]
    lines += [("Heal Rate", character.heals, character.usual_heal_rate)]
    lines += [
        (f"{role.title()} Dice", character.use(role).dice, character.usual_use(role).dice) for role in COMBAT_ROLES
    ]
    for label, written, usual in lines:
        if written != usual:
            yield Problem("note", f"{label} stands at {written} as written, though the rest gives {usual}.", label)
    if 0 < character.health < BASE_HEALTH and rulings.health != "as-rolled":
        yield Problem(
            "note", f"Health stands at {character.health}, though it starts at {BASE_HEALTH} or more.", "Health"
        )


def _advice(character: Character) -> Iterator[Problem]:
    if character.traits and not any(trait.marked for trait in character.traits):
        yield Problem("note", "No trait is marked for a fight, Health, healing or magic; mark any that fit.", "Traits")
    elif character.archetype == "mage" and not character.best_for("magic").dice:
        yield Problem("note", "A Mage casts with a trait that is marked for magic, and there is none.", "Traits")
    if character.archetype is None and not character.ordinary:
        yield Problem("note", "There is no archetype; add a line such as Archetype: Awakened.")
    if character.archetype == "focus" and not character.stays_themselves:
        yield Problem("note", "A Focus changes with the timeline until bound to a Mage.", "Archetype")
