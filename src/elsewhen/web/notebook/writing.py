"""The editor, and what it asks for: saving, the preview, completions, calls and pictures."""

from msgspec.structs import replace
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from elsewhen.table import (
    PAGE_BYTES,
    PAGE_CHARACTERS,
    PICTURE_BYTES,
    EditConflict,
    PageInfo,
    Refusal,
    action_form,
    call_markdown,
)
from elsewhen.web.action_form import request_of
from elsewhen.web.auth import Visit, at_table
from elsewhen.web.notebook.addresses import opening, page_id, place
from elsewhen.web.notebook.controls import PageControls
from elsewhen.web.notebook.differences import differences
from elsewhen.web.render.regions import Screen
from elsewhen.web.render.templates import blank_form, macro, templates

REST_OF_FORM = 2**20

templates.globals["PICTURE_BYTES"] = PICTURE_BYTES


def _editor(visit: Visit, page: PageInfo | None, text: str) -> Response:
    view = visit.view
    unplayed = {f"player:{each.id}": each.name for each in view.players if each.role != "gm" and not each.characters}
    eyes = {who: each.name for who, each in view.play.party.items()} | unplayed
    rolls = [action.command() for action in view.play.game.actions if blank_form(action).kind == "roll"]
    new = {name: visit.text(name) for name in ("title", "kind")}
    timelines = [*reversed([*view.timelines.values()])] if view.viewer.gm else []
    return visit.page(
        "notebook/editor.html",
        page=page,
        text=text,
        new=new,
        eyes=eyes,
        rolls=rolls,
        timelines=timelines,
        most=PAGE_CHARACTERS,
    )


@at_table()
def new(visit: Visit) -> Response:
    return _editor(visit, None, "")


@at_table()
def edit(visit: Visit) -> Response:
    page = visit.session.pages.read(page_id(visit))
    return _editor(visit, page.info, page.text)


def _saved(page: PageInfo) -> Response:
    return opening(place("pages", page.id), revision=page.revision)


@at_table()
def create(visit: Visit) -> Response:
    visit.count()
    pages, text = visit.session.pages, visit.text("text")
    made = pages.create(visit.text("title"), text, kind=visit.text("kind") or None, request=visit.text("_id"))
    # If the first reply was lost, the request comes again, perhaps with more text by now.
    return _saved(pages.write(made.id, text, base=None))


@at_table()
def save(visit: Visit) -> Response:
    visit.count()
    text = visit.text("text")
    try:
        return _saved(visit.session.pages.write(page_id(visit), text, base=visit.text("base")))
    except EditConflict as conflict:
        html = macro("notebook/history.html", "crossed")(conflict.text, differences(conflict.text, text))
        return JSONResponse({"message": str(conflict), "revision": conflict.revision, "other": str(html)}, 409)


@at_table()
def preview(visit: Visit) -> Response:
    visit.count("searches and previews")
    eyes, after = visit.text("as"), visit.text("after") or None
    session = visit.session.seen_as(eyes, after=after) if eyes else visit.session
    page = session.pages.preview(visit.text("text"), visit.text("page") or None)
    text = PageControls(Screen(session.viewer, visit.base), session).html(page)
    page = replace(page, info=replace(page.info, title=visit.text("title").rpartition("/")[2] or page.info.title))
    return HTMLResponse(macro("notebook/page.html", "paper")(page, text))


@at_table()
def completions(visit: Visit) -> Response:
    visit.count("searches and previews")
    return HTMLResponse(macro("notebook/lists.html", "completions")(visit.session.pages.complete(visit.text("q"))))


@at_table()
def call(visit: Visit) -> Response:
    """The usual form of a call comes here instead, to be put in the text."""
    visit.count("searches and previews")
    asked, view = request_of(visit), visit.view
    view.chances_at_call(asked)  # This refuses values that cannot be read.
    fields = action_form(view, asked).fields
    named = {field.name: field.text for field in fields if field.name in asked.values and field.text != "no"}
    who = view.play[view.find_character(asked.who)].name if asked.who else None
    return JSONResponse({"markdown": call_markdown(replace(asked, values=named, who=who))})


def _uploaded(visit: Visit) -> tuple[bytes, str]:
    visit.count("uploads and downloads")
    for name, content in visit.files("picture").items():
        return content, name
    raise Refusal("Choose a picture.", "picture")


@at_table()
def add_picture(visit: Visit) -> Response:
    added = visit.session.pages.add_picture(*_uploaded(visit), request=visit.text("_id"))
    return opening(place("pages", added.id), markdown=f"![[{added.title}]]")


@at_table()
def set_portrait(visit: Visit) -> Response:
    added = visit.session.pages.set_portrait(visit.text("who"), *_uploaded(visit), request=visit.text("_id"))
    return JSONResponse({"id": added.id})


ROUTES = [
    Route("/notebook/new", new),
    Route("/notebook/pages/{page}/edit", edit),
    Route("/notebook/completions", completions),
    Route("/notebook/calls/{action}", call, methods=["POST"]),
    Route("/notebook/pages", create, methods=["POST"], max_body_size=PAGE_BYTES + REST_OF_FORM),
    Route("/notebook/pages/{page}", save, methods=["POST"], max_body_size=PAGE_BYTES + REST_OF_FORM),
    Route("/notebook/preview", preview, methods=["POST"], max_body_size=PAGE_BYTES + REST_OF_FORM),
    Route("/notebook/pictures", add_picture, methods=["POST"], max_body_size=PICTURE_BYTES + REST_OF_FORM),
    Route("/notebook/portraits", set_portrait, methods=["POST"], max_body_size=PICTURE_BYTES + REST_OF_FORM),
]
