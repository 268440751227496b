"""The odds lab for any dice. Its address holds all that is typed, so a link restores it."""

from typing import Literal

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import Refusal, find_game, game_names, quote
from elsewhen.web.auth import Caller
from elsewhen.web.pages import reckonings
from elsewhen.web.pages.places import anywhere, reckoning
from elsewhen.web.replies import download, while_wanted

MOST_EXPRESSIONS = 6
"""As many as there are kinds of line to tell them apart."""
FIRST = ("3d6", "4d6kh3")

Way = Literal["exactly", "at-least", "at-most"]
WAYS: dict[Way, str] = {"exactly": "Exactly", "at-least": "At least", "at-most": "At most"}


def _asked(caller: Caller) -> tuple[list[str], Way]:
    texts, view = caller.query.getlist("e") or [*FIRST], caller.text("view") or "exactly"
    if len(texts) > MOST_EXPRESSIONS:
        raise Refusal(f"There are {len(texts)} expressions; give {MOST_EXPRESSIONS} at most.")
    for way in WAYS:
        if way == view:
            return texts, way
    raise Refusal(f"There is no view {quote(view)}; use exactly, at-least or at-most.")


@anywhere("seat")
def page(caller: Caller) -> Response:
    texts, view = _asked(caller)
    games = [*map(find_game, game_names())]
    return caller.page("lab.html", texts=texts, view=view, views=WAYS, most=MOST_EXPRESSIONS, games=games)


@reckoning
async def chart(caller: Caller) -> Response:
    texts, view = _asked(caller)
    found = await while_wanted(caller.request, caller.site.odds_workers.run(reckonings.comparison, texts, view))
    return caller.page("lab-chart.html", found=found, way=WAYS[view])


@reckoning
async def spreadsheet(caller: Caller) -> Response:
    content = await while_wanted(caller.request, caller.site.odds_workers.run(reckonings.spreadsheet, *_asked(caller)))
    return download(content, "odds.csv", "text/csv; charset=utf-8")


ROUTES = [Route("/odds", page), Route("/odds/chart", chart), Route("/odds/chart.csv", spreadsheet)]
