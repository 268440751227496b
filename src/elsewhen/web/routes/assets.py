"""Styles, scripts and icons. A browser keeps them, and asks each time whether they have changed."""

import re
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from elsewhen.table import find_game
from elsewhen.web.render.templates import FOLDERS, digest

CHECK_FIRST = {"cache-control": "no-cache"}
_COLOUR = r"((?:[^(),]|\((?:[^()]|\([^()]*\))*\))+)"
_LIGHT_DARK = re.compile(rf"light-dark\({_COLOUR},{_COLOUR}\)")


class _Static(StaticFiles):
    def __init__(self) -> None:
        super().__init__()
        self.all_directories = [folder / "static" for folder in FOLDERS]

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if path.endswith(".css") and isinstance(response, FileResponse):
            return _stylesheet(Request(scope), Path(response.path).read_text("utf-8"))
        response.headers.update(CHECK_FIRST)
        # Windows takes media types from its registry, where a script is often plain text.
        if path.endswith(".js"):
            response.headers["content-type"] = "text/javascript; charset=utf-8"
        return response


def game_style(request: Request) -> Response:
    return _stylesheet(request, find_game(request.path_params["game"]).file("style.css"))


def _stylesheet(request: Request, source: str) -> Response:
    """Browsers before Safari 17.5 and Chrome 123 lack `light-dark()`, so it is sent as the switches in base.css."""
    style = _LIGHT_DARK.sub(r"var(--if-light,\1) var(--if-dark,\2)", source)
    headers = CHECK_FIRST | {"etag": f'"{digest(style)}"'}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(style, media_type="text/css", headers=headers)


ROUTES = [Mount("/static", _Static()), Route("/games/{game}/style.css", game_style)]
