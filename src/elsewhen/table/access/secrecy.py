"""What each person may know. Whatever is not copied here stays on the server."""

from functools import cache
from typing import Any

from msgspec.structs import asdict, replace

from elsewhen.campaign.changes import between, plain
from elsewhen.campaign.records import GM, Entry, Prompt, Report
from elsewhen.chance import Question
from elsewhen.engine.play import AnyPlay, Play
from elsewhen.engine.state import Member, Scene, State
from elsewhen.engine.timelines import Timelines, all_timelines, known_timelines
from elsewhen.report import FollowUp, Part
from elsewhen.table.access.known_story import known_story
from elsewhen.table.viewer import Viewer

_SHARED = ("id", "by", "name", "who", "action", "heading", "audience", "holds_secret", "typed")
_OF_ANY_ENTRY = (*_SHARED, "at", "seeded", "narrates", "reverses", "undone", "pages")
_UNLESS_SECRET = (*_OF_ANY_ENTRY, "outcome", "facts", "chance", "success", "forgone")
_IN_WORDS = {
    "world": "the game's panels",
    "calls": "the open calls",
    "clock": "the clock",
    "evening": "the evening",
    "playing": "the evening",
}


def seen_play(truth: AnyPlay, viewer: Viewer) -> AnyPlay:
    """The state as a viewer knows it."""
    if viewer.gm:
        return truth
    state = _public_state(truth, viewer.characters, viewer.character)
    conditions = {who: truth.condition(who) for who in state.characters}
    return Play(truth.game, state, lambda: truth.pack, who=viewer.character, gm=False, conditions=conditions)


def seen_timelines(truth: AnyPlay, viewer: Viewer) -> Timelines:
    """A player knows what the character whom they are playing does."""
    return all_timelines(truth) if viewer.gm else known_timelines(truth, viewer.among(truth.party).character)


def public_facts(truth: AnyPlay) -> dict[str, Any]:
    """All that any player can learn of the state, as plain values to compare."""
    state = _public_state(truth, tuple(truth.party))
    facts: dict[str, Any] = plain(state)
    facts["world"] = plain({who or "": truth.world.seen_by(who, truth.party) for who in (None, *truth.party)})
    views = {who or "": known_story(truth, who) for who in (None, *truth.party)}
    facts |= plain({kind: {who: view[kind] for who, view in views.items()} for kind in ("people", "things")})
    for who, member in facts["characters"].items():
        member["condition"] = truth.condition(who)
    return facts


def what_shows(before: dict[str, Any], after: dict[str, Any]) -> list[str]:
    """The differences between two sets of `public_facts`, in words."""
    members = before["characters"] | after["characters"]
    paths = (change.path for change in between(before, after))
    names = (
        members[path[1]]["sheet"]["name"]
        if path[0] == "characters" and path[1:]
        else _IN_WORDS.get(path[0], f"the {path[0]}")
        for path in paths
    )
    return [*dict.fromkeys(names)]


def seen_entry(entry: Entry, viewer: Viewer) -> Entry | None:
    """An entry as a viewer may read it. Players get no number, which would betray the entries that they miss."""
    if viewer.gm:
        return entry
    parts = _seen_parts(entry, viewer)
    if entry.retracted or not viewer.hears(entry.audience) or not (parts or entry.heading):
        return None
    return replace(entry, parts=parts, **_blanks(entry.holds_secret))


@cache
def _blanks(secret: bool) -> dict[str, Any]:
    """The default of every field of an entry that is not listed as one that players may read."""
    shown, blank = _OF_ANY_ENTRY if secret else _UNLESS_SECRET, Entry(id="", by="", name="", action="")
    return {name: value for name, value in asdict(blank).items() if name not in (*shown, "parts")}


def seen_prompt(prompt: Prompt, viewer: Viewer) -> Prompt | None:
    """A prompt as a viewer may see it. Only whoever is asked gets the question."""
    if viewer.gm:
        return prompt
    if not viewer.hears(prompt.audience) or prompt.by == prompt.owner == GM:
        return None
    asked = viewer.speaks_for(prompt.owner)
    advised = asked and not prompt.holds_secret
    return Prompt(
        **{name: getattr(prompt, name) for name in (*_SHARED, "wants", "owner", "turn")},
        parts=_seen_parts(prompt, viewer),
        question=prompt.question if asked else Question("", {}),
        sides=prompt.sides if asked else 0,
        chances=prompt.chances if advised else {},
        details=prompt.details if advised else {},
    )


def sees_follow_up(part: FollowUp, viewer: Viewer) -> bool:
    """A watcher stands for the whole room, as a chat channel does, and so sees every player's."""
    return viewer.gm or (part.to == "all" and (viewer.role == "watcher" or part.who in viewer.characters))


def _seen_parts(report: Report, viewer: Viewer) -> tuple[Part, ...]:
    public = ("all",) if report.holds_secret else ("all", "table")
    parts = [part for part in report.parts if part.to in public]
    return tuple([part for part in parts if not isinstance(part, FollowUp) or sees_follow_up(part, viewer)])


def _public_state(truth: AnyPlay, characters: tuple[str, ...], playing: str | None = None) -> State[Any, Any, Any]:
    state = truth.state
    return State(
        world=state.world.seen_by(playing, truth.party),
        rulings=state.rulings,
        clock=state.clock,
        evening=state.evening,
        playing=state.playing,
        characters={
            who: Member(sheet=truth.game.character(name=member.sheet.name), opponent=True) if member.veiled else member
            for who, member in state.characters.items()
            if state.on_stage(who)
        },
        scenes={key: Scene(name=s.name, text=s.text, revealed=True) for key, s in state.scenes.items() if s.revealed},
        notes={key: note for key, note in state.notes.items() if not note.secret},
        **known_story(truth, playing),
        calls={key: call.as_announced() for key, call in state.calls.items() if call.who in characters},
    )
