"""Doing things at the table: actions and their odds, answers, and undo."""

from functools import partial

from msgspec.json import encode
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from elsewhen.table import (
    ActionRequest,
    Entry,
    Forbidden,
    OddsSummary,
    Prompt,
    Refusal,
    Script,
    TooCostly,
    View,
    find_action,
    summarize,
)
from elsewhen.web.action_form import drawn_form, request_of
from elsewhen.web.auth import Visit, arrive, at_table
from elsewhen.web.render.templates import blank_form
from elsewhen.web.replies import while_wanted, worded


def _told(told: Entry | Prompt) -> Response:
    """The reply holds only an id. The entry or the question itself reaches the page by its stream."""
    return Response(encode({"id": told.id, "waiting": isinstance(told, Prompt)}), media_type="application/json")


@at_table()
def form(visit: Visit) -> Response:
    return visit.page("action.html", drawn=drawn_form(visit))


@at_table("turn")
def act(visit: Visit) -> Response:
    visit.count()
    return _told(visit.session.act(request_of(visit)))


async def odds(request: Request) -> Response:
    """A roll's odds, each character's chance at a call, or a study's findings."""
    visit = await arrive(request)
    visit.count("odds")
    asked, workers = request_of(visit), visit.site.worker_pool
    action = find_action(visit.session.game, asked.action)
    if (form := blank_form(action)).kind == "study":
        found = await while_wanted(request, workers.on_view(visit.view, View.study, asked))
        return visit.page("odds.html", summary=summarize(found, action))
    if asked.call:
        return await visit.site.scheduler.run(partial(_chances_at_call, visit, asked))
    try:
        if form.has_findings:
            found = await while_wanted(request, workers.on_view(visit.view, View.study, asked))
            return visit.page("odds.html", summary=summarize(found, action))
        known = await while_wanted(request, workers.odds(visit.view, asked))
    except Forbidden:
        raise
    except TooCostly:
        return await visit.site.scheduler.run(partial(_chance_alone, visit, asked))
    except Refusal as refusal:
        return visit.page("odds.html", hint=worded(refusal))
    if known is None:
        return visit.page("odds.html", hint="The odds hang on something that the GM keeps hidden.")
    only_a_price = known.prices and known.chance == 1
    return visit.page("odds.html", summary=summarize(known, action), chance=None if only_a_price else known.chance)


def _chance_alone(visit: Visit, asked: ActionRequest) -> Response:
    if (chance := visit.view.chance(asked)) is None:
        return visit.page("odds.html", hint="These odds would take too long to work out. You can still roll.")
    summary = OddsSummary(lines=["The other outcomes would take too long to work out."], success=chance)
    return visit.page("odds.html", summary=summary, chance=chance)


def _chances_at_call(visit: Visit, asked: ActionRequest) -> Response:
    view = visit.view
    if not (labels := view.chance_labels_at_call(asked)):
        return visit.page("odds.html", hint="Settle more of the roll to see each character's chance.")
    chances = view.chances_at_call(asked)
    return visit.page("odds.html", called=[(view.play[who].name, chances[who], labels[who]) for who in labels])


@at_table("turn")
def answer(visit: Visit) -> Response:
    """With no `answer`, `dice` or `cards`, what the question wants is left to chance."""
    visit.count()
    dice, cards, turn = visit.text("dice"), visit.text("cards"), visit.text("turn")
    reply = Script() if visit.text("_by_chance") else Script.parse(dice or None, cards or None, visit.text("answer"))
    at = int(turn) if turn.isdecimal() and len(turn) < 10 else None
    return _told(visit.session.answer(visit.request.path_params["question"], reply, turn=at, said=visit.text("say")))


@at_table()
def drop(visit: Visit) -> Response:
    visit.count()
    return _told(visit.session.drop(visit.request.path_params["question"]))


@at_table()
def fate(visit: Visit) -> Response:
    """Whether an action or undo that was sent under an `_id` was done, for a page that never got its answer."""
    return JSONResponse({"done": visit.session.has_done(visit.text("id"))})


@at_table()
def undo(visit: Visit) -> Response:
    visit.count()
    return _told(visit.session.undo(visit.text("entry") or None, visit.text("_id")))


@at_table()
def redo(visit: Visit) -> Response:
    visit.count()
    return _told(visit.session.redo(visit.text("entry") or None, visit.text("_id")))


ROUTES = [
    Route("/actions/{action}", act, methods=["POST"]),
    Route("/actions/{action}", form),
    Route("/actions/{action}/odds", odds, methods=["POST"]),
    Route("/questions/{question}", answer, methods=["POST"]),
    Route("/questions/{question}/drop", drop, methods=["POST"]),
    Route("/requests", fate),
    Route("/undo", undo, methods=["POST"]),
    Route("/redo", redo, methods=["POST"]),
]
