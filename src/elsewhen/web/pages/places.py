"""A page is either at a table, under that viewer's routes, or stands alone, under `/games/GAME`."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from elsewhen.table import AnyPlay, find_game
from elsewhen.web.auth import Caller, Endpoint, Need, Visit, arrive, at_door, at_table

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


def reckoning(handler: Callable[[Caller], Awaitable[Response]]) -> Endpoint:
    """The same for a GET that awaits the odds workers, which counts against the caller's rate of odds."""

    @wraps(handler)
    async def endpoint(request: Request) -> Response:
        caller = await arrive(request) if "campaign" in request.path_params else Caller(request, FormData())
        caller.count("odds")
        return await handler(caller)

    return endpoint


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
