"""A vault into the notebook and out again.

An import is read and indexed into a temporary file first. So the campaign is locked only while it is stored, and
no more than one file is in memory at a time.
"""

import pickle
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import IO

from msgspec.structs import replace

from elsewhen.campaign.changes import plain
from elsewhen.campaign.db.pages import PageTables
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.pages import UNCOUNTED, Capacity, Kind, Page, content_digest
from elsewhen.campaign.records import GM
from elsewhen.engine.play import AnyPlay
from elsewhen.notebook import front_matter, pictures
from elsewhen.notebook.indexing import PageIndex, index
from elsewhen.notebook.links import name_key
from elsewhen.notebook.vault import Vault, VaultFile, decode_page
from elsewhen.notebook.vault_export import FileNames
from elsewhen.refusal import Refusal, fold, quote
from elsewhen.table.pages.changes import NotebookChange, place
from elsewhen.table.pages.declaring import PresentDeclarations, VaultDeclarations
from elsewhen.table.pages.editing import PAGE_KINDS, PageEditor, stored_picture
from elsewhen.table.pages.results import ImportReport
from elsewhen.table.pages.visible import VisiblePages

Progress = Callable[[int, int], object]
"""Called with how many steps are done, and how many there are."""


@dataclass
class _StagedFile:
    path: str
    title: str
    folder: str
    digest: str
    """Of the file as it came."""
    original: bytes = b""
    text: str = ""
    indexed: PageIndex | None = None
    picture: pictures.PreparedPicture | None = None


class VaultImport:
    """Call `stage` with no lock held, and then `store` in a change."""

    def __init__(self, spool: IO[bytes], progress: Progress) -> None:
        self.spool, self.progress, self.report = spool, progress, ImportReport()
        self._paths: list[str] = []
        self._steps = 0
        self._declared = VaultDeclarations()
        self._pictures: dict[str, Page] = {}
        """They are saved last, since a declaration can make one a portrait."""

    def stage(self, vault: Vault, capacity: Capacity, present: list[Page]) -> None:
        known = {name_key(path) for path in (*map(_file_name, present), *_by_file_name(present))}
        new = sum(file.is_page and name_key(file.path) not in known for file in vault.files)
        counted = sum(page.kind not in UNCOUNTED for page in present)
        capacity.check(counted + new if new else 0, sum(file.size for file in vault.files))
        self.report.left_out = [(path, "It is not Markdown or a picture that can be shown.") for path in vault.others]
        self._steps, seen = 2 * len(vault.files), set()
        for done, file in enumerate(vault.files, 1):
            try:
                if file.path in seen:
                    raise Refusal("Another file has the same name.")
                pickle.dump(self._read(file), self.spool)
                seen.add(file.path)
                self._paths.append(file.path)
            except Refusal as refusal:
                self.report.left_out.append((file.path, str(refusal)))
            if self.spool.tell() > 8 * capacity.bytes:
                raise Refusal(f"{quote(file.path)} takes the import past what a notebook holds; import a part of it.")
            self.progress(done, self._steps)
        if not self._paths:
            reasons = "".join(f" {quote(path)}: {why}" for path, why in self.report.left_out[-3:])
            raise Refusal(f"There is no page or picture to import.{reasons}")

    def store(self, edit: PageEditor, draft: Callable[[CampaignTransaction], AnyPlay]) -> None:
        """A file updates the page that has its path, or would be exported to it."""
        change, players = edit.change, edit.visible.audiences
        pages = change.tables.all()
        exact = {_file_name(page): page for page in pages if page.owner == GM} | _by_file_name(pages)
        coming = set(self._paths)
        loose = {name_key(path): page for path, page in exact.items() if path not in coming}
        exactly_named = {exact[path].id for path in coming & exact.keys()}
        loose, taken = {key: page for key, page in loose.items() if page.id not in exactly_named}, {""}
        self.spool.seek(0)
        with change.tables.batching():
            for done, path in enumerate(self._paths, self._steps - len(self._paths) + 1):
                page = exact.get(path) or loose.pop(name_key(path), None)
                page = None if page and page.id in taken else page
                taken.add(page.id if page else "")
                self._store(change, pickle.load(self.spool), page, players)
                self.progress(done, self._steps)
            if self._declared:
                self._declare(change, draft(change.transaction), pages)
            for picture in self._pictures.values():
                change.save(picture)
        self.report.left_out.sort()
        if change.saved:
            change.say(str(self.report))
            self.report.entry = change.entry.id

    def _declare(self, change: NotebookChange, draft: AnyPlay, pages: list[Page]) -> None:
        pictures = {page.id: page for page in pages if page.picture and page.owner == GM} | self._pictures
        portraits = self._declared.make(draft, [*pictures.values()], change.entry.id)
        self._pictures |= {picture.id: picture for picture in portraits}
        self.report.notes += self._declared.problems
        change.transaction.state = plain(draft.state)

    def _read(self, file: VaultFile) -> _StagedFile:
        content = file.content()
        title, folder = place(file.path.rpartition(".")[0] if file.is_page else file.path)
        staged = _StagedFile(file.path, title, folder, content_digest(content))
        if not file.is_page:
            staged.picture = pictures.prepare(content, title)
            return staged
        staged.text, notes = decode_page(content)
        properties = front_matter.read(staged.text)
        self.report.notes += [(file.path, note) for note in (*notes, properties.problem) if note]
        staged.original, staged.indexed = content, index(title, staged.text)
        return staged

    def _store(self, change: NotebookChange, file: _StagedFile, old: Page | None, players: Mapping[str, str]) -> None:
        if old and file.digest in _digests_as_file(change.tables, old, players):
            self.report.unchanged += 1
            return
        if old and old.owner != GM:
            self.report.left_out.append((file.path, "It is a player's page, which only they can change."))
            return
        if old and old.text and not old.original:
            self.report.notes.append((file.path, "It replaces text that was written here, which is in its history."))
        page = old or Page(id=change.new_id(file.path), title=file.title, folder=file.folder)
        if file.picture:
            picture = stored_picture(change, file.picture, file.digest)
            self._pictures[page.id] = replace(page, kind="picture", picture=picture)
        else:
            kind, audience = _own_keys(file.text, page, players)
            page = replace(page, text=change.keep(file.text.encode()), original=change.keep(file.original))
            page = replace(page, kind=kind, audience=audience)
            self._declared.add(file.path, page, file.text, change.tables.text(old) if old else "")
            change.save(page, file.indexed if page.title == file.title else None)
        self.report.added += not old
        self.report.updated += bool(old)


