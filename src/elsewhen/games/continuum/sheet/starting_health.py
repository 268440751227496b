"""The builder's last step: the roll for starting Health."""

from random import Random
from typing import Annotated, Self

from elsewhen import engine
from elsewhen.chance import Pool, seeded
from elsewhen.engine import Given, Number, Refusal
from elsewhen.games.continuum.rules import mechanics
from elsewhen.games.continuum.rules.world import Play

RAREST = 1e-9
"""Sixes explode without limit, so a total is refused as a slip of the finger when it is rarer than this."""


def _dice(play: Play, given: object = None) -> int:
    return play.actor.all_dice_for("health")


def _health_roll(play: Play, random: Random) -> int:
    return mechanics.health_roll(seeded(random.getrandbits(64)), _dice(play))


def _rolled_for_them(play: Play, given: Given) -> int:
    """A builder is replayed from its answers, so the same character must get the same roll."""
    return _health_roll(play, Random(repr(play.actor)))


class Health(engine.Step):
    """Health is one roll of all the dice that you marked for it. Take ours, or type what you rolled yourself."""

    total: Annotated[int, Number("The total, with an extra die for every 6", 1, sheet=_rolled_for_them)]
    dice: Annotated[int, Number("How many dice the total was rolled on", 1, sheet=_dice, folded=True)]

    @classmethod
    def applies(cls, play: Play) -> bool:
        return _dice(play) > 0

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls(total=_health_roll(play, random), dice=_dice(play))

    def apply(self, play: Play) -> None:
        dice = _dice(play)
        if self.dice != dice:
            now = f"That total was rolled on {self.dice} dice, and your traits now give {dice}"
            raise Refusal(f"{now}; roll this step again, or correct the total and the dice.", "dice")
        if self.total < dice:
            raise Refusal(f"{dice} dice cannot come to {self.total}; give {dice} or more.", "total")
        totals = Pool(dice, "Health", enough=self.total).spread(())
        if sum(ways for thrown, ways in totals.weights if thrown.total >= self.total) / totals.total < RAREST:
            odds = f"{dice} dice reach {self.total} less than once in a billion rolls"
            raise Refusal(f"{odds}; check the total, or ask the GM to set Health by hand.", "total")
        play.actor.health = mechanics.starting_health(play.rulings, self.total)
        play.say(f"{dice}d6 came to {self.total}, so Health is {play.actor.health}.")
