"""The parts of a sheet that are a player's own words."""

from collections.abc import Mapping
from typing import Annotated, Any

from elsewhen import documents
from elsewhen.engine import Edit, Pick, Text
from elsewhen.engine.play import AnyPlay


def own_words(play: AnyPlay) -> dict[str, str]:
    """The labels of a game's long texts, such as Description and Background, by the sheet's attribute."""
    fields = play.game.sheet(play.pack).fields
    return {each.key: each.label for each in fields if isinstance(each, documents.Text) and each.long}


class Describe(Edit):
    """Rewrite one of the texts on a character's own sheet, such as their description or background."""

    example = 'notes "Afraid of the dark." --who Wren'
    role = "character"
    while_down = True
    named_by = "part"
    part: Annotated[str, Pick("Which text", own_words, positional=True)]
    text: Annotated[str, Text("What it should say", long=True, positional=True)] = ""

    @classmethod
    def existing(cls, play: AnyPlay) -> Mapping[str, Mapping[str, Any]]:
        return {key: {"part": key, "text": getattr(play.actor, key)} for key in own_words(play)} if play.who else {}

    def perform(self, play: AnyPlay) -> None:
        setattr(play.actor, self.part, self.text)
        play.say(f"{play.actor.name}'s {own_words(play)[self.part]} is rewritten.", about=play.who)
