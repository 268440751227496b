"""The running deck."""

from elsewhen import engine
from elsewhen.engine import Refusal
from elsewhen.games.shifter.rules.world import Play


class Shuffle(engine.Action):
    """Shuffle the discards back into the running deck."""

    role = "gm"

    def perform(self, play: Play) -> None:
        if play.rulings.deck != "running":
            raise Refusal("Every Task has a full deck already, unless the ruling deck is running.")
        play.world.discards.clear()
        play.say("The deck is shuffled: 52 cards.", "deck")
