"""The guided builder: any game's steps, a review of the sheet, and then a seat at the table or a download."""

from random import Random
from typing import Any

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import Refusal, check_sheet
from elsewhen.web.auth import Caller, Visit
from elsewhen.web.pages import step_controls
from elsewhen.web.pages.drafts import Draft
from elsewhen.web.pages.endpoints import ALONE, anywhere, awaiting, game_page, play_of
from elsewhen.web.replies import worded
from elsewhen.web.routes import joining
from elsewhen.web.routes.sheets import sheet_download


def _draft(caller: Caller) -> Draft:
    """The draft that a page sent, with what is typed at its step."""
    draft = Draft(play_of(caller), caller.text("_draft"), caller.text("_at"))
    if (step := draft.builder.step) and draft.at == caller.text("_at"):
        draft.enter(
            step_controls.sent(step, draft.builder.play, caller.form), map(str, caller.form.getlist("_touched"))
        )
    return draft


def _tally(draft: Draft) -> dict[str, Any]:
    budget, objection = draft.tally()
    return {"budget": budget, "objection": worded(objection) if objection else ""}


def _shown(caller: Caller, draft: Draft, template: str) -> Response:
    builder, play = draft.builder, draft.builder.play
    context = {"draft": draft, "builder": builder, "fault": worded(draft.fault) if draft.fault else ""}
    if step := builder.step:
        asked = step_controls.questions(step, play, draft.raw, seen=draft.at in draft.saved.typed)
        more = [" ".join(paragraph.split()) for paragraph in (step.__doc__ or "").split("\n\n")[1:]]
        return game_page(caller, template, questions=asked, more=more, **context, **_tally(draft))
    sheet = check_sheet(play.game, builder.character, play.pack, play.rulings)
    own_name = joining.own_name(caller) if isinstance(caller, Visit) else ""
    return game_page(caller, template, sheet=sheet, own_name=own_name, **context)


@anywhere("guest")
def begin(caller: Caller) -> Response:
    return _shown(caller, Draft(play_of(caller), "", ""), "build.html")


@anywhere("guest")
def move(caller: Caller) -> Response:
    """`_go` is the button that was pressed, and `_to` a step to turn to. With neither, the page is drawn as it was."""
    caller.count("actions")
    go = caller.text("_go")
    draft = Draft(play_of(caller), "", "") if go == "afresh" else _draft(caller)
    if caller.text("_to"):
        draft.go(caller.text("_to"))
    elif draft.builder.step is None:
        if go == "join" and isinstance(caller, Visit):
            return _join(caller, draft)
    elif go == "next":
        draft.answer(draft.raw)
    elif go == "roll":
        draft.roll(Random())
    elif go == "rest":
        draft.roll_the_rest(Random())
    return _shown(caller, draft, "build-step.html")


def _join(visit: Visit, draft: Draft) -> Response:
    """If the table objects to an answer, such as a name that is taken, turn back to it."""
    try:
        return joining.welcome(visit, draft.builder.character)
    except Refusal as refusal:
        to_blame = next((step for step in draft.builder.done if refusal.field in step.parameters()), None)
        if to_blame is None:
            raise
        draft.go(to_blame.command())
        draft.fault = refusal
        return _shown(visit, draft, "build-step.html")


@anywhere("guest")
def budget(caller: Caller) -> Response:
    caller.count("odds")
    return caller.page("build-budget.html", **_tally(_draft(caller)))


@awaiting("uploads and downloads", "guest")
async def take(caller: Caller) -> Response:
    builder = (await caller.site.scheduler.run(lambda: _draft(caller))).builder
    if builder.step:
        raise Refusal(f"The character is not finished; go back to {builder.step.title()}.")
    return await sheet_download(caller, builder.play, builder.character, caller.text("format"))


@awaiting("uploads and downloads")
async def blank(caller: Caller) -> Response:
    return await sheet_download(caller, play_of(caller), None, caller.request.path_params["format"])


def _routes(root: str) -> list[Route]:
    return [
        Route(f"{root}/build", begin),
        Route(f"{root}/build", move, methods=["POST"]),
        Route(f"{root}/build/budget", budget, methods=["POST"]),
        Route(f"{root}/build/sheet", take, methods=["POST"]),
    ]


TABLE_ROUTES = _routes("")
SITE_ROUTES = [*_routes(ALONE), Route(ALONE + "/sheet.{format}", blank)]
