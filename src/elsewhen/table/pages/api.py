"""`session.pages`: the notebook of one campaign, for one person. Every permission is checked inside it.

The methods that only read are in `reading.py`. To read as a player, use `session.seen_as(name).pages`.

Each change is one log entry, which can be undone, and whose `pages` names what it touched. A method that returns the
entry returns None if there was nothing to change. As with an action, a `request` id makes a retry do nothing more.
`to` holds ids from `readers()`, or is None for everyone.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from msgspec.structs import replace

from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.pages import capacity_of
from elsewhen.campaign.records import Entry
from elsewhen.chance.live import Script
from elsewhen.engine.game import game_names
from elsewhen.engine.play import AnyPlay
from elsewhen.notebook import pictures
from elsewhen.notebook.vault import VaultFile, open_vault, vault_of
from elsewhen.notebook.vault_export import write_folder, write_zip
from elsewhen.refusal import Forbidden, Refusal
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.secrecy import seen_entry
from elsewhen.table.log.amending import find_entry
from elsewhen.table.pages import recap, vaults
from elsewhen.table.pages.changes import NotebookChange
from elsewhen.table.pages.drawing import draw_line
from elsewhen.table.pages.editing import PageEditor
from elsewhen.table.pages.reading import PageReader
from elsewhen.table.pages.results import ImportReport, PageInfo
from elsewhen.table.pages.sharing import Players, reveal_passage, share_page, show_page
from elsewhen.table.pages.timeline_overview import create_own_page
from elsewhen.table.pages.visible import VisiblePages
from elsewhen.table.requests.request import entry_id, new_request_id


class Pages(PageReader):
    def __init__(self, gate: Gate, append: Callable[[CampaignTransaction, Entry], Entry]) -> None:
        super().__init__(gate)
        self._append = append

    def create(
        self, title: str, text: str = "", *, folder: str = "", kind: str | None = None, request: str | None = None
    ) -> PageInfo:
        """A new page, for its writer and the GM alone. A title that is in use in its folder is refused.

        `title` may be `folder/title`. `kind` is one of `PAGE_KINDS`; a player's page is a `journal` by default.
        """
        return self._saved(self._change("write-page", request, lambda edit: edit.create(title, text, folder, kind)))

    def create_for_timeline(self, name: str, request: str | None = None) -> PageInfo:
        """For the GM: a timeline's own page, which is shared with whoever knows that timeline."""
        self._gate.require_gm("write a timeline's page")
        return self._saved(self._change("write-page", request, lambda edit: create_own_page(edit, name)))

    def write(self, page: str, text: str, *, base: str | None, request: str | None = None) -> PageInfo:
        """Replace the text of one's own page. If it has changed since the revision `base`, raise `EditConflict`."""
        self._change("write-page", request, lambda edit: edit.write(page, text, base))
        return self.info(page)

    def rename(
        self,
        page: str,
        title: str | None = None,
        *,
        folder: str | None = None,
        kind: str | None = None,
        request: str | None = None,
    ) -> PageInfo:
        """Give a page or a picture another title, folder or kind. Links to it are rewritten."""
        self._change("move-page", request, lambda edit: edit.rename(page, title, folder, kind))
        return self.info(page)

    def set_style(self, page: str, style: str, request: str | None = None) -> PageInfo:
        """Choose how one's own page looks as a handout, from `HANDOUT_STYLES`. This edits its front matter."""
        self._change("write-page", request, lambda edit: edit.set_style(page, style))
        return self.info(page)

    def delete(self, page: str, request: str | None = None) -> Entry | None:
        """Delete one's own page or picture. The GM can delete anyone's."""
        return self._change("delete-page", request, lambda edit: edit.delete(page))

    def share(self, page: str, to: Players = None, request: str | None = None) -> Entry | None:
        """Set who may read one's own page: everyone, some players, or with `()` nobody. Its secrets stay hidden."""
        return self._change("share-page", request, lambda edit: share_page(edit, page, to))

    def reveal(
        self, page: str, passage: int, to: Players = None, *, base: str | None, request: str | None = None
    ) -> Entry | None:
        """Reveal a passage, by its `number` in the revision `base`, to more players. With `()`, hide it again."""
        return self._change("reveal-passage", request, lambda edit: reveal_passage(edit, page, passage, to, base))

    def show(self, page: str, to: Players = None, request: str | None = None) -> Entry | None:
        """For the GM: put a page or a picture on players' screens, and leave it in their notebook.

        They get an entry whose action is `show-page` and whose `pages` holds its id, and a front end then opens it.
        """
        return self._change("show-page", request, lambda edit: show_page(edit, page, to))

    def add_picture(
        self, content: bytes, name: str, *, folder: str = "Pictures", request: str | None = None
    ) -> PageInfo:
        """Store a picture, to embed as `![[title]]`. Others see it once it is shared, or is in text that they read."""
        return self._add_picture(content, name, name, folder, "", request)

    def set_portrait(self, who: str, content: bytes, name: str, request: str | None = None) -> PageInfo:
        """Give one's own character a portrait, by their id. The GM can for anyone. To remove it, delete the picture."""
        with self._reading() as visible:
            if not visible.viewer.speaks_for(who) or who not in visible.faces:
                raise Forbidden("Only the GM or their own player can give a character a portrait.", "who")
            title = f"{visible.faces[who].replace('/', ' ')}.jpg"
        return self._add_picture(content, name, title, "Portraits", who, request)

    def draw(
        self,
        page: str,
        table: str,
        *,
        secret: bool | None = None,
        script: Script | None = None,
        request: str | None = None,
    ) -> Entry:
        """Draw from a table, as a `table` button on a page names it. By default it is secret if the table is."""
        entry = self._change("draw", request, lambda edit: draw_line(edit, page, table, secret, script or Script()))
        assert entry, "a draw always says what was drawn"
        return entry

    def import_vault(
        self,
        source: Path | IO[bytes] | list[VaultFile],
        name: str = "",
        *,
        progress: vaults.Progress = lambda done, steps: None,
        request: str | None = None,
    ) -> ImportReport:
        """For the GM: import a folder, a zip, or the files of a folder that a browser sent. All of it or none.

        It takes some milliseconds a page, and locks the campaign only for the second half of its steps.
        """
        with self._reading("import pages") as visible:
            capacity, present = capacity_of(visible.transaction.campaign), visible.all()
        with TemporaryFile() as spool:
            importing = vaults.VaultImport(spool, progress)
            if isinstance(source, list):
                importing.stage(vault_of(source, name or "The folder", wrapped=True), capacity, present)
            else:
                with open_vault(source, name) as vault:
                    importing.stage(vault, capacity, present)
            self._change("import-pages", request, lambda edit: importing.store(edit, self._draft))
        return importing.report

    def export_vault(self, to: Path | IO[bytes]) -> int:
        """For the GM: write every page and picture into a folder, or as a zip into a file, and say how many."""
        with self._reading("export the notebook") as visible:
            installed = visible.transaction.campaign.game in game_names()
            count, files = vaults.exported_files(visible, self._draft(visible.transaction) if installed else None)
            if isinstance(to, Path):
                write_folder(to, files)
            else:
                write_zip(to, files)
        return count

    def star(self, entry: str, starred: bool = True) -> None:
        """For the GM: mark a log entry, by id or number, as one for the recap. `Entry.starred` tells which are."""
        with self._gate.writing_as_gm("star an entry") as transaction:
            transaction.rewrite(replace(find_entry(transaction, entry, self._gate.viewer), starred=starred))

    def recap(self, *, afresh: bool = False, request: str | None = None) -> PageInfo:
        """For the GM: the page that `begin` will read out. It is drafted from the latest evening if there is none."""
        with self._reading("draft the recap") as visible:
            evening = visible.transaction.state["evening"] or 1
            if (page := recap.page_of(visible.tables, evening)) and not afresh:
                return visible.info(page)
            text = recap.draft(visible.transaction, self._gate.storage.snapshot(visible.transaction))
        if page:
            return self.write(page.id, text, base=None, request=request)
        title, subject = f"Evening {evening}", recap.subject_of(evening)
        return self._saved(
            self._change("write-page", request, lambda edit: edit.create(title, text, recap.FOLDER, "recap", subject))
        )

    def _add_picture(
        self, content: bytes, name: str, title: str, folder: str, who: str, request: str | None
    ) -> PageInfo:
        with self._reading():
            self._require_writer()
        prepared = pictures.prepare(content, name)
        return self._saved(
            self._change("add-picture", request, lambda edit: edit.add_picture(prepared, content, title, folder, who))
        )

    def _change(self, action: str, request: str | None, edit: Callable[[PageEditor], None]) -> Entry | None:
        with self._gate.writing() as transaction:
            self._require_writer()
            viewer = self._gate.viewer
            key = entry_id(viewer.id, request or new_request_id())
            if not (entry := transaction.entry(key)):
                change = NotebookChange(transaction, Entry(id=key, by=viewer.id, name=viewer.name, action=action))
                change.tell(())
                edit(PageEditor(VisiblePages(transaction, viewer), change))
                if not change.entry.parts:
                    return None
                entry = self._append(transaction, change.finished())
        return seen_entry(entry, viewer)

    def _draft(self, transaction: CampaignTransaction) -> AnyPlay:
        return self._gate.storage.snapshot(transaction).with_state(transaction.state).draft()

    def _saved(self, entry: Entry | None) -> PageInfo:
        if not entry or not entry.pages:
            raise Refusal("That request has been used for something else; try again.")
        return self.info(entry.pages[0])

    def _require_writer(self) -> None:
        if not self._gate.viewer.may_act:
            raise Forbidden("Only the GM and the players can write in the notebook.")
