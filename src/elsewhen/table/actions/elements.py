"""What people, things and counters share: the actions that write them down, and forgetting one."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any

from elsewhen.engine import Action, Edit, Given, Many, Option, Pick, Refusal, Text
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.story import Person, StoryElement, Thing
from elsewhen.engine.timelines import all_timelines, existence
from elsewhen.refusal import fold
from elsewhen.table.actions.characters import remove

MOST_OF_A_KIND = 500
"""The state is loaded for every roll, so it holds no more people, things or counters than this."""


def exists(play: AnyPlay, element: StoryElement) -> bool:
    """Whether a person or a thing is part of the world as it now stands."""
    return existence(element.timelines, all_timelines(play)) == "real" if element.timelines else not element.remembered


def _timelines(play: AnyPlay) -> dict[str, Option]:
    timelines = all_timelines(play).values() if play.gm else ()
    return {each.name: Option(each.name, secret=each.standing == "prepared") for each in timelines}


PageTitle = Annotated[str, Text("The title of its page in the notebook", gm=True, folded=True)]
Timelines = Annotated[
    tuple[str, ...], Many(Pick("The only timelines in which it exists", _timelines), gm=True, folded=True)
]


class EditElement(Edit):
    """An action that adds or changes a person, a thing or a counter. A page can declare its values too."""

    @classmethod
    def narrow(cls, given: Given, play: AnyPlay) -> Mapping[str, Collection[str]]:
        return {} if _timelines(play) else {"timelines": ()}

    @classmethod
    def values_of(cls, element: Any, play: AnyPlay) -> dict[str, Any]:
        """The values of the parameters that describe a stored element."""
        raise NotImplementedError

    @classmethod
    def elements(cls, play: AnyPlay) -> Mapping[str, StoryElement]:
        raise NotImplementedError

    @classmethod
    def existing(cls, play: AnyPlay) -> Mapping[str, Mapping[str, Any]]:
        return {key: cls.values_of(element, play) for key, element in cls.elements(play).items()}


def new_element_id(play: AnyPlay, among: Collection[str], kind: str) -> str:
    if len(among) >= MOST_OF_A_KIND:
        raise Refusal(f"A campaign holds {MOST_OF_A_KIND} {kind}; the GM can forget some first.")
    return play.new_id()


def is_called(element: StoryElement, name: str) -> bool:
    true_name = element.true_name if isinstance(element, Person) else ""
    return fold(name) in (fold(element.name), fold(true_name or element.name))


def _kinds(play: AnyPlay) -> Iterator[tuple[str, dict[str, Any]]]:
    yield from (("person", play.state.people), ("thing", play.state.things), ("counter", play.state.counters))


def _everything(play: AnyPlay) -> dict[str, Option]:
    return {key: Option(each.name, kind) for kind, elements in _kinds(play) for key, each in elements.items()}


class Forget(Action):
    """Take a person, a thing or a counter out of the campaign. Its page stays."""

    example = '"The alarm"'
    role = "gm"
    what: Annotated[str, Pick("A person, a thing or a counter", _everything, positional=True)]

    def perform(self, play: AnyPlay) -> None:
        element = next(elements.pop(self.what) for _, elements in _kinds(play) if self.what in elements)
        if self.what in play.state.characters:
            remove(play, self.what)
        if isinstance(element, Thing):
            play.state.take_off_sheet(element)
        play.say(f"Forgot {element.name}.", to="gm")
