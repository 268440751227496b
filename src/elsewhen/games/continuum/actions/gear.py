"""Weapons and armour."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Flag, Number, Pick, Refusal
from elsewhen.games.continuum.actions import choices
from elsewhen.games.continuum.character import Armour, Weapon
from elsewhen.games.continuum.world import Play
from elsewhen.refusal import quote


class Arm(engine.Action):
    """Pick up a weapon: one from the list, or anything else with its bonus or multiplier."""

    example = "--who Bill --weapon 'Parking meter' --bonus 4"

    weapon: Annotated[str, Pick("The weapon", choices.stock_weapons, open=True)]
    bonus: Annotated[int | None, Number("Its damage bonus")] = None
    multiplier: Annotated[int | None, Number("What it multiplies the margin by: 2 for a gun", 1)] = None

    def perform(self, play: Play) -> None:
        weapon = choices.stock(play).get(self.weapon)
        if not weapon and self.bonus is None and self.multiplier is None:
            raise Refusal(f"{quote(self.weapon)} is not on the list; give its --bonus or --multiplier.", "bonus")
        weapon = weapon or Weapon(name=self.weapon)
        weapon.bonus = weapon.bonus if self.bonus is None else self.bonus
        weapon.multiplier = self.multiplier or weapon.multiplier
        play.actor.take_up(weapon)
        play.say(f"{play.actor.name} now carries {weapon.name} ({weapon.rating}).", "damage")


class Disarm(engine.Action):
    """Drop or lose a weapon."""

    example = "--who Bill --weapon night-stick"

    weapon: Annotated[str, Pick("The weapon", lambda play: choices.as_options(choices.carried(play)))]

    def perform(self, play: Play) -> None:
        weapon = choices.carried(play)[self.weapon]
        play.actor.weapons.remove(weapon)
        play.say(f"{play.actor.name} no longer carries {weapon.name}.")


class Wear(engine.Action):
    """Change armour: some from the list, anything else with its points, or none."""

    example = "--who Bill --armour riot-gear"

    armour: Annotated[
        str, Pick("The armour", lambda play: {"none": engine.Option("None")} | choices.stock_armour(play), open=True)
    ]
    points: Annotated[int | None, Number("The damage that it stops")] = None
    natural: Annotated[bool, Flag("It is their own hide, and does not hamper them", gm=True, folded=True)] = False

    def perform(self, play: Play) -> None:
        sheet, stock = play.actor, play.pack.armour.get(self.armour)
        if sheet.armour.natural and sheet.armour.points and not play.gm:
            raise Refusal(f"{sheet.name}'s armour is natural and does not come off; ask the GM.", "armour")
        if not stock and self.armour != "none" and self.points is None:
            raise Refusal(f"{quote(self.armour)} is not on the list; give its --points.", "points")
        armour = stock.put_on() if stock else Armour(name="" if self.armour == "none" else self.armour)
        armour.points = armour.points if self.points is None else self.points
        armour.natural |= self.natural
        hampers = f", and −{armour.worn} to attack" if armour.worn else ""
        play.say(f"{sheet.name}: Armour {sheet.armour.points} → {armour.points}{hampers}.", "armour")
        sheet.armour = armour
