"""One change to the notebook: some new revisions, and the log entry that points at them."""

from collections.abc import Iterable

from msgspec.structs import replace

from elsewhen.campaign.changes import between, plain
from elsewhen.campaign.db.pages import PageTables
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.pages import LONGEST_FOLDER, LONGEST_TITLE, Page, capacity_of, derived_id
from elsewhen.campaign.records import GM, Entry
from elsewhen.engine.state import Scene
from elsewhen.notebook.filtering import clean
from elsewhen.notebook.indexing import PageIndex
from elsewhen.refusal import Refusal, quote
from elsewhen.report import Line, Part

MOST_NAMED = 20
"""How many of its pages an entry names. Undo finds all of them by the entry's id."""


def place(title: str, folder: str = "") -> tuple[str, str]:
    """A tidy title and folder. Whatever comes before a slash in the title is a folder too."""
    *folders, last = (" ".join(part.split()) for part in f"{folder}/{title}".split("/"))
    folder = "/".join(name for name in folders if name.strip("."))
    if not last:
        raise Refusal("A page needs a title.", "title")
    if len(last) > LONGEST_TITLE or len(folder) > LONGEST_FOLDER:
        raise Refusal(f"{quote(title)} is too long; keep a title to {LONGEST_TITLE} characters.", "title")
    if not all(each.isprintable() or each in "\u200c\u200d" for each in last + folder):
        raise Refusal(f"{quote(title)} holds a character that cannot be shown; type it again.", "title")
    return last, folder


class NotebookChange:
    """Save pages in it, and say what happened. Its entry is for the GM and its author, unless it is told to more."""

    def __init__(self, transaction: CampaignTransaction, entry: Entry) -> None:
        self.transaction, self.entry = transaction, entry
        self.tables = PageTables(transaction.connection, transaction.campaign.id)
        self.saved: list[str] = []
        self._before = transaction.state
        self._grew = self._added = False

    def new_id(self, name: str = "") -> str:
        return derived_id(self.entry.id, "page", name)

    def keep(self, content: bytes) -> str:
        self._grew = True
        return self.tables.keep(content)

    def with_text(self, page: Page, text: str) -> Page:
        digest = self.keep(clean(text).encode())
        return page if digest == page.text else replace(page, text=digest, original="")

    def save(self, page: Page, indexed: PageIndex | None = None) -> Page:
        """Store the next revision of a page. Each page is saved at most once in a change."""
        self._added |= not page.revision and not page.picture
        page = page.revised(self.entry.id)
        self.tables.record(page)
        self.tables.publish(page, indexed)
        self.saved.append(page.id)
        self._match_scene(page)
        return page

    def say(self, *parts: str | Part) -> None:
        said = (Line(part) if isinstance(part, str) else part for part in parts)
        self.entry = replace(self.entry, parts=(*self.entry.parts, *said))

    def tell(self, players: Iterable[str] | None, page: Page | None = None) -> None:
        """Let these players, or with None everyone, read the entry, and follow it to `page`."""
        audience = None if players is None else tuple(sorted({*players, self.entry.by} - {GM}))
        self.entry = replace(self.entry, audience=audience, pages=(page.id,) if page else ())

    def finished(self) -> Entry:
        if self._grew:
            pages, size = self.tables.usage()
            capacity_of(self.transaction.campaign).check(pages if self._added else 0, size)
        changes = (*self.entry.changes, *between(self._before, self.transaction.state))
        return replace(self.entry, changes=changes, pages=self.entry.pages or tuple(self.saved[:MOST_NAMED]))

    def _match_scene(self, page: Page) -> None:
        """A scene is also in the state, by name, so that opponents can wait in it."""
        state = self.transaction.state
        scenes = dict(state["scenes"])
        if page.kind == "scene" and not page.deleted:
            scenes[page.id] = scenes.get(page.id, plain(Scene(name=""))) | {"name": page.title}
        elif scenes.pop(page.id, None) is None:
            return
        elif any(member["scene"] == page.id for member in state["characters"].values()):
            raise Refusal(
                f"Opponents belong to the scene {quote(page.title)}; discard the scene, or remove them first."
            )
        self.transaction.state = state | {"scenes": scenes}
