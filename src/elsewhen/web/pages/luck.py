"""The luck page, from the viewer's own log."""

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.web.visit import Visit, at_table


@at_table()
def page(visit: Visit) -> Response:
    from elsewhen.table.log import luck  # A server loads NumPy only once somebody asks.

    visit.count("odds")
    entries = visit.table.log(most=luck.WINDOW)
    found = luck.luck(entries, visit.view.play.party)
    return visit.page("luck.html", records=found, window=luck.WINDOW, cut=len(entries) == luck.WINDOW)


ROUTES = [Route("/luck", page)]
