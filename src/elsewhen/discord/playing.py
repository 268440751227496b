"""Giving an order, and what to say to whoever gave it.

In a bound channel the relay does all the public telling, so a reply holds only what the channel will not show.
"""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace

from elsewhen.campaign.records import Entry, Prompt
from elsewhen.discord import telling
from elsewhen.discord.messages import Message, pages
from elsewhen.discord.visits import Costly, Reply, Visit
from elsewhen.engine import Findings, Odds, Roll, Study
from elsewhen.engine.game import find_game
from elsewhen.engine.probability import glance
from elsewhen.refusal import Refusal
from elsewhen.table.access.views import View
from elsewhen.table.chat.outbox import watched
from elsewhen.table.requests.request import ActionRequest, Viewer
from elsewhen.table.requests.resolve import find_action
from elsewhen.table.standalone import StandaloneTable


def act(visit: Visit, order: ActionRequest) -> list[Message]:
    return beyond_the_channel(visit, visit.seated.act(order))


def beyond_the_channel(visit: Visit, told: Entry | Prompt) -> list[Message]:
    if isinstance(told, Entry):
        public = watched(told)
        if visit.may_post and public and public.parts == told.parts and not told.undone:
            return []
    return in_private(visit.bound.viewer, told)


def in_private(viewer: Viewer, told: Entry | Prompt) -> list[Message]:
    if isinstance(told, Entry):
        return telling.entry_messages(told)
    if not viewer.speaks_for(told.owner):
        return [Message("It waits for someone else to answer.")]
    return [telling.question_message(told, may_drop=viewer.gm or (told.by == viewer.id and not told.thrown))]


def act_loose(visit: Visit, loose: StandaloneTable, order: ActionRequest) -> list[Message]:
    return loosely(visit.passer.act(loose, order))


def loosely(told: Entry | Prompt) -> list[Message]:
    """A roll with no campaign. The table takes its roller for the GM; Discord shows who it was."""
    public, told = told.audience is None, replace(told, name="")
    if isinstance(told, Prompt):
        return [telling.question_message(told, public=public, loose=True)]
    return telling.entry_messages(told, public=public)


def weigh(visit: Visit, order: ActionRequest) -> Costly:
    table, show = visit.seated, partial(_show, order, False)
    position, viewer = table.snapshot(), table.viewer
    if issubclass(find_action(table.game, order.action), Study):
        return Costly(lambda reckoner: reckoner.on_view(position, viewer, View.study, order), show)
    return Costly(lambda reckoner: reckoner.odds(position, viewer, order), show)


def weigh_loose(loose: StandaloneTable, rulings: Mapping[str, str], order: ActionRequest) -> Reply:
    action, show = loose.intent(order).action, partial(_show, order, not order.secret)
    if isinstance(action, Roll) and (quick := glance(action, action.mechanic(loose.play))):
        return show(quick)
    return Costly(lambda reckoner: reckoner.run(_weighed, loose.game.name, rulings, order), show)


def _weighed(game: str, rulings: Mapping[str, str], order: ActionRequest) -> Odds | Findings:
    loose = StandaloneTable(find_game(game), rulings)
    return loose.study(order) if issubclass(find_action(loose.game, order.action), Study) else loose.odds(order)


def _show(order: ActionRequest, public: bool, found: Odds | Findings | None) -> list[Message]:
    if found is None:
        raise Refusal("Those odds depend on something that the GM keeps secret.")
    heading = f"Odds of {order.action.replace('-', ' ')}"
    lines = telling.findings_lines(found) if isinstance(found, Findings) else telling.odds_lines(heading, found)
    return pages(lines, public=public)
