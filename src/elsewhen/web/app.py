"""The application: its routes, and what it opens and closes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount

from elsewhen.refusal import Refusal
from elsewhen.web import acting, assets, home, joining, keeping, pages, screen, seating
from elsewhen.web.guards import Guards
from elsewhen.web.live import Rooms
from elsewhen.web.replies import refused
from elsewhen.web.site import Settings, Site

MOST_FORM_BYTES = 2**20
"""The routes that take a file have limits of their own."""


def create_app(settings: Settings) -> Starlette:
    at_table = [*screen.ROUTES, *acting.ROUTES, *joining.ROUTES, *seating.ROUTES, *keeping.ROUTES, *pages.TABLE_ROUTES]
    sides = ("/gm/{campaign}/as/{through}", "/gm/{campaign}", "/play/{campaign}")
    routes = [*(Mount(side, routes=at_table) for side in sides), *home.ROUTES, *assets.ROUTES, *pages.SITE_ROUTES]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guards, settings), Middleware(GZipMiddleware, compresslevel=5)],
        exception_handlers={Refusal: refused, HTTPException: refused},
        lifespan=_lifespan,
        max_body_size=MOST_FORM_BYTES,
    )
    app.state.site = site = Site(settings)
    app.state.rooms = Rooms(site.lane)
    return app


@asynccontextmanager
async def _lifespan(app: Starlette) -> AsyncIterator[None]:
    try:
        async with app.state.rooms.opened():
            yield
    finally:
        app.state.site.close()
