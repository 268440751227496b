"""Reading the notebook. Nothing here returns, counts or ranks by anything that the viewer may not see."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from elsewhen.campaign.pages import Page
from elsewhen.notebook.filtering import clean
from elsewhen.notebook.links import name_key
from elsewhen.notebook.words import terms_of
from elsewhen.refusal import Forbidden, Refusal, fold, quote
from elsewhen.table.access.gate import Gate
from elsewhen.table.pages import printing, search
from elsewhen.table.pages.actions import notes_and_scenes
from elsewhen.table.pages.results import (
    Completion,
    PageInfo,
    PageView,
    PastRevision,
    PictureFile,
    SearchResult,
    TimelineInfo,
)
from elsewhen.table.pages.story_links import pages_by_element
from elsewhen.table.pages.timeline_overview import overview, timeline_named
from elsewhen.table.pages.timelines import AUDIENCE_PREFIX, audience_of
from elsewhen.table.pages.visible import VisiblePages
from elsewhen.table.viewer import ANYONE


class PageReader:
    """A page is named by its id. One that is hidden is refused in the same words as one that does not exist."""

    def __init__(self, gate: Gate) -> None:
        self._gate = gate

    def for_everyone(self) -> "PageReader":
        """As much of the notebook as every player may read, for a chat channel or a book without secrets."""
        with self._reading():
            return PageReader(Gate(self._gate.storage, self._gate.campaign, ANYONE))

    def readers(self) -> dict[str, str]:
        """The names, by id, of those whom a page can be shared with: players, and characters that have none yet."""
        with self._reading() as visible:
            return visible.readers

    def audiences(self) -> dict[str, str]:
        """`readers`, and for the GM also whoever knows each timeline. A page can be shared with any of these."""
        with self._reading() as visible:
            return visible.audiences

    def timeline_audience(self, name: str) -> str:
        """For the GM: the id among `audiences` of whoever knows a timeline."""
        with self._reading("share a page with a timeline") as visible:
            return audience_of(fold(timeline_named(visible, name).name))

    def shared_through_timelines(self) -> list[str]:
        """The ids of the pages that this viewer has only because they know some timeline."""
        with self._reading() as visible:
            tied = [] if visible.viewer.gm else visible.tables.shared_with(AUDIENCE_PREFIX)
            return [page.id for page in tied if visible.is_listed(page) and not visible.viewer.hears(page.audience)]

    def timelines(self) -> list[TimelineInfo]:
        """For the GM: each timeline with its pages, and then the names that pages use and no timeline has."""
        with self._reading("list the timelines") as visible:
            return overview(visible)

    def all(self, *kinds: str) -> list[PageInfo]:
        """The pages, by folder and title. Pictures are among them only when `picture` is one of the kinds asked for."""
        with self._reading() as visible:
            pages = [visible.info(page) for page in visible.all(kinds) if kinds or not page.picture]
        return sorted(pages, key=lambda page: (name_key(page.folder), name_key(page.title)))

    def lookup(self, title: str) -> PageInfo | None:
        """The page or picture with a title, `folder/title` or an alias, in any case. Refuses if several fit."""
        with self._reading() as visible:
            page = visible.titled(title)
            return visible.info(page) if page else None

    def find(self, title: str) -> PageInfo:
        """As `lookup`, but it refuses when there is none, and suggests titles that hold the same words."""
        if page := self.lookup(title):
            return page
        near = [each.label for each in self.complete(title) if each.kind != "character"][:3]
        hint = f" (did you mean {' or '.join(near)}?)" if near else ""
        raise Refusal(f"There is no page {quote(title)}{hint}.", "title")

    def info(self, page: str) -> PageInfo:
        with self._reading() as visible:
            return visible.info(visible.get(page))

    def preview(self, text: str, page: str | None = None) -> PageView:
        """A draft of one's own page, or of a new one, without saving it.

        Through `session.seen_as`, it is the GM's draft as that player would read it if it were shared.
        """
        author = (self._gate.previewer or self._gate).viewer.id
        with self._reading() as visible:
            found = visible.tables.get(page or "")
            own = found if found and found.owner == author and not found.picture else None
            return visible.view(own or Page(id="draft", title="Draft", owner=author), clean(text))

    def read(self, page: str) -> PageView:
        with self._reading() as visible:
            return visible.view(visible.get(page))

    def revisions(self, page: str) -> list[PastRevision]:
        """A page's history, newest first, for its owner and the GM."""
        with self._reading() as visible:
            history = visible.tables.revisions(page=self._whole(visible, page).id)
            entries = [visible.transaction.entry(each.entry) for each in history]
        return [
            PastRevision(
                id=each.revision,
                at=entry.at if entry else "",
                name=entry.name if entry else "GM",
                title=each.title,
                changed=[name for name in each.differences(before) if name != "original"],
            )
            for before, each, entry in zip([history[0], *history], history, entries, strict=False)
        ][::-1]

    def text_at(self, page: str, revision: str) -> str:
        """A page's text in one of its revisions. To restore that, write it."""
        with self._reading() as visible:
            for each in visible.tables.revisions(page=self._whole(visible, page).id, id=revision):
                return visible.tables.text(each)
        raise Refusal("That page has no such revision.", "revision")

    def complete(self, typed: str) -> list[Completion]:
        """What could follow `[[`, given what has been typed after it."""
        with self._reading() as visible:
            return search.completions(visible, typed[:200])

    def search(self, query: str, *, only_pages: bool = False) -> list[SearchResult]:
        """Pages, log entries, sheets and rules, in that order, that have a word beginning with each of the query's."""
        if not (terms := terms_of(query)):
            return []
        if not only_pages:
            search.index_log(self._gate.storage.store, self._gate.campaign.id)
        with self._reading() as visible:
            found = search.in_pages(visible, terms)
            if only_pages:
                return found
            found += search.in_log(visible.transaction, visible.viewer, terms)
            return found + search.in_game(self._gate.view(visible.transaction), terms)

    def tagged(self, tag: str) -> list[PageInfo]:
        """The pages that have a tag, or one below it such as `tag/more`, where the viewer can see it."""
        with self._reading() as visible:
            return [*map(visible.info, search.with_tag(visible, tag))]

    def picture(self, page: str, *, full: bool = False) -> PictureFile:
        """A picture, at the size for phones or in full. Its id is random, so it can be the picture's address."""
        with self._reading() as visible:
            if not (picture := visible.get(page).picture):
                raise Refusal("That page is not a picture.", "page")
            digest = picture.full if full else picture.small
            return PictureFile(visible.tables.content(digest), picture.media_type if full else "image/webp", digest)

    def portraits(self) -> dict[str, tuple[str, str]]:
        """The id of each known character's or person's portrait and a digest that changes with it, by their id."""
        with self._reading() as visible:
            pages = visible.tables.all(kinds=["picture"], portraits=True)
            seen = (page for page in pages if page.subject in visible.faces)
            return {page.subject: (page.id, page.picture.small) for page in seen if page.picture}

    def linked(self) -> dict[str, str]:
        """The id of the page that the viewer may open for each person and thing, by the person's or thing's id."""
        with self._reading() as visible:
            return {key: page.id for key, page in pages_by_element(visible).items()}

    def handout_job(self, page: str, style: str | None = None, paper: str = "a4") -> Callable[[], bytes]:
        """A function, fit to run in another process, that makes a page's PDF. The page is as everyone would read it.

        So the GM's copy has no secrets in it either. A player's has those that were revealed to them. `style` is one
        of `HANDOUT_STYLES`, and by default the page's own.
        """
        from elsewhen.notebook import pdf  # It loads Typst, which most sessions never need.

        with self._reading() as visible:
            found = visible.get(page)
            readers = VisiblePages(visible.transaction, ANYONE) if self._gate.viewer.gm else visible
            shown = readers.view(found)
            pictures = printing.pictures_in(visible, [shown.tree])
        stationery = printing.stationery_of(self._gate.campaign.game)
        return partial(pdf.handout, shown.info.title, shown.tree, style or shown.style, pictures, paper, stationery)

    def book_job(self, folder: str | None = None, paper: str = "a4") -> Callable[[], bytes]:
        """The same for the campaign as a book, or for one folder of it, with all that this viewer sees."""
        from elsewhen.notebook import pdf

        with self._reading() as visible:
            chapters = printing.chapters(visible, folder)
            pictures = printing.pictures_in(visible, (chapter[2] for chapter in chapters))
            title = visible.transaction.campaign.name
        subtitle = "The GM's copy, with its secrets" if self._gate.viewer.gm else "A chronicle"
        stationery = printing.stationery_of(self._gate.campaign.game)
        return partial(pdf.book, title, subtitle, chapters, pictures, paper, stationery)

    def handout(self, page: str, style: str | None = None, paper: str = "a4") -> bytes:
        return self.handout_job(page, style, paper)()

    def book(self, folder: str | None = None, paper: str = "a4") -> bytes:
        return self.book_job(folder, paper)()

    def notes_and_scenes(self) -> dict[str, dict[str, dict[str, Any]]]:
        """The `notes` and `scenes` of `show --json`."""
        with self._reading() as visible:
            return notes_and_scenes(visible)

    @contextmanager
    def _reading(self, deed_of_the_gm: str = "") -> Iterator[VisiblePages]:
        with self._gate.reading() as transaction:
            if deed_of_the_gm:
                self._gate.require_gm(deed_of_the_gm)
            yield VisiblePages(transaction, self._gate.viewer)

    def _whole(self, visible: VisiblePages, page: str) -> Page:
        found = visible.get(page)
        if not visible.sees_all_of(found):
            raise Forbidden("Only the GM and whoever wrote a page can see its history.")
        return found
