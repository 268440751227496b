"""One campaign, as one viewer may use it."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from elsewhen.campaign import export
from elsewhen.campaign.changes import Stored, plain
from elsewhen.campaign.db.keys import Pass, of_campaign
from elsewhen.campaign.db.transaction import CampaignTransaction, digest, encode
from elsewhen.campaign.records import GM, Campaign, Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.chance.odds import giving_way
from elsewhen.engine.actions import Action, Findings, Study
from elsewhen.engine.game import AnyGame, find_game
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.probability import Odds
from elsewhen.engine.state import Character
from elsewhen.refusal import Refusal, find
from elsewhen.report import Line
from elsewhen.table.access.views import Snapshot, View, seen_entry, seen_prompt
from elsewhen.table.actions.characters import Add
from elsewhen.table.actions.evening import End
from elsewhen.table.actions.overrides import UsePacks
from elsewhen.table.log import history
from elsewhen.table.turns import undo
from elsewhen.table.turns.request import THE_GM, ActionRequest, Viewer, entry_id
from elsewhen.table.turns.resolve import ResolvedAction
from elsewhen.table.turns.turn import Turn, check_free

if TYPE_CHECKING:
    from elsewhen.table.campaigns import Campaigns


class Table:
    def __init__(self, campaigns: "Campaigns", campaign: Campaign, viewer: Viewer = THE_GM) -> None:
        self.campaigns, self.campaign, self.viewer = campaigns, campaign, viewer
        self._store = campaigns.store

    @property
    def game(self) -> AnyGame:
        return find_game(self.campaign.game)

    def seen_by(self, viewer: Viewer) -> "Table":
        return Table(self.campaigns, self.campaign, viewer)

    def player_of(self, name: str) -> Viewer:
        """The player of one of the party, by name or id. This works without the campaign's game."""
        members = self.snapshot().stored["characters"].items()
        party = {who: member["sheet"]["name"] for who, member in members if not member["opponent"]}
        return Viewer(character=find(name, party, "player's character", partly=True))

    def snapshot(self) -> Snapshot:
        with self._store.reading(self.campaign.id) as transaction:
            return self.campaigns.snapshot(transaction)

    def view(self) -> View:
        return View(self.snapshot(), self.viewer)

    def log(self, *, after: str | None = None, before: str | None = None, most: int | None = None) -> list[Entry]:
        """Entries that the viewer may read, oldest first: the first `most` after an entry's id, or else the last."""
        with self._store.reading(self.campaign.id) as transaction:
            cursor = (
                undo.find_entry(transaction, after or before or "", self.viewer).number if after or before else None
            )
            entries = transaction.after(cursor or 0) if after else transaction.before(cursor)
            found = [*islice(filter(None, (seen_entry(entry, self.viewer) for entry in entries)), most)]
        return found if after else found[::-1]

    def number_of(self, entry: str) -> int:
        """Where an entry that the viewer may read stands in the whole log. It is not for a player's eyes."""
        with self._store.reading(self.campaign.id) as transaction:
            return undo.find_entry(transaction, entry, self.viewer).number

    def latest(self, after: int) -> tuple[list[Entry], Snapshot, list[Pass]]:
        """All that live screens follow, as of one moment: the log after a number, the snapshot and the passes."""
        self._check_gm("follow the whole log")
        with self._store.reading(self.campaign.id) as transaction:
            roster = of_campaign(transaction.connection, self.campaign.id)
            return [*transaction.after(after)], self.campaigns.snapshot(transaction), roster

    def odds(self, order: ActionRequest) -> Odds | None:
        return self.view().odds(order)

    def study(self, order: ActionRequest) -> Findings:
        return self.view().study(order)

    def act(self, order: ActionRequest) -> Entry | Prompt:
        """Do an action, or get as far as its first question."""
        return self._begin(order, lambda view: view.intent(order))

    def add(self, character: Character, request: str | None = None, **place: Any) -> Entry:
        """Bring a character in; the entry's `made` starts with their id. `place` is as for the action `Add`."""
        if place and not self.viewer.gm:
            raise Refusal("Only the GM can add an opponent.")
        return self._perform(Add(sheet=plain(character), **place), request)

    def use_packs(self, files: Mapping[str, str], request: str | None = None, *, afresh: bool = False) -> Entry:
        """Lay packs over the campaign's own copy of its content, or `afresh` over today's starter pack."""
        self._check_gm("change the packs")
        with self._store.writing(self.campaign.id) as transaction:
            content = self.game.content(files, None if afresh else self._content(transaction))
            transaction.keep([content])
        return self._perform(UsePacks(digest=digest(content), files=[*files]), request)

    def answer(
        self, prompt: Prompt | str, reply: Script, *, turn: int | None = None, wait: bool = True
    ) -> Entry | Prompt:
        """Go on with a waiting action. A reply to a `turn` that is past changes nothing, and gets what came of it."""
        key, turn = (prompt.id, prompt.turn) if isinstance(prompt, Prompt) else (prompt, turn)

        def resume(snapshot: Snapshot, draft: AnyPlay) -> Turn | None:
            waiting = self._waiting(snapshot.prompts, key)
            if turn not in (None, waiting.turn):
                return None
            if not self.viewer.speaks_for(waiting.owner):
                raise Refusal("That question is for someone else.")
            if reply.seed is not None:
                self._check_gm("give a seed")
            return Turn.resume(waiting, reply, draft, wait=wait)

        return self._take(key, resume)

    def drop(self, prompt: str) -> Entry:
        """Give up a waiting action. Once dice are thrown, only the GM can, and the log keeps them."""
        with self._store.writing(self.campaign.id) as transaction:
            waiting = self._waiting(transaction.prompts, prompt)
            if waiting.thrown or not self.viewer.speaks_for(waiting.by):
                self._check_gm("drop this")
            del transaction.prompts[prompt]
            parts = (*waiting.thrown, Line(f"Dropped {waiting.name}'s unfinished {waiting.action}."))
            audience = waiting.audience if seen_prompt(waiting, Viewer()) else () if waiting.by == GM else (waiting.by,)
            told = Entry(id=prompt, by=self.viewer.id, name=waiting.name, action="drop", parts=parts, audience=audience)
            return self._seen(self._append(transaction, told))

    def undo(self, entry: str | None = None, request: str | None = None) -> Entry:
        """Undo an entry, by id or number, or the latest."""
        return self._reverse(entry, request, backwards=True)

    def redo(self, entry: str | None = None, request: str | None = None) -> Entry:
        return self._reverse(entry, request, backwards=False)

    def export(self) -> bytes:
        self._check_gm("export the campaign")
        with self._store.reading(self.campaign.id) as transaction:
            return export.write(transaction)

    def _reverse(self, reference: str | None, request: str | None, *, backwards: bool) -> Entry:
        key = entry_id(self.viewer, request or ActionRequest("").id)
        with self._store.writing(self.campaign.id) as transaction:
            if done := transaction.entry(key):
                return self._seen(done)
            viewer = self.viewer
            entry = (
                undo.find_entry(transaction, reference, viewer)
                if reference
                else undo.latest(transaction, viewer, undo=backwards)
            )
            return self._seen(self._append(transaction, undo.reverse(transaction, entry, viewer, key, undo=backwards)))

    def _perform(self, action: Action, request: str | None) -> Entry:
        order = ActionRequest(action.command(), id=request) if request else ActionRequest(action.command())
        entry = self._begin(order, lambda view: ResolvedAction(action))
        assert isinstance(entry, Entry), "an order that does not wait gets no prompt"
        return entry

    def _begin(self, order: ActionRequest, intend: Callable[[View], ResolvedAction]) -> Entry | Prompt:
        key = entry_id(self.viewer, order.id)

        def begin(snapshot: Snapshot, draft: AnyPlay) -> Turn | None:
            if key in snapshot.prompts:
                return None
            intent = intend(View(snapshot, self.viewer))
            if isinstance(intent.action, Study):
                raise Refusal(f"{intent.action.title()} only gives odds; add --odds.")
            check_free(intent, snapshot.prompts)
            return Turn.begin(order, self.viewer, intent, draft)

        told = self._take(key, begin)
        if isinstance(told, Entry) and told.action == End.command():
            self.campaigns.back_up(self)
        return told

    def _take(self, key: str, plan: Callable[[Snapshot, AnyPlay], Turn | None]) -> Entry | Prompt:
        """Run a turn and store what comes of it, unless that has happened already.

        The turn runs before the campaign is locked, so that working out odds holds up nobody. If someone else got
        in between, it runs again under the lock, and then must not give way to those who wait for that lock.
        """
        with self._store.reading(self.campaign.id) as transaction:
            revision, (told, state) = transaction.revision, self._run(transaction, key, plan)
        if state is not None:
            with self._store.writing(self.campaign.id) as transaction, giving_way(None):
                if transaction.revision != revision:
                    told, state = self._run(transaction, key, plan)
                if state is not None:
                    told = self._save(transaction, told, state)
        return self._seen(told) if isinstance(told, Entry) else seen_prompt(told, self.viewer) or _done(told)

    def _run(
        self, transaction: CampaignTransaction, key: str, plan: Callable[[Snapshot, AnyPlay], Turn | None]
    ) -> tuple[Entry | Prompt, Stored | None]:
        """What a turn comes to and the state after it, or no state if that is stored already."""
        if done := transaction.entry(key):
            return done, None
        snapshot = self.campaigns.snapshot(transaction)
        draft = snapshot.draft()
        if (turn := plan(snapshot, draft)) is None:
            return transaction.prompts[key], None
        told = turn.run(draft, self.viewer)
        if isinstance(told, Prompt):
            return told, snapshot.stored
        before = after = snapshot.stored
        if encode(draft.state) != transaction.state_text:
            # A stored state can lack fields that a later release has added, and filling those in is no change.
            before, after = plain(snapshot.draft().state), plain(draft.state)
        return history.amend(turn.intent.action, undo.with_changes(told, before, after), transaction), after

    def _save(self, transaction: CampaignTransaction, told: Entry | Prompt, state: Stored) -> Entry | Prompt:
        _check_open(transaction)
        transaction.state = state
        if isinstance(told, Prompt):
            transaction.prompts[told.id] = told
            return told
        transaction.prompts.pop(told.id, None)
        return self._append(transaction, told)

    def _append(self, transaction: CampaignTransaction, entry: Entry) -> Entry:
        _check_open(transaction)
        return transaction.append(replace(entry, at=self.campaigns.now()))[0]

    def _seen(self, entry: Entry) -> Entry:
        seen = seen_entry(entry, self.viewer) or _done(entry)
        return replace(seen, made=entry.made) if entry.action == Add.command() else seen

    def _waiting(self, prompts: Mapping[str, Prompt], key: str) -> Prompt:
        if key not in prompts or not seen_prompt(prompts[key], self.viewer):
            raise Refusal("That question is no longer open.")
        return prompts[key]

    def _content(self, transaction: CampaignTransaction) -> Stored:
        return transaction.packs(transaction.state["pack"])[transaction.state["pack"]]

    def _check_gm(self, deed: str) -> None:
        if not self.viewer.gm:
            raise Refusal(f"Only the GM can {deed}.")


def _done(told: Entry | Prompt) -> Entry:
    """All that someone learns of what they caused, when none of it is for their eyes."""
    return Entry(id=told.id, by="", name="", action="done")


def _check_open(transaction: CampaignTransaction) -> None:
    if transaction.campaign.archived:
        raise Refusal(f"{transaction.campaign.name} is archived; restore it to play on.")
