"""What people do for themselves: take a character or switch to one, and ask the GM to watch or to come back."""

from typing import Any
from urllib.parse import unquote

from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from elsewhen.table import Character, sketches
from elsewhen.web.auth import Visit, at_table
from elsewhen.web.render.regions import portraits
from elsewhen.web.replies import beside, go

PLAYER_NAME = "player_name"
"""The field in which a newcomer may give their own name, and the cookie that carries it through the builder."""


@at_table("guest")
def characters(visit: Visit) -> Response:
    if visit.viewer.role in ("gm", "outsider"):
        return RedirectResponse(f"{visit.base}/", 303)
    view = visit.view
    played = {who: each.name for each in view.players for who in each.characters}
    context = {"free": sketches(view), "played": played, "portraits": portraits(view.play)}
    # A newcomer gets their key before they choose, so that a double tap claims once.
    return visit.with_seat(visit.page("characters.html", key=visit.session.key, **context))


@at_table("guest")
def seat(visit: Visit) -> Response:
    """Whether someone who asked the GM is still waiting."""
    key = visit.session.key
    return JSONResponse({"waiting": bool(key and key.status in ("asking", "returning"))})


@at_table("guest")
def claim(visit: Visit) -> Response:
    visit.count("tries to join")
    with beside(PLAYER_NAME, instead_of="name"):
        visit.session.joining.claim(visit.text("character"), own_name(visit))
    return _to_the_table(visit)


@at_table("guest")
def watch(visit: Visit) -> Response:
    visit.count("tries to join")
    with beside(PLAYER_NAME, instead_of="name"):
        visit.session.joining.ask_to_watch(own_name(visit) or "Watcher")
    return _to_the_table(visit)


@at_table()
def come_back(visit: Visit) -> Response:
    visit.count("tries to join")
    visit.session.joining.ask_to_return()
    return go(visit.request, f"{visit.base}/?asked=yes")


@at_table()
def switch(visit: Visit) -> Response:
    visit.count()
    visit.session.joining.switch(visit.text("character"))
    return JSONResponse({})


def welcome(visit: Visit, character: Character, **place: Any) -> Response:
    """Add a character and go to the table. Anyone but the GM then plays them."""
    visit.count()
    request = visit.text("_id") and f"add/{visit.text('_id')}"
    entry = visit.session.add(character, request, player_name=own_name(visit), **place)
    return go(visit.request, f"{visit.base}/?sheet={entry.made[0]}") if visit.viewer.gm else _to_the_table(visit)


def own_name(visit: Visit) -> str:
    return (visit.text(PLAYER_NAME) or unquote(visit.request.cookies.get(PLAYER_NAME, ""))).strip()


def _to_the_table(visit: Visit) -> Response:
    return visit.with_seat(go(visit.request, f"{visit.base}/"))


ROUTES = [
    Route("/characters", characters),
    Route("/seat", seat),
    Route("/seat", claim, methods=["POST"]),
    Route("/seat/switch", switch, methods=["POST"]),
    Route("/seat/watch", watch, methods=["POST"]),
    Route("/seat/return", come_back, methods=["POST"]),
]
