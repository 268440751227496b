"""The guided builder: any game's steps, a last look at the sheet, and then a seat at the table or a download."""

from random import Random
from typing import Any

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.documents.writing import entries
from elsewhen.table import Character, Refusal, check_sheet, write_sheet
from elsewhen.web.auth import Caller, Visit, at_door
from elsewhen.web.pages import steps
from elsewhen.web.pages.drafts import Draft
from elsewhen.web.pages.places import ALONE, anywhere, game_page, play_of
from elsewhen.web.replies import download, worded
from elsewhen.web.routes import joining


def _draft(caller: Caller) -> Draft:
    """The draft that a page sent, with what is typed at its step."""
    draft = Draft(play_of(caller), caller.text("_draft"), caller.text("_at"))
    if (step := draft.builder.step) and draft.at == caller.text("_at"):
        draft.notes.typed[draft.at] = steps.sent(step, draft.builder.play, caller.form)
    return draft


def _tally(draft: Draft) -> dict[str, Any]:
    budget, objection = draft.tally()
    return {"budget": budget, "objection": worded(objection) if objection else ""}


def _shown(caller: Caller, draft: Draft, template: str) -> Response:
    builder, play = draft.builder, draft.builder.play
    context = {"draft": draft, "builder": builder, "fault": worded(draft.fault) if draft.fault else ""}
    if step := builder.step:
        asked = steps.questions(step, play, draft.raw, seen=draft.at in draft.notes.typed)
        more = [" ".join(paragraph.split()) for paragraph in (step.__doc__ or "").split("\n\n")[1:]]
        return game_page(caller, template, questions=asked, more=more, **context, **_tally(draft))
    sheet = check_sheet(play.game, builder.character, play.pack, play.rulings)
    lines = [*entries(play.game.sheet(play.pack), builder.character)]
    return game_page(caller, template, sheet=sheet, lines=lines, **context)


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


@anywhere("guest")
def take(caller: Caller) -> Response:
    builder = _draft(caller).builder
    if builder.step:
        raise Refusal(f"The character is not finished; go back to {builder.step.title()}.")
    return _written(caller, builder.character, caller.text("format"))


@at_door
def blank(caller: Caller) -> Response:
    return _written(caller, None, caller.request.path_params["format"])


def _written(caller: Caller, character: Character | None, format: str) -> Response:
    caller.count("uploads and downloads")
    play = play_of(caller)
    document = write_sheet(play.game, character, format, play.pack, paper=caller.text("paper") or "a4")
    return download(document.content, document.filename, document.media_type)


def _routes(root: str) -> list[Route]:
    return [
        Route(f"{root}/build", begin),
        Route(f"{root}/build", move, methods=["POST"]),
        Route(f"{root}/build/budget", budget, methods=["POST"]),
        Route(f"{root}/build/sheet", take, methods=["POST"]),
    ]


TABLE_ROUTES = _routes("")
SITE_ROUTES = [*_routes(ALONE), Route(ALONE + "/sheet.{format}", blank)]
