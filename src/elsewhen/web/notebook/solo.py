"""The screen of a solo adventure: the last roll, the page and its choices, in one column."""

from urllib.parse import urlencode

from markupsafe import Markup
from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import Controls, Refusal, Target, is_solo, to_html
from elsewhen.web.auth import Visit, at_table
from elsewhen.web.notebook.addresses import picture_address
from elsewhen.web.render.regions import Screen, portraits
from elsewhen.web.replies import go


class _BookLinks(Controls):
    def __init__(self, base: str) -> None:
        self._base = base

    def address(self, target: Target) -> str:
        if target.kind == "picture":
            return picture_address(self._base, target.id)
        return f"{self._base}/solo?{urlencode({'page': target.id})}" if target.kind == "page" else "#sheet"


@at_table()
def read(visit: Visit) -> Response:
    visit.count("searches and previews")
    book = visit.session.gamebook.open(visit.text("page") or None)
    play = book.view.play
    return visit.bare_page(
        "notebook/solo.html",
        book=book,
        rereading=bool(visit.text("page")),
        text=Markup(to_html(book.page.tree, _BookLinks(visit.base))),
        game=play.game,
        play=play,
        portraits=portraits(play),
        panels=[panel for panel in play.game.sheet_panels(play) if panel.items],
        screen=Screen(book.view.viewer, visit.base),
        has_table=not is_solo(visit.session.campaign),
        has_home=visit.is_host or bool(visit.owner),
        only_demos=visit.site.settings.demo,
    )


@at_table()
def act(visit: Visit) -> Response:
    """The button that was tapped gives a `choice`, an `answer` or how far to go `back`. With none, it carries on."""
    visit.count()
    book, step = visit.session.gamebook, visit.text("step")
    if visit.text("choice"):
        book.choose(_number(visit.text("choice")), step)
    elif visit.text("answer"):
        book.answer(visit.text("answer"), _number(visit.text("turn")), step)
    elif visit.text("back"):
        book.go_back(step, to_the_start=visit.text("back") == "all")
    else:
        book.carry_on()
    return go(visit.request, f"{visit.base}/solo")


def _number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise Refusal("That is not one of this page's buttons.")
    return int(text)


ROUTES = [Route("/solo", read), Route("/solo", act, methods=["POST"])]
