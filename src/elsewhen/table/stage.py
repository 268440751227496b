"""The scene as one viewer knows it: who is in it, who waits, the counters, and who carries what."""

from collections.abc import Iterator

from msgspec import Struct

from elsewhen.engine import Fact, Panel
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.story import Person, Thing
from elsewhen.table.actions.belongings import all_things
from elsewhen.table.actions.counters import is_deadline, standing
from elsewhen.table.actions.elements import exists


class ListedThing(Struct, frozen=True):
    id: str
    thing: Thing
    where: str
    """Who carries it, or where it lies."""
    gone: bool
    """Whether it belongs to another timeline."""


class ListedPerson(Struct, frozen=True):
    id: str
    person: Person
    cue: str
    gone: bool
    has_numbers: bool


class ListedCounter(Struct, frozen=True):
    id: str
    name: str
    count: int
    size: int
    standing: str
    due: bool
    deadline: bool
    shown: bool
    then: str


class Stage(Struct, frozen=True):
    scene: str
    present: list[ListedPerson]
    waiting: list[ListedPerson]
    """Those who have a part in this scene and are not in it. Only the GM knows of them."""
    elsewhere: list[ListedPerson]
    extras: dict[str, str]
    """The names of the opponents on stage who are not people, by id."""
    counters: list[ListedCounter]
    later_counters: list[ListedCounter]
    """Those that wait for their scenes."""
    things: list[ListedThing]
    """Those that the party does not carry, leaving aside gear that has always been on an opponent's sheet."""


def stage_of(play: AnyPlay) -> Stage:
    state, scene = play.state, play.state.scenes.get(play.state.scene or "")
    party = play.party
    extras = {who: sheet.name for who, sheet in play.on_stage.items() if who not in party and who not in state.people}
    stage = Stage(scene.name if scene else "", [], [], [], extras, [], [], [])
    for key, person in state.people.items():
        cue = person.cues.get(state.scene or "")
        listed = ListedPerson(key, person, cue or "", not exists(play, person), key in state.characters)
        waits = cue is not None and not listed.gone
        (stage.present if person.present else stage.waiting if waits else stage.elsewhere).append(listed)
    for key, each in state.counters.items():
        figures = each.count(state.clock), each.size, standing(each, state.clock), each.due(state.clock)
        counter = ListedCounter(key, each.name, *figures, is_deadline(each), each.shown, each.then)
        (stage.later_counters if each.since is None else stage.counters).append(counter)
    stage.things.extend(_listed(play, key, each) for key, each in state.things.items() if each.holder not in party)
    return stage


def carried_by(play: AnyPlay, who: str) -> list[ListedThing]:
    return [_listed(play, key, thing) for key, thing in all_things(play).items() if thing.holder == who]


def _listed(play: AnyPlay, key: str, thing: Thing) -> ListedThing:
    return ListedThing(key, thing, play.state.name_of(thing.holder) or thing.place, not exists(play, thing))


def stage_panels(play: AnyPlay) -> Iterator[Panel]:
    """The stage in words, for the terminal and for chat."""
    stage = stage_of(play)

    def person(each: ListedPerson) -> Fact:
        it = each.person
        cue = "" if it.present else each.cue
        labelled = (("really", it.true_name), ("wants", it.want), ("manner", it.manner), ("cue", cue))
        told = [f"{label}: {text}" for label, text in labelled if text]
        return Fact(it.name, "; ".join(told), _gone(play) if each.gone else "")

    counters = (*stage.counters, *stage.later_counters)
    yield Panel("In the scene", [*map(person, stage.present)])
    yield Panel("Waiting for a cue", [*map(person, stage.waiting)])
    yield Panel("Counters", [Fact(each.name, each.standing, "" if each.shown else "secret") for each in counters])
    yield Panel("Other people", [*map(person, stage.elsewhere)], folded=True)
    yield Panel("Things", [_fact(play, each, each.where) for each in stage.things], folded=True)


def carried_panel(play: AnyPlay, who: str) -> Panel:
    return Panel("Carries", [_fact(play, each) for each in carried_by(play, who)])


def _fact(play: AnyPlay, listed: ListedThing, where: str = "") -> Fact:
    marks = (where, _gone(play) if listed.gone else "", "secret" if listed.thing.secret else "")
    return Fact(listed.thing.name, listed.thing.text, ", ".join(filter(None, marks)))


def _gone(play: AnyPlay) -> str:
    return "not in this timeline" if play.gm else "remembered"
