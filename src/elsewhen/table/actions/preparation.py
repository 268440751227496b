"""What the GM prepares in secret, and reveals when play gets there.

Notes and the text of scenes are pages. `table/pages/actions.py` makes these actions' changes to them.
"""

from typing import Annotated

from elsewhen.engine import Action, Flag, Option, Pick, Text, state
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import fold, listing
from elsewhen.table.actions.characters import distinct, remove, scene_options, scenes


def _secrets(play: AnyPlay) -> dict[str, Option]:
    hidden = {
        key: Option(scene.name, "scene", secret=True) for key, scene in play.state.scenes.items() if not scene.revealed
    }
    return hidden | {who: Option(sheet.name, "sheet") for who, sheet in play.on_stage.items() if play.veiled(who)}


class PrepareScene(Action):
    """Prepare a hidden scene, or rewrite the one of that name. What players have read of one is never replaced."""

    button = "Prepare a scene"
    example = '"The docks" --text "Fog, and one lit window." --notes "The window is bait."'
    role = "gm"
    name: Annotated[str, Text("What it is called", positional=True)]
    text: Annotated[str | None, Text("What the players get when it is revealed", long=True)] = None
    notes: Annotated[str | None, Text("For your eyes only", long=True)] = None

    @classmethod
    def command(cls) -> str:
        return "scene"

    def perform(self, play: AnyPlay) -> None:
        key = next((key for key, name in scenes(play).items() if fold(name) == fold(self.name)), play.new_id())
        scene = play.state.scenes.setdefault(key, state.Scene(name=self.name))
        play.say(f"Prepared the scene {scene.name}.", to="gm")


class WriteNote(Action):
    """Write a note, or rewrite the one on that subject. It is secret unless it is shared."""

    button = "Write a note"
    example = '"The mayor" --text "Has been dead since Tuesday."'
    role = "gm"
    subject: Annotated[str, Text("What it is about", positional=True)]
    text: Annotated[str, Text("The note", long=True)]
    shared: Annotated[bool, Flag("Let the players read it")] = False

    @classmethod
    def command(cls) -> str:
        return "note"

    def perform(self, play: AnyPlay) -> None:
        if self.shared and play.secret:
            play.warn("This cannot be kept secret: the players will be able to read the note. Go ahead?")
        play.say(f"{self.subject}: {self.text}", to="table" if self.shared else "gm")


class Reveal(Action):
    """Show the players a scene with its opponents, a secret note, or an opponent's sheet."""

    example = '"The docks"'
    role = "gm"
    what: Annotated[str, Pick("A scene, a note or an opponent", _secrets, open=True, positional=True)]

    def perform(self, play: AnyPlay) -> None:
        if scene := play.state.scenes.get(self.what):
            taken = {fold(character.name) for character in play.on_stage.values()}
            waiting = [member.sheet for member in play.state.characters.values() if member.scene == self.what]
            for sheet in waiting:
                sheet.name = distinct(sheet.name, taken)
            scene.revealed = True
            play.say(f"Scene: {scene.name}")
            if waiting:
                play.say(f"Enter {listing((sheet.name for sheet in waiting), 'and')}.")
        elif self.what in _secrets(play):
            play.state.characters[self.what].revealed = True
            play.say(f"The sheet of {play[self.what].name} is now open to all.", to="all")
        elif play.secret:
            play.warn("This cannot be kept secret: the players will be able to read the note. Go ahead?")


class Discard(Action):
    """Throw away a note, or a scene with the opponents that belong to it."""

    example = '"The docks"'
    role = "gm"
    what: Annotated[str, Pick("A scene or a note", scene_options, open=True, positional=True)]

    def perform(self, play: AnyPlay) -> None:
        for who in [who for who, member in play.state.characters.items() if member.scene == self.what]:
            remove(play, who)
        play.state.scenes.pop(self.what, None)
