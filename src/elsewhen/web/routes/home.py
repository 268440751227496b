"""The routes outside any campaign: links with keys in them, and the campaigns of the host or of a visitor."""

from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from elsewhen.table import (
    EXPORT_BYTES,
    THE_GM,
    AnyGame,
    Campaigns,
    Session,
    distinct,
    find_game,
    fold,
    game_names,
    is_solo,
    new_key,
    solo_owner,
)
from elsewhen.web.auth import Caller, at_door
from elsewhen.web.replies import beside, go
from elsewhen.web.routes.links import let_phones_join, link_to
from elsewhen.web.server.site import Denied

MOST_FOR_A_VISITOR = 5
MOST_FOR_ALL_VISITORS = 1000
MOST_VISITORS_IMPORT = 10 * 2**20


@at_door
def join(caller: Caller) -> Response:
    """Move a link's key into a cookie, so that it stays in no address bar. With the host's key, `solo` names a game."""
    caller.count("tries to join")
    key = caller.request.path_params["key"]
    if caller.site.campaigns.is_host(key):
        campaign = caller.text("campaign")
        landing: Response = RedirectResponse(f"/gm/{campaign}/" if campaign.isalnum() else "/", 303)
        if game := caller.text("solo"):
            landing = _seated_alone(caller, find_game(game), None)
        return caller.remember(landing, caller.host_cookie, key)
    session = next(filter(None, (campaigns.enter(key) for campaigns in caller.site.databases())), None)
    if not (session and session.key and session.key.status == "active"):
        raise Denied("This link does not work, or no longer does; ask the GM for a new one.", 404)
    # Anyone else's role can change, so their cookie goes where any role can use it.
    first_gm = session.viewer.player == THE_GM.player
    cookie = "gm" if first_gm else "invitation" if session.key.kind == "invitation" else "seat"
    base = f"/{'gm' if first_gm else 'play'}/{session.campaign.id}"
    return caller.remember(RedirectResponse(f"{base}/", 303), cookie, key, base)


@at_door
def home(caller: Caller) -> Response:
    site, host = caller.site, caller.is_host
    if not (host or site.settings.visitors):
        return caller.page("door.html")
    real = site.campaigns.all() if host else site.campaigns.all(caller.owner) if caller.owner else []
    demos = (each for found in site.databases() if host and site.is_demo(found) for each in found.all())
    page = caller.page(
        "home.html",
        games=[*map(find_game, game_names())],
        campaigns=site.kept if site.settings.demo else [each for each in real if not is_solo(each)],
        begun=_solos_begun(caller, None if host else caller.owner) if host or caller.owner else set(),
        demos=[each for each in demos if not is_solo(each)],
        host=host,
        site=site,
        quota=MOST_FOR_A_VISITOR,
        most=EXPORT_BYTES if host else MOST_VISITORS_IMPORT,
    )
    return page if host or caller.owner else caller.remember(page, "visitor", new_key())


def _start(caller: Caller, make: Callable[[Campaigns, str | None], Session], *, demo: bool = False) -> Response:
    """Make a campaign for the host, or within the quotas, for a visitor."""
    site, owner = caller.site, _owner(caller)
    if owner is None:
        return go(caller.request, f"/gm/{make(site.demos if demo else site.campaigns, None).campaign.id}/")
    with site.admitting:
        if len(site.campaigns.all(owner)) >= MOST_FOR_A_VISITOR:
            raise Denied(f"A visitor can have {MOST_FOR_A_VISITOR} campaigns here; ask the host for another.")
        _admit_visitors_campaign(caller)
        return go(caller.request, f"/gm/{make(site.campaigns, owner).campaign.id}/")


def _admit_visitors_campaign(caller: Caller) -> None:
    """Their solo adventures take room too."""
    if sum("visitor:" in (each.owner or "") for each in caller.site.campaigns.all()) >= MOST_FOR_ALL_VISITORS:
        raise Denied("This server has no room for more visitors' campaigns; ask the host.")
    caller.count("new campaigns")


def _owner(caller: Caller) -> str | None:
    """Whose a new campaign would be: a visitor's, or with none, the host's."""
    if not (caller.is_host or caller.owner):
        raise Denied("Only the host can start a campaign here.")
    return None if caller.is_host else caller.owner


def _free_name(name: str, campaigns: Campaigns, owner: str | None) -> str:
    return distinct(name, {fold(each.name) for each in campaigns.all(owner)})


