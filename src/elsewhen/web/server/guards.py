"""What every request passes through: checks on where it comes from, safety headers, and the log."""

import logging
import re
import socket
import time
from collections.abc import Callable
from functools import lru_cache
from urllib.parse import quote, urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from elsewhen.web.server.network import THIS_COMPUTER, own_addresses
from elsewhen.web.server.site import Site

HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "font-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
_RAW = Headers(HEADERS).raw
_RAW_WITH_A_KEY = Headers(HEADERS | {"referrer-policy": "no-referrer"}).raw
SERVERS_SEND = "elsewhen.send"
"""The key in a request's scope of the `send` that no middleware has wrapped."""

log = logging.getLogger("elsewhen.web")


class Guards:
    def __init__(self, app: ASGIApp, site: Site, refused: Callable[[Request, Exception], Response]) -> None:
        self._app, self._site, self._refused = app, site, refused
        name = socket.gethostname().lower()
        self._names = {"localhost", THIS_COMPUTER, site.settings.host.lower(), name, f"{name}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, keyed, replaced = time.perf_counter(), "/join/" in scope["path"], False

        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = dict(message["headers"])
                added = [header for header in (_RAW_WITH_A_KEY if keyed else _RAW) if header[0] not in own]
                message["headers"] = [*message["headers"], *added]
                if log.isEnabledFor(logging.INFO):
                    # A key is 24 characters long, and no other part of a route is.
                    path = re.sub(r"(?<=/join/).+|[\w-]{24,}", "KEY", quote(scope["path"], errors="replace"))
                    spent = 1000 * (time.perf_counter() - began)
                    log.info("%s %s %d %.0f ms", scope["method"], path, message["status"], spent)
            await send(message)

        async def reworded(message: Message) -> None:
            # Starlette answers a body that is too large in plain text, whatever was asked for.
            nonlocal replaced
            if message.get("status") == 413 and Headers(scope=message)["content-type"].startswith("text/plain"):
                replaced = True
                await self._refused(Request(scope), HTTPException(413))(scope, receive, guarded)
            elif not replaced:
                await guarded(message)

        # In a copy, since `send` leads back to the server's scope and that circle would keep the request in memory.
        return await (self._objection(scope) or self._app)({**scope, SERVERS_SEND: send}, receive, reworded)

    def _objection(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name, public = _without_port(host), self._site.public_address
        known = name in self._names or name == urlsplit(public).hostname
        if not known:
            # The computer may have joined another network since it last looked.
            self._names |= {*own_addresses()}
        if not (known or name in self._names):
            return PlainTextResponse("Elsewhen is not served under that name; the host can give it as --base-url.", 400)
        if scope["method"] not in ("GET", "HEAD"):
            foreign = headers.get("origin") not in (None, f"http://{host}", public or None)
            if foreign or headers.get("sec-fetch-site") in ("cross-site", "same-site"):
                return PlainTextResponse("Another site cannot act at this table; use Elsewhen's own page.", 403)
        return None


@lru_cache(16)
def _without_port(host: str) -> str:
    return re.sub(r":\d+$", "", host).strip("[]")
