"""Answers to a form. The page's script asks for JSON, and anything else gets a redirect or a page."""

import asyncio
import re
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from elsewhen.refusal import Refusal, Unavailable
from elsewhen.web.rendering import render
from elsewhen.web.site import Denied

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


def download(content: bytes, filename: str, media_type: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(filename, safe='')}"
    return Response(content, media_type=media_type, headers={"content-disposition": disposition})


@contextmanager
def beside(field: str) -> Iterator[None]:
    """A refusal that blames no field is shown beside this one."""
    try:
        yield
    except Refusal as refusal:
        refusal.field = refusal.field or field
        raise


def worded(refusal: Refusal) -> str:
    """A refusal without its advice on flags, which a page does not have."""
    text = re.sub(r"(?<= is missing); give \S+ \((.*)\)\.$", r": \1.", str(refusal))
    text = re.sub(r",? (?:with|as in) --[a-z].*?(?=[.;]|, or )", "", text)
    return re.sub(r"(?<= )--([a-z-]+)", lambda flag: flag[1].replace("-", " ").capitalize(), text)


def refused(request: Request, error: Exception) -> Response:
    headers: dict[str, str] = {}
    if isinstance(error, HTTPException):
        headers |= error.headers or {}
        error = Denied(_HTTP_FAULTS.get(error.status_code, error.detail), error.status_code)
    assert isinstance(error, Refusal)
    status = error.status if isinstance(error, Denied) else 503 if isinstance(error, Unavailable) else 422
    headers |= {"retry-after": "2"} if status in (429, 503) else {}
    if _wants_json(request):
        return JSONResponse({"message": worded(error), "field": error.field}, status, headers)
    return HTMLResponse(render("refusal.html", message=worded(error), status=status), status, headers)


async def while_wanted(request: Request, work: Awaitable[T]) -> T:
    """Await the reckoner, and stop it if the browser stops waiting. The request's form must have been read."""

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
