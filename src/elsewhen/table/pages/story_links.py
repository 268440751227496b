"""The links from people, things and counters to their pages."""

from contextlib import suppress

from elsewhen.campaign.pages import Page
from elsewhen.notebook.links import PageLink, name_key
from elsewhen.refusal import Refusal
from elsewhen.table.pages.visible import VisiblePages

_KINDS = ("people", "things", "counters")


def linked_page(visible: VisiblePages, title: str) -> Page | None:
    with suppress(Refusal):
        return visible.titled(title) if title else None
    return None


def pages_by_element(visible: VisiblePages) -> dict[str, Page]:
    """The page that the viewer may open for each person and thing that they know of: its own, or one of its name.

    A page could give away a true name, so players get no link to it until they have been told that.
    """
    state, gm = visible.state, visible.viewer.gm
    titles = {key: each.page or each.name for key, each in state.things.items() if visible.knows(each, not each.secret)}
    for key, person in state.people.items():
        if visible.knows(person, person.met):
            titles[key] = (person.page if gm or not person.true_name else "") or person.name
    visible.fetch(map(PageLink, titles.values()))
    return {key: page for key, title in titles.items() if (page := linked_page(visible, title))}


def follow_move(visible: VisiblePages, page: Page, path: str) -> None:
    """Keep the links to a page that is about to move."""
    state = visible.transaction.state
    for kind in _KINDS:
        for key, element in state.get(kind, {}).items():
            title = element.get("page", "")
            if name_key(page.title) in PageLink(title).keys and linked_page(visible, title) == page:
                state = state | {kind: state[kind] | {key: element | {"page": path}}}
    visible.transaction.state = state
