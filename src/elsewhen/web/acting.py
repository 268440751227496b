"""Doing things at the table: actions and their odds, answers, and undo."""

from functools import partial

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from elsewhen.campaign.records import Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.engine.actions import Action, Study
from elsewhen.refusal import Refusal, TooCostly
from elsewhen.table.access.views import View
from elsewhen.table.turns.request import ActionRequest
from elsewhen.table.turns.resolve import find_action
from elsewhen.web import regions
from elsewhen.web.ordering import form_for, order_of
from elsewhen.web.replies import while_wanted, worded
from elsewhen.web.site import Denied
from elsewhen.web.visit import Visit, arrive, at_table


def _action(visit: Visit) -> type[Action]:
    action = find_action(visit.table.game, visit.request.path_params["action"])
    if action.role == "gm" and not visit.viewer.gm:
        raise Denied(f"Only the GM can use {action.command()}.")
    return action


def _told(told: Entry | Prompt) -> Response:
    """What it says comes by the stream, in its place in the log."""
    return JSONResponse({"id": told.id, "waiting": isinstance(told, Prompt)})


@at_table()
def form(visit: Visit) -> Response:
    action = _action(visit)
    return visit.page("order.html", form=form_for(visit, action), study=issubclass(action, Study))


@at_table()
def act(visit: Visit) -> Response:
    visit.changing()
    return _told(visit.table.act(order_of(visit, _action(visit))))


async def odds(request: Request) -> Response:
    """A roll's odds, each character's chance at a call, or a study's findings."""
    visit = await arrive(request)
    visit.count("odds")
    action, reckoner = _action(visit), visit.site.reckoner
    order = order_of(visit, action)
    if issubclass(action, Study):
        found = await while_wanted(request, reckoner.on_view(visit.position, visit.viewer, View.study, order))
        return visit.page("odds.html", findings=found)
    if order.call:
        return await visit.site.lane.run(partial(_chances_at_call, visit, order))
    try:
        known = await while_wanted(request, reckoner.odds(visit.position, visit.viewer, order))
    except TooCostly:
        return visit.page("odds.html", hint="These odds would take too long to work out. You can still roll.")
    except Refusal as refusal:
        return visit.page("odds.html", hint=worded(refusal))
    if known is None:
        return visit.page("odds.html", hint="The odds hang on something that the GM keeps hidden.")
    means = ", ".join(f"{name} {round(mean, 1):g}" for name, mean in known.means.items() if round(mean, 1))
    return visit.page("odds.html", odds=known, action=action, means=means)


def _chances_at_call(visit: Visit, order: ActionRequest) -> Response:
    view = View(visit.position.uncalled(), visit.viewer)
    view.intent(order)
    party = {who: each.name for who, each in view.play.party.items() if order.who in (None, who)}
    chances = {who: regions.chance(view, replace(order, who=who, call=False)) for who in party}
    known = {who: chance for who, chance in chances.items() if chance is not None}
    if not known:
        return visit.page("odds.html", hint="Settle more of the roll to see each character's chance.")
    return visit.page("odds.html", chances=known, names=party)


@at_table()
def answer(visit: Visit) -> Response:
    """With no `answer`, `dice` or `cards`, what the question wants is left to chance."""
    visit.changing()
    dice, cards, turn = visit.text("dice"), visit.text("cards"), visit.text("turn")
    reply = Script() if visit.text("_by_chance") else Script.parse(dice or None, cards or None, visit.text("answer"))
    at = int(turn) if turn.isdecimal() and len(turn) < 10 else None
    return _told(visit.table.answer(visit.request.path_params["question"], reply, turn=at))


@at_table()
def drop(visit: Visit) -> Response:
    visit.changing()
    return _told(visit.table.drop(visit.request.path_params["question"]))


@at_table()
def undo(visit: Visit) -> Response:
    visit.changing()
    return _told(visit.table.undo(visit.text("entry") or None, visit.text("_id")))


@at_table()
def redo(visit: Visit) -> Response:
    visit.changing()
    return _told(visit.table.redo(visit.text("entry") or None, visit.text("_id")))


ROUTES = [
    Route("/actions/{action}", act, methods=["POST"]),
    Route("/actions/{action}", form),
    Route("/actions/{action}/odds", odds, methods=["POST"]),
    Route("/questions/{question}", answer, methods=["POST"]),
    Route("/questions/{question}/drop", drop, methods=["POST"]),
    Route("/undo", undo, methods=["POST"]),
    Route("/redo", redo, methods=["POST"]),
]
