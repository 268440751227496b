"""For the GM: each timeline with its pages, and the making of a timeline's own page."""

from elsewhen.campaign.pages import Page
from elsewhen.engine.actions import Action
from elsewhen.engine.timelines import KnownTimeline, known_timelines
from elsewhen.notebook.filtering import passages_of
from elsewhen.notebook.links import name_key
from elsewhen.refusal import find, fold
from elsewhen.table.pages.editing import PageEditor
from elsewhen.table.pages.results import TimelineInfo
from elsewhen.table.pages.timelines import AUDIENCE_PREFIX, audience_of, truth_of
from elsewhen.table.pages.visible import VisiblePages
from elsewhen.table.requests.request import ActionRequest

FOLDER = "Timelines"


def overview(visible: VisiblePages) -> list[TimelineInfo]:
    """The campaign's timelines, and after them each name that pages use and no timeline has."""
    names, pages = _pages_by_timeline(visible)
    truth = truth_of(visible.transaction)
    party = [(sheet.name, known_timelines(truth, who)) for who, sheet in truth.party.items()] if truth else []
    found = []
    for key in dict.fromkeys([*visible.timelines, *names]):
        timeline, own = visible.timelines.get(key), pages.get(key, [])
        knowers = [(name, known[key].learnt) for name, known in party if key in known]
        found.append(
            TimelineInfo(
                name=timeline.name if timeline else names[key],
                standing=timeline.standing if timeline else None,
                page=next((visible.info(page) for page in own if fold(page.title) == key), None),
                pages=[visible.info(page) for page in sorted(own, key=lambda page: name_key(page.title))],
                known_by=[name for name, learnt in knowers if learnt],
                unlearnt_by=[name for name, learnt in knowers if not learnt],
                arrival=_request(timeline.arrival) if timeline and timeline.arrival else None,
            )
        )
    return found


def timeline_named(visible: VisiblePages, name: str) -> KnownTimeline:
    names = {key: timeline.name for key, timeline in visible.timelines.items()}
    return visible.timelines[find(name, names, "timeline", partly=True)]


def create_own_page(edit: PageEditor, name: str) -> None:
    name = timeline_named(edit.visible, name).name
    edit.create(name.replace("/", " "), "", FOLDER, "place", audience=(audience_of(fold(name)),))


def _pages_by_timeline(visible: VisiblePages) -> tuple[dict[str, str], dict[str, list[Page]]]:
    """By folded name: how the name is written, and the pages that are shared with it or have a passage of it."""
    names: dict[str, str] = {}
    pages: dict[str, list[Page]] = {}
    for page in visible.tables.shared_with(AUDIENCE_PREFIX, or_varying=True):
        shared = [
            each.removeprefix(AUDIENCE_PREFIX) for each in page.audience or () if each.startswith(AUDIENCE_PREFIX)
        ]
        titles = [passage.title for passage in passages_of(visible.tables.text(page)) if passage.kind == "timeline"]
        for key, name in {fold(name): name for name in (*shared, *titles)}.items():
            names[key] = name
            pages.setdefault(key, []).append(page)
    return names, pages


def _request(action: Action) -> ActionRequest:
    values = {name: getattr(action, name) for name in action.parameters()}
    return ActionRequest(action.command(), {name: value for name, value in values.items() if value})
