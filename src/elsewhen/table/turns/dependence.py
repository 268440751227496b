"""Which later entries depend on an earlier one, so that it cannot be undone before them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import msgspec

from elsewhen.campaign.changes import Conflict, applied
from elsewhen.campaign.records import Entry, Prompt, Recording
from elsewhen.chance import Question
from elsewhen.chance.live import Script
from elsewhen.engine.play import Cancelled
from elsewhen.refusal import Refusal
from elsewhen.report import FollowUp, Prospect
from elsewhen.table.access.snapshot import Snapshot
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.requests.resolve import resolve
from elsewhen.table.turns.outcome import play_out
from elsewhen.table.turns.turn import Turn
from elsewhen.table.viewer import THE_GM

MOST_RERUN = 50
"""How many of the actions that came next are run again."""


def dependants(entry: Entry, later: Sequence[Entry], now: Snapshot) -> list[Entry]:
    """Those of the `later` entries that changed the same fields, name what it made, or relied on it. Oldest first."""
    standing = [other for other in later if not (other.undone or other.reverses)]
    return [*_overlapping(entry, standing)] or [*_relying(entry, later, now)][::-1]


def _overlapping(entry: Entry, later: Sequence[Entry]) -> Iterator[Entry]:
    made = [msgspec.json.encode(key) for key in entry.made]
    for other in later:
        named = msgspec.json.encode((other.cast, other.uses, other.changes)) if made else b""
        if any(key in named for key in made) or any(a.touches(b) for a in entry.changes for b in other.changes):
            yield other


def _relying(entry: Entry, later: Sequence[Entry], now: Snapshot) -> Iterator[Entry]:
    """Actions that would have gone differently, with the same dice, without what the entry did to the world or added.

    A number on a sheet does not count: the GM can undo a mistaken wound although its victim has rolled since.
    """
    without = [change.reversed() for change in reversed(entry.changes) if change.path[0] == "world" or change.adds]
    recorded = [other.id for other in later if other.recording and not other.undone][:MOST_RERUN] if without else []
    state = now.stored
    with suppress(Conflict):
        for other in reversed(later) if recorded else ():
            state = applied(state, (change.reversed() for change in reversed(other.changes)))
            if (
                other.recording
                and other.id in recorded
                and (effect := _rerun(other, other.recording, now.with_state(state)))
            ):
                with suppress(Conflict):
                    if _rerun(other, other.recording, now.with_state(applied(state, without))) != effect:
                        yield other


def _rerun(entry: Entry, recording: Recording, snapshot: Snapshot) -> tuple[object, ...] | None:
    """What an action reports in some state, or `None` if it cannot be done there with those dice."""
    request = ActionRequest(entry.action, recording.values, entry.who, accept=recording.call, from_form=True)
    so_far = Prompt(
        id=entry.id,
        by=entry.by,
        name="",
        action="",
        wants="",
        question=Question("", {}),
        owner="",
        steps=recording.steps,
    )
    try:
        turn = Turn(
            id=entry.id,
            by=entry.by,
            name=entry.name,
            resolved=resolve(request, THE_GM, snapshot.truth, snapshot.truth),
            script=Script(),
            in_secret=recording.in_secret,
            warnings=recording.warnings,
            fixed_seed=0,
            earlier=so_far,
        )
        again = play_out(turn, THE_GM, snapshot).report
    except (Refusal, Cancelled, LookupError):
        return None
    if isinstance(again, Prompt):
        return None
    return again.outcome, again.facts, [part for part in again.parts if not isinstance(part, FollowUp | Prospect)]
