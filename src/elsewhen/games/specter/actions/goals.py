"""The goal of Successive Actions, and the list of Snags."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Give, Pick, Refusal, Text, Who, quote
from elsewhen.games.specter.actions.parameters import party, snags
from elsewhen.games.specter.rules import lasting
from elsewhen.games.specter.rules.arrow import Block
from elsewhen.games.specter.rules.world import Play, require_human


class Goal(engine.Action):
    """Name the goal that the next actions are toward. Any other goal ends, with what lasted for it."""

    example = '--who Ilse "Restart the lighthouse"'

    text: Annotated[str, Text("The goal", label="Goal", positional=True)]

    def perform(self, play: Play) -> None:
        require_human(play)
        old = play.world.goals.get(play.actor_id)
        if old and old.text and lasting.continues(play, self.text):
            raise Refusal(f"{quote(self.text)} is {play.actor.name}'s goal already; name another.", "text")
        lasting.pursue(play, self.text)


class Done(engine.Action):
    """End the open goal, reached or abandoned, and all that lasted for it."""

    example = "--who Ilse"

    def perform(self, play: Play) -> None:
        if play.actor_id not in play.world.goals:
            raise Refusal(f"{play.actor.name} has no open goal; name one first.")
        lasting.close_goal(play)


class Snag(engine.Action):
    """Describe a Snag on the list, or give someone a new one. Unless this is done in secret, the players read it."""

    role = "gm"
    example = '--target Ilse --text "A cracked visor" --block d6'

    text: Annotated[str, Text("What the Snag is", label="Snag")] = ""
    block: Annotated[Block | None, Pick("The Block that it will become; a flat 2 at first")] = None
    which: Annotated[str | None, Pick("A Snag on the list", snags)] = None
    target: Annotated[str | None, Who("Who gets a new one", party)] = None

    def perform(self, play: Play) -> None:
        if self.which:
            snag = play.world.snags[self.which]
        elif self.target:
            snag = play.world.snags[lasting.add_snag(play.acting(self.target), "Bad luck")]
        else:
            raise Refusal(
                "The Snag belongs to nobody yet.",
                "target",
                Give("target", to="add one"),
                Give("which", to="describe one on the list"),
            )
        snag.text, snag.block = self.text or snag.text, self.block or snag.block
        snag.secret = snag.secret and play.secret
        play.say(f"A Snag for {play[snag.who].name}: {snag} (Block {snag.block}).", "snags")


class Unsnag(engine.Action):
    """Strike a Snag off the list, because the story has dealt with it."""

    role = "gm"
    example = '"A cracked visor"'

    which: Annotated[str, Pick("A Snag on the list", snags, positional=True)]

    def perform(self, play: Play) -> None:
        snag = play.world.snags.pop(self.which)
        play.say(f"{play[snag.who].name} is free of a Snag: {snag}.", "snags", to="gm" if snag.secret else "table")
