"""Answers to a form. The page's script asks for JSON, and anything else gets a redirect or a page."""

import asyncio
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from elsewhen.table import Forbidden, Give, Hint, Refusal, Unavailable, Wording, listing, printable
from elsewhen.web.render.templates import render
from elsewhen.web.server.site import Denied

T = TypeVar("T")

_HTTP_FAULTS = {
    404: "There is no such page.",
    405: "That address cannot be used in this way; go back to the table's own page.",
    413: "That is too large to send.",
}


def _wants_json(request: Request) -> bool:
    return "application/json" in request.headers.get("accept", "")


def go(request: Request, url: str) -> Response:
    """It is done, and the browser goes on to `url`."""
    return JSONResponse({"go": url}) if _wants_json(request) else RedirectResponse(url, 303)


def attachment(filename: str) -> dict[str, str]:
    return {"content-disposition": f"attachment; filename*=UTF-8''{quote(printable(filename), safe='')}"}


def download(content: bytes, filename: str, media_type: str) -> Response:
    return Response(content, media_type=media_type, headers=attachment(filename))


@contextmanager
def beside(field: str, instead_of: str | None = None) -> Iterator[None]:
    """Show a refusal beside this field, if it blames none, or else the one that this is `instead_of`."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = field if refusal.field == instead_of else refusal.field
        raise


class PageWording(Wording):
    """A page has fields and buttons where the terminal has flags and commands."""

    tasks = {
        "start-campaign": "start a campaign first",
        "take-character": "take a character first, under More",
        "change-rulings": "switch the ruling under More, Campaign",
    }

    def parameter(self, name: str, *, positional: bool = False) -> str:
        return name.replace("_", " ").replace("-", " ").capitalize()

    def hint(self, hint: Hint) -> str:
        if not isinstance(hint, Give):
            return super().hint(hint)
        names = [hint.parameters] if isinstance(hint.parameters, str) else hint.parameters
        return f"set {listing(map(self.parameter, names))}" + (f" to {hint.to}" if hint.to else "")


worded = PageWording().sentence


def refused(request: Request, error: Exception) -> Response:
    headers: dict[str, str] = {}
    if isinstance(error, HTTPException):
        headers |= error.headers or {}
        error = Denied(_HTTP_FAULTS.get(error.status_code, error.detail), error.status_code)
    assert isinstance(error, Refusal)
    status = _status(error)
    headers |= {"retry-after": "2"} if status in (429, 503) else {}
    if _wants_json(request):
        return JSONResponse({"message": worded(error), "field": error.field}, status, headers)
    return HTMLResponse(render("refusal.html", message=worded(error), status=status), status, headers)


def _status(refusal: Refusal) -> int:
    if isinstance(refusal, Denied):
        return refusal.status
    return 403 if isinstance(refusal, Forbidden) else 503 if isinstance(refusal, Unavailable) else 422


async def while_wanted(request: Request, work: Awaitable[T]) -> T:
    """Await a worker process, and stop it if the browser stops waiting. The request's form must have been read."""

    async def gone() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(gone())
    try:
        await asyncio.wait((working, leaving), return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise Denied("Nobody is waiting for this any more.", 499)
        return working.result()
    finally:
        working.cancel()
        leaving.cancel()
