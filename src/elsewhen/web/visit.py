"""Who is asking. Each way in has a cookie of its own, so one browser can be GM in one tab and player in the next."""

from collections.abc import Awaitable, Callable, Mapping
from functools import cached_property, wraps
from typing import Any, Literal, TypeAlias

from starlette.datastructures import FormData, UploadFile
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response

from elsewhen.campaign.records import Campaign
from elsewhen.documents.files import MOST_BYTES
from elsewhen.engine.fields import Text
from elsewhen.refusal import Refusal, Unavailable
from elsewhen.table.access.keys import Pass, Role, Seats, pass_id
from elsewhen.table.access.views import Snapshot, View
from elsewhen.table.table import Table
from elsewhen.table.turns.request import THE_GM
from elsewhen.web.rendering import render
from elsewhen.web.replies import beside
from elsewhen.web.site import Denied, Site

MOST_UPLOAD = MOST_BYTES + 2**20
"""A sheet or a pack, with the rest of its form."""
A_YEAR = 365 * 24 * 3600
NO_SEAT = "You have no seat at this table. Open the link that the GM gave you, or ask for a new one."

Need: TypeAlias = Literal["guest", "seat", "gm"]
Endpoint: TypeAlias = Callable[[Request], Awaitable[Response]]


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


class Caller:
    """Any request, with its form read."""

    def __init__(self, request: Request, form: FormData) -> None:
        self.request, self.form = request, form
        self.site = site_of(request)
        self.query = request.query_params
        self.address = request.client.host if request.client else ""

    def text(self, name: str) -> str:
        """A value from the form, or else from the query."""
        value = self.form.get(name, self.query.get(name, ""))
        return value if isinstance(value, str) else ""

    def name(self) -> str | None:
        """The name that was typed, if any."""
        with beside("name"):
            return Text("").read(self.text("name")) or None

    def files(self, name: str) -> dict[str, bytes]:
        uploads = (each for each in self.form.getlist(name) if isinstance(each, UploadFile))
        return {each.filename: each.file.read() for each in uploads if each.filename}

    @property
    def host_cookie(self) -> str:
        """Cookies know no ports, and a demo may run beside the real server."""
        return f"host-{self.site.settings.port}"

    @cached_property
    def is_host(self) -> bool:
        return self.still_host()

    def still_host(self) -> bool:
        """Looked up afresh, since a stream outlasts its request."""
        key = self.request.cookies.get(self.host_cookie)
        held = Seats(self.site.campaigns).holding(key) if key else None
        return held is not None and held.role == "host"

    @property
    def owner(self) -> str | None:
        """What a visitor's own campaigns are filed under."""
        key = self.request.cookies.get("visitor")
        return f"visitor:{pass_id(key)}" if key and self.site.settings.visitors else None

    def remember(self, response: Response, cookie: str, key: str, path: str = "/") -> Response:
        secure = self.site.settings.base_url.startswith("https:")
        response.set_cookie(cookie, key, A_YEAR, path=path, secure=secure, httponly=True, samesite="lax")
        return response

    def page(self, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
        return HTMLResponse(render(template, **context), status)


class Visit(Caller):
    """A request under `/gm/ID`, `/play/ID`, or `/gm/ID/as/CHARACTER`, where the GM looks through a player's eyes."""

    def __init__(self, request: Request, form: FormData, need: Need) -> None:
        super().__init__(request, form)
        campaign, self.through = request.path_params["campaign"], request.path_params.get("through")
        side = "gm" if request.scope["path"].startswith("/gm/") else "play"
        self.base = f"/{side}/{campaign}"
        """What this viewer's routes start with."""
        table, self.held = self._as_gm(campaign) if side == "gm" else self._as_player(campaign, need)
        self.table = table.seen_by(table.player_of(self.through)) if self.through else table
        self.viewer = self.table.viewer
        if self.through:
            self.base += f"/as/{self.viewer.character}"
        if need == "gm" and not self.viewer.gm:
            raise Denied("Only the GM can do that.")

    @cached_property
    def position(self) -> Snapshot:
        """The whole truth, for the reckoner. Nothing is rendered from it."""
        return self.table.snapshot()

    @cached_property
    def view(self) -> View:
        return View(self.position, self.viewer)

    @property
    def seats(self) -> Seats:
        return Seats(self.table.campaigns)

    def count(self, what: str) -> None:
        seat = THE_GM if self.through else self.viewer
        self.site.count(what, f"{self.table.campaign.id}/{seat.id or self.address}")

    def changing(self, what: str = "actions") -> None:
        """To be called before anything is changed."""
        if self.through:
            raise Denied("You are only looking through this player's eyes; go back to the GM's screen to act.")
        self.count(what)

    def page(self, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
        return self.bare_page(template, status, **{"game": self.table.game, "play": self.view.play} | context)

    def bare_page(self, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
        """A page that needs no game."""
        known = {"base": self.base, "campaign": self.table.campaign, "viewer": self.viewer, "through": self.through}
        return super().page(template, status, **known | context)

    def _as_gm(self, campaign: str) -> tuple[Table, Pass | None]:
        table, held = self._opened(campaign, "gm", "gm")
        if table:
            return table, held
        table = _find(self.site, campaign)
        if table and ((self.owner and table.campaign.owner == self.owner) or self.is_host):
            return table.seen_by(THE_GM), None
        raise Denied(NO_SEAT)

    def _as_player(self, campaign: str, need: Need) -> tuple[Table, Pass | None]:
        table, held = self._opened(campaign, "seat", "player", "asking")
        if not (held and held.role == "player"):
            table = self._opened(campaign, "invitation", "guest")[0] if need == "guest" else None
        if table is None:
            raise Denied(NO_SEAT)
        return table, held

    def _opened(self, campaign: str, cookie: str, *roles: Role) -> tuple[Table, Pass] | tuple[None, None]:
        """The table that a cookie's key opens in one of some roles."""
        if key := self.request.cookies.get(cookie):
            for campaigns in self.site.shelves():
                if (found := Seats(campaigns).opening(campaign, key)) and found[1].role in roles:
                    return found
        return None, None


def _find(site: Site, campaign: str) -> Table | None:
    for campaigns in site.shelves():
        try:
            return campaigns.table(campaign)
        except Unavailable:
            raise
        except Refusal:
            continue
    return None


def home_of(campaign: Campaign) -> str:
    return f"/gm/{campaign.id}/"


async def _form(request: Request) -> FormData:
    if request.method != "POST":
        return FormData()
    try:
        return await request.form(max_files=10, max_fields=2000, max_part_size=MOST_UPLOAD)
    except ClientDisconnect:
        raise Denied("Only a part of that arrived; send it again.", 400) from None


async def arrive(request: Request, need: Need = "seat") -> Visit:
    """For an endpoint that awaits something. Its `view` is ready, so that reading it does not block the loop."""
    form = await _form(request)

    def arrived() -> Visit:
        visit = Visit(request, form, need)
        visit.view.play  # noqa: B018
        return visit

    return await site_of(request).lane.run(arrived)


def at_table(need: Need = "seat") -> Callable[[Callable[[Visit], Response]], Endpoint]:
    """Make an endpoint of a plain function of a `Visit`. A `guest` need only hold the players' link."""
    return lambda handler: _threaded(handler, Visit, {"need": need})


def at_door(handler: Callable[[Caller], Response]) -> Endpoint:
    """The same, for a route that belongs to no campaign."""
    return _threaded(handler, Caller, {})


def _threaded(handler: Callable[[Any], Response], kind: type[Caller], options: Mapping[str, Any]) -> Endpoint:
    @wraps(handler)
    async def endpoint(request: Request) -> Response:
        form = await _form(request)
        try:
            return await site_of(request).lane.run(lambda: handler(kind(request, form, **options)))
        finally:
            await form.close()

    return endpoint
