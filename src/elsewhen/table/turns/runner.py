"""Running turns against the database: once for each request, and without holding the lock while rules run."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.changes import Stored, plain
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.chance.odds import giving_way
from elsewhen.engine.actions import Action
from elsewhen.engine.play import Cancelled
from elsewhen.engine.studies import Study
from elsewhen.refusal import Give, Refusal
from elsewhen.report import Line
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.secrecy import seen_entry, seen_prompt
from elsewhen.table.access.snapshot import Snapshot
from elsewhen.table.access.views import View
from elsewhen.table.actions.evening import Begin, End
from elsewhen.table.actions.preparation import Discard, PrepareScene, Reveal, WriteNote
from elsewhen.table.log import amending
from elsewhen.table.requests import follow_ups
from elsewhen.table.requests.request import ActionRequest, entry_id, new_request_id
from elsewhen.table.requests.resolve import ResolvedAction, resolve
from elsewhen.table.turns import undo
from elsewhen.table.turns.outcome import Outcome, abandoned, play_out
from elsewhen.table.turns.turn import Turn
from elsewhen.table.viewer import Viewer

Plan: TypeAlias = Callable[[Snapshot, View], Turn | None]
"""Makes the turn to run, or gives `None` if its prompt is stored already."""
Saved: TypeAlias = Callable[[CampaignTransaction, Entry], object]
"""More to store in the same transaction as an entry."""


class _Played(Struct, frozen=True):
    """A turn that has been run on a snapshot, and is not saved yet."""

    turn: Turn
    outcome: Outcome
    snapshot: Snapshot
    assumes: tuple[int, Viewer]
    """The revision of that snapshot, and who the person was at the table."""


class TurnRunner:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate

    def act(self, request: ActionRequest) -> Entry | Prompt:
        key = entry_id(self._gate.viewer.id, request.id)

        def begin(snapshot: Snapshot, view: View) -> Turn | None:
            if key in snapshot.prompts:
                return None
            offer = view.follow_up_request(request.follow_up) if request.follow_up else ActionRequest(request.action)
            resolved = resolve(
                request, view.viewer, snapshot.ruled(request.rulings), view.play, offer.values, snapshot.roster
            )
            _require_free(resolved, request, snapshot)
            taken = request.follow_up or follow_ups.offered_alike(
                snapshot.offered, resolved.action, resolved.who, snapshot.truth
            )
            settled = replace(request, follow_up=taken, secret=request.secret or offer.secret)
            return Turn.begin(settled, view.viewer, resolved, snapshot.truth)

        return self._take(key, begin)

    def perform(
        self, action: Action, request: str | None, *, by: Viewer | None = None, saved: Saved | None = None
    ) -> Entry:
        """Do an action that was made by code, whose caller has checked permission. `by` is for a newcomer."""
        asked, viewer = ActionRequest(action.command(), id=request or new_request_id()), by or self._gate.viewer

        def begin(snapshot: Snapshot, view: View) -> Turn:
            return Turn.begin(asked, viewer, ResolvedAction(action), snapshot.truth)

        entry = self._take(entry_id(viewer.id, asked.id), begin, saved, guests=by is not None)
        assert isinstance(entry, Entry), "a request that does not wait gets no prompt"
        return entry

    def answer(self, key: str, reply: Script, turn: int | None, *, wait: bool, said: str = "") -> Entry | Prompt:
        def resume(snapshot: Snapshot, view: View) -> Turn | None:
            waiting = _waiting(snapshot, view.viewer, key)
            if turn not in (None, waiting.turn):
                return None
            if not view.viewer.speaks_for(waiting.owner):
                raise Refusal("That question is for someone else.")
            if reply.seed is not None:
                self._gate.require_gm("give a seed")
            return Turn.resume(waiting, reply, snapshot.truth, wait=wait, said=said)

        return self._take(key, resume)

    def drop(self, key: str) -> Entry:
        with self._gate.writing() as transaction:
            viewer = self._gate.viewer
            waiting = _waiting(self._gate.storage.snapshot(transaction), viewer, key)
            if not (viewer.gm or (viewer.did(waiting) and not waiting.thrown)):
                raise Refusal("Only the GM can drop this.")
            del transaction.prompts[key]
            return self._seen(self.append(transaction, replace(abandoned(waiting, "is dropped"), by=viewer.id)))

    def reverse(self, reference: str | None, request: str | None, *, backwards: bool) -> Entry:
        key = entry_id(self._gate.viewer.id, request or new_request_id())
        with self._gate.writing() as transaction, giving_way(None):
            if (done := transaction.entry(key)) is None:
                done = self.append(transaction, undo.reverse(self._gate, transaction, reference, key, undo=backwards))
            return self._seen(done)

    def append(self, transaction: CampaignTransaction, entry: Entry) -> Entry:
        _require_unarchived(transaction)
        return transaction.append(replace(entry, at=self._gate.storage.now()))[0]

    def _take(self, key: str, plan: Plan, saved: Saved | None = None, *, guests: bool = False) -> Entry | Prompt:
        """Run a turn and store what comes of it, unless that has happened already.

        The turn runs before the campaign is locked, so that working out odds holds up nobody. If someone else wrote in
        between, it runs again under the lock, and then must not pause for those who wait for that lock.
        """
        gate = self._gate
        gate.require_own_eyes()
        try:
            result: _Played | Entry | Prompt | None = self._run_from_memory(plan)
            if result is None:
                with gate.reading(guests=guests) as transaction:
                    result = transaction.entry(key) or self._run(transaction, key, plan)
            if isinstance(result, _Played):
                with gate.writing(guests=guests) as transaction, giving_way(None):
                    result = transaction.entry(key) or result
                    if isinstance(result, _Played) and result.assumes != (transaction.revision, gate.viewer):
                        result = self._run(transaction, key, plan)
                    if isinstance(result, _Played):
                        result = self._save(transaction, result, saved)
        except Cancelled:
            with gate.writing() as transaction:
                transaction.prompts.pop(key, None)
            return Entry(id=key, by="", name="", action="cancelled", parts=(Line("Nothing was done."),))
        return self._seen(result) if isinstance(result, Entry) else seen_prompt(result, gate.viewer) or _unseen(result)

    def _run_from_memory(self, plan: Plan) -> _Played | None:
        """Run a new turn on the revision that the campaign's followers have, which saves a reading.

        That may be out of date, or the request a repeat. Only the database can tell, so a refusal here decides nothing.
        """
        gate = self._gate
        with suppress(Refusal, Cancelled):
            if known := gate.storage.known(gate.campaign.id):
                view = View.of(known.snapshot, gate.viewer)
                if (turn := plan(known.snapshot, view)) and not turn.earlier:
                    outcome = play_out(turn, view.viewer, known.snapshot)
                    return _Played(turn, outcome, known.snapshot, (known.number, gate.viewer))
        return None

    def _run(self, transaction: CampaignTransaction, key: str, plan: Plan) -> _Played | Prompt:
        """What a turn comes to, or else its prompt if that is stored already."""
        snapshot = self._gate.storage.snapshot(transaction)
        view = View.of(snapshot, self._gate.viewer)
        if (turn := plan(snapshot, view)) is None:
            return snapshot.prompts[key]
        began = self._as_it_began(transaction, snapshot, _state_at_start(turn, transaction))
        outcome = play_out(turn, view.viewer, snapshot, began)
        return _Played(turn, outcome, snapshot, (transaction.revision, self._gate.viewer))

    def _as_it_began(self, transaction: CampaignTransaction, now: Snapshot, began: str) -> Snapshot | None:
        # An imported prompt can hold anything here, and can then only go on from the present state.
        with suppress(Refusal, msgspec.MsgspecError):
            if began != transaction.found["state"]:
                stored = msgspec.json.decode(began, type=Stored)
                pack = self._gate.storage.pack(transaction, plain(now.game.state(stored)))
                return replace(now, stored=stored, pack=pack)
        return None

    def _save(self, transaction: CampaignTransaction, played: _Played, saved: Saved | None) -> Entry | Prompt:
        _require_unarchived(transaction)
        turn, outcome = played.turn, played.outcome
        if isinstance(report := outcome.report, Prompt):
            rolling = turn.earlier and (turn.earlier.thrown or turn.earlier.wants != "choose")
            began = _state_at_start(turn, transaction) if rolling else transaction.found["state"]
            transaction.prompts[report.id] = report = replace(report, began=began)
            return report
        report = amending.amend(turn.resolved.action, report, transaction, played.snapshot.truth)
        if report.changes:
            transaction.state = outcome.state
        report = _store_pages(turn.resolved.action, report, transaction)
        transaction.prompts.pop(report.id, None)
        transaction.follow_ups = follow_ups.after(transaction.follow_ups, report, outcome.state["evening"])
        amending.mark_targets(transaction, report, standing=True)
        if report.action == End.command():
            transaction.roster = transaction.roster.returned()
        entry = self.append(transaction, report)
        if saved:
            saved(transaction, entry)
        return entry

    def _seen(self, entry: Entry) -> Entry:
        return seen_entry(entry, self._gate.viewer) or _unseen(entry)


def _state_at_start(turn: Turn, transaction: CampaignTransaction) -> str:
    return (turn.earlier and turn.earlier.began) or transaction.found["state"]


def _store_pages(action: Action, entry: Entry, transaction: CampaignTransaction) -> Entry:
    """Make an action's changes to the notebook, if it has any, under the campaign's lock."""
    if not isinstance(action, Begin | WriteNote | PrepareScene | Reveal | Discard):
        return entry
    from elsewhen.table.pages.actions import apply_to_pages  # It loads the Markdown parser.

    return apply_to_pages(action, entry, transaction)


def _unseen(report: Entry | Prompt) -> Entry:
    """All that someone learns of what they caused, when none of it is for their eyes."""
    return Entry(id=report.id, by="", name="", action="done")


def _waiting(snapshot: Snapshot, viewer: Viewer, key: str) -> Prompt:
    if key not in snapshot.prompts or not seen_prompt(snapshot.prompts[key], viewer):
        raise Refusal("That question is no longer open.")
    return snapshot.prompts[key]


def _require_free(resolved: ResolvedAction, request: ActionRequest, snapshot: Snapshot) -> None:
    """Nobody gets a second roll by walking away from the first."""
    if isinstance(resolved.action, Study):
        raise Refusal(f"{resolved.action.title()} only gives odds.", None, Give("odds"))
    for prompt in snapshot.prompts.values():
        same_character = resolved.who and prompt.who == resolved.who and resolved.action.role == "character"
        if same_character or (request.follow_up and prompt.follow_up == request.follow_up):
            raise Refusal(f"{prompt.name} is in the middle of {prompt.action}; answer its question first, or drop it.")


def _require_unarchived(transaction: CampaignTransaction) -> None:
    if transaction.campaign.archived:
        raise Refusal(f"{transaction.campaign.name} is archived; restore it to play on.")
