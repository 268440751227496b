"""Marking what traits are good for, which the builder and a campaign both offer, and keeping the sheet in step."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from elsewhen.engine import Form, Many, Option, Pick, Refusal, quote
from elsewhen.games.continuum.rules.character import BLAND_ROLES, COMBAT_ROLES, ROLES, Character, Role, Trait
from elsewhen.games.continuum.rules.world import Play
from elsewhen.games.continuum.sheet import choices


def _role_field(role: Role, help: str) -> Many:
    def present(play: Play, given: object = None) -> list[str]:
        return [trait.name for trait in play.actor.traits if role in trait.roles] if play.who else []

    def options(play: Play) -> dict[str, Option]:
        """A blank leaves the marks as they are, so `none` is offered for taking off the last one."""
        return choices.traits(play) | ({"none": Option("None")} if present(play) else {})

    return Many(Pick(help, options), sheet=present)


class Marking(Form):
    combat: Annotated[tuple[str, ...], _role_field("combat", "Good for initiative, attack and defence at once")] = ()
    martial: Annotated[tuple[str, ...], _role_field("martial", "A combat trait whose bare hands do Hard damage")] = ()
    initiative: Annotated[tuple[str, ...], _role_field("initiative", "Good for going first")] = ()
    attack: Annotated[tuple[str, ...], _role_field("attack", "Good for hurting people")] = ()
    defence: Annotated[tuple[str, ...], _role_field("defence", "Good for not being hit")] = ()
    health: Annotated[tuple[str, ...], _role_field("health", "Fighting, toughness or fitness: rolled for Health")] = ()
    healing: Annotated[tuple[str, ...], _role_field("healing", "Adds its dice to the Heal Rate")] = ()
    magic: Annotated[tuple[str, ...], _role_field("magic", "Rolled to cast spells")] = ()

    @classmethod
    def fitting(cls, character: Character) -> dict[str, list[str]]:
        """For each role in which a bland trait is of no use, the choices that are left."""
        useful = [trait.name for trait in character.traits if trait.kind != "bland"]
        return {role: [*useful, "none"] for role in ROLES if role not in BLAND_ROLES}

    def mark(self, character: Character) -> None:
        for trait in character.traits:
            roles = tuple(role for role in ROLES if trait.name in getattr(self, role))
            if set(roles) != set(trait.roles):
                trait.roles = roles
                must_stay_bland(trait)


def must_stay_bland(trait: Trait) -> None:
    if trait.too_useful:
        raise Refusal(f"{quote(trait.name)} is bland, so cannot fight or cast; mark another trait.")


def usual_numbers(character: Character) -> dict[str, int]:
    """What the traits give for each line of the sheet that they bear on, by attribute."""
    dice = {f"{role}_dice": character.usual_use(role).dice for role in COMBAT_ROLES}
    return dice | {"heal_rate": character.usual_heal_rate}


@contextmanager
def updating_derived_lines(play: Play) -> Iterator[None]:
    """Wraps a change to the actor's traits. Numbers that matched the old traits are updated, and others stand."""
    sheet = play.actor
    shown = numbers_in_force(sheet)
    agreed = [line for line, number in usual_numbers(sheet).items() if getattr(sheet, line) == number]
    yield
    for line, number in usual_numbers(sheet).items():
        if line in agreed:
            setattr(sheet, line, number)
    for line, number in numbers_in_force(sheet).items():
        if number != shown[line]:
            play.say(f"{line.replace('_', ' ').title()} {shown[line]} → {number}.", about=play.who)


def numbers_in_force(character: Character) -> dict[str, int]:
    return {f"{role}_dice": character.use(role).dice for role in COMBAT_ROLES} | {"heal_rate": character.heals}
