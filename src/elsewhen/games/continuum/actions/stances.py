"""How someone fights: the traits and weapon that they choose, and cover."""

from typing import Annotated

from msgspec.structs import replace

from elsewhen import engine
from elsewhen.engine import Give, Number, Pick, Refusal, Who, quote
from elsewhen.games.continuum.actions import parameters
from elsewhen.games.continuum.rules import world
from elsewhen.games.continuum.rules.fighting import (
    OTHER,
    THIN_WALL,
    UNTRAINED,
    Fighter,
    FightRole,
    describe,
)
from elsewhen.games.continuum.rules.mechanics import MOST_DICE
from elsewhen.games.continuum.rules.world import Play, side_of


def change_stance(play: Play, **changes: str | None) -> None:
    stances = side_of(play, play.actor_id).stances
    stances[play.actor_id] = replace(stances.get(play.actor_id, world.ChosenStance()), **changes)


def choose_trait(play: Play, side: FightRole, name: str) -> None:
    """Giving a trait to one side takes it from the other, unless it can serve both."""
    trait = play.actor.trait(name)
    if (
        trait
        and not play.actor.serves_both(trait)
        and getattr(Fighter.of(play, play.actor_id).stance, OTHER[side]) == name
    ):
        change_stance(play, **{OTHER[side]: ""})
    change_stance(play, **{side: name})


class Stance(engine.Action):
    """Choose what to attack and defend with, until you choose again."""

    example = "--who Mrrow --attack Agile"

    attack: Annotated[str | None, Pick("The trait to attack with, if that changes", parameters.fighting_traits)] = None
    defence: Annotated[str | None, Pick("The trait to defend with, if that changes", parameters.fighting_traits)] = None
    weapon: Annotated[str | None, Pick("The weapon in hand, if that changes", parameters.own_weapons)] = None

    @classmethod
    def title(cls) -> str:
        return "Change stance"

    def perform(self, play: Play) -> None:
        if not (self.attack or self.defence or self.weapon):
            raise Refusal("Nothing was chosen.", None, Give(("attack", "defence", "weapon")))
        both = self.attack if self.attack == self.defence != UNTRAINED else None
        if both and not play.actor.serves_both(parameters.trait_named(play, both)):
            raise Refusal(f"{quote(both)} is no combat trait; use it for attack or defence, not both.", "defence")
        for side in OTHER:
            if name := getattr(self, side):
                choose_trait(play, side, name)
        if self.weapon:
            change_stance(play, weapon=self.weapon)
        now = Fighter.of(play, play.actor_id)
        play.say(f"{play.actor.name} {describe(now)}.", "fighting-traits", about=play.who)
        if describe(later := Fighter(now.sheet, now.stance)) != describe(now):
            play.say(f"From the next round, {play.actor.name} {describe(later)}.", about=play.who)


class Cover(engine.Action):
    """Guns are hard to dodge: until the battle ends, someone meets them with cover in place of their defence."""

    role = "gm"
    example = "--target Mrrow --strength 2"

    target: Annotated[str, Who("Who takes cover")]
    strength: Annotated[int, Number("Its dice: 2 for a thin wall, or 0 to leave it", 0, MOST_DICE)] = THIN_WALL

    @classmethod
    def title(cls) -> str:
        return "Give cover"

    def stale(self, play: Play) -> bool:
        side = side_of(play, self.target)
        return self.target not in side.shot_at or self.target in side.cover or bool(play.condition(self.target))

    def perform(self, play: Play) -> None:
        cover, name = side_of(play, self.target).cover, play[self.target].name
        if self.strength:
            cover[self.target] = self.strength
            play.say(f"{name} has {self.strength}d6 of cover against guns.", "guns", to="all")
        elif cover.pop(self.target, None):
            play.say(f"{name} is out of cover.", "guns", to="all")
        else:
            raise Refusal(f"{name} has no cover to leave.", "strength", Give("strength", "1 or more"))
