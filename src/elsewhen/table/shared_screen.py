"""What a screen that the whole room can see shows. It follows from the public state and the public log alone."""

from collections.abc import Iterable
from itertools import islice, takewhile

import msgspec
from msgspec import UNSET, Struct

from elsewhen.campaign.db import keys
from elsewhen.campaign.records import Entry
from elsewhen.engine import Action
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import Call
from elsewhen.table.access import pairing
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.secrecy import seen_entry
from elsewhen.table.access.views import OpenCall, View
from elsewhen.table.log.entries import PAGE_EDITS, is_roll
from elsewhen.table.turns.runner import TurnRunner
from elsewhen.table.viewer import ANYONE

REACH = 100
"""How many public entries back a call or a shown page is looked for."""
MOST_REMARKS = 2


class ShowInvitation(Action):
    role = "gm"

    def perform(self, play: AnyPlay) -> None:
        play.say("The players' link is on the shared screen.")


class ShowScene(Action):
    role = "gm"

    def perform(self, play: AnyPlay) -> None:
        play.say("The shared screen is back to the scene.")


_SWITCHES = ("show-page", ShowInvitation.command(), ShowScene.command())


class ScreenContent(Struct, frozen=True, kw_only=True):
    view: View
    last: str
    """The id of the latest public entry, from which to follow the log."""
    roll: Entry | None
    """The latest of this scene."""
    remarks: list[Entry]
    """The last few entries since that roll or whatever the GM last put up, newest first."""
    calls: list[OpenCall]
    shown: str | None
    """The id of the page or picture that the GM has shown to everyone in this scene."""
    invitation: str | None
    """The key in the players' link, from when the GM puts it up until the next roll or scene."""


class SharedScreen:
    def __init__(self, gate: Gate, runner: TurnRunner) -> None:
        self._gate, self._runner = gate, runner

    def content(self) -> ScreenContent:
        """The same whoever asks."""
        with self._gate.reading() as transaction:
            view = View(self._gate.storage.snapshot(transaction), ANYONE)
            public = ((entry, seen) for entry in transaction.before() if (seen := seen_entry(entry, ANYONE)))
            recent = [*islice(public, REACH)]
            known = keys.of_campaign(transaction.connection, view.campaign.id)
        standing = [(entry, seen) for entry, seen in recent if not (entry.undone or entry.reverses)]
        in_scene = [seen for _, seen in takewhile(lambda pair: not _changes_scene(pair[0]), standing)]
        since_roll = [*takewhile(lambda entry: not is_roll(entry), in_scene)]
        switch = next((entry for entry in in_scene if entry.action in _SWITCHES), None)
        inviting = switch and switch.action == ShowInvitation.command() and switch in since_roll
        since_switch = takewhile(lambda entry: entry is not switch, since_roll)
        remarks = [entry for entry in since_switch if entry.action not in (*PAGE_EDITS, "call")]
        return ScreenContent(
            view=view,
            last=recent[0][0].id if recent else "",
            roll=next(filter(is_roll, in_scene), None),
            remarks=remarks[:MOST_REMARKS],
            calls=_open_calls((entry for entry, _ in reversed(standing)), view.play),
            shown=switch.pages[0] if switch and switch.pages else None,
            invitation=next((key.secret for key in known if key.kind == "invitation"), None) if inviting else None,
        )

    def pair(self, code: str) -> None:
        """Let in the television that shows this code."""
        pairing.expect(self._gate, code)

    def switch(self, *, invitation: bool, request: str | None = None) -> Entry:
        """Put up the players' link, or else take it or a shown page down."""
        with self._gate.reading():
            self._gate.require_gm("change the shared screen")
        return self._runner.perform(ShowInvitation() if invitation else ShowScene(), request)


def _changes_scene(entry: Entry) -> bool:
    return any(change.path[0] in ("scene", "playing") for change in entry.changes)


def _open_calls(entries: Iterable[Entry], play: AnyPlay) -> list[OpenCall]:
    """Those that these entries made and did not close. The state would also tell of what was done in secret."""
    calls: dict[str, Call] = {}
    for change in (change for entry in entries for change in entry.changes):
        match change.path:
            case ("calls", key) if change.new is UNSET:
                calls.pop(key, None)
            case ("calls", key):
                calls[key] = msgspec.convert(change.new, Call).as_announced()
    return [OpenCall.of(key, call, play) for key, call in calls.items() if call.who in play.state.characters]
