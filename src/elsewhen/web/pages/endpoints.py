"""Endpoints for pages that are either at a table, under the viewer's routes, or stand alone, under `/games/GAME`."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from elsewhen.table import AnyPlay, find_game
from elsewhen.web.auth import Caller, Endpoint, Need, Visit, arrive, at_door, at_table, read_form

ALONE = "/games/{game}"


def anywhere(need: Need) -> Callable[[Callable[[Caller], Response]], Endpoint]:
    """Make an endpoint for both places. `need` is what it asks of someone at a table."""

    def endpoint_of(handler: Callable[[Caller], Response]) -> Endpoint:
        seated, alone = at_table(need)(handler), at_door(handler)

        @wraps(handler)
        async def endpoint(request: Request) -> Response:
            return await (seated if "campaign" in request.path_params else alone)(request)

        return endpoint

    return endpoint_of


def awaiting(rate: str, need: Need = "seat") -> Callable[[Callable[[Caller], Awaitable[Response]]], Endpoint]:
    """The same for a handler that awaits a worker process. Each request counts against the limit called `rate`."""

    def endpoint_of(handler: Callable[[Caller], Awaitable[Response]]) -> Endpoint:
        @wraps(handler)
        async def endpoint(request: Request) -> Response:
            at_a_table = "campaign" in request.path_params
            caller = await arrive(request, need) if at_a_table else Caller(request, await read_form(request))
            caller.count(rate)
            return await handler(caller)

        return endpoint

    return endpoint_of


def shared_address(caller: Caller) -> str:
    """What a link for other people starts with. It is empty while only this computer can reach the server."""
    return caller.site.players_address


def play_of(caller: Caller) -> AnyPlay:
    """What this viewer knows of the campaign, or else the game as it comes."""
    if isinstance(caller, Visit):
        return caller.view.play
    game = find_game(caller.request.path_params["game"])
    return game.play(game.new_state())


def game_page(caller: Caller, template: str, /, **context: Any) -> HTMLResponse:
    """A page that knows its `game`, and the `root` of its links."""
    game = play_of(caller).game
    root = caller.base if isinstance(caller, Visit) else ALONE.format(game=game.name)
    return caller.page(template, game=game, root=root, **context)
