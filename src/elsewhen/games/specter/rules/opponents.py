"""Opponents. Only humans roll in Specter, so an opponent is a Block with a Sink."""

from typing import Annotated, Any

from elsewhen import engine
from elsewhen.engine import Many, Number, Pick
from elsewhen.games.specter.rules.arrow import Block
from elsewhen.games.specter.rules.character import Character, Threat
from elsewhen.games.specter.rules.verbs import CONTEXTS, Context


class Opponent(engine.Opponent):
    example = '--name "Hull tick" --block d6 --context machine --dots 3 --harm 1'

    block: Annotated[tuple[Block, ...], Many(Pick("A Block on every action against it"), most=3)] = ()
    context: Annotated[Context, Pick("What kind of thing it is", CONTEXTS)] = "other"
    dots: Annotated[int, Number("The Harm that it can take and still go on", 0, 100)] = 3
    harm: Annotated[int, Number("The Harm that it deals to someone who fails against it", 0, 10)] = 0
    drain: Annotated[int, Number("The Drain that it deals to someone who fails against it", 0, 10)] = 0

    def character(self, play: Any) -> Character:
        threat = Threat(blocks=self.block, context=self.context, harm=self.harm, drain=self.drain)
        dots = self.dots
        return Character(
            name=self.name, look=self.text, harm_dots=dots, drain_dots=dots, boosts=0, clutches=0, threat=threat
        )
