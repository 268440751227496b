"""Giving, describing and striking off Snags."""

from collections.abc import Collection, Mapping
from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Flag, Give, Given, Pick, Refusal, Text, Who
from elsewhen.games.specter.actions.parameters import party, snags
from elsewhen.games.specter.rules.arrow import Block
from elsewhen.games.specter.rules.snags import add_snag, conceal, strike_off
from elsewhen.games.specter.rules.world import Play


class Snag(engine.Action):
    """Describe a Snag on the list, or give someone a new one. Unless this is done in secret, the players read it."""

    role = "gm"
    example = '--target Ilse --text "A cracked visor" --block d6'

    text: Annotated[str, Text("What the Snag is", label="Description")] = ""
    block: Annotated[Block | None, Pick("The Block that it will become; a flat 2 at first", blank="As it is")] = None
    which: Annotated[str | None, Pick("The Snag on the list to describe", snags, label="Snag")] = None
    target: Annotated[str | None, Who("Who gets a new one", party, label="For")] = None
    clear: Annotated[bool, Flag("It goes by its cause again", label="Clear the description")] = False

    @classmethod
    def title(cls) -> str:
        return "Save the Snag"

    @classmethod
    def narrow(cls, given: Given, play: Play) -> Mapping[str, Collection[str]]:
        snag = play.world.snags.get(given.get("which", ""))
        return {"target" if given.get("which") else "which": ()} | ({} if snag and snag.text else {"clear": ()})

    def stale(self, play: Play) -> bool:
        snag = play.world.snags.get(self.which or "")
        return bool(snag and snag.text)

    def perform(self, play: Play) -> None:
        if self.which:
            snag = play.world.snags[self.which]
        elif self.target:
            snag = play.world.snags[add_snag(play.acting(self.target), "Bad luck")]
        else:
            hints = Give("target", to="add one"), Give("which", to="describe one on the list")
            raise Refusal("The Snag belongs to nobody yet.", "target", *hints)
        if play.secret:
            conceal(snag)
        elif snag.secret:
            play.warn("This Snag is secret, and the players will now read it.", "Tell them")
            snag.secret, snag.known = False, None
        snag.text, snag.block = "" if self.clear else self.text or snag.text, self.block or snag.block
        play.say(f"A Snag for {play[snag.who].name}: {snag} (Block {snag.block}).", "snags")


class Unsnag(engine.Action):
    """Strike a Snag off the list, because the story has dealt with it."""

    role = "gm"
    example = '"A cracked visor"'

    which: Annotated[str, Pick("A Snag on the list", snags, label="Snag", positional=True)]

    @classmethod
    def title(cls) -> str:
        return "Strike off a Snag"

    def perform(self, play: Play) -> None:
        strike_off(play, self.which, f"{play[play.world.snags[self.which].who].name} is free of a Snag")
