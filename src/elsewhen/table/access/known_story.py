"""The people, things and counters that one character knows of, without their secrets."""

from typing import Any

from msgspec.structs import replace

from elsewhen.engine.play import AnyPlay
from elsewhen.engine.story import Person, StoryElement, Thing
from elsewhen.engine.timelines import existence, known_timelines


def known_story(truth: AnyPlay, playing: str | None) -> dict[str, Any]:
    """Those fields of a player's state. The copies name no timeline, since that could betray a shift."""
    state = truth.state
    tied = any(each.timelines for each in (*state.people.values(), *state.things.values()))
    timelines = known_timelines(truth, playing) if tied else {}

    def known_as(element: StoryElement) -> str | None:
        return existence(element.timelines, timelines)

    people = {
        key: Person(name=person.name, present=person.present, met=True, remembered=how == "remembered")
        for key, person in state.people.items()
        if (how := "real" if person.present else person.met and known_as(person))
    }
    holders = {None, *people, *truth.on_stage}
    things = {
        key: _public_thing(thing, truth, remembered=how == "remembered")
        for key, thing in state.things.items()
        if not thing.secret and thing.holder in holders and (how := known_as(thing))
    }
    counters = {key: replace(each, then="", page="", scene=None) for key, each in state.counters.items() if each.public}
    scene = state.scene if state.scene in state.scenes else None
    return {"scene": scene, "people": people, "things": things, "counters": counters}


def _public_thing(thing: Thing, truth: AnyPlay, *, remembered: bool) -> Thing:
    """Its numbers are known only from a sheet that the players can read."""
    public = Thing(name=thing.name, text=thing.text, holder=thing.holder, place=thing.place, remembered=remembered)
    if (who := thing.written_on) and who in truth.on_stage and not truth.veiled(who):
        public.field, public.written_on = thing.field, who
    return public
