"""`session.gamebook`: one player reads the GM's pages alone, and their choices and rolls turn the pages.

The reader gains no authority. They name a choice by its number, and the `Narrator` does what the GM wrote for it.
Each method that acts takes the `step` of the page that was on the screen, so that a second tap does nothing.
"""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import GM, Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.chance.odds import giving_way
from elsewhen.engine.actions import Roll
from elsewhen.engine.fields import Text
from elsewhen.engine.probability import chance_label, only_costs
from elsewhen.engine.state import Bookmark, Call
from elsewhen.refusal import Forbidden, Refusal
from elsewhen.report import Speech
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.previews import viewer_named
from elsewhen.table.access.secrecy import seen_entry, seen_prompt
from elsewhen.table.access.snapshot import Snapshot
from elsewhen.table.access.views import View
from elsewhen.table.actions.calls import terms
from elsewhen.table.pages.choices import Choice, choices_in
from elsewhen.table.pages.results import PageInfo, PageView
from elsewhen.table.pages.visible import VisiblePages
from elsewhen.table.requests.request import entry_id, new_request_id
from elsewhen.table.solo.narrator import (
    BEFORE_THE_TURN,
    ON_ARRIVAL,
    STAGES,
    STAY,
    Narrator,
    rehearse,
    request_for,
    stage_id,
)
from elsewhen.table.turns import undo
from elsewhen.table.turns.runner import TurnRunner
from elsewhen.table.viewer import THE_GM, Viewer


class OfferedChoice(Struct, frozen=True):
    """A choice as the reader sees it, without where it leads."""

    number: int
    say: str
    terms: str = ""
    """What its roll uses and has to beat, in words."""
    chance: float | None = None
    price: str | None = None
    """What a roll that cannot fail usually costs."""
    refusal: str = ""
    """Why it cannot be taken now, such as having no Fate left."""


class OpenBook(Struct, frozen=True, kw_only=True):
    """All that the reader has before them. A GM who tries the book out gets the same."""

    view: View
    page: PageView
    step: str
    """The id of the latest choice's entry, or nothing on the first page."""
    chosen: str
    """That choice, in the words of its button."""
    results: list[Entry]
    costs: list[Entry]
    """The rolls that followed it, and what happened on arriving at the page."""
    stayed: bool
    """Whether that choice left the reader on the same page, as a round of a fight does."""
    question: Prompt | None
    unfinished: bool
    """Whether the choice has still to be played out. Without a `question`, that takes `carry_on`."""
    choices: list[OfferedChoice]
    ended: bool
    read: list[PageInfo]


