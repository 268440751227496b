"""Weapons and armour."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Flag, Give, Number, Option, Pick, Refusal, fold, quote
from elsewhen.games.continuum.actions import parameters
from elsewhen.games.continuum.rules.character import Armour, Character
from elsewhen.games.continuum.rules.fighting import rated
from elsewhen.games.continuum.rules.world import Play
from elsewhen.games.continuum.sheet import choices


class Arm(engine.Action):
    """Pick up a weapon: one from the list, or anything else with its bonus or multiplier."""

    example = "--who Bill --weapon 'Parking meter' --bonus 4"

    weapon: Annotated[str, Pick("The weapon", choices.stock_weapons, open=True)]
    bonus: Annotated[int | None, Number("Its damage bonus")] = None
    multiplier: Annotated[int | None, Number("What it multiplies the margin by: 2 for a gun", 1)] = None

    def perform(self, play: Play) -> None:
        weapon = rated(parameters.stock(play).get(self.weapon), self.bonus, self.multiplier)
        if not weapon:
            raise Refusal(f"{quote(self.weapon)} is not on the list.", "bonus", Give(("bonus", "multiplier")))
        weapon.name = weapon.name or self.weapon
        if (held := parameters.carried(play).get(fold(weapon.name))) and held != weapon:
            play.warn(f"{play.actor.name} carries {held.name} ({held.rating}) already, and this replaces it.")
        play.actor.take_up(weapon)
        play.say(f"{play.actor.name} now carries {weapon.name} ({weapon.rating}).", "damage")


class Disarm(engine.Action):
    """Drop or lose a weapon."""

    example = "--who Bill --weapon night-stick"

    weapon: Annotated[str, Pick("The weapon", lambda play: parameters.as_options(parameters.carried(play)))]

    @classmethod
    def title(cls) -> str:
        return "Drop a weapon"

    def perform(self, play: Play) -> None:
        weapon = parameters.carried(play)[self.weapon]
        play.actor.weapons.remove(weapon)
        play.say(f"{play.actor.name} no longer carries {weapon.name}.")


def describe_armour(sheet: Character) -> str:
    pieces = [f"{piece.name or 'armour'} {piece.points}{', natural' * piece.natural}" for piece in sheet.armour]
    hampers = f", and −{sheet.worn_armour} to attack" if sheet.worn_armour else ""
    return f"{sheet.armour_points} ({'; '.join(pieces)}){hampers}" if pieces else "0"


def _wearable(play: Play) -> dict[str, Option]:
    stock = choices.stock_armour(play).items()
    return {"none": Option("None")} | {key: it for key, it in stock if play.gm or not play.pack.armour[key].natural}


class Wear(engine.Action):
    """Change armour: some from the list, anything else with its points, or none. Natural armour stays under it."""

    example = "--who Bill --armour riot-gear"

    armour: Annotated[str, Pick("The armour", _wearable, open=True)]
    points: Annotated[int | None, Number("The damage that it stops, if it is not on the list")] = None
    on_top: Annotated[bool, Flag("It goes with what they have on already, as a helmet does")] = False
    natural: Annotated[bool, Flag("It is their own hide, and does not hamper them", gm=True, folded=True)] = False

    def perform(self, play: Play) -> None:
        sheet, stock = play.actor, play.pack.armour.get(self.armour)
        if not stock and self.armour != "none" and self.points is None:
            raise Refusal(f"{quote(self.armour)} is not on the list.", "points", Give("points"))
        new = stock.put_on() if stock else Armour(name="" if self.armour == "none" else self.armour)
        new.points = new.points if self.points is None else self.points
        new.natural |= self.natural
        if new.natural and not play.gm:
            raise Refusal(f"{quote(new.name)} is natural armour, which only the GM can give; pick another.", "armour")
        before, kept = sheet.armour_points, [old for old in sheet.armour if self.on_top or old.natural != new.natural]
        sheet.armour = [*kept, new] if new.points else kept
        play.say(f"{sheet.name}: Armour {before} → {describe_armour(sheet)}.", "armour")
