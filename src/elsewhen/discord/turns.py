"""Sending a request to the table, and replying to whoever made it.

In a channel with a campaign the relay makes every public post, so a reply holds only what the channel will not show.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from elsewhen.discord.context import CommandContext, Reply, WorkerJob
from elsewhen.discord.render.entries import entry_messages, question_message
from elsewhen.discord.render.messages import Message, paginate
from elsewhen.discord.render.odds import odds_lines, reason_lines
from elsewhen.table import (
    Action,
    ActionRequest,
    Entry,
    Findings,
    Odds,
    Prompt,
    Reason,
    Refusal,
    StandaloneTable,
    View,
    Viewer,
    WorkerPool,
    command_form,
    find_action,
    find_game,
    public_copy,
)


def act(context: CommandContext, request: ActionRequest) -> list[Message]:
    request = replace(request, wait=True, warnings=True)
    return unless_posted(context, context.session.act(request))


def unless_posted(context: CommandContext, report: Entry | Prompt) -> list[Message]:
    """A private copy of a report, or nothing if the relay will post all of it."""
    if isinstance(report, Entry):
        public = public_copy(report)
        if context.may_post and public and public.parts == report.parts and not report.undone:
            return []
    return in_private(context.session.viewer, report)


def in_private(viewer: Viewer, report: Entry | Prompt) -> list[Message]:
    if isinstance(report, Entry):
        return entry_messages(report)
    if not viewer.speaks_for(report.owner):
        return [Message("It waits for someone else to answer.")]
    return [question_message(report, may_drop=viewer.gm or (viewer.did(report) and not report.thrown))]


def guest_messages(report: Entry | Prompt) -> list[Message]:
    """A roll with no campaign. The table calls its roller the GM, so the name is left to Discord to show."""
    public, report = report.audience is None, replace(report, name="")
    if isinstance(report, Prompt):
        return [question_message(report, public=public, guest=True)]
    return entry_messages(report, public=public)


def odds(context: CommandContext, request: ActionRequest) -> WorkerJob:
    """A roll's odds or a study's findings, in private."""
    view = context.view
    action = find_action(view.play.game, request.action)
    show = partial(_show_odds, action, False)
    if command_form(action).has_findings:
        return WorkerJob(lambda workers: workers.on_view(view, View.study, request), show)

    async def explained(workers: WorkerPool) -> tuple[Odds | None, list[Reason]]:
        return await workers.odds(view, request), await workers.reasons(view, request) or []

    return WorkerJob(explained, lambda found: show(*found))


def guest_odds(table: StandaloneTable, rulings: Mapping[str, str], request: ActionRequest) -> Reply:
    action = find_action(table.game, request.action)
    study, show = command_form(action).kind == "study", partial(_show_odds, action, not request.secret)
    if not study and (quick := table.quick_odds(request)):
        return show(quick)
    return WorkerJob(lambda workers: workers.run(_work_out, table.game.name, rulings, request, study), show)


def _work_out(game: str, rulings: Mapping[str, str], request: ActionRequest, study: bool) -> Odds | Findings:
    table = StandaloneTable(find_game(game), rulings)
    return table.study(request) if study else table.odds(request)


def _show_odds(
    action: type[Action], public: bool, found: Odds | Findings | None, reasons: Sequence[Reason] = ()
) -> list[Message]:
    if found is None:
        raise Refusal("Those odds depend on something that the GM keeps secret.")
    return paginate([*odds_lines(found, action), *reason_lines(reasons)], public=public)
