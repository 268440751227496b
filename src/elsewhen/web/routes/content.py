"""The GM's own content: the list of it, a form for each thing, trying that out, and saving it all as a pack."""

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import Action, ContentDraft, Refusal, fold, summarize
from elsewhen.web.auth import Visit, at_table
from elsewhen.web.render.controls import control, typed_fields
from elsewhen.web.replies import download, go, worded


def _draft(visit: Visit) -> ContentDraft:
    section, editing = visit.request.path_params["section"], visit.text("_editing") or None
    fields = visit.session.content.form(section, editing).body.every_field()
    return ContentDraft(section, editing, typed_fields(fields, visit.form, blanks=True))


def _back(visit: Visit) -> Response:
    return go(visit.request, f"{visit.base}/content?changed={visit.request.path_params['section']}")


@at_table()
def listed(visit: Visit) -> Response:
    return visit.page("content.html", sections=visit.session.content.sections(), changed=visit.text("changed"))


@at_table()
def form(visit: Visit) -> Response:
    found = visit.session.content.form(visit.request.path_params["section"], visit.text("edit") or None)
    return visit.page("content-form.html", form=found, control=control)


@at_table()
def try_out(visit: Visit) -> Response:
    """A form is tried while it is being filled in, so what is still wrong with it comes as a hint."""
    visit.count("odds")
    draft = _draft(visit)
    try:
        return visit.page("odds.html", summary=summarize(visit.session.content.try_out(draft), Action))
    except Refusal as refusal:
        return visit.page("odds.html", hint=worded(refusal))


@at_table()
def save(visit: Visit) -> Response:
    visit.count()
    visit.session.content.save(_draft(visit), visit.text("_id"))
    return _back(visit)


@at_table()
def remove(visit: Visit) -> Response:
    visit.count()
    visit.session.content.remove(visit.request.path_params["section"], visit.text("id"), visit.text("_id"))
    return _back(visit)


@at_table()
def restore(visit: Visit) -> Response:
    visit.count()
    visit.session.content.restore(visit.request.path_params["section"], visit.text("id"), visit.text("_id"))
    return _back(visit)


@at_table()
def as_pack(visit: Visit) -> Response:
    visit.count("uploads and downloads")
    return download(visit.session.content.as_pack(), f"{fold(visit.session.campaign.name)}.toml", "application/toml")


ROUTES = [
    Route("/content", listed),
    Route("/content.toml", as_pack),
    Route("/content/{section}", form),
    Route("/content/{section}", save, methods=["POST"]),
    Route("/content/{section}/try", try_out, methods=["POST"]),
    Route("/content/{section}/remove", remove, methods=["POST"]),
    Route("/content/{section}/restore", restore, methods=["POST"]),
]
