"""The shared screen: its page, a television's way in, and the GM's dialog for both.

Under `screen/`, a `Visit` has the session of an anonymous watcher, so the stream and the pictures are the usual routes.
"""

from msgspec import Struct
from msgspec.structs import replace
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route

from elsewhen.table import Node, PageView, Refusal, ScreenContent, new_key, pairing_code, plain_text, stage_of
from elsewhen.web.auth import Caller, Visit, at_door, at_table
from elsewhen.web.notebook import reading
from elsewhen.web.notebook.addresses import picture_address
from elsewhen.web.notebook.controls import PageControls
from elsewhen.web.render import regions
from elsewhen.web.render.regions import Screen
from elsewhen.web.routes import screen as table_screen
from elsewhen.web.routes.links import link_to


class Exhibit(Struct, frozen=True):
    """A page with its first picture taken out, to stand beside the text."""

    page: PageView
    text: str
    picture: str
    caption: str


@at_table()
def shared_screen(visit: Visit) -> Response:
    content, screen = visit.session.shared_screen.content(), Screen(visit.viewer, visit.base)
    play, portraits = content.view.play, visit.session.pages.portraits().items()
    pictures = {who: f"{picture_address(visit.base, page)}?version={digest[:8]}" for who, (page, digest) in portraits}
    return visit.bare_page(
        "shared-screen.html",
        game=play.game,
        state=play.state,
        content=content,
        screen=screen,
        exhibit=_exhibit(visit, screen, content),
        link=link_to(visit.site, content.invitation) if content.invitation else None,
        stage=stage_of(play),
        pictures=pictures,
        portraits=regions.portraits(play, pictures),
        turns=[*play.game.turn_order(play)],
    )


def _exhibit(visit: Visit, screen: Screen, content: ScreenContent) -> Exhibit | None:
    """The shown page or else the scene's, passing over one that has been hidden again."""
    for wanted in filter(None, (content.shown, content.view.play.state.scene)):
        try:
            page = visit.session.pages.read(wanted)
        except Refusal:
            continue
        controls = PageControls(screen, visit.session, view=content.view)
        first = next((node for node in page.tree.walk() if node.kind == "picture"), None)
        if not (first and first.target):
            return Exhibit(page, controls.html(page), "", "")
        rest = replace(page, tree=_without(page.tree, first))
        text = controls.html(rest) if plain_text(rest.tree) else ""
        return Exhibit(page, text, f"{controls.address(first.target)}?full=yes", plain_text(first))
    return None


def _without(node: Node, unwanted: Node) -> Node:
    return replace(node, children=tuple(_without(each, unwanted) for each in node.children if each is not unwanted))


@at_door
def television(caller: Caller) -> Response:
    """It shows a code until a GM has typed that in, and from then on leads to their table's shared screen."""
    caller.count("tries to join")
    key = "" if caller.text("another") else caller.request.cookies.get("screen", "")
    found = (campaigns.enter_as_television(key, caller.device) for campaigns in caller.site.databases())
    session = next(filter(None, found), None) if key else None
    if session and session.viewer.role != "outsider":
        return RedirectResponse(f"/play/{session.campaign.id}/screen/", 303)
    key = new_key() if session or not key else key
    return caller.remember(caller.page("television.html", code=pairing_code(key)), "screen", key)


def _dialog(visit: Visit, *, paired: bool = False) -> Response:
    visit.session.require_gm("set up the shared screen")
    address = visit.site.players_address.removeprefix("http://")
    return visit.bare_page("shared-screen-dialog.html", address=address, paired=paired)


@at_table()
def dialog(visit: Visit) -> Response:
    return _dialog(visit)


@at_table()
def pair(visit: Visit) -> Response:
    visit.count("tries to join")
    visit.session.shared_screen.pair(visit.text("code"))
    return _dialog(visit, paired=True)


@at_table()
def switch(visit: Visit) -> Response:
    visit.count()
    if invitation := visit.text("to") == "invitation":
        visit.session.people.invitation()  # It is made when it is first asked for.
    visit.session.shared_screen.switch(invitation=invitation, request=visit.text("_id") or None)
    return JSONResponse({})


_SCREEN_ROUTES = [
    Route("/", shared_screen),
    Route("/events", table_screen.events),
    Route("/notebook/pictures/{page}", reading.picture),
]
SITE_ROUTES = [
    Route("/tv", television),
    *(Mount(f"/{side}/{{campaign}}/screen", routes=_SCREEN_ROUTES) for side in ("gm", "play")),
]
TABLE_ROUTES = [
    Route("/television", dialog),
    Route("/television", pair, methods=["POST"]),
    Route("/television/switch", switch, methods=["POST"]),
]
