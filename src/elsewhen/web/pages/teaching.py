"""What a page fetches to teach its game: terms, the welcome, the guided roll, and the reasons for a chance."""

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from elsewhen.table import AnyPlay, Forbidden, Refusal, explain, first_roll_steps, spellings, welcome
from elsewhen.web.action_form import request_of
from elsewhen.web.auth import Caller, Visit, at_table
from elsewhen.web.pages.endpoints import ALONE, anywhere, play_of
from elsewhen.web.replies import worded


def _reader(caller: Caller) -> AnyPlay:
    """The character whose numbers are wanted: `who` if that is one of the party, or else the viewer's own."""
    play = play_of(caller)
    return play.acting(caller.text("who")) if caller.text("who") in play.party else play


@anywhere("guest")
def terms(caller: Caller) -> Response:
    return JSONResponse({"terms": spellings(_reader(caller))})


@anywhere("guest")
def term(caller: Caller) -> Response:
    return caller.page("term.html", told=explain(_reader(caller), caller.text("word")))


@at_table()
def welcome_page(visit: Visit) -> Response:
    return visit.page("welcome.html", told=welcome(visit.session))


@at_table()
def first_roll(visit: Visit) -> Response:
    return JSONResponse({"steps": first_roll_steps(visit.session.game)})


@at_table()
def reasons(visit: Visit) -> Response:
    visit.count("odds")
    try:
        found = visit.view.reasons(request_of(visit))
    except Forbidden:
        raise
    except Refusal as refusal:
        return visit.page("reasons.html", reasons=[], hint=worded(refusal))
    hidden = "The GM keeps part of this roll hidden, so its chance cannot be explained."
    hint = hidden if found is None else "There is nothing to compare it with."
    return visit.page("reasons.html", reasons=found or [], hint=hint)


TABLE_ROUTES = [
    Route("/terms", terms),
    Route("/terms/explanation", term),
    Route("/welcome", welcome_page),
    Route("/first-roll", first_roll),
    Route("/actions/{action}/reasons", reasons, methods=["POST"]),
]
SITE_ROUTES = [Route(f"{ALONE}/terms", terms), Route(f"{ALONE}/terms/explanation", term)]
