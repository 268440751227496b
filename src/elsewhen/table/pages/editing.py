"""Writing, moving and deleting pages and pictures. Each method checks that the viewer may do it."""

from pathlib import PurePosixPath
from typing import get_args

from msgspec.structs import replace

from elsewhen.campaign.pages import Kind, Page, StoredPicture, content_digest
from elsewhen.campaign.records import GM
from elsewhen.notebook.front_matter import HANDOUT_STYLES, with_own_keys
from elsewhen.notebook.links import PageLink, name_key
from elsewhen.notebook.pictures import PreparedPicture
from elsewhen.notebook.renaming import retarget
from elsewhen.refusal import Forbidden, Refusal, listing, quote, unknown
from elsewhen.table.pages.changes import NotebookChange, place
from elsewhen.table.pages.results import EditConflict
from elsewhen.table.pages.story_links import follow_move
from elsewhen.table.pages.visible import VisiblePages, target_of

PAGE_KINDS = tuple(kind for kind in get_args(Kind) if kind != "picture")


class PageEditor:
    def __init__(self, visible: VisiblePages, change: NotebookChange) -> None:
        self.visible, self.change, self.tables, self.viewer = visible, change, change.tables, visible.viewer

    def create(
        self, title: str, text: str, folder: str, kind: str | None, subject: str = "", audience: tuple[str, ...] = ()
    ) -> None:
        title, folder = place(title, folder)
        page = Page(id=self.change.new_id(), title=title, folder=folder, owner=self.viewer.id, subject=subject)
        page = replace(page, audience=audience, kind=self._kind(kind or ("page" if self.viewer.gm else "journal")))
        self._check_free(page)
        self.change.save(self.change.with_text(page, text))
        self.change.say(f"Wrote {title}.")

    def write(self, page_id: str, text: str, base: str | None) -> None:
        page = self.own(page_id)
        if page.picture:
            raise Refusal(f"{quote(page.title)} is a picture, and has no text.", "text")
        written = self.change.with_text(page, text)
        if written != page:
            self.check_base(page, base)
            self.change.save(written)
            self.change.say(f"Edited {page.title}.")

    def set_style(self, page_id: str, style: str) -> None:
        if style not in HANDOUT_STYLES:
            raise unknown(style, HANDOUT_STYLES, "style of handout")
        text = self.tables.text(self.own(page_id))
        self.write(page_id, with_own_keys(text, {"style": None if style == "plain" else style}), None)

    def rename(self, page_id: str, title: str | None, folder: str | None, kind: str | None) -> None:
        page = self.own(page_id)
        folder = page.folder if folder is None else folder
        # A title that stays is not tidied again, since a note's can hold a slash.
        title, folder = (
            (page.title, place("-", folder)[1]) if title in (None, page.title) else place(title or "", folder)
        )
        if page.picture and not PageLink(title).is_picture:
            title, folder = place(title + PurePosixPath(page.title).suffix, folder)
        moved = replace(
            page, title=title, folder=folder, kind=self._kind(kind) if kind and not page.picture else page.kind
        )
        if moved == page:
            return
        self._check_free(moved)
        self.change.say(f"{page.path} is now {moved.path}." if moved.path != page.path else f"{title} is now a {kind}.")
        relinked = self._relinked(page, moved) if moved.path != page.path else {}
        if self.viewer.gm and moved.path != page.path:
            follow_move(self.visible, page, moved.path)
        self.change.save(replace(relinked.pop(page.id, page), title=title, folder=folder, kind=moved.kind))
        for source in relinked.values():
            self.change.save(source)
        if page.audience == () and (shared := [each.title for each in relinked.values() if each.audience != ()]):
            self.change.say(f"Links to it were changed in {listing(shared, 'and')}, which others can read.")

    def delete(self, page_id: str) -> None:
        page = self.own(page_id, or_gm=True)
        self.change.save(replace(page, deleted=True))
        self.change.say(f"Deleted {page.title}.")

    def add_picture(self, prepared: PreparedPicture, source: bytes, name: str, folder: str, subject: str = "") -> None:
        """A picture under a name that is free. A portrait takes the place of the character's earlier one."""
        picture = stored_picture(self.change, prepared, content_digest(source))
        earlier = [each for each in self.tables.all(kinds=["picture"], portraits=True) if each.subject == subject]
        if earlier:
            page = replace(earlier[0], picture=picture)
        else:
            stem = "".join(each for each in PurePosixPath(name.replace("\\", "/")).stem[:100] if each.isprintable())
            stem = stem.translate(dict.fromkeys(map(ord, "[]|#^"), " ")).strip() or "Picture"
            ending = prepared.media_type.replace("image/", ".").replace("jpeg", "jpg")
            title, folder = place(stem + ending, folder)
            count = 1
            while any(each.owner == self.viewer.id for _, each in self.tables.named([name_key(title)])):
                title = f"{' '.join(stem.split())} {(count := count + 1)}{ending}"
            page = Page(id=self.change.new_id(), title=title, folder=folder, kind="picture", owner=self.viewer.id)
            page = replace(page, picture=picture, subject=subject)
        self.change.save(page)
        self.change.say(f"Added the picture {page.title}.")

    def own(self, page_id: str, *, or_gm: bool = False) -> Page:
        page = self.visible.get(page_id)
        if page.owner != self.viewer.id and not (or_gm and self.viewer.gm):
            raise Forbidden(
                f"Only {'the GM' if page.owner == GM else 'the player who wrote it'} can change {page.title}."
            )
        return page

    def _kind(self, name: str) -> Kind:
        allowed = (
            PAGE_KINDS
            if self.viewer.gm
            else tuple(each for each in PAGE_KINDS if each not in ("note", "scene", "recap"))
        )
        if name not in allowed:
            raise unknown(name, allowed, "kind of page")
        kind: Kind = allowed[allowed.index(name)]
        return kind

    def _check_free(self, page: Page) -> None:
        """Only the owner's own pages are in the way, so that a refusal cannot betray a hidden one."""
        for _, other in self.tables.named([name_key(page.title)]):
            if other.id != page.id and other.owner == page.owner and name_key(other.path) == name_key(page.path):
                raise Refusal(
                    f"There is a page called {quote(other.path)} already; edit it, or give another title.", "title"
                )

    def check_base(self, page: Page, base: str | None) -> None:
        if base is not None and [each.text for each in self.tables.revisions(id=base)] != [page.text]:
            raise EditConflict(page.title, self.tables.text(page), page.revision)

    def _relinked(self, page: Page, moved: Page) -> dict[str, Page]:
        """The pages whose links must change to go on leading where they do. The GM's move mends players' pages too."""
        taken = any(other.id != page.id for _, other in self.tables.named([name_key(moved.title)]))
        changed = {}
        for source in {each.id: each for each in (*self.visible.backlinks(page), page) if not each.picture}.values():
            readers = page.audience is None or source.owner in (GM, *page.audience)
            if source.owner != self.viewer.id and not (self.viewer.gm and readers):
                continue

            def new_path(link: PageLink, source: Page = source) -> str | None:
                target = self.visible.find(link, target_of(source))
                if not target or target.kind == "character" or name_key(target.title) not in link.keys:
                    return None
                if target.id == page.id:
                    return moved.path if taken or link.title != link.path else moved.title
                leaves_folder = source.id == page.id and moved.folder != page.folder
                ambiguous = leaves_folder and (link.path.startswith(".") or len(self.tables.named(link.keys)) > 1)
                return target.path if ambiguous else None

            if (written := self.change.with_text(source, retarget(self.tables.text(source), new_path))) != source:
                changed[source.id] = written
        return changed


def stored_picture(change: NotebookChange, prepared: PreparedPicture, source: str) -> StoredPicture:
    full, small = change.keep(prepared.content), change.keep(prepared.small)
    return StoredPicture(prepared.media_type, prepared.width, prepared.height, full, small, source)
