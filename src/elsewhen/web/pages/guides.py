"""A game's guides, as pages and as PDFs."""

from markupsafe import Markup
from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import Guide, read_guide, to_html
from elsewhen.web.auth import Caller
from elsewhen.web.pages.endpoints import ALONE, anywhere, awaiting, game_page, play_of
from elsewhen.web.replies import download, while_wanted


def _guide(caller: Caller) -> Guide:
    return read_guide(play_of(caller).game, caller.request.path_params["reader"])


@anywhere("guest")
def page(caller: Caller) -> Response:
    guide = _guide(caller)
    return game_page(caller, "guide.html", guide=guide, text=Markup(to_html(guide.page)))


@awaiting("uploads and downloads")
async def pdf(caller: Caller) -> Response:
    guide = await caller.site.scheduler.run(lambda: _guide(caller))
    content = await while_wanted(caller.request, caller.site.worker_pool.run(guide.pdf, caller.text("paper") or "a4"))
    return download(content, f"{guide.title}.pdf", "application/pdf")


TABLE_ROUTES = [Route("/guides/{reader}", page)]
SITE_ROUTES = [Route(ALONE + "/guides/{reader}.pdf", pdf), Route(ALONE + "/guides/{reader}", page)]
