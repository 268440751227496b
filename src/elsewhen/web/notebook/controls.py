"""The links and buttons inside a page's text."""

from collections.abc import Mapping
from functools import cached_property
from urllib.parse import quote, urlencode

from markupsafe import Markup

from elsewhen.table import (
    Controls,
    PageInfo,
    PageLink,
    PageView,
    Passage,
    Refusal,
    Session,
    Target,
    View,
    action_form,
    call_request,
    fold,
    to_html,
)
from elsewhen.web.notebook.addresses import picture_address, place
from elsewhen.web.render.regions import Screen
from elsewhen.web.render.templates import macro
from elsewhen.web.replies import worded

MOST_CHANCES = 20
"""How many of a page's calls show each character's chance."""
_BUTTONS = "notebook/buttons.html"


class PageControls(Controls):
    """A form cannot stand inside a paragraph, so each button names its form, and the forms follow the text.

    `scope` keeps their ids apart from those of other pages on the screen. Without one, the buttons do nothing.
    """

    def __init__(self, screen: Screen, session: Session, scope: str = "", view: View | None = None) -> None:
        self._screen, self._session, self._scope, self._given_view = screen, session, scope, view
        self._forms: list[tuple[str, str, Mapping[str, object]]] = []
        self._infos: dict[str, PageInfo] = {}
        self._calls = 0

    def html(self, page: PageView) -> Markup:
        self._infos[page.info.id] = page.info
        text = to_html(page.tree, self)
        return Markup(text) + macro(_BUTTONS, "forms")(self._forms)

    def address(self, target: Target) -> str:
        if target.kind == "character":
            return f"{self._screen.base}/?{urlencode({'sheet': target.id})}"
        return picture_address(self._screen.base, target.id) if target.kind == "picture" else place("pages", target.id)

    def address_to_create(self, link: PageLink) -> str | None:
        return place("new", title=link.path) if self._screen.viewer.may_act else None

    def address_of_tag(self, name: str) -> str | None:
        return place("tagged", tag=name)

    def button(self, kind: str, text: str, page: Target) -> str:
        if kind == "call":
            return self._call(text)
        if kind == "dice":
            return macro(_BUTTONS, "dice")(text, self._form("/actions/roll", {"expression": text}))
        return macro(_BUTTONS, "table")(text, self._form(f"{_route(page)}/draw", {"table": text}))

    def passage(self, passage: Passage, page: Target) -> str:
        if passage.kind == "secret":
            return self._reveals(passage, page)
        if not self._screen.viewer.gm:
            return ""
        timeline = self._view.timelines.get(fold(passage.title))
        tag = macro(_BUTTONS, "standing")(timeline and timeline.standing)
        return tag + self._reveals(passage, page) if fold(passage.title) in self._view.unlearnt_timelines else tag

    def _reveals(self, passage: Passage, page: Target) -> str:
        told = passage.revealed
        names = [self._readers.get(each, "someone who has left") for each in told] if isinstance(told, tuple) else []
        if not self._scope or not (info := self._info(page.id)).editable:
            return macro(_BUTTONS, "passage")(passage, names)
        route, values = f"{_route(page)}/reveal", {"passage": passage.number, "base": info.revision}
        some = f"{self._screen.base}{route}?{urlencode(values)}"
        return macro(_BUTTONS, "passage")(passage, names, self._form(route, values), some)

    def _call(self, text: str) -> str:
        """Only the GM can call for a roll. A player reads what it is for."""
        try:
            asked = call_request(text)
            if not self._screen.viewer.gm:
                return macro(_BUTTONS, "named_call")(asked.about or asked.action.replace("-", " ").capitalize())
            form = action_form(self._view, asked)
            self._calls += 1
            chances = self._view.chance_labels_at_call(asked) if self._calls <= MOST_CHANCES else {}
        except Refusal as refusal:
            return macro(_BUTTONS, "broken_call")(text, worded(refusal))
        given = {name.replace("-", "_"): value for name, value in asked.values.items()}
        terms = [field.term for field in form.fields if field.name in given]
        switches = {"call": True, "hidden": asked.hidden, "secret": asked.secret}
        values = given | {name: "yes" for name, on in switches.items() if on}
        values |= {"who": asked.who or "", "about": asked.about}
        return macro(_BUTTONS, "call_for")(
            asked.about or form.title,
            [form.title] * bool(asked.about) + terms + ["hidden"] * asked.hidden,
            [(self._view.play[who].name, chance) for who, chance in chances.items()],
            self._form(f"/actions/{form.action}", values | {"_form": "yes"}),
            self._screen.form(form.action, values),
        )

    def _form(self, route: str, values: Mapping[str, object]) -> str:
        """The id of a new form, or nothing if the button is to do nothing."""
        if not (self._scope and self._screen.viewer.may_act):
            return ""
        self._forms.append((name := f"{self._scope}-{len(self._forms)}", self._screen.base + route, values))
        return name

    def _info(self, page: str) -> PageInfo:
        if page not in self._infos:
            self._infos[page] = self._session.pages.info(page)
        return self._infos[page]

    @cached_property
    def _view(self) -> View:
        return self._given_view or self._session.view()

    @cached_property
    def _readers(self) -> dict[str, str]:
        return self._session.pages.readers()


def _route(page: Target) -> str:
    return f"/notebook/pages/{quote(page.id, safe='')}"
