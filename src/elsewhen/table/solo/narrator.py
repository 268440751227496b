"""Standing in for the GM of a gamebook: running its commands, and turning its pages."""

from msgspec.structs import replace

from elsewhen.campaign.changes import plain
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.pages import Page
from elsewhen.campaign.records import GM, Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.engine.actions import Roll
from elsewhen.engine.fields import Many, Pick
from elsewhen.engine.play import AnyPlay
from elsewhen.engine.state import Bookmark
from elsewhen.refusal import Refusal, quote
from elsewhen.report import Speech
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.snapshot import Snapshot
from elsewhen.table.actions import find_action
from elsewhen.table.pages.calls import call_request
from elsewhen.table.pages.changes import NotebookChange
from elsewhen.table.pages.choices import MOST_COMMANDS, Choice, choices_in, commands_on_arrival
from elsewhen.table.pages.visible import VisiblePages
from elsewhen.table.requests.request import ActionRequest, entry_id, new_request_id
from elsewhen.table.requests.resolve import ResolvedAction, resolve
from elsewhen.table.turns.outcome import play_out
from elsewhen.table.turns.runner import TurnRunner
from elsewhen.table.turns.turn import Turn
from elsewhen.table.viewer import THE_GM

EVERY_OPTION = "*"
TURN, STAY = "turn-page", "stay-on-page"
"""The actions of the entry that ends a choice."""
BEFORE_THE_TURN = ("call", "then")
ON_ARRIVAL = tuple(f"arrival-{number}" for number in range(MOST_COMMANDS))
STAGES = (*BEFORE_THE_TURN, "turn", *ON_ARRIVAL)
"""What follows a choice, in order. Each is a log entry whose id comes from the choice's, so it is done only once."""


def stage_id(step: str, stage: str) -> str:
    return entry_id(GM, f"{step}/{stage}")


def book_page(transaction: CampaignTransaction, title: str) -> Page:
    """Only the GM's own pages count, since their commands run with the GM's authority."""
    if page := VisiblePages(transaction, THE_GM).own_page(title):
        return page
    raise Refusal(
        f"The story goes on at {quote(title)}, but there is no such page; go back, and tell whoever wrote it."
    )


def request_for(command: str, reader: str, play: AnyPlay) -> ActionRequest:
    """A character's action is the reader's unless it says `--who`, and `*` stands for every option of a list."""
    request = call_request(command)
    kind = find_action(play.game, request.action)
    who = request.who or (reader if kind.role == "character" else None)
    values = dict(request.values)
    for parameter in kind.parameters().values():
        field = parameter.field
        if values.get(parameter.flag) == EVERY_OPTION and isinstance(field, Many) and isinstance(field.each, Pick):
            values[parameter.flag] = [*field.each.options(play.acting(reader))][: field.most]
    return replace(request, values=values, who=who, call=False)


def rehearse(request: ActionRequest, snapshot: Snapshot) -> tuple[ResolvedAction, Entry | Prompt]:
    """Run a request without storing it, which gives its chance, or raises the refusal that it would meet."""
    request = replace(request, script=Script(seed=0))
    resolved = resolve(request, THE_GM, snapshot.truth, snapshot.truth)
    return resolved, play_out(Turn.begin(request, THE_GM, resolved, snapshot.truth), THE_GM, snapshot).report


class Narrator:
    """It has the GM's authority, and uses it only for what the GM wrote on the page at the bookmark."""

    def __init__(self, readers_gate: Gate, reader: str) -> None:
        self.gate, self._reader = Gate(readers_gate.storage, readers_gate.campaign, THE_GM), reader
        self.runner = TurnRunner(self.gate)

    def note_choice(self, transaction: CampaignTransaction, bookmark: Bookmark, number: int, choice: Choice) -> None:
        key, name = entry_id(GM, new_request_id()), self.gate.storage.snapshot(transaction).party[self._reader]
        change = NotebookChange(transaction, Entry(id=key, by=GM, name=name, action="choose"))
        change.say(Speech(choice.say))
        transaction.state = transaction.state | {"bookmark": plain(replace(bookmark, step=key, choice=number))}
        self.runner.append(transaction, change.finished())

    def carry_on(self) -> None:
        """Play out the choice that has been made, as far as the next page or a question for the reader."""
        with self.gate.reading() as transaction:
            bookmark = self.gate.storage.snapshot(transaction).truth.state.bookmark
            if not (bookmark and bookmark.step) or bookmark.choice is None:
                return
            visible = VisiblePages(transaction, THE_GM)
            choices = choices_in(visible.tables.text(visible.get(bookmark.page)))
        if bookmark.choice >= len(choices):
            raise Refusal("This page has been rewritten since you chose; go back, and choose again.")
        choice, step, results = choices[bookmark.choice], bookmark.step, []
        if choice.call:
            rolled = self._run(choice.call, step, "call")
            if isinstance(rolled, Prompt):
                return
            results = self._results_of(rolled)
        if choice.then and not self._knockouts():
            self._run(choice.then, step, "then")
        arrived = self._turn(bookmark, choice.destination(*self._knockouts(), *results))
        for stage, command in zip(ON_ARRIVAL, commands_on_arrival(arrived), strict=False):
            self._run(command, step, stage)

    def _play(self) -> AnyPlay:
        with self.gate.reading() as transaction:
            return self.gate.storage.snapshot(transaction).truth

    def _run(self, command: str, step: str, stage: str) -> Entry | Prompt:
        """The reader answers the questions of their own call. Any other is agreed to, or else takes its default."""
        request = request_for(command, self._reader, self._play())
        report = self.runner.act(replace(request, id=f"{step}/{stage}", wait=True))
        while isinstance(report, Prompt) and not (stage == "call" and report.owner == self._reader):
            offered = report.question.answers
            reply = Script(answers=("yes",) if "yes" in offered else tuple(offered)[:1])
            report = self.runner.answer(report.id, reply, report.turn, wait=True)
        return report

    def _results_of(self, entry: Entry) -> list[str]:
        if entry.outcome and issubclass(kind := find_action(self._play().game, entry.action), Roll):
            return [entry.outcome, "success" if entry.outcome in kind.successes else "failure"]
        return []

    def _knockouts(self) -> list[str]:
        play = self._play()
        opponents = [who for who in play.on_stage if who not in play.party]
        fallen = {"down": play.condition(self._reader), "won": opponents and all(map(play.condition, opponents))}
        return [result for result, holds in fallen.items() if holds]

    def _turn(self, bookmark: Bookmark, title: str | None) -> str:
        """Share the next page and move the bookmark there. Returns its text, or nothing if the reader stays."""
        key = stage_id(bookmark.step or "", "turn")
        with self.gate.writing() as transaction:
            if transaction.state["bookmark"] != plain(bookmark):
                return ""  # Another request has finished or undone the choice.
            change = NotebookChange(transaction, Entry(id=key, by=GM, name="GM", action=TURN if title else STAY))
            page = book_page(transaction, title) if title else VisiblePages(transaction, THE_GM).get(bookmark.page)
            if page.audience is not None:
                change.save(replace(page, audience=None))
            change.say(f"Turned to {page.title}." if title else f"Stayed at {page.title}.")
            transaction.state = transaction.state | {"bookmark": plain(replace(bookmark, page=page.id, choice=None))}
            self.runner.append(transaction, change.finished())
            return change.tables.text(page) if title else ""
