"""People whom the GM plays: writing one down, speaking as one, and giving one numbers."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec

from elsewhen.engine import Action, Flag, Give, Option, Pick, Refusal, Text
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import Member
from elsewhen.engine.story import Person
from elsewhen.refusal import fold, quote
from elsewhen.report import Speech
from elsewhen.table.actions.characters import opponent_options, place
from elsewhen.table.actions.elements import EditElement, PageTitle, Timelines, exists, is_called, new_element_id


class Somebody(Pick, frozen=True):
    """A person, by the name that the players know or by their true one."""

    def read(self, raw: Any, play: Any) -> str:
        options = self.options(play)
        named = [key for key, each in play.state.people.items() if key in options and is_called(each, str(raw))]
        return named[0] if len(named) == 1 else super().read(raw, play)


def person_options(play: AnyPlay, *, present: bool | None = None) -> dict[str, Option]:
    people = play.state.people.items()
    return {
        key: Option(person.name, person.true_name, secret=not person.met)
        for key, person in people
        if present in (None, person.present)
    }


def cast_options(play: AnyPlay, *, present: bool | None = None) -> dict[str, Option]:
    """People, and the opponents who are nobody in particular."""
    state = play.state
    opponents = {
        who: Option(member.sheet.name, secret=not state.on_stage(who))
        for who, member in state.characters.items()
        if member.opponent and who not in state.people and present in (None, state.on_stage(who))
    }
    return person_options(play, present=present) | opponents


def as_person(play: AnyPlay, who: str) -> Person:
    """The person with an id. An opponent becomes one, and stays where they are."""
    state = play.state
    if who not in state.people:
        member, here = state.characters[who], state.on_stage(who)
        kinds = (key for key, each in play.bestiary.items() if member.numbers and each.name == member.numbers["name"])
        cues = {member.scene: ""} if member.scene else {}
        state.people[who] = Person(name=play[who].name, fights_as=next(kinds, ""), cues=cues, present=here, met=here)
    return state.people[who]


def _require_free(play: AnyPlay, name: str) -> None:
    if any(fold(sheet.name) == fold(name) for sheet in play.party.values()):
        raise Refusal(f"One of the party is called {quote(name)}; give another name.", "name")


def _rename(play: AnyPlay, who: str, name: str) -> None:
    play.state.people[who].name = name
    if who in play.state.characters:
        play[who].name = name


class EditPerson(EditElement):
    """Write down a person, or change one. A name is enough, and the players learn nothing until they enter."""

    button = "Write down a person"
    example = '"The assistant" --true-name Sabine --want "To keep her world alive"'
    name: Annotated[str, Text("What the players call them", positional=True)]
    true_name: Annotated[str, Text("Who they really are, if that is a secret")] = ""
    want: Annotated[str, Text("What they want")] = ""
    manner: Annotated[str, Text("How to play them")] = ""
    known: Annotated[bool, Flag("The players know of them already", folded=True)] = False
    fights_as: Annotated[str | None, Pick("The numbers that they get in a fight", opponent_options, folded=True)] = None
    page: PageTitle = ""
    timelines: Timelines = ()

    @classmethod
    def command(cls) -> str:
        return "person"

    @classmethod
    def elements(cls, play: AnyPlay) -> Mapping[str, Person]:
        return play.state.people

    @classmethod
    def values_of(cls, element: Person, play: AnyPlay) -> dict[str, Any]:
        values = {name: getattr(element, name) for name in cls.parameters() if name not in ("editing", "known")}
        return values | {
            "known": element.met,
            "fights_as": element.fights_as if element.fights_as in play.bestiary else None,
        }

    def perform(self, play: AnyPlay) -> None:
        _require_free(play, self.name)
        people = play.state.people
        who = self.editing or self._opponent(play) or new_element_id(play, people, "people")
        person = (
            as_person(play, who) if who in play.state.characters else people.setdefault(who, Person(name=self.name))
        )
        if person.met and person.name != self.name and exists(play, person):
            play.say(f"{person.name} is now known as {self.name}.", to="all")
        _rename(play, who, self.name)
        person.true_name, person.want, person.manner = self.true_name, self.want, self.manner
        person.fights_as, person.page, person.timelines = self.fights_as or "", self.page, self.timelines
        person.met = self.known or person.present
        play.say(f"Wrote down {person.name}.", to="gm")

    def _opponent(self, play: AnyPlay) -> str | None:
        """The only opponent who has this name already."""
        members = play.state.characters.items()
        named = [who for who, member in members if member.opponent and fold(member.sheet.name) == fold(self.name)]
        return named[0] if len(named) == 1 else None


class Speak(Action):
    """Say something as a person or an opponent who is in the scene."""

    example = '"The assistant" "The doctor is not to be disturbed."'
    button = "Say it"
    role = "gm"
    person: Annotated[str, Somebody("Who speaks", lambda play: cast_options(play, present=True), positional=True)]
    text: Annotated[str, Text("What they say", long=True, positional=True)]

    def speaker(self, play: AnyPlay) -> str:
        return play.state.name_of(self.person)

    def perform(self, play: AnyPlay) -> None:
        play.chance.parts.append(Speech(self.text, to="all"))


def _masked(play: AnyPlay) -> dict[str, Option]:
    people = play.state.people
    return {key: option for key, option in person_options(play).items() if people[key].met and people[key].true_name}


class Unmask(Action):
    """Tell the players the true name of someone whom they have met."""

    example = '"The assistant"'
    button = "Tell the true name"
    role = "gm"
    brings_on = True
    person: Annotated[str, Somebody("Whose true name", _masked, positional=True)]

    def perform(self, play: AnyPlay) -> None:
        person = play.state.people[self.person]
        _require_free(play, person.true_name)
        play.say(f"{person.name} is {person.true_name}.", to="all")
        _rename(play, self.person, person.true_name)
        person.true_name = ""


def _without_numbers(play: AnyPlay) -> dict[str, Option]:
    return {key: option for key, option in person_options(play).items() if key not in play.state.characters}


class Fight(Action):
    """Give a person an opponent's numbers, so that they can fight and be rolled against."""

    example = '"The assistant" --opponent thug'
    button = "Give them numbers"
    role = "gm"
    person: Annotated[str, Somebody("Who gets numbers", _without_numbers, positional=True)]
    opponent: Annotated[str | None, Pick("Whose numbers, if not those prepared for them", opponent_options)] = None

    def perform(self, play: AnyPlay) -> None:
        person = play.state.people[self.person]
        person.fights_as = self.opponent or person.fights_as
        if not (opponent := play.bestiary.get(person.fights_as)):
            raise Refusal(f"No numbers are prepared for {person.name}.", "opponent", Give("opponent"))
        sheet = msgspec.structs.replace(opponent.character(play), name=person.name)
        place(play, Member(sheet=sheet, opponent=True, numbers=msgspec.to_builtins(opponent)), self.person)
        play.say(f"{person.name} has the numbers of: {opponent.name}.", to="gm")
