"""The parameters and options that several actions share."""

from typing import Annotated, Literal

from elsewhen.engine import Given, Number, Option, Pick, Refusal, Who, fold, unknown
from elsewhen.games.continuum.rules.character import MOST_FLAW_DICE, Trait, Weapon
from elsewhen.games.continuum.rules.fighting import BARE_HANDS, UNTRAINED
from elsewhen.games.continuum.rules.mechanics import ASK, MOST_DICE
from elsewhen.games.continuum.rules.world import Play
from elsewhen.games.continuum.sheet import choices


def fighting_traits(play: Play) -> dict[str, Option]:
    return choices.traits(play) | {UNTRAINED: Option("Untrained", "2d6, or 1d6 with a gun")}


def flaws(play: Play) -> dict[str, Option]:
    held = play.actor.flaws if play.who else []
    return {flaw.name: Option(flaw.name, f"−{flaw.dice}d6" if flaw.dice else "") for flaw in held}


def trait_named(play: Play, name: str) -> Trait:
    if trait := play.actor.trait(name):
        return trait
    raise unknown(name, choices.traits(play), f"trait of {play.actor.name}'s called")


def carried(play: Play) -> dict[str, Weapon]:
    return {fold(weapon.name): weapon for weapon in play.actor.weapons} if play.who else {}


def stock(play: Play) -> dict[str, Weapon]:
    return {key: weapon.carried() for key, weapon in play.pack.weapons.items()}


def weapon_named(play: Play, key: str | None) -> Weapon | None:
    if key is None or key == BARE_HANDS:
        return None
    if weapon := carried(play).get(key) or stock(play).get(key):
        return weapon
    raise Refusal("That weapon is no longer at hand; pick another.", "weapon")


def as_options(weapons: dict[str, Weapon]) -> dict[str, Option]:
    return {key: Option(weapon.name, weapon.rating) for key, weapon in weapons.items()}


def own_weapons(play: Play) -> dict[str, Option]:
    return as_options(carried(play)) | {BARE_HANDS: Option("Bare hands", "Soft damage")}


def weapons(play: Play) -> dict[str, Option]:
    """A player fights with what is on the sheet. The GM can put anything in their hand."""
    own = own_weapons(play)
    spare = choices.stock_weapons(play) if play.gm or not play.who else {}
    held = {fold(option.label) for option in own.values()}
    return own | {key: option for key, option in spare.items() if key not in own and fold(option.label) not in held}


def others(play: Play) -> dict[str, Option]:
    return {who: option for who, option in Who("").options(play).items() if who != play.who}


def must_be_able(play: Play, target: str | None = None) -> None:
    """The actor must sense any target. One who is down needs the GM's word, and a script cannot be asked for that."""
    if play.gm and not play.warnings and (condition := play.began.actor.condition()):
        raise Refusal(f"{play.actor.name} is {condition} and cannot act; heal them first, or undo the blow.")
    if target and play.state.on_stage(play.actor_id) and not play.began.state.on_stage(target):
        raise Refusal(f"{play[target].name} is beyond {play.actor.name}'s senses; reveal the scene first.", "target")


def warn_if_down(play: Play, target: str | None) -> None:
    if target and (condition := play.began.condition(target)):
        play.warn(f"{play.began[target].name} is {condition} already.", "Attack anyway")


def still_there(play: Play, target: str | None) -> str | None:
    """The target of a roll, unless they left the campaign while it was waiting."""
    if target is None or target in play.state.characters:
        return target
    play.say("The target has gone, so nothing happens to them.", to="all")
    return None


def _flaw_dice(play: Play, given: Given) -> int | None:
    flaw = next((flaw for flaw in play.actor.flaws if flaw.name == given.get("weakness")), None)
    return min(flaw.dice, MOST_FLAW_DICE) if flaw else None


Weakness = Annotated[
    str | None, Pick("A flaw on the sheet that applies", flaws, label="Flaw", campaign=True, folded=True)
]
FlawDice = Annotated[
    int, Number("Dice of a flaw that applies", 0, MOST_FLAW_DICE, label="Flaw dice", sheet=_flaw_dice, folded=True)
]
Stunts = Annotated[
    int, Number("Sixes to spend on dramatic stunts, or ask to choose at each", 0, MOST_DICE, {"ask": ASK}, folded=True)
]
Waved = Annotated[
    Literal["success", "failure"] | None,
    Pick("Wave it through without a roll", label="Wave through", campaign=True, gm=True, folded=True),
]
