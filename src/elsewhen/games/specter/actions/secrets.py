"""Telling the players of a Snag, a seed, a shadow copy or a fire that was dealt with in secret."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Option, Pick, Refusal
from elsewhen.games.specter.rules.snags import strike_off
from elsewhen.games.specter.rules.world import Play


def secrets(play: Play) -> dict[str, Option]:
    snags = {
        key: Option(str(snag), f"A Snag for {play[snag.who].name}", secret=True)
        for key, snag in play.world.snags.items()
        if snag.secret
    }
    offspring = {
        key: Option(each.name, each.origin, secret=True)
        for key, each in play.world.offspring.items()
        if each.secret or each.realised_in_secret
    }
    return snags | offspring


class Divulge(engine.Action):
    """Tell the players of a Snag, a seed, a shadow copy or a fire that was made or changed in secret."""

    role = "gm"
    example = '"A cracked visor"'

    which: Annotated[str, Pick("What to tell them of", secrets, label="Secret", positional=True)]

    def perform(self, play: Play) -> None:
        if play.secret:
            raise Refusal("The players cannot be told something in secret; do this openly.")
        if snag := play.world.snags.get(self.which):
            name = play[snag.who].name
            snag.secret, snag.known = False, None
            if snag.struck_off:
                strike_off(play, self.which, f"{name} is free of a Snag")
            else:
                play.say(f"A Snag for {name}: {snag} (Block {snag.block}).", "snags")
        else:
            child = play.world.offspring[self.which]
            realised = ", whom Specter has realised" if child.kind == "shadow" and not child.unrealised else ""
            child.fades = child.fades if child.unrealised else None
            child.secret = child.realised_in_secret = False
            play.say(f"{child.name}: {child.origin}{realised}.", "heritage")
