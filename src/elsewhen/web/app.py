"""The application: its routes, and what it opens and closes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount, Route

from elsewhen.table import Refusal
from elsewhen.web import pages
from elsewhen.web.live.rooms import Rooms
from elsewhen.web.notebook import routes as notebook
from elsewhen.web.replies import refused
from elsewhen.web.routes import (
    actions,
    assets,
    content,
    home,
    joining,
    players,
    remote,
    screen,
    settings,
    shared_screen,
    sheets,
)
from elsewhen.web.server.guards import Guards
from elsewhen.web.server.site import Settings, Site

MOST_FORM_BYTES = 2**20
"""The routes that take a file have limits of their own."""


TABLE_ROUTES = [
    *actions.ROUTES,
    *screen.ROUTES,
    *joining.ROUTES,
    *sheets.ROUTES,
    *players.ROUTES,
    *settings.ROUTES,
    *notebook.ROUTES,
    *content.ROUTES,
    *shared_screen.TABLE_ROUTES,
    *pages.TABLE_ROUTES,
]
PREFIXES = ("/gm/{campaign}/as/{through}", "/gm/{campaign}", "/play/{campaign}/as/{through}", "/play/{campaign}")


def create_app(settings: Settings) -> Starlette:
    routes = [
        *shared_screen.SITE_ROUTES,
        *(Mount(each, routes=TABLE_ROUTES) for each in PREFIXES),
        *home.ROUTES,
        *remote.ROUTES,
        *assets.ROUTES,
        *pages.SITE_ROUTES,
    ]
    # Most requests are taps, whose replies are too short to compress.
    taps = [Route(f"/{side}/{{campaign}}/actions/{{action}}", actions.act, methods=["POST"]) for side in ("play", "gm")]
    site = Site(settings)
    app = Starlette(
        routes=[*taps, Mount("", routes=routes, middleware=[Middleware(GZipMiddleware, compresslevel=5)])],
        middleware=[Middleware(Guards, site, refused), Middleware(RequestBodyLimitMiddleware, MOST_FORM_BYTES)],
        exception_handlers={Refusal: refused, HTTPException: refused},
        lifespan=_lifespan,
    )
    app.state.site = site
    app.state.rooms = Rooms(site)
    return app


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    try:
        async with app.state.rooms.opened():
            yield
    finally:
        app.state.site.close()