class Gamebook:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate

    def open(self, page: str | None = None) -> OpenBook:
        """The book at its bookmark, or with a `page` that has been read before in the place of that one."""
        with self._gate.reading() as transaction:
            snapshot, bookmark, reader = self._place(transaction)
            viewer, step = self._eyes(snapshot, reader), bookmark.step or ""
            visible, unfinished = VisiblePages(transaction, viewer), bookmark.choice is not None

            def seen(*ids: str) -> list[Entry]:
                found = filter(None, map(transaction.entry, ids if step else ()))
                return [*filter(None, (seen_entry(entry, viewer) for entry in found))]

            waiting = snapshot.prompts.get(stage_id(step, "call"))
            choices = {} if unfinished else _available(transaction, bookmark)
            return OpenBook(
                view=View(snapshot, viewer),
                page=visible.view(visible.get(page or bookmark.page)),
                step=step,
                chosen="".join(part.text for entry in seen(step) for part in entry.parts if isinstance(part, Speech)),
                results=seen(*(stage_id(step, stage) for stage in BEFORE_THE_TURN)),
                costs=seen(*(stage_id(step, stage) for stage in ON_ARRIVAL)),
                stayed=any(entry.action == STAY for entry in seen(stage_id(step, "turn"))),
                question=waiting and seen_prompt(waiting, viewer),
                unfinished=unfinished,
                choices=[_offered(number, choice, reader, snapshot) for number, choice in choices.items()],
                ended=not (unfinished or choices),
                read=[visible.info(each) for each in visible.all() if each.owner == GM and not each.picture],
            )

    def choose(self, number: int, step: str) -> None:
        with self._gate.writing() as transaction, giving_way(None):
            snapshot, bookmark, reader = self._place(transaction)
            narrator = Narrator(self._gate, reader)
            if (bookmark.step or "") == step and bookmark.choice is None:
                if (choice := _available(transaction, bookmark).get(number)) is None:
                    raise Refusal("That is not one of this page's choices.")
                if refusal := _offered(number, choice, reader, snapshot).refusal:
                    raise Refusal(refusal)
                narrator.note_choice(transaction, bookmark, number, choice)
        narrator.carry_on()

    def answer(self, answer: str, turn: int, step: str) -> None:
        """Answer a question in the middle of the reader's roll."""
        TurnRunner(self._gate).answer(stage_id(step, "call"), Script(answers=(answer,)), turn, wait=True)
        self.carry_on()

    def carry_on(self) -> None:
        """Finish a choice that was interrupted, or whose question was answered somewhere else."""
        self._gate.require_own_eyes()
        with self._gate.reading() as transaction:
            _, _, reader = self._place(transaction)
        Narrator(self._gate, reader).carry_on()

    def go_back(self, step: str, *, to_the_start: bool = False) -> None:
        """Undo the latest choice, or every one, with its dice and costs and whatever the reader has done since."""
        with self._gate.writing() as transaction, giving_way(None):
            snapshot, bookmark, reader = self._place(transaction)
            narrator, viewer = Narrator(self._gate, reader), self._eyes(snapshot, reader)
            latest = bookmark.step if bookmark.step == step else None
            while latest:
                transaction.prompts.pop(stage_id(latest, "call"), None)
                for entry in [*_since(latest, transaction, viewer)]:
                    key = entry_id(GM, new_request_id())
                    narrator.runner.append(transaction, undo.reverse(narrator.gate, transaction, entry, key, undo=True))
                latest = transaction.state["bookmark"]["step"] if to_the_start else None

    def _place(self, transaction: CampaignTransaction) -> tuple[Snapshot, Bookmark, str]:
        """With the id of the reader's character. Everything else depends on this check."""
        snapshot = self._gate.storage.snapshot(transaction)
        bookmark = snapshot.truth.state.bookmark
        if bookmark is None or len(snapshot.party) != 1:
            raise Forbidden("This campaign is not a solo adventure.")
        if not self._gate.viewer.speaks_for(reader := next(iter(snapshot.party))):
            raise Forbidden(f"Only the player of {snapshot.party[reader]} can play this adventure.")
        return snapshot, bookmark, reader

    def _eyes(self, snapshot: Snapshot, reader: str) -> Viewer:
        return viewer_named(reader, snapshot) if self._gate.viewer.gm else self._gate.viewer


def _available(transaction: CampaignTransaction, bookmark: Bookmark) -> dict[int, Choice]:
    """By number. A page has been read once it is shared."""
    visible = VisiblePages(transaction, THE_GM)

    def has_read(title: str) -> bool:
        page = visible.own_page(title)
        return page is not None and page.audience != ()

    choices = enumerate(choices_in(visible.tables.text(visible.get(bookmark.page))))
    return {
        number: choice
        for number, choice in choices
        if (not choice.after or has_read(choice.after)) and not (choice.before and has_read(choice.before))
    }


def _offered(number: int, choice: Choice, reader: str, snapshot: Snapshot) -> OfferedChoice:
    if not choice.call:
        return OfferedChoice(number, choice.say)
    try:
        request = request_for(choice.call, reader, snapshot.truth)
        resolved, report = rehearse(request, snapshot)
    except Refusal as refusal:
        return OfferedChoice(number, choice.say, refusal=refusal.message)
    if not isinstance(roll := resolved.action, Roll) or resolved.holds_secret(snapshot.truth):
        return OfferedChoice(number, choice.say)
    call = Call(who=reader, action=roll.command(), values=msgspec.to_builtins(roll))
    parameters = roll.parameters().values()
    given = (each.name for each in parameters if request.values.get(each.flag) and not isinstance(each.field, Text))
    chance = report.chance if isinstance(report, Entry) else None
    price = chance_label(roll, roll.mechanic(snapshot.truth.acting(reader))) if only_costs(roll, chance) else None
    return OfferedChoice(number, choice.say, terms(call, given, snapshot.truth), chance, price)


def _since(step: str, transaction: CampaignTransaction, reader: Viewer) -> Iterator[str]:
    """The ids of a choice's entries and of the reader's own changes since, newest first. A GM's entries stay."""
    staged = {stage_id(step, stage) for stage in STAGES}
    for entry in transaction.before():
        own = reader.did(entry) and entry.changes
        if (own or entry.id in staged or entry.id == step) and not (entry.undone or entry.reverses):
            yield entry.id
        if entry.id == step:
            return
