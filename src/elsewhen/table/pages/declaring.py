"""The declarations in a vault's front matter: made on import, and written back on export."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from msgspec.structs import replace

from elsewhen.campaign.changes import plain
from elsewhen.campaign.pages import Page
from elsewhen.campaign.records import GM
from elsewhen.engine.play import AnyPlay
from elsewhen.notebook import front_matter
from elsewhen.notebook.front_matter import Item
from elsewhen.notebook.links import PageLink, Target, choose
from elsewhen.refusal import Refusal, Wording, fold, quote
from elsewhen.table.actions.declarations import DECLARED_BY, as_typed, cast_of, declare, stored_values
from elsewhen.table.actions.elements import EditElement
from elsewhen.table.pages.story_links import linked_page
from elsewhen.table.pages.visible import VisiblePages, target_of

Declarations: TypeAlias = dict[str, list[dict[str, str]]]
"""A page's declarations by kind, each with its values as they would be typed."""

_OF_A_SCENE = ("cast", "opponents")


class _KeyWording(Wording):
    def parameter(self, name: str, *, positional: bool = False) -> str:
        return name.replace("_", "-")


def _main_key(kind: str) -> str:
    return next(each.flag for each in DECLARED_BY[kind].parameters().values() if each.field.positional)


def declared_in(text: str, title: str) -> Declarations:
    """An item that is one word is a name. A person, thing or counter without a name has the page's title."""
    items: Mapping[str, tuple[Item, ...]] = {}
    if front_matter.OWN_PREFIX in text[: front_matter.MOST_CHARACTERS].lower():
        items = front_matter.read(text).items

    def values(kind: str, item: Item) -> dict[str, str]:
        given = {_main_key(kind): item} if isinstance(item, str) else {fold(key): each for key, each in item.items()}
        return given if kind in _OF_A_SCENE else {"name": title} | given

    return {kind: [values(kind, item) for item in items[kind]] for kind in DECLARED_BY if kind in items}


class VaultDeclarations:
    """Collects what the pages of one import declare, to make it once all their scenes exist."""

    def __init__(self) -> None:
        self._found: dict[str, list[tuple[str, Page, dict[str, str]]]] = {kind: [] for kind in DECLARED_BY}
        self.problems: list[tuple[str, str]] = []
        """Each with the path of its file."""

    def __bool__(self) -> bool:
        return any(self._found.values())

    def add(self, path: str, page: Page, text: str, earlier: str) -> None:
        """What the page's `earlier` text declared in the same words stays as play has left it."""
        before = declared_in(earlier, page.title)
        for kind, declared in declared_in(text, page.title).items():
            self._found[kind] += [(path, page, each) for each in declared if each not in before.get(kind, ())]

    def make(self, draft: AnyPlay, pictures: list[Page], entry: str) -> list[Page]:
        """Change the draft, and return those of the pictures whose `subject` changes because they are portraits."""
        subjects = {picture.id: picture.subject for picture in pictures}
        for kind, found in self._found.items():
            for path, page, declared in found:
                values = declared | _implied(kind, page)
                portrait = values.pop("portrait", "") if kind == "people" else ""
                try:
                    key = declare(kind, values, draft, entry)
                    if key and portrait:
                        chosen = _picture(portrait, page, pictures).id
                        subjects = {each: "" if was == key else was for each, was in subjects.items()} | {chosen: key}
                except Refusal as refusal:
                    name = quote(declared.get(_main_key(kind), ""))
                    self.problems.append((path, f"elsewhen-{kind}, {name}: {_KeyWording().sentence(refusal)}"))
        return [replace(each, subject=subjects[each.id]) for each in pictures if each.subject != subjects[each.id]]


def _implied(kind: str, page: Page) -> dict[str, str]:
    if kind in _OF_A_SCENE:
        return {"scene": page.id if page.kind == "scene" else ""}
    return {"page": page.path}


def _picture(name: str, page: Page, pictures: list[Page]) -> Target:
    target = choose(PageLink.from_wiki(name.strip("![]")), page.folder, map(target_of, pictures))
    if not target:
        raise Refusal(f"There is no picture {quote(name)} to be the portrait.")
    return target


class PresentDeclarations:
    """The campaign's people, things, counters and casts as they are now, each on the page that it links to."""

    def __init__(self, visible: VisiblePages, play: AnyPlay, pages: list[Page]) -> None:
        self._play, self._pictures = play, [page for page in pages if page.picture]
        self._by_page: dict[str, Declarations] = defaultdict(lambda: defaultdict(list))
        self._pageless: list[tuple[str, dict[str, str]]] = []
        portraits = {picture.subject: picture.path for picture in self._pictures}
        for kind, action in DECLARED_BY.items():
            for key, values in stored_values(action, play).items() if issubclass(action, EditElement) else ():
                declared = as_typed(kind, values, play) | ({"portrait": portraits[key]} if key in portraits else {})
                page = linked_page(visible, values["page"])
                if page and page.owner == GM and not page.picture:
                    self._by_page[page.id][kind].append(declared)
                else:
                    self._pageless.append((kind, declared))
        for scene in play.state.scenes:
            self._by_page[scene] |= cast_of(play, scene)

    def changed_keys(self, page: Page, text: str) -> dict[str, list[dict[str, str]] | None]:
        """The keys of a page's front matter that no longer say what is so, with what they should say."""
        written, present, keys = declared_in(text, page.title), self._by_page.get(page.id, {}), {}
        for kind in (kind for kind in DECLARED_BY if page.owner == GM and (kind in written or present.get(kind))):
            now, names = present.get(kind, []), {fold(each[_main_key(kind)]) for each in present.get(kind, ())}
            then, unmade = [], []
            for each in written.get(kind, ()):
                if (tidy := self._tidied(kind, each, page)) in now or self._can_be_made(kind, each, page):
                    then.append(tidy)
                elif fold(each.get(_main_key(kind), "")) not in names:
                    unmade.append(each)  # It stays, for its writer to mend.
            if any(each not in now for each in then) or any(each not in then for each in now):
                keys[kind] = [*now, *unmade] or None
        return keys

    def new_pages(self) -> Iterator[tuple[str, str, str]]:
        """The folder, title and text of a page for each one that has none."""
        for kind, declared in self._pageless:
            keys = {"kind": "person" if kind == "people" else None}
            yield kind.capitalize(), declared["name"], front_matter.with_own_keys("", {**keys, kind: [declared]})

    def _can_be_made(self, kind: str, declared: dict[str, str], page: Page) -> bool:
        game, values = self._play.game, {key: each for key, each in declared.items() if key != "portrait"}
        draft = game.play(game.state(plain(self._play.state)), lambda: self._play.pack)
        try:
            declare(kind, values | _implied(kind, page), draft, "")
        except Refusal:
            return False
        return True

    def _tidied(self, kind: str, declared: dict[str, str], page: Page) -> dict[str, str] | None:
        """A declaration in the words that an export would use."""
        values = dict(declared)
        try:
            portrait = _picture(name, page, self._pictures) if (name := values.pop("portrait", "")) else None
            tidy = as_typed(kind, DECLARED_BY[kind].read(values, self._play), self._play)
        except Refusal:
            return None
        return tidy | ({"portrait": portrait.path} if portrait else {})
