"""For the GM: the campaign's timelines, and the world as each character knows it, now or after a prepared one."""

from markupsafe import Markup
from msgspec import Struct
from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import PageInfo, Refusal, Session, fold
from elsewhen.web.auth import Visit, at_table
from elsewhen.web.notebook.addresses import opening, place
from elsewhen.web.notebook.controls import PageControls
from elsewhen.web.render.regions import Screen


class Outlook(Struct, frozen=True):
    """What one character knows. Characters with equal outlooks share a column."""

    text: Markup | None
    """The page as they read it, if they can."""
    remembers: tuple[str, ...]
    unlearnt: tuple[str, ...]
    """The names of the timelines that they remember, and of the one that they are in and have not learnt."""
    elements: tuple[tuple[str, str], ...]
    """Each person and thing that is tied to timelines, as `real`, `remembered` or `unknown` to them."""


def _outlook(visit: Visit, player: Session, page: PageInfo | None) -> Outlook:
    try:
        text = (
            PageControls(Screen(player.viewer, visit.base), player).html(player.pages.read(page.id)) if page else None
        )
    except Refusal:
        text = None
    view, truth = player.view(), visit.view.play.state
    seen, timelines = view.play.state.people | view.play.state.things, view.timelines.values()
    return Outlook(
        text,
        tuple(each.name for each in timelines if each.standing == "memory" and each.learnt),
        tuple(each.name for each in timelines if each.standing == "present" and not each.learnt),
        tuple(
            (each.name, "unknown" if key not in seen else "remembered" if seen[key].remembered else "real")
            for key, each in (truth.people | truth.things).items()
            if each.timelines
        ),
    )


@at_table()
def overview(visit: Visit) -> Response:
    return visit.bare_page("notebook/timelines.html", timelines=visit.session.pages.timelines(), screen=_screen(visit))


@at_table()
def compare(visit: Visit) -> Response:
    """One page side by side. `after` names a prepared timeline to suppose."""
    visit.count("searches and previews")
    session, after = visit.session, visit.text("after") or None
    timelines = session.pages.timelines()
    coming = next((each for each in timelines if each.arrival and fold(each.name) == fold(after or "")), None)
    affected = [each for each in timelines if not coming or each is coming or each.standing == "present"]
    pages = {page.id: page for each in affected for page in each.pages}
    page = session.pages.info(visit.text("page")) if visit.text("page") else next(iter(pages.values()), None)
    columns: dict[Outlook, list[str]] = {}
    for who, sheet in visit.view.play.party.items():
        columns.setdefault(_outlook(visit, session.seen_as(who, after=after), page), []).append(sheet.name)
    return visit.bare_page(
        "notebook/outlooks.html",
        columns=columns,
        page=page,
        pages=pages.values(),
        coming=coming,
        prepared=[each.name for each in timelines if each.arrival],
        screen=_screen(visit),
    )


@at_table()
def create_page(visit: Visit) -> Response:
    visit.count()
    page = visit.session.pages.create_for_timeline(visit.text("timeline"), visit.text("_id"))
    return opening(place("pages", page.id, "edit"))


def _screen(visit: Visit) -> Screen:
    return Screen(visit.viewer, visit.base)


ROUTES = [
    Route("/notebook/timelines", overview),
    Route("/notebook/timelines", create_page, methods=["POST"]),
    Route("/notebook/timelines/compare", compare),
]
