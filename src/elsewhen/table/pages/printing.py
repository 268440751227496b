"""What goes into a printed handout or the campaign's book."""

from collections.abc import Iterable, Iterator

from elsewhen.campaign.records import Entry
from elsewhen.documents.layout import PLAIN, Stationery
from elsewhen.engine.game import find_game, game_names
from elsewhen.notebook import tree
from elsewhen.notebook.filtering import Reader
from elsewhen.notebook.links import name_key
from elsewhen.notebook.plain import plain_text
from elsewhen.refusal import Refusal
from elsewhen.table.pages import recap
from elsewhen.table.pages.visible import VisiblePages

MOST_BOOK_CHARACTERS = 3_000_000
"""About a thousand printed pages."""

Chapter = tuple[str, str, tree.Node]


def stationery_of(game: str) -> Stationery:
    """A notebook can still be printed when its game is no longer installed."""
    return find_game(game).stationery if game in game_names() else PLAIN


def chapters(visible: VisiblePages, folder: str | None) -> list[Chapter]:
    """The evenings, each told by its recap page or else from the log, and then the other pages, folder by folder."""
    found, characters = [], 0
    for chapter in _chapters(visible, folder):
        if (characters := characters + len(plain_text(chapter[2]))) > MOST_BOOK_CHARACTERS:
            raise Refusal(f"The book would have over {MOST_BOOK_CHARACTERS:,} characters; print one folder.", "folder")
        found.append(chapter)
    if not found:
        raise Refusal("There is nothing to print yet; write a page, or play an evening.")
    return found


def pictures_in(visible: VisiblePages, pages: Iterable[tree.Node]) -> dict[str, bytes]:
    """The pictures that some resolved pages show, by id."""
    shown = {node.target.id for page in pages for node in page.walk() if node.kind == "picture" and node.target}
    pictures = {key: visible.tables.get(key) for key in shown}
    return {key: visible.tables.content(page.picture.small) for key, page in pictures.items() if page and page.picture}


def _chapters(visible: VisiblePages, folder: str | None) -> Iterator[Chapter]:
    pages = [page for page in visible.all() if not page.picture]
    if folder is None:
        recaps = {page.subject: page for page in pages if page.kind == "recap"}
        for number, entries in enumerate(_evenings(visible.transaction.after()), 1):
            if written := recaps.get(recap.subject_of(number)):
                pages.remove(written)
                yield "The story", written.title, visible.resolved(written)
            elif told := recap.story(entries, visible.viewer):
                yield "The story", f"Evening {number}", tree.read(told, Reader())
    else:
        pages = [page for page in pages if f"{name_key(page.folder)}/".startswith(f"{name_key(folder).strip('/')}/")]
    for page in sorted(pages, key=lambda page: (name_key(page.folder), name_key(page.title))):
        yield page.folder.replace("/", " › ") or "The notebook", page.title, visible.resolved(page)


def _evenings(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Each evening's entries. Whatever happened before the first began counts as part of it."""
    evening: list[Entry] = []
    begun = False
    for entry in entries:
        if entry.action == "begin" and not entry.undone and begun:
            yield evening
            evening = []
        begun |= entry.action in ("begin", "end") and not entry.undone
        evening.append(entry)
    yield evening