@at_door
def create(caller: Caller) -> Response:
    def make(campaigns: Campaigns, owner: str | None) -> Session:
        game = find_game(caller.text("game"))
        name = caller.name() or _free_name(f"Our {game.title} campaign", campaigns, owner)
        with beside("name"):
            return campaigns.create(name, game.name, owner=owner)

    return _start(caller, make)


@at_door
def demo(caller: Caller) -> Response:
    def make(campaigns: Campaigns, owner: str | None) -> Session:
        game = find_game(caller.text("game"))
        fresh = not any(each.game == game.name for each in campaigns.all(owner))
        return campaigns.start_demo(game, None if fresh else _free_name(f"{game.title} demo", campaigns, owner), owner)

    return _start(caller, make, demo=True)


@at_door
def adventure(caller: Caller) -> Response:
    """It lasts several evenings, so unlike a demo it is kept from the start."""

    def make(campaigns: Campaigns, owner: str | None) -> Session:
        return campaigns.start_adventure(find_game(caller.text("game")), owner=owner)

    return _start(caller, make)


@at_door
def solo(caller: Caller) -> Response:
    """Each person has one solo adventure of each game, which this begins or goes on with."""
    caller.count("tries to join")
    return _seated_alone(caller, find_game(caller.text("game")), _owner(caller))


def _solos_begun(caller: Caller, person: str | None) -> set[str]:
    return {each.game for each in caller.site.campaigns.all(solo_owner(person))}


def _seated_alone(caller: Caller, game: AnyGame, person: str | None) -> Response:
    """Even the host gets a player's seat, which shows no page before its time."""
    with caller.site.admitting:
        if person and game.name not in _solos_begun(caller, person):
            _admit_visitors_campaign(caller)
        campaign, key = caller.site.campaigns.solo_seat(game, person)
    base = f"/play/{campaign.id}"
    return caller.remember(go(caller.request, f"{base}/solo"), "seat", key, base)


@at_door
def _import(caller: Caller) -> Response:
    def make(campaigns: Campaigns, owner: str | None) -> Session:
        with beside("file"):
            return campaigns.import_(next(iter(caller.files("file").values()), b""), caller.name(), owner)

    return _start(caller, make)


async def import_(request: Request) -> Response:
    """The body is large, so who may send how much is settled before it is read."""
    visitor = await run_in_threadpool(_owner, Caller(request, FormData()))
    if visitor and int(request.headers.get("content-length", EXPORT_BYTES)) > MOST_VISITORS_IMPORT:
        raise Denied(f"A visitor's import can have {MOST_VISITORS_IMPORT >> 20} MB at most; ask the host.", 413, "file")
    return await _import(request)


@at_door
def lan(caller: Caller) -> Response:
    caller.require_host()
    let_phones_join(caller)
    return go(caller.request, "/")


@at_door
def stop(caller: Caller) -> Response:
    caller.require_host()
    if caller.site.stop is None:
        raise Denied("This server cannot be stopped from a page; stop it where it was started.", 422)
    caller.site.scheduler.on_loop(caller.site.stop())
    return caller.page("stopped.html", site=caller.site)


@at_door
def new_host_link(caller: Caller) -> Response:
    caller.require_host()
    key = caller.site.campaigns.host_key(alone=True)
    return caller.remember(go(caller.request, "/host/link"), caller.host_cookie, key)


@at_door
def host_link(caller: Caller) -> Response:
    """The link that this browser holds. It is a page of its own, so that reloading it replaces nothing."""
    caller.require_host()
    return caller.page("host-link.html", link=link_to(caller.site, caller.host_key or ""))


@at_door
def health(caller: Caller) -> Response:
    """200 while the database answers, and 503 while it does not."""
    caller.site.campaigns.current()
    return JSONResponse({"status": "ok"})


ROUTES = [
    Route("/", home),
    Route("/join/{key}", join),
    Route("/campaigns", create, methods=["POST"]),
    Route("/campaigns/import", import_, methods=["POST"], max_body_size=EXPORT_BYTES + 2**20),
    Route("/demos", demo, methods=["POST"]),
    Route("/adventures", adventure, methods=["POST"]),
    Route("/solo", solo, methods=["POST"]),
    Route("/lan", lan, methods=["POST"]),
    Route("/host/link", host_link),
    Route("/host/link", new_host_link, methods=["POST"]),
    Route("/host/stop", stop, methods=["POST"]),
    Route("/health", health),
]
