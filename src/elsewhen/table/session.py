"""One person at one campaign. All that a front end does there is a method of this, and is checked here."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from elsewhen.campaign import backups, export
from elsewhen.campaign.changes import plain
from elsewhen.campaign.db.keys import AccessKey
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Campaign, Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.engine.fields import Text
from elsewhen.engine.game import AnyGame, find_game
from elsewhen.engine.probability import Odds
from elsewhen.engine.reasons import Reason
from elsewhen.engine.state import Character
from elsewhen.engine.studies import Findings
from elsewhen.refusal import Refusal, Unavailable
from elsewhen.table import feed
from elsewhen.table.access.attendance import Attendance
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.joining import Joining
from elsewhen.table.access.people import People
from elsewhen.table.access.previews import state_after, viewer_named
from elsewhen.table.access.secrecy import seen_entry
from elsewhen.table.access.sheet_requests import SheetRequests
from elsewhen.table.access.views import View
from elsewhen.table.actions.characters import Add
from elsewhen.table.actions.evening import End
from elsewhen.table.content.editor import ContentEditor
from elsewhen.table.log.amending import find_entry
from elsewhen.table.log.chronicle import chronicle
from elsewhen.table.requests.request import ActionRequest, entry_id
from elsewhen.table.shared_screen import SharedScreen
from elsewhen.table.turns.runner import TurnRunner
from elsewhen.table.viewer import ANYONE, Viewer

if TYPE_CHECKING:
    from elsewhen.table.log.luck import Luck
    from elsewhen.table.pages.api import Pages
    from elsewhen.table.solo.gamebook import Gamebook


class Session:
    """Get one from `Campaigns` or `Channels`. Its methods block, and it keeps nothing but who is asking."""

    def __init__(self, gate: Gate) -> None:
        self._gate, self._runner = gate, TurnRunner(gate)
        self.sheet_requests = SheetRequests(gate, self._runner.perform)
        self.joining, self.people = Joining(gate), People(gate, self.sheet_requests)
        self.attendance = Attendance(gate)

    @property
    def campaign(self) -> Campaign:
        return self._gate.campaign

    @property
    def game(self) -> AnyGame:
        return find_game(self.campaign.game)

    @property
    def viewer(self) -> Viewer:
        """It can name characters who have left the campaign. A view's `viewer` does not."""
        return self._gate.viewer

    @property
    def key(self) -> AccessKey | None:
        """The key that opened it. For a newcomer, its `status` says what became of asking the GM."""
        return self._gate.key

    @property
    def content(self) -> ContentEditor:
        """The GM's own weapons, skills, tables and the like, and the packs under them."""
        return ContentEditor(self._gate, self._runner)

    @property
    def pages(self) -> "Pages":
        """The notebook."""
        from elsewhen.table.pages.api import (
            Pages,  # It loads the Markdown parser and Pillow, which a roll does not need.
        )

        return Pages(self._gate, self._runner.append)

    @property
    def shared_screen(self) -> SharedScreen:
        return SharedScreen(self._gate, self._runner)

    def for_everyone(self) -> "Session":
        """What anyone may know, for as long as this session's key works. It can change nothing."""
        with self._gate.reading():
            return Session(Gate(self._gate.storage, self.campaign, ANYONE, self.key))

    @property
    def gamebook(self) -> "Gamebook":
        """The notebook as a solo adventure, if the GM has made it one."""
        from elsewhen.table.solo.gamebook import Gamebook  # It loads the Markdown parser.

        return Gamebook(self._gate)

    def seen_as(self, name: str, *, after: str | None = None) -> "Session":
        """What a player sees, named by one of their characters or by their own name. It can change nothing.

        With the name of a prepared timeline, it is what they would see `after` that had come about.
        """
        gate = self._gate
        with gate.reading() as transaction:
            gate.require_gm("look through a player's eyes")
            snapshot = gate.storage.snapshot(transaction)
        viewer, state = viewer_named(name, snapshot), None if after is None else state_after(after, snapshot)
        return Session(Gate(gate.storage, gate.campaign, viewer, gate.key, previewer=gate, supposed=state))

    # Reading

    def view(self) -> View:
        with self._gate.reading(guests=True) as transaction:
            return self._gate.view(transaction)

    def log(self, *, after: str | None = None, before: str | None = None, most: int | None = None) -> list[Entry]:
        """Entries that the viewer may read, oldest first: the first `most` after an entry's id, or else the last."""
        with self._gate.reading() as transaction:
            cursor = find_entry(transaction, after or before or "", self.viewer).number if after or before else None
            entries = transaction.after(cursor or 0) if after else transaction.before(cursor)
            found = [*islice(filter(None, (seen_entry(entry, self.viewer) for entry in entries)), most)]
        return found if after else found[::-1]

    def entry(self, reference: str) -> Entry:
        """An entry by its id, or for the GM, by its number."""
        with self._gate.reading() as transaction:
            entry = find_entry(transaction, reference, self.viewer)
            # Calls are ids in the state, so they are kept for those who may know of them.
            calls = self._gate.view(transaction).play.state.calls if entry.made and not self.viewer.gm else entry.made
        return replace(seen_entry(entry, self.viewer) or entry, made=tuple(key for key in entry.made if key in calls))

    def cursor_after(self, entry: str | None) -> int:
        """The cursor for following the log from just after an entry, or from its start."""
        with self._gate.reading() as transaction:
            return find_entry(transaction, entry, self.viewer).number if entry else 0

    def changes_since(self, cursor: int, most: int | None = None) -> feed.Changes | None:
        """What has happened since a cursor, or `None` if this session's key no longer works."""
        return feed.changes([(self._gate, cursor)], most)[0]

    @staticmethod
    def changes_for(followers: "Sequence[tuple[Session, int]]") -> list[feed.Changes | None]:
        """`changes_since` for many sessions at one campaign, for the price of one reading."""
        return feed.changes([(session._gate, cursor) for session, cursor in followers])

    def chronicle(self, most: int | None = None) -> str:
        """The log as Markdown."""
        return chronicle(self.campaign, self.log(most=most))

    def luck(self) -> "tuple[list[Luck], int | None]":
        """How the dice have treated each player, and if the log is longer, how many entries were looked at."""
        from elsewhen.table.log import luck  # It needs NumPy, which most sessions never load.

        with self._gate.reading() as transaction:
            viewer, party = self.viewer, self._gate.storage.snapshot(transaction).party
            known = (entry if entry.disclosed else seen_entry(entry, viewer) for entry in transaction.before())
            entries = [*islice(filter(None, known), luck.WINDOW)][::-1]
            return luck.luck(entries, party, transaction.roster), luck.WINDOW if len(entries) == luck.WINDOW else None

    def odds(self, request: ActionRequest) -> Odds | None:
        return self.view().odds(request)

    def reasons(self, request: ActionRequest) -> list[Reason] | None:
        return self.view().reasons(request)

    def study(self, request: ActionRequest) -> Findings:
        return self.view().study(request)

    # Acting

    def act(self, request: ActionRequest) -> Entry | Prompt:
        """Do an action, or get as far as its first question."""
        return self._backed_up(self._runner.act(request))

    def answer(
        self, prompt: Prompt | str, reply: Script, *, turn: int | None = None, wait: bool = True, said: str = ""
    ) -> Entry | Prompt:
        """Go on with a waiting action. A reply to a `turn` that is past changes nothing, and gets what came of it.

        `said` describes the answer for the story, such as what a stunt looks like.
        """
        key, turn = (prompt.id, prompt.turn) if isinstance(prompt, Prompt) else (prompt, turn)
        return self._backed_up(self._runner.answer(key, reply, turn, wait=wait, said=said))

    def has_done(self, request: str) -> bool:
        """Whether a request of this person's, by its id, has led to an entry or to a question."""
        with self._gate.reading() as transaction:
            key = entry_id(self.viewer.id, request)
            return key in transaction.prompts or transaction.entry(key) is not None

    def drop(self, prompt: str) -> Entry:
        """Give up a waiting action. Once dice are thrown only the GM can, and the log keeps them."""
        return self._runner.drop(prompt)

    def undo(self, entry: str | None = None, request: str | None = None) -> Entry:
        """Undo an entry, by id or number, or the latest."""
        return self._runner.reverse(entry, request, backwards=True)

    def redo(self, entry: str | None = None, request: str | None = None) -> Entry:
        return self._runner.reverse(entry, request, backwards=False)

    def add(
        self,
        character: Character,
        request: str | None = None,
        *,
        opponent: bool = False,
        scene: str | None = None,
        waived: bool = False,
        player_name: str = "",
    ) -> Entry:
        """Bring a character in. The entry's `made` starts with their id.

        A player then plays them. So does a newcomer, who becomes a player called `player_name`, or after the character.
        A sheet that breaks the rules is refused, unless the GM gives it: `waived` then says so in the log.
        """
        action = Add(sheet=plain(character), opponent=opponent, scene=scene, waived=waived)
        with self._gate.reading(guests=True) as transaction:
            roster = transaction.roster
        if self.viewer.gm:
            return self._runner.perform(action, request)
        if opponent or scene or waived:
            self._gate.require_gm("add an opponent, or a sheet that breaks the rules")
        self.joining.require_player_or_newcomer()
        player = self.joining.player(roster, player_name or character.name or "Player")

        def take(transaction: CampaignTransaction, entry: Entry) -> None:
            self.joining.take(transaction, entry.made[0], transaction.roster.players.get(player.id, player))

        entry = self._runner.perform(action, request, by=Viewer.of(player, roster), saved=take)
        return replace(entry, made=tuple(filter(None, [self.viewer.character])))

    # Looking after the campaign

    def use_packs(self, files: Mapping[str, str], request: str | None = None, *, afresh: bool = False) -> Entry:
        return self.content.use_packs(files, request, afresh=afresh)

    def rename(self, name: str) -> Campaign:
        self.require_gm("rename the campaign")
        self._gate.storage.store.rename(self.campaign, name := campaign_name(name))
        return replace(self.campaign, name=name)

    def archive(self, archived: bool = True) -> None:
        """An archived campaign can be read and exported, and not played."""
        self.require_gm("archive the campaign")
        self._gate.storage.store.archive(self.campaign, archived)

    def export(self) -> bytes:
        with self._gate.reading() as transaction:
            self._gate.require_gm("export the campaign")
            return export.write(transaction)

    def require_gm(self, deed: str) -> None:
        """Refuse anyone but a GM, for a deed that a front end carries out itself."""
        with self._gate.reading():
            self._gate.require_gm(deed)

    def _backed_up(self, report: Entry | Prompt) -> Entry | Prompt:
        """An export is written to the backups folder as each evening ends."""
        if isinstance(report, Entry) and report.action == End.command():
            store = self._gate.storage.store
            try:
                with store.reading(self.campaign.id) as transaction:
                    evening, content = transaction.state["evening"], export.write(transaction)
                backups.keep(store.database.backups, self.campaign, evening, content)
            except (OSError, Unavailable) as error:
                raise Refusal(f"The evening has ended, but its backup could not be written: {error}") from None
        return report


def campaign_name(typed: str) -> str:
    if name := Text("").read(typed):
        return name
    raise Refusal("A campaign needs a name.", "name")
