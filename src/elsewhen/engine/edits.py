"""Actions that add a named thing or change it, such as an opponent."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

import msgspec

from elsewhen.engine.actions import Action
from elsewhen.engine.fields import Text
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import Character
from elsewhen.refusal import fold


class Edit(Action):
    """An action that adds a named thing, or changes one that is there.

    When it changes one, `editing` holds that thing's id, and whatever was not given keeps its present value. So
    `perform` stores every parameter, under `self.editing or play.new_id()`. A name in use has been refused by then.
    """

    role: ClassVar[Literal["character", "gm", "anyone"]] = "gm"
    named_by: ClassVar[str] = "name"
    """The parameter that holds the thing's name."""
    replaces: ClassVar[bool] = False
    """Whether a command that gives a name in use starts from the defaults, instead of from the present values."""

    editing: Annotated[str | None, Text("The name or id of the one to change, so that it can be renamed")] = None

    @classmethod
    def existing(cls, play: Any) -> Mapping[str, Mapping[str, Any]]:
        """The present values of the parameters, for each thing by its id."""
        raise NotImplementedError

    @classmethod
    def name_key(cls, name: str) -> str:
        """Two names with the same key are the same name."""
        return fold(name)


class Opponent(Edit):
    """Save an opponent made from a few numbers, to add to scenes later.

    A game's subclass adds the numbers. It is also the form of the opponents in that game's packs.
    """

    button = "Make an opponent"
    replaces = True

    name: Annotated[str, Text("What it is called")]
    text: Annotated[str, Text("A line on how it looks and fights", label="Description")] = ""
    source: str = ""

    @classmethod
    def command(cls) -> str:
        return "opponent"

    @classmethod
    def summary(cls) -> str:
        return "Save an opponent made from a few numbers, to add to scenes later."

    def character(self, play: Any) -> Character:
        """A whole sheet from the numbers."""
        raise NotImplementedError

    @classmethod
    def existing(cls, play: AnyPlay) -> Mapping[str, Mapping[str, Any]]:
        return play.state.bestiary

    def perform(self, play: AnyPlay) -> None:
        # An id made from the name lets it stand in for the pack's opponent of that name.
        key = self.editing or (play.new_id() if fold(self.name) in play.state.bestiary else fold(self.name))
        play.state.bestiary[key] = msgspec.to_builtins(msgspec.structs.replace(self, editing=None))
        play.say(f"Saved {self.name} as an opponent.", to="gm")
