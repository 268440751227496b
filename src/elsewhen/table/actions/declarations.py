"""People, things, counters and casts as plain values, which a page or a demo declares.

A declaration holds the parameters of the action that makes it, as they would be typed.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from elsewhen.engine import Action, Refusal
from elsewhen.engine.forms import flags
from elsewhen.engine.play import AnyPlay, Play
from elsewhen.refusal import find, fold
from elsewhen.table.actions.belongings import settle_things
from elsewhen.table.actions.characters import Summon
from elsewhen.table.actions.counters import SetCounter, SetDeadline
from elsewhen.table.actions.elements import EditElement, is_called
from elsewhen.table.actions.entrances import Cue
from elsewhen.table.actions.people import EditPerson
from elsewhen.table.actions.things import EditThing

DECLARED_BY: Mapping[str, type[Action]] = {
    "people": EditPerson,
    "cast": Cue,
    "opponents": Summon,
    "things": EditThing,
    "counters": SetCounter,
    "deadlines": SetDeadline,
}
"""In the order in which they are made, since a later kind can name an earlier one."""


def declare(kind: str, values: Mapping[str, Any], draft: AnyPlay, source: str) -> str | None:
    """Add what is declared to the draft, or change what has its name. Return the id of a person, thing or counter.

    New ids are made from `source` and the values, so that none tells how many secrets were declared before it.
    """
    action = DECLARED_BY[kind]
    # A comma inside YAML's braces cuts a value short, and leaves its rest as a key with no value.
    given = action.read({find(key, flags(action), "key"): value for key, value in values.items()}, draft)
    name = given.get(next(key for key, each in action.parameters().items() if each.field.positional), "")
    play: AnyPlay = Play(
        draft.game, draft.state, lambda: draft.pack, entry=f"{source}/{kind}/{name}/{given.get('scene')}"
    )
    if issubclass(action, EditElement):
        if key := _named(action, name, play):
            given = {**action.existing(play)[key], **given, "name": action.elements(play)[key].name, "editing": key}
        action.fill(given, play).perform(play)
        settle_things(play)
        return _named(action, name, play)
    if "scene" not in given:
        raise Refusal("Only a scene has a cast or opponents; give the page elsewhen-kind: scene.")
    if action is Summon and name:
        given["count"] = given.get("count", 1) - _waiting(play, given["scene"])[fold(play.bestiary[name].name)]
        if given["count"] < 1 or play.state.scenes[given["scene"]].revealed:
            return None
    action.fill(given, play).perform(play)
    return None


def _named(action: type[EditElement], name: str, play: AnyPlay) -> str | None:
    elements = action.elements(play).items()
    return next((key for key, each in elements if is_called(each, name) and _is_stored(key, play)), None)


def _is_stored(key: str, play: AnyPlay) -> bool:
    """Gear that is only on a sheet belongs to the sheet: a declared knife is another knife."""
    return key in play.state.people or key in play.state.things or key in play.state.counters


def stored_values(action: type[EditElement], play: AnyPlay) -> dict[str, Mapping[str, Any]]:
    return {key: values for key, values in action.existing(play).items() if _is_stored(key, play)}


def _waiting(play: AnyPlay, scene: str) -> Counter[str]:
    """How many of each kind of opponent belong to a scene, by the kind's folded name."""
    members = (member for who, member in play.state.characters.items() if who not in play.state.people)
    return Counter(fold(member.numbers["name"]) for member in members if member.scene == scene and member.numbers)


def as_typed(kind: str, given: Mapping[str, Any], play: AnyPlay) -> dict[str, str]:
    """The declaration of some values. It leaves out defaults, and the page, which is where it is written."""
    parameters = DECLARED_BY[kind].parameters()
    first = sorted(parameters.values(), key=lambda each: not each.field.positional)
    wanted = (each for each in first if each.name not in ("page", "editing") and each.name in given)
    return {each.flag: each.write(given[each.name], play) for each in wanted if given[each.name] != each.default}


def cast_of(play: AnyPlay, scene: str) -> dict[str, list[dict[str, str]]]:
    """The declarations of a scene's people and opponents."""
    people, kinds = play.state.people.items(), {fold(each.name): key for key, each in play.bestiary.items()}
    cues = ({"person": who, "when": person.cues[scene]} for who, person in people if scene in person.cues)
    counts = ({"opponent": kinds[name], "count": n} for name, n in _waiting(play, scene).items() if name in kinds)
    return {
        "cast": [as_typed("cast", each, play) for each in cues],
        "opponents": [as_typed("opponents", each, play) for each in counts],
    }
