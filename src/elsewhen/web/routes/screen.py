"""The table's screen, its stream of changes, and its log."""

import asyncio
from functools import partial
from itertools import takewhile

from msgspec.structs import replace
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from elsewhen.table import Action, ActionForm, AnyGame, Forbidden, Refusal, Unavailable, game_names, is_solo
from elsewhen.web.auth import Visit, at_table, site_of
from elsewhen.web.live.listener import MOST_BEHIND, RELOAD, Listener
from elsewhen.web.live.rooms import Rooms
from elsewhen.web.live.stream import EventStream
from elsewhen.web.notebook.regions import open_pages, surroundings_with_pages
from elsewhen.web.render import regions
from elsewhen.web.render.regions import Screen
from elsewhen.web.render.templates import blank_form, is_whisper_to

PAGE_OF_LOG = 30
POLL_SECONDS = {"short": 0.5, "long": 20}
"""How long a poll waits for news. A page that is not sure of its connection begins with a short one."""
WHISPERS_REACH = 300
"""How far back in the log a page that is opened looks for entries and whispers that have not been read."""


def screen_of(visit: Visit) -> Screen:
    return Screen(visit.viewer, visit.base, visit.query.get("sheet", ""), open_pages(visit.query.getlist("has")))


@at_table("guest")
def table(visit: Visit) -> Response:
    session = visit.session
    if visit.viewer.role == "outsider":
        return visit.bare_page("locked-out.html", 403, key=session.key, asked=visit.text("asked"))
    if visit.viewer.role == "guest":
        return RedirectResponse(f"{visit.base}/characters", 303)
    if is_solo(session.campaign) and not visit.viewer.gm:
        return RedirectResponse(f"{visit.base}/solo", 303)
    recent = session.log(most=WHISPERS_REACH)[::-1]
    log = recent[:PAGE_OF_LOG]
    if session.campaign.game not in game_names():
        return visit.bare_page("uninstalled.html", entries=regions.entries(screen_of(visit), log))
    view = visit.view
    screen = replace(screen_of(visit), viewer=view.viewer)
    around = surroundings_with_pages(screen, session, view, session.people.requests())
    around |= regions.attendance(session.attendance.others()) if screen.viewer.gm else {}
    read = session.attendance.last_read()
    return visit.page(
        "table.html",
        read=read or "",
        missed=sum(entry.by != view.viewer.id for entry in takewhile(lambda each: read and each.id != read, recent)),
        screen=screen,
        entries=regions.entries(screen, log),
        regions=regions.pending(screen, view, reachable=visit.site.reachable) | around,
        menu=_menu(view.actions, view.play.game),
        more_log=len(recent) > PAGE_OF_LOG,
        whispers=[entry.id for entry in recent if is_whisper_to(entry, view.viewer)],
        demo=visit.site.is_demo(visit.campaigns),
        has_home=visit.is_host or bool(visit.owner),
        own_base=visit.own_base,
    )


def _menu(allowed: list[type[Action]], game: AnyGame) -> dict[str, list[ActionForm]]:
    groups: dict[str, list[ActionForm]] = {"Rolls": [], "Studies": [], f"{game.title} actions": [], "At any table": []}
    for action in allowed:
        form = blank_form(action)
        kinds = (form.kind == "roll", form.kind == "study", action in game.actions, True)
        groups[[*groups][kinds.index(True)]].append(form)
    return {title: group for title, group in groups.items() if group}


@at_table()
def earlier(visit: Visit) -> Response:
    log = visit.session.log(before=visit.text("before") or None, most=PAGE_OF_LOG)
    return HTMLResponse("".join(regions.entries(screen_of(visit), reversed(log))))


@at_table()
def attendance(visit: Visit) -> Response:
    """A page says that it is open, and how far it has been read."""
    visit.count("reports of attendance")
    visit.session.attendance.report(visit.text("read"), looking=visit.text("looking") != "no")
    return Response(status_code=204)


async def events(request: Request) -> Response:
    """`after` is the last entry that the page has, and `has` the versions of its regions. `poll` makes it a poll."""
    # Counted from now, since the time that it takes to catch up depends on hidden entries.
    seconds = POLL_SECONDS.get(request.query_params.get("poll", ""))
    until = seconds and asyncio.get_running_loop().time() + seconds
    after = request.headers.get("last-event-id") or request.query_params.get("after") or None
    visit, cursor = await site_of(request).scheduler.run(partial(_catching_up, request, after))
    if cursor is None:
        return Response(RELOAD, media_type="text/event-stream")
    rooms: Rooms = request.app.state.rooms
    listener = Listener(visit.session, screen_of(visit), cursor, visit.query.getlist("has"))
    rooms.require_space(visit.campaigns, listener)
    return EventStream(rooms.stream(visit.campaigns, listener, until), request.scope)


def _catching_up(request: Request, after: str | None) -> tuple[Visit, int | None]:
    """A page that is far behind, or whose last entry is not in its log, gets no cursor: it is better loaded afresh."""
    visit = Visit(request, FormData(), "seat")
    try:
        cursor = visit.session.cursor_after(after)
    except (Forbidden, Unavailable):
        raise
    except Refusal:
        return visit, None
    return visit, cursor if len(visit.session.log(after=after, most=MOST_BEHIND)) < MOST_BEHIND else None


ROUTES = [
    Route("/", table),
    Route("/log", earlier),
    Route("/events", events),
    Route("/attendance", attendance, methods=["POST"]),
]
