"""Reading: the contents, a page, a picture, a tag, and the search."""

from itertools import groupby

from msgspec import Struct
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from elsewhen.table import PAGE_KINDS, PageInfo
from elsewhen.web.auth import Visit, at_table
from elsewhen.web.notebook.addresses import page_id
from elsewhen.web.notebook.regions import page_region
from elsewhen.web.render import regions
from elsewhen.web.render.regions import Screen
from elsewhen.web.render.templates import macro

DEEPEST_FOLDER = 8
"""Folders below this depth are listed under their whole remaining path."""
FEW_PAGES = 10
"""With no more than these, the folders start open."""
ENTRIES_AROUND = 3


class Folder(Struct):
    path: str = ""
    folders: "dict[str, Folder]" = {}
    pages: list[PageInfo] = []


def folder_tree(pages: list[PageInfo]) -> Folder:
    root = Folder()
    for page in pages:
        folder = root
        for name in filter(None, page.folder.split("/", DEEPEST_FOLDER)):
            folder = folder.folders.setdefault(name, Folder(f"{folder.path}/{name}".lstrip("/")))
        folder.pages.append(page)
    return root


@at_table()
def home(visit: Visit) -> Response:
    deleted = visit.session.entry(visit.text("deleted")) if visit.text("deleted") else None
    return visit.bare_page("notebook/home.html", deleted=deleted, timelines=visit.view.timelines)


@at_table()
def contents(visit: Visit) -> Response:
    visit.count("searches and previews")
    pages = visit.session.pages.all(*PAGE_KINDS, "picture")
    return HTMLResponse(
        macro("notebook/lists.html", "contents")(folder_tree(pages), len(pages) <= FEW_PAGES, visit.viewer)
    )


def _page_in(kind: str, visit: Visit) -> Response:
    page = visit.session.pages.read(page_id(visit))
    name = f"{kind}-{page.info.id}"
    html = page_region(name, page, Screen(visit.viewer, visit.base), visit.session)
    return HTMLResponse(macro("notebook/page.html", "live")(name, html))


@at_table()
def read(visit: Visit) -> Response:
    return _page_in("page", visit)


@at_table()
def shown(visit: Visit) -> Response:
    return _page_in("shown", visit)


@at_table()
def picture(visit: Visit) -> Response:
    """A browser may keep it, but has to ask each time, since it may have been hidden again."""
    found = visit.session.pages.picture(page_id(visit), full=bool(visit.text("full")))
    headers = {"cache-control": "private, no-cache", "etag": f'"{found.digest}"'}
    if visit.request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(found.content, media_type=found.media_type, headers=headers)


@at_table()
def search(visit: Visit) -> Response:
    visit.count("searches and previews")
    query = visit.text("q").strip()
    groups = [(kind, [*found]) for kind, found in groupby(visit.session.pages.search(query), lambda each: each.kind)]
    return HTMLResponse(macro("notebook/lists.html", "found")(query, groups, visit.base, visit.viewer))


@at_table()
def tagged(visit: Visit) -> Response:
    visit.count("searches and previews")
    tag = visit.text("tag")
    return HTMLResponse(macro("notebook/lists.html", "tagged")(tag, visit.session.pages.tagged(tag)))


@at_table()
def entry(visit: Visit) -> Response:
    """An entry that a search found, among those around it."""
    session = visit.session
    found = session.entry(visit.request.path_params["entry"])
    before, after = session.log(before=found.id, most=ENTRIES_AROUND), session.log(after=found.id, most=ENTRIES_AROUND)
    drawn = [regions.entries(Screen(visit.viewer, visit.base), each) for each in (before, [found], after)]
    return HTMLResponse(macro("notebook/lists.html", "in_the_log")(*drawn))


ROUTES = [
    Route("/notebook", home),
    Route("/notebook/contents", contents),
    Route("/notebook/search", search),
    Route("/notebook/tagged", tagged),
    Route("/notebook/entries/{entry}", entry),
    Route("/notebook/pages/{page}", read),
    Route("/notebook/pages/{page}/shown", shown),
    Route("/notebook/pictures/{page}", picture),
]
