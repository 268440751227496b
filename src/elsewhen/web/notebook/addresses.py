"""Where things are in the notebook, and the reply that sends the browser there."""

from urllib.parse import quote, urlencode

from starlette.responses import JSONResponse, Response

from elsewhen.web.auth import Visit


def place(*path: str, **query: str) -> str:
    """The `href` of a view of the notebook."""
    return "/".join(("#notebook", *(quote(part, safe="") for part in path))) + (f"?{urlencode(query)}" if query else "")


def picture_address(base: str, page: str) -> str:
    return f"{base}/notebook/pictures/{quote(page, safe='')}"


def page_id(visit: Visit) -> str:
    return str(visit.request.path_params["page"])


def opening(address: str, **more: str) -> Response:
    """It is done, and the notebook turns to `address`."""
    return JSONResponse({"open": address, **more})
