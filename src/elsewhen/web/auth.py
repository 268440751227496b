"""Who is asking. Each way in has a cookie of its own, so one browser can be GM in one tab and player in the next."""

from collections.abc import Awaitable, Callable, Mapping
from functools import cached_property, wraps
from typing import Any, Literal, TypeAlias
from urllib.parse import parse_qsl, quote

from starlette.datastructures import FormData, UploadFile
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response

from elsewhen.table import MOST_BYTES, Campaigns, Session, View, Viewer, new_key, read_name, visitor_id
from elsewhen.web.render.templates import render
from elsewhen.web.replies import beside
from elsewhen.web.server.devices import device_label
from elsewhen.web.server.site import Denied, Site

MOST_UPLOAD = MOST_BYTES + 2**20
"""A sheet or a pack, with the rest of its form."""
MOST_FIELDS = 2000
A_YEAR = 365 * 24 * 3600
NO_SEAT = "You have no seat at this table. Open the link that the GM gave you, or ask for a new one."

Need: TypeAlias = Literal["guest", "seat", "turn"]
"""Whether the players' link is enough for a route, or it takes a key of one's own.

A `turn` is a seat for a route that does nothing but act. The action's own transaction then checks the key.
"""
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
        self._values = dict([*self.query.items(), *form.items()])
        self.address = request.client.host if request.client else ""

    def text(self, name: str) -> str:
        """A value from the form, or else from the query."""
        value = self._values.get(name)
        return value if isinstance(value, str) else ""

    def name(self) -> str | None:
        """The name that was typed, if any."""
        with beside("name"):
            return read_name(self.text("name")) or None

    def files(self, name: str) -> dict[str, bytes]:
        uploads = (each for each in self.form.getlist(name) if isinstance(each, UploadFile))
        return {each.filename: each.file.read() for each in uploads if each.filename}

    @property
    def device(self) -> str:
        return device_label(self.request.headers.get("user-agent", ""))

    @property
    def host_cookie(self) -> str:
        """Cookies know no ports, and a demo may run beside the real server."""
        return f"host-{self.site.settings.port}"

    @property
    def host_key(self) -> str | None:
        return self.request.cookies.get(self.host_cookie)

    @cached_property
    def is_host(self) -> bool:
        return bool(self.host_key and self.site.campaigns.is_host(self.host_key))

    def require_host(self) -> None:
        """Only the key counts. Through a tunnel or a proxy, everyone's connection comes from this computer."""
        if not self.is_host:
            raise Denied("Only the host can do that.")

    @property
    def visitor_key(self) -> str | None:
        return self.request.cookies.get("visitor") if self.site.settings.visitors else None

    @property
    def owner(self) -> str | None:
        """What a visitor's own campaigns are filed under."""
        return visitor_id(self.visitor_key) if self.visitor_key else None

    def remember(self, response: Response, cookie: str, key: str, path: str = "/") -> Response:
        secure = self.site.settings.base_url.startswith("https:") or self.request.url.scheme == "https"
        response.set_cookie(cookie, key, A_YEAR, path=path, secure=secure, httponly=True, samesite="lax")
        return response

    def count(self, what: str) -> None:
        """Count the request against one of the rate limits."""
        self.site.count(what, self.address)

    def page(self, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
        return HTMLResponse(render(template, **context), status)


class Visit(Caller):
    """A request under `/gm/ID` or `/play/ID`. With `/as/CHARACTER` after it, a GM looks through a player's eyes.
    With `/screen`, anyone at the table gets only what everyone may know.

    The prefix only says which cookie holds the key. What the person may do is up to their `session`.
    """

    def __init__(self, request: Request, form: FormData, need: Need) -> None:
        super().__init__(request, form)
        self._campaign, self.through = request.path_params["campaign"], request.path_params.get("through")
        side = "gm" if request.scope["path"].startswith("/gm/") else "play"
        self.base = self.own_base = f"/{side}/{self._campaign}"
        """What this viewer's routes start with."""
        self.cookie = "gm" if side == "gm" else "seat"
        shared = request.scope["path"].startswith(f"{self.base}/screen/")
        self._seat = request.cookies.get("seat") or (shared and request.cookies.get("screen")) or new_key()
        self.campaigns, self.session = self._as_gm(need) if side == "gm" else self._as_player(need)
        self._person = self.session.viewer.player
        if self.through:
            self.session = self.session.seen_as(self.through)
            self.base += f"/as/{quote(self.through)}"
        elif shared:
            self.session, self.base = self.session.for_everyone(), f"{self.base}/screen"

    @property
    def viewer(self) -> Viewer:
        return self.session.viewer

    @cached_property
    def view(self) -> View:
        return self.session.view()

    def count(self, what: str = "actions") -> None:
        self.site.count(what, f"{self._campaign}/{self._person or self.address}")

    def with_seat(self, response: Response) -> Response:
        """Give a newcomer's browser the key that it is known by from now on."""
        return self.remember(response, "seat", self._seat, self.base) if not self._person else response

    def page(self, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
        known = {"game": self.session.game, "play": self.view.play, "viewer": self.view.viewer}
        return self.bare_page(template, status, **known | context)

    def bare_page(self, template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
        """A page that needs no game."""
        known = {"base": self.base, "campaign": self.session.campaign, "viewer": self.viewer, "through": self.through}
        return super().page(template, status, **known | context)

    def _as_gm(self, need: Need) -> tuple[Campaigns, Session]:
        key = self.request.cookies.get("gm")
        found = self._enter(key, need) if key else None
        if not (found and found[1].viewer.gm):
            found = self._find(lambda each: each.enter_as_owner(self._campaign, self.host_key, self.visitor_key))
        if found is None:
            raise Denied(NO_SEAT)
        return found

    def _as_player(self, need: Need) -> tuple[Campaigns, Session]:
        found, invitation = self._enter(self._seat, need), self.request.cookies.get("invitation")
        if invitation and not found:
            found = self._find(lambda campaigns: campaigns.enter_as_newcomer(invitation, self._seat, self.device))
        if found is None or (found[1].viewer.role == "guest" and need != "guest"):
            raise Denied(NO_SEAT)
        return found

    def _enter(self, key: str, need: Need) -> tuple[Campaigns, Session] | None:
        return self._find(lambda each: each.enter_to_act(key, self._campaign) if need == "turn" else each.enter(key))

    def _find(self, enter: Callable[[Campaigns], Session | None]) -> tuple[Campaigns, Session] | None:
        for campaigns in self.site.databases():
            if (session := enter(campaigns)) and session.campaign.id == self._campaign:
                return campaigns, session
        return None


async def read_form(request: Request) -> FormData:
    if request.method != "POST":
        return FormData()
    try:
        if request.headers.get("content-type", "").startswith("application/x-www-form-urlencoded"):
            return _plain_form(await request.body())
        return await request.form(max_files=10, max_fields=MOST_FIELDS, max_part_size=MOST_UPLOAD)
    except ClientDisconnect:
        raise Denied("Only a part of that arrived; send it again.", 400) from None


def _plain_form(body: bytes) -> FormData:
    """Every tap is one of these, and Starlette's parser takes several times as long over them."""
    try:
        return FormData([*parse_qsl(body.decode(errors="replace"), keep_blank_values=True, max_num_fields=MOST_FIELDS)])
    except ValueError:
        raise Denied(f"A form can have {MOST_FIELDS:,} fields at most.", 400) from None


async def arrive(request: Request, need: Need = "seat") -> Visit:
    """For an endpoint that awaits something. Its `view` is ready, so that reading it does not block the loop."""
    form = await read_form(request)

    def arrived() -> Visit:
        visit = Visit(request, form, need)
        visit.view.play  # noqa: B018
        return visit

    return await site_of(request).scheduler.run(arrived)


def at_table(need: Need = "seat") -> Callable[[Callable[[Visit], Response]], Endpoint]:
    """Make an endpoint of a plain function of a `Visit`."""
    return lambda handler: _threaded(handler, Visit, {"need": need})


def at_door(handler: Callable[[Caller], Response]) -> Endpoint:
    """The same, for a route that belongs to no campaign."""
    return _threaded(handler, Caller, {})


def _threaded(handler: Callable[[Any], Response], kind: type[Caller], options: Mapping[str, Any]) -> Endpoint:
    @wraps(handler)
    async def endpoint(request: Request) -> Response:
        form = await read_form(request)
        try:
            return await site_of(request).scheduler.run(lambda: handler(kind(request, form, **options)))
        finally:
            await form.close()

    return endpoint
