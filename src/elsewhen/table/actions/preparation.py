"""What the GM prepares in secret, and reveals when play gets there.

Notes and the text of scenes are pages. `table/pages/actions.py` makes these actions' changes to them.
"""

from typing import Annotated

from elsewhen.engine import Action, Flag, Option, Pick, Text, scene_options, state
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import fold
from elsewhen.table.actions.characters import remove, scenes
from elsewhen.table.actions.entrances import open_scene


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
    """Show the players a scene with its cast, a secret note, or an opponent's sheet."""

    example = '"The docks"'
    role = "gm"
    what: Annotated[str, Pick("A scene, a note or an opponent", _secrets, open=True, positional=True)]

    def perform(self, play: AnyPlay) -> None:
        if self.what in play.state.scenes:
            open_scene(play, self.what)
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
        state = play.state
        for who in [who for who, member in state.characters.items() if member.scene == self.what]:
            if who in state.people:
                state.characters[who].scene = None
            else:
                remove(play, who)
        for person in state.people.values():
            person.cues.pop(self.what, None)
        play.state.scenes.pop(self.what, None)
