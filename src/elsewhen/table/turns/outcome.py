"""What a turn does to the stored state, also when that state has changed while the turn waited."""

import secrets
from collections.abc import Iterable
from contextlib import suppress

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import replace

from elsewhen.campaign.changes import FIELDS, Change, Conflict, Stored, applied, between, plain
from elsewhen.campaign.records import Entry, Prompt
from elsewhen.refusal import Refusal, listing
from elsewhen.report import FollowUp, Line
from elsewhen.table.access.snapshot import Snapshot
from elsewhen.table.actions.overrides import can_be_shown
from elsewhen.table.turns.turn import Turn
from elsewhen.table.viewer import Viewer

_REPLY_FIELDS = ("choose", "dice", "cards")


class Outcome(Struct, frozen=True):
    report: Entry | Prompt
    state: Stored


def play_out(turn: Turn, viewer: Viewer, now: Snapshot, began: Snapshot | None = None) -> Outcome:
    """Run a turn on a snapshot. `began` is the one in which a waiting action began, if that has changed since."""
    if began is None or turn.earlier is None:
        return _run(turn, viewer, now)
    rolling = turn.earlier.wants != "choose" or bool(turn.earlier.thrown)
    # Both tries must throw the same dice, or the second would be a second chance.
    fixed = replace(turn, fixed_seed=secrets.randbits(128))
    try:
        return _run(fixed, viewer, now, began if rolling else None)
    except (Refusal, LookupError) as error:
        if rolling:
            return _finish_as_it_began(fixed, viewer, now, began)
        # An answer that was on offer and is now refused means that its question is no longer asked.
        offered = any(answer in turn.earlier.question.answers for answer in turn.script.answers)
        if isinstance(error, Refusal) and error.field in _REPLY_FIELDS and not offered:
            raise
        return Outcome(abandoned(turn.earlier, "can no longer be done, since things have changed"), now.stored)


def abandoned(prompt: Prompt, why: str) -> Entry:
    """The entry for an action that was not finished. It keeps the dice."""
    parts = (*prompt.thrown, Line(f"{prompt.name}'s unfinished {prompt.action} {why}."))
    audience = () if prompt.by == prompt.owner == "gm" else prompt.audience
    return Entry(id=prompt.id, by=prompt.by, name=prompt.name, action="drop", parts=parts, audience=audience)


def _run(turn: Turn, viewer: Viewer, snapshot: Snapshot, began: Snapshot | None = None) -> Outcome:
    draft = snapshot.draft()
    report = turn.run(draft, viewer, began.draft() if began else None)
    if isinstance(report, Prompt):
        return Outcome(report, snapshot.stored)
    after = msgspec.json.encode(draft.state)
    # A stored state can lack fields that a later release has added, and filling those in is no change.
    if after == snapshot.encoded or after == (before := msgspec.json.encode(snapshot.truth.state)):
        return Outcome(report, snapshot.stored)
    old, new = (snapshot.state_of(FIELDS.decode(each)) for each in (before, after))
    return Outcome(_with_changes(report, old, new), new)


def _finish_as_it_began(turn: Turn, viewer: Viewer, now: Snapshot, began: Snapshot) -> Outcome:
    """Finish a roll in the state that it began in, and carry over those of its changes that still fit."""
    entry = _run(turn, viewer, began).report
    if isinstance(entry, Prompt):
        return Outcome(entry, now.stored)
    before = state = plain(now.truth.state)
    gone = began.stored["characters"].keys() - before["characters"].keys()
    left_out = []
    for change in entry.changes:
        left_out.append(change)
        with suppress(Conflict):
            if not _mentioned(gone, [change]):
                state, _ = applied(state, [change]), left_out.pop()
    if not can_be_shown(now.with_state(state).draft()):
        state, left_out = before, [*entry.changes]
    parts = [part for part in entry.parts if not (isinstance(part, FollowUp) and part.who in gone)]
    if left_out := [change for change in left_out if change.path[0] != "calls"]:
        names = (began.truth[who].name for who in _mentioned(began.truth.on_stage, left_out))
        subject = listing(names, "and") or "the game"
        parts.append(
            Line(f"Things changed during this roll, so part of its effect on {subject} is left out.", to="all")
        )
    entry = replace(entry, parts=tuple(parts), changes=(), made=(), cast=tuple(w for w in entry.cast if w not in gone))
    return Outcome(_with_changes(entry, before, state), state)


def _with_changes(entry: Entry, before: Stored, after: Stored) -> Entry:
    """An entry with what undo needs to know: what it changed, what it made, and whom that concerns."""
    if not (changes := tuple(between(before, after))):
        return entry
    new = (change.path[-1] for change in changes if change.old is UNSET)
    made = dict.fromkeys(key for key in new if key not in before["characters"] and key not in entry.uses)
    concerned = {*entry.cast, *_mentioned(before["characters"], changes)}
    return replace(
        entry, changes=changes, made=tuple(made), cast=tuple(w for w in before["characters"] if w in concerned)
    )


def _mentioned(ids: Iterable[str], changes: Iterable[Change]) -> list[str]:
    text = msgspec.json.encode([*changes])
    return [key for key in ids if msgspec.json.encode(key) in text]
