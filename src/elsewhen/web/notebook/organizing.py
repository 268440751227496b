"""Looking after a page: its name, folder and look, its history, and deleting it."""

from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from elsewhen.table import HANDOUT_STYLES, PAGE_KINDS, ActionRequest, Entry, Option, Prompt
from elsewhen.web.auth import Visit, at_table
from elsewhen.web.notebook.addresses import opening, page_id, place
from elsewhen.web.notebook.differences import differences
from elsewhen.web.render.controls import Control


def _chips(name: str, label: str, help: str, value: str, among: tuple[str, ...]) -> Control:
    options = {each: Option(each.capitalize()) for each in among}
    return Control(name=name, label=label, help=help, widget="chips", value=value, options=options)


@at_table()
def details_form(visit: Visit) -> Response:
    pages = visit.session.pages
    page = pages.read(page_id(visit))
    controls = []
    if page.info.kind != "picture":
        controls = [_chips("style", "Look", "On the screen and in print", page.style, HANDOUT_STYLES)]
        if visit.viewer.gm:
            controls.append(_chips("kind", "Kind", "Scenes and notes are also under Story", page.info.kind, PAGE_KINDS))
    folders = dict.fromkeys(each.folder for each in pages.all() if each.folder)
    return visit.bare_page("notebook/details.html", info=page.info, controls=controls, folders=folders)


@at_table()
def change_details(visit: Visit) -> Response:
    visit.count()
    pages, page = visit.session.pages, page_id(visit)
    pages.rename(page, visit.text("title"), folder=visit.text("folder"), kind=visit.text("kind") or None)
    if visit.text("style") not in ("", pages.read(page).style):
        pages.set_style(page, visit.text("style"))
    return opening(place("pages", page))


@at_table()
def delete(visit: Visit) -> Response:
    visit.count()
    session, page = visit.session, page_id(visit)
    if visit.viewer.gm and page in visit.view.play.state.scenes:
        # Its opponents go with it.
        entry: Entry | Prompt | None = session.act(ActionRequest("discard", {"what": page}))
    else:
        entry = session.pages.delete(page, visit.text("_id"))
    # The stream may have taken the button away by now, and a `go` is followed even then.
    return JSONResponse({"go": place(deleted=entry.id) if entry else place()})


@at_table()
def history(visit: Visit) -> Response:
    """The revisions, and one of them in full, with what it changed."""
    pages, page = visit.session.pages, page_id(visit)
    revisions = pages.revisions(page)
    ids = [each.id for each in revisions]
    text = pages.text_at(page, chosen := visit.text("revision") or ids[0])
    earlier = ids[ids.index(chosen) + 1 :]
    return visit.bare_page(
        "notebook/revisions.html",
        info=pages.info(page),
        revisions=revisions,
        chosen=chosen,
        text=text,
        changes=differences(pages.text_at(page, earlier[0]), text) if earlier else [],
    )


@at_table()
def restore(visit: Visit) -> Response:
    """The text that it replaces stays in the history, so there is no edit to cross."""
    visit.count()
    pages, page = visit.session.pages, page_id(visit)
    pages.write(page, pages.text_at(page, visit.text("revision")), base=None, request=visit.text("_id"))
    return opening(place("pages", page))


ROUTES = [
    Route("/notebook/pages/{page}/details", details_form),
    Route("/notebook/pages/{page}/details", change_details, methods=["POST"]),
    Route("/notebook/pages/{page}/delete", delete, methods=["POST"]),
    Route("/notebook/pages/{page}/history", history),
    Route("/notebook/pages/{page}/restore", restore, methods=["POST"]),
]
