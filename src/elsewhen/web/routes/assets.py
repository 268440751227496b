"""Styles, scripts, fonts and icons. A browser keeps them, and asks each time whether they have changed."""

import re
from pathlib import Path

from msgspec.structs import asdict
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from elsewhen.table import AnyGame, Look, find_game, game_names
from elsewhen.web.render.fonts import font_files, font_rules, woff2
from elsewhen.web.render.templates import FOLDERS, digest

CHECK_FIRST = {"cache-control": "no-cache"}
KEEP = {"cache-control": "max-age=31536000, immutable"}
SURFACES = ":is(.top, .bar, .portrait, .latest)"
"""The colours are worked out afresh on these, so that a game can keep them dark by day. base.css has the same list."""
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
    game = find_game(request.path_params["game"])
    return _stylesheet(request, _look(game) + game.file("style.css"))


def every_look(request: Request) -> Response:
    """For a page of no game: the plain look, and each game's own inside an element that has its `data-game`."""
    looks = (_look(find_game(name)) for name in game_names())
    return _stylesheet(request, _variables(":root", Look()) + "".join(looks))


def picture(request: Request) -> Response:
    pictures = find_game(request.path_params["game"]).pictures
    if (path := pictures.get(request.path_params["name"])) is None:
        raise HTTPException(404)
    return _checked(request, path.read_text("utf-8"), "image/svg+xml")


def font(request: Request) -> Response:
    families = find_game(request.path_params["game"]).look.fonts
    faces = {name: face for family in families for name, face in font_files(family).items()}
    if (face := faces.get(request.path_params["file"])) is None:
        raise HTTPException(404)
    return Response(woff2(face), media_type="font/woff2", headers=KEEP)


def _look(game: AnyGame) -> str:
    faces = (font_rules(family, f"/games/{game.name}/fonts") for family in game.look.fonts)
    root = f'[data-game="{game.name}"]'
    # A game that names no look may set the variables on `:root` in its own stylesheet.
    return "".join(faces) + _variables(root if game.look == Look() else f"{root}, {root} {SURFACES}", game.look)


def _variables(selector: str, look: Look) -> str:
    dark = asdict(look.dark)
    values = {name: f"light-dark({light}, {dark[name]})" for name, light in asdict(look.light).items()}
    for name in ("heading_font", "text_font", "label_font"):
        values[name] = (
            f'"{family}", system-ui, sans-serif' if (family := getattr(look, name)) else "system-ui, sans-serif"
        )
    declarations = "".join(f"--{name.replace('_', '-')}: {value}; " for name, value in values.items())
    return f"{selector} {{ {declarations}}}\n"


def _stylesheet(request: Request, source: str) -> Response:
    """Browsers before Safari 17.5 and Chrome 123 lack `light-dark()`, so it is sent as the switches in base.css."""
    return _checked(request, _LIGHT_DARK.sub(r"var(--if-light,\1) var(--if-dark,\2)", source), "text/css")


def _checked(request: Request, text: str, media_type: str) -> Response:
    headers = CHECK_FIRST | {"etag": f'"{digest(text)}"'}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(text, media_type=media_type, headers=headers)


ROUTES = [
    Mount("/static", _Static()),
    Route("/looks.css", every_look),
    Route("/games/{game}/style.css", game_style),
    Route("/games/{game}/pictures/{name}.svg", picture),
    Route("/games/{game}/fonts/{file}", font),
]
