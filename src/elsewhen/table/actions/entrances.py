"""Who is in the scene: cues, entrances and exits."""

from collections.abc import Iterable
from typing import Annotated

from elsewhen.engine import Action, Flag, Give, Pick, Refusal, Text, scene_options
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import fold, listing
from elsewhen.table.actions.characters import distinct, remove, step_out
from elsewhen.table.actions.elements import exists
from elsewhen.table.actions.people import Somebody, as_person, cast_options


def _bring_on(play: AnyPlay, newcomers: Iterable[str]) -> None:
    """An opponent is numbered if somebody on stage has that name."""
    state, names = play.state, []
    taken = {fold(character.name) for character in play.on_stage.values()}
    for who in newcomers:
        if who in state.characters:
            play[who].name = distinct(play[who].name, taken)
        if person := state.people.get(who):
            person.name = play[who].name if who in state.characters else person.name
            person.present = person.met = True
        names.append(state.name_of(who))
    if names:
        play.say(f"Enter {listing(names, 'and')}.", to="all")


def _send_off(play: AnyPlay, leaving: list[str]) -> None:
    """A person keeps their numbers for next time, and an opponent who is nobody in particular is removed."""
    if leaving:
        play.say(f"Exit {listing(map(play.state.name_of, leaving), 'and')}.", to="all")
    for who in leaving:
        step_out(play, who) if who in play.state.people else remove(play, who)


def settle_people(play: AnyPlay) -> None:
    """After any action, whoever no longer exists is gone from the scene, and nothing is said of it."""
    for who, person in play.state.people.items():
        if person.present and not exists(play, person):
            step_out(play, who)


def open_scene(play: AnyPlay, key: str) -> None:
    """Reveal a scene. The people of the last one leave, and its own cast enters, but for those who have a cue."""
    state = play.state
    cued = {who: each.cues[key] for who, each in state.people.items() if key in each.cues and exists(play, each)}
    opponents = [who for who, member in state.characters.items() if member.scene == key and who not in state.people]
    play.say(f"Scene: {state.scenes[key].name}")
    _send_off(play, [who for who, person in state.people.items() if person.present and cued.get(who) != ""])
    _bring_on(play, [*(who for who, cue in cued.items() if not cue and not state.people[who].present), *opponents])
    state.scenes[key].revealed, state.scene = True, key
    for who, cue in cued.items():
        if cue:
            play.say(f"{state.name_of(who)} waits for a cue: {cue}", to="gm")
    for counter in state.counters.values():
        if counter.scene == key and counter.since is None:
            counter.since = state.clock


class Cue(Action):
    """Put a person or an opponent in a scene: from its start, or waiting for a cue of their own."""

    example = '"The assistant" --scene "Room 31" --when "Someone opens the bathroom"'
    button = "Put in the scene"
    role = "gm"
    person: Annotated[str, Somebody("Who is in it", cast_options, positional=True)]
    scene: Annotated[str | None, Pick("The scene, if not the one that is being played", scene_options)] = None
    when: Annotated[str, Text("Their cue. Without one they enter when the scene is revealed")] = ""
    never: Annotated[bool, Flag("Take them out of the scene's cast instead", folded=True)] = False

    def perform(self, play: AnyPlay) -> None:
        key = self.scene or play.state.scene or ""
        if not (scene := play.state.scenes.get(key)):
            raise Refusal("No scene is being played.", "scene", Give("scene"))
        person = as_person(play, self.person)
        if self.never:
            person.cues.pop(key, None)
            play.say(f"{person.name} is not in {scene.name}.", to="gm")
        else:
            person.cues[key] = self.when
            play.say(f"{person.name} enters {scene.name}: {self.when or 'from the start'}", to="gm")


class Enter(Action):
    """Bring a person, or one waiting opponent, into the scene, under the name that the players know."""

    example = '"The assistant"'
    button = "Bring on"
    role = "gm"
    brings_on = True
    person: Annotated[str, Somebody("Who enters", lambda play: cast_options(play, present=False), positional=True)]

    def perform(self, play: AnyPlay) -> None:
        person = as_person(play, self.person)
        if not exists(play, person):
            raise Refusal(f"{person.name} does not exist in this timeline; change their timelines first.", "person")
        person.cues.pop("", None)
        _bring_on(play, [self.person])


class Exit(Action):
    """Have a person or an opponent leave the scene. They keep their numbers, and can enter again."""

    example = '"The assistant"'
    button = "Send off"
    role = "gm"
    person: Annotated[str, Somebody("Who leaves", lambda play: cast_options(play, present=True), positional=True)]

    def perform(self, play: AnyPlay) -> None:
        as_person(play, self.person)
        _send_off(play, [self.person])


class EndScene(Action):
    """End the scene. Its people leave, and the other opponents in play are removed."""

    button = "End the scene"
    role = "gm"

    def perform(self, play: AnyPlay) -> None:
        scene, leaving = play.state.scenes.get(play.state.scene or ""), [*cast_options(play, present=True)]
        if not (scene or leaving):
            raise Refusal("No scene is being played.")
        play.say(f"End of the scene: {scene.name}" if scene else "End of the scene.")
        _send_off(play, leaving)
        play.state.scene = None
