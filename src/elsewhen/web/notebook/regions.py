"""The parts of the table's screen that come from the notebook and are kept live: open pages, the story, portraits."""

from collections.abc import Container, Sequence
from functools import partial

from elsewhen.table import JoinRequest, PageView, Player, Refusal, Session, View
from elsewhen.web.notebook.addresses import picture_address, place
from elsewhen.web.notebook.controls import PageControls
from elsewhen.web.render.cache import RenderCache
from elsewhen.web.render.regions import Screen, surroundings
from elsewhen.web.render.templates import macro, templates

PAGE_REGIONS = ("page-", "shown-")
"""A region with one of these before a page's id holds that page, in the notebook or filling the screen."""
GUIDE = "Start here"
"""The title of the page that heads the GM's story. Scenes are listed in the order in which it links to them."""

templates.globals["place"] = place


def open_pages(regions: Sequence[str]) -> tuple[str, ...]:
    """Of the regions that a browser says that it has, as `name:version`, the names of those that hold a page."""
    names = (each.partition(":")[0] for each in regions if each.startswith(PAGE_REGIONS))
    return tuple(names)[: len(PAGE_REGIONS)]


def surroundings_with_pages(
    screen: Screen,
    session: Session,
    view: View,
    requests: Sequence[JoinRequest],
    drawn: RenderCache | None = None,
    *,
    edition: int = 0,
) -> dict[str, str]:
    """`edition` goes up whenever a page may have changed. Most rolls change nothing that a page shows."""
    drawn, rolling = drawn or RenderCache(), {prompt.who for prompt in view.prompts}
    found = drawn.regions(view, partial(_around, session, drawn), screen, requests, rolling, view.players, edition)
    for name in screen.pages:
        # The chances on the GM's calls follow the sheets.
        sources = _page_sources(view, view.players, edition), view.play.state if screen.viewer.gm else None
        found[name] = drawn.draw(name, lambda each, _: _open_page(each, screen, session, view), name, sources)
    return found


def _around(
    session: Session,
    drawn: RenderCache,
    view: View,
    screen: Screen,
    requests: Sequence[JoinRequest],
    rolling: Container[str | None],
    players: Sequence[Player],
    edition: int,
) -> dict[str, str]:
    """All but the open pages. Whatever they depend on besides the state must be among the arguments after `view`."""
    state, sources = view.play.state, _page_sources(view, players, edition)
    pictures = drawn.draw("portraits", lambda *_: _portraits(screen, session), sources, state.people)
    linkable = state.people, state.things
    links = drawn.draw("links", lambda *_: session.pages.linked() if any(linkable) else {}, sources, linkable)
    return surroundings(screen, view, requests, rolling, drawn, pictures=pictures, links=links) | {
        "story": drawn.draw("story", lambda *_: _story(screen, session, view), sources, state.people, state.scene),
        "contents": drawn.draw("contents", lambda _: _tied_to_timelines(session), sources),
    }


def _page_sources(view: View, players: Sequence[Player], edition: int) -> object:
    """What decides which of the notebook's pages a viewer has, and what those show."""
    state = view.play.state
    return edition, players, _cast(view), state.scenes, state.playing, view.timelines, bool(view.play.pack.tables)


def _cast(view: View) -> list[tuple[str | None, str, str]]:
    return [(member.scene, who, member.sheet.name) for who, member in view.play.state.characters.items()]


def page_region(name: str, page: PageView, screen: Screen, session: Session, view: View | None = None) -> str:
    info, viewer = page.info, screen.viewer
    text = PageControls(screen, session, name, view).html(page)
    if name.startswith("shown-"):
        return macro("notebook/page.html", "paper")(page, text) + macro("notebook/page.html", "play_on")(page, screen)
    needs_names = info.audience or info.owner not in ("gm", viewer.id)
    names = session.pages.audiences() if needs_names else {}
    scene = (view or session.view()).play.state.scenes.get(info.id) if info.kind == "scene" and viewer.gm else None
    return macro("notebook/page.html", "whole")(page, text, names, scene, screen)


def _open_page(name: str, screen: Screen, session: Session, view: View) -> str:
    try:
        return page_region(name, session.pages.read(name.partition("-")[2]), screen, session, view)
    except Refusal as refusal:
        return macro("notebook/page.html", "gone")(str(refusal))


def _tied_to_timelines(session: Session) -> str:
    """Pages can come and go with a timeline, and no entry says so. When this changes, the browser lists them afresh."""
    return " ".join(session.pages.shared_through_timelines())


def _portraits(screen: Screen, session: Session) -> dict[str, str]:
    portraits = session.pages.portraits().items()
    return {who: f"{picture_address(screen.base, page)}?version={digest[:8]}" for who, (page, digest) in portraits}


def _story(screen: Screen, session: Session, view: View) -> str:
    play, pages = view.play, session.pages.all("scene", "note")
    notes, readable = [page for page in pages if page.kind == "note"], {page.id for page in pages}
    scenes = [(key, scene) for key, scene in play.state.scenes.items() if key in readable]
    if screen.viewer.gm:
        guide = session.pages.read(found.id) if (found := session.pages.lookup(GUIDE)) else None
        order = {name: at for at, name in enumerate(guide.links if guide else ())}
        scenes.sort(key=lambda each: order.get(each[1].name, len(order)))
        return macro("notebook/story.html", "for_the_gm")(play, guide, scenes, notes, _cast(view), screen)
    scenes.sort(key=lambda each: each[0] == play.state.scene)
    latest = PageControls(screen, session, "story", view).html(session.pages.read(scenes[-1][0])) if scenes else ""
    return macro("notebook/story.html", "for_a_player")(scenes, latest, notes)