def exported_files(visible: VisiblePages, play: AnyPlay | None) -> tuple[int, Iterator[tuple[str, bytes]]]:
    """How many files there are, and each with its path. Without the game's `play`, declarations stay as typed."""
    tables, pages, names = visible.tables, visible.all(), FileNames()
    declared = PresentDeclarations(visible, play, pages) if play else None
    named = _by_file_name(pages, names)
    new = [
        (names.claim(folder, title, ".md"), text.encode())
        for folder, title, text in (declared.new_pages() if declared else ())
    ]
    files = (
        (
            path,
            tables.content(page.picture.full) if page.picture else _exported(tables, page, visible.audiences, declared),
        )
        for path, page in named.items()
    )
    return len(named) + len(new), chain(files, new)


def _file_name(page: Page) -> str:
    return page.path if page.picture else f"{page.path}.md"


def _by_file_name(pages: list[Page], names: FileNames | None = None) -> dict[str, Page]:
    names, named = names or FileNames(), {}
    for page in sorted(pages, key=lambda page: page.owner != GM):
        stem, dot, ending = page.title.rpartition(".") if page.picture else (page.title, ".", "md")
        named[names.claim(page.folder, stem, dot + ending)] = page
    return named


def _exported(
    tables: PageTables, page: Page, players: Mapping[str, str], declared: PresentDeclarations | None = None
) -> bytes:
    """The file that came in, if the page has not been edited. Otherwise its text, with our own keys on top."""
    text = tables.text(page)
    kind, audience = _own_keys(text, Page(id=page.id, title=""), players)
    keys: dict[str, front_matter.Value] = {**(declared.changed_keys(page, text) if declared else {})}
    # A file that says too little about who may read it is safe to hand back, but one that says too much is not.
    if page.original and not keys and audience in ((), page.audience):
        return tables.content(page.original)
    if kind != page.kind:
        keys["kind"] = None if page.kind == "page" else page.kind
    if audience != page.audience:
        names = [players[each] for each in page.audience or () if each in players]
        keys["audience"] = "everyone" if page.audience is None else names or None
    return front_matter.with_own_keys(text, keys).encode()


def _digests_as_file(tables: PageTables, page: Page, players: Mapping[str, str]) -> Iterator[str]:
    if page.picture:
        yield from (page.picture.source, page.picture.full)
    else:
        yield page.original
        yield content_digest(_exported(tables, page, players))


def _own_keys(text: str, page: Page, players: Mapping[str, str]) -> tuple[Kind, tuple[str, ...] | None]:
    """The kind and audience that a text's front matter gives, or else those of the page."""
    properties = front_matter.read(text) if front_matter.OWN_PREFIX in text[: front_matter.MOST_CHARACTERS] else None
    if not properties:
        return page.kind, page.audience
    kind = properties.first("kind").lower()
    names = {fold(name) for name in properties.own.get("audience", ())}
    audience = None if names == {"everyone"} else tuple(sorted(key for key in players if fold(players[key]) in names))
    return next((each for each in PAGE_KINDS if each == kind), page.kind), audience if names else page.audience
