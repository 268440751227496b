"""Playing from a page: sharing, showing, revealing and drawing, and the stars and the recap that remember it."""

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from elsewhen.table import EditConflict, Entry, Refusal
from elsewhen.web.auth import Endpoint, Visit, at_table
from elsewhen.web.notebook.addresses import opening, page_id, place


def _audience_form(deed: str) -> Endpoint:
    @at_table()
    def form(visit: Visit) -> Response:
        pages = visit.session.pages
        players = pages.readers()
        readers = {key: name for key, name in players.items() if key != visit.viewer.id}
        timelines = {key: name for key, name in pages.audiences().items() if deed == "share" and key not in players}
        kept = {name: visit.text(name) for name in ("passage", "base") if visit.text(name)}
        info = pages.info(page_id(visit))
        return visit.bare_page(
            "notebook/audience.html", deed=deed, info=info, readers=readers, timelines=timelines, kept=kept
        )

    return form


def _players(visit: Visit) -> list[str] | None:
    """`audience` is `everyone`, `nobody`, or `some`, who are then ticked under `to`."""
    audience, ticked = visit.text("audience"), [each for each in visit.form.getlist("to") if isinstance(each, str)]
    if audience == "everyone":
        return None
    if audience != "nobody" and not ticked:
        raise Refusal("Tick at least one player.", "to")
    return [] if audience == "nobody" else ticked


def _done(entry: Entry | None) -> Response:
    """The entry, and the page as it now is, reach the screen by its stream."""
    return JSONResponse({"id": entry.id if entry else None})


@at_table()
def share(visit: Visit) -> Response:
    visit.count()
    return _done(visit.session.pages.share(page_id(visit), _players(visit), visit.text("_id")))


@at_table()
def show(visit: Visit) -> Response:
    visit.count()
    return _done(visit.session.pages.show(page_id(visit), _players(visit), visit.text("_id")))


@at_table()
def reveal(visit: Visit) -> Response:
    visit.count()
    pages, number = visit.session.pages, visit.text("passage")
    if not (number.isdecimal() and len(number) < 10):
        raise Refusal("That is not the number of a passage; use the page's Reveal button.")
    try:
        to, base = _players(visit), visit.text("base")
        return _done(pages.reveal(page_id(visit), int(number), to, base=base, request=visit.text("_id")))
    except EditConflict:
        raise Refusal("The page has just changed, so nothing was revealed; look at it and tap again.") from None


@at_table()
def draw(visit: Visit) -> Response:
    visit.count()
    return _done(visit.session.pages.draw(page_id(visit), visit.text("table"), request=visit.text("_id")))


@at_table()
def star(visit: Visit) -> Response:
    visit.count()
    visit.session.pages.star(visit.text("entry"), starred := visit.text("starred") == "yes")
    return JSONResponse({"starred": starred})


@at_table()
def recap(visit: Visit) -> Response:
    visit.count()
    page = visit.session.pages.recap(afresh=bool(visit.text("afresh")), request=visit.text("_id"))
    return opening(place("pages", page.id))


ROUTES = [
    *(Route(f"/notebook/pages/{{page}}/{deed}", _audience_form(deed)) for deed in ("share", "show", "reveal")),
    Route("/notebook/pages/{page}/share", share, methods=["POST"]),
    Route("/notebook/pages/{page}/show", show, methods=["POST"]),
    Route("/notebook/pages/{page}/reveal", reveal, methods=["POST"]),
    Route("/notebook/pages/{page}/draw", draw, methods=["POST"]),
    Route("/notebook/star", star, methods=["POST"]),
    Route("/notebook/recap", recap, methods=["POST"]),
]
