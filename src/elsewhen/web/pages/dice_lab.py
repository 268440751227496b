"""The odds lab for any dice. Its address holds all that is typed, so a link restores it."""

import re
from typing import TYPE_CHECKING

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import Refusal, find_game, game_names, quote
from elsewhen.web.auth import Caller
from elsewhen.web.pages import odds_jobs
from elsewhen.web.pages.endpoints import anywhere, awaiting, shared_address
from elsewhen.web.replies import download, while_wanted

if TYPE_CHECKING:
    from elsewhen.table import ChartView

MOST_EXPRESSIONS = 6
"""As many as there are kinds of line to tell them apart."""
FIRST = ("3d6", "4d6kh3")

WAYS: "dict[ChartView, str]" = {"exactly": "Exactly", "at-least": "At least", "at-most": "At most"}


def _asked(caller: Caller) -> "tuple[list[str], ChartView]":
    texts, view = caller.query.getlist("e") or [*FIRST], caller.text("view") or "exactly"
    if len(texts) > MOST_EXPRESSIONS:
        raise Refusal(f"There are {len(texts)} expressions; give {MOST_EXPRESSIONS} at most.")
    for way in WAYS:
        if way == view:
            return texts, way
    raise Refusal(f"There is no view {quote(view)}; use exactly, at-least or at-most.")


def _least(typed: str) -> int | None:
    text = typed.strip().replace("−", "-")
    if text and not re.fullmatch(r"[+-]?\d{1,18}", text):
        raise Refusal(f"{quote(typed)} is not a total; give a whole number.", "least")
    return int(text) if text else None


@anywhere("seat")
def page(caller: Caller) -> Response:
    texts, view = _asked(caller)
    games = [*map(find_game, game_names())]
    asked = {"texts": texts, "view": view, "least": caller.text("least"), "address": shared_address(caller)}
    return caller.page("dice-lab.html", views=WAYS, most=MOST_EXPRESSIONS, games=games, **asked)


@awaiting("odds")
async def chart(caller: Caller) -> Response:
    texts, view = _asked(caller)
    least = _least(caller.text("least"))
    found = await while_wanted(caller.request, caller.site.worker_pool.run(odds_jobs.comparison, texts, view, least))
    return caller.page("dice-lab-chart.html", found=found, way=WAYS[view])


@awaiting("odds")
async def spreadsheet(caller: Caller) -> Response:
    content = await while_wanted(caller.request, caller.site.worker_pool.run(odds_jobs.spreadsheet, *_asked(caller)))
    return download(content, "odds.csv", "text/csv; charset=utf-8")


ROUTES = [Route("/odds", page), Route("/odds/chart", chart), Route("/odds/chart.csv", spreadsheet)]
