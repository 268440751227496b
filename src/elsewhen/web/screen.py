"""The table's screen, its stream of changes, and its log."""

from functools import partial

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route

from elsewhen.engine.actions import Action, Roll, Study
from elsewhen.engine.game import AnyGame, game_names
from elsewhen.refusal import Refusal, Unavailable
from elsewhen.table.turns.request import THE_GM
from elsewhen.table.turns.resolve import actions
from elsewhen.web import regions
from elsewhen.web.live import MOST_BEHIND, RELOAD, Listener, Rooms
from elsewhen.web.regions import Screen
from elsewhen.web.visit import Visit, at_table, site_of

PAGE_OF_LOG = 30


def screen_of(visit: Visit) -> Screen:
    return Screen(visit.viewer, visit.base, visit.query.get("sheet", ""))


@at_table("guest")
def table(visit: Visit) -> Response:
    campaign, screen = visit.table.campaign, screen_of(visit)
    log = visit.table.log(most=PAGE_OF_LOG)
    told = {"entries": regions.entries(screen, reversed(log)), "screen": screen}
    if campaign.game not in game_names():
        return visit.bare_page("uninstalled.html", **told)
    view = visit.view
    if not (view.play.gm or view.play.who):
        return RedirectResponse(f"{visit.base}/characters", 303)
    rendered = regions.questions(screen, view) | regions.surroundings(screen, view, visit.seats.roster(campaign.id))
    allowed = [each for each in actions(view.play.game).values() if view.play.gm or each.role != "gm"]
    return visit.page(
        "table.html",
        regions=rendered,
        menu=_menu(allowed, view.play.game),
        more_log=len(log) == PAGE_OF_LOG,
        demo=visit.site.is_demo(visit.table.campaigns),
        has_home=visit.is_host or bool(visit.owner),
        **told,
    )


def _menu(allowed: list[type[Action]], game: AnyGame) -> dict[str, list[type[Action]]]:
    groups: dict[str, list[type[Action]]] = {
        "Rolls": [],
        "Studies": [],
        f"{game.title} actions": [],
        "At any table": [],
    }
    for action in allowed:
        kinds = (issubclass(action, Roll), issubclass(action, Study), action in game.actions, True)
        groups[[*groups][kinds.index(True)]].append(action)
    return {title: group for title, group in groups.items() if group}


@at_table()
def earlier(visit: Visit) -> Response:
    log = visit.table.log(before=visit.text("before") or None, most=PAGE_OF_LOG)
    return HTMLResponse("".join(regions.entries(screen_of(visit), reversed(log))))


async def events(request: Request) -> Response:
    """`after` is the last entry that the page has, and `has` the versions of its regions."""
    after = request.headers.get("last-event-id") or request.query_params.get("after") or None
    visit, cursor = await site_of(request).lane.run(partial(_catching_up, request, after))
    if cursor is None:
        return Response(RELOAD, media_type="text/event-stream")
    rooms: Rooms = request.app.state.rooms
    listener = Listener(screen_of(visit), visit.held, cursor, visit.query.getlist("has"))
    if not (visit.owner and visit.owner == visit.table.campaign.owner):
        listener.admitted = visit.still_host
    rooms.check_room(visit.table, listener.screen)
    stream = rooms.stream(visit.table.seen_by(THE_GM), listener)
    return StreamingResponse(stream, media_type="text/event-stream", headers={"x-accel-buffering": "no"})


def _catching_up(request: Request, after: str | None) -> tuple[Visit, int | None]:
    """A page that is far behind, or whose last entry is not in its log, gets no cursor: it is better loaded afresh."""
    visit = Visit(request, FormData(), "seat")
    try:
        cursor = visit.table.number_of(after) if after else 0
    except Unavailable:
        raise
    except Refusal:
        return visit, None
    return visit, cursor if len(visit.table.log(after=after, most=MOST_BEHIND)) < MOST_BEHIND else None


ROUTES = [Route("/", table), Route("/log", earlier), Route("/events", events)]
