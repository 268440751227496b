"""The luck page, from the viewer's own log."""

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.web.auth import Visit, at_table


@at_table()
def page(visit: Visit) -> Response:
    visit.count("odds")
    records, window = visit.session.luck()
    return visit.page("luck.html", records=records, window=window)


ROUTES = [Route("/luck", page)]
