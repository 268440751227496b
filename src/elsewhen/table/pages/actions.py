"""The pages' side of the actions `note`, `scene`, `reveal`, `discard` and `begin`."""

from typing import Any

from msgspec.structs import replace

from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.pages import Page
from elsewhen.campaign.plain_notes import FOLDERS, as_typed, secret_passage, split_notes, with_notes
from elsewhen.campaign.records import Entry
from elsewhen.engine.actions import Action
from elsewhen.notebook import tree
from elsewhen.notebook.escaping import escape
from elsewhen.notebook.filtering import visible_text
from elsewhen.notebook.plain import plain_text
from elsewhen.refusal import find, fold
from elsewhen.report import Line, Speech
from elsewhen.table.actions.evening import Begin
from elsewhen.table.actions.preparation import Discard, PrepareScene, Reveal, WriteNote
from elsewhen.table.pages import recap
from elsewhen.table.pages.changes import NotebookChange
from elsewhen.table.pages.visible import VisiblePages
from elsewhen.table.viewer import ANYONE


def apply_to_pages(action: Action, entry: Entry, transaction: CampaignTransaction) -> Entry:
    """Make the action's changes to pages, once the transaction holds the state after it, and finish its entry."""
    change = NotebookChange(transaction, entry)
    match action:
        case Begin():
            recap.read_out(change)
        case WriteNote():
            _write_note(change, action)
        case PrepareScene():
            _write_scene(change, action)
        case Reveal() if action.what not in transaction.state["characters"]:
            _reveal(change, action.what)
        case Discard():
            page = change.tables.get(action.what) or _named(action.what, change.tables.all(kinds=FOLDERS))
            change.save(replace(page, deleted=True))
            change.say(Line(f"Discarded {page.title}.", to="gm"))
    return change.finished()


def notes_and_scenes(visible: VisiblePages) -> dict[str, dict[str, dict[str, Any]]]:
    """The `notes` and `scenes` of `show --json`, by id, with their text as it was typed."""
    notes, scenes = {}, {}
    for page in visible.all(kinds=FOLDERS):
        text = visible.tables.text(page)
        if page.kind == "note":
            words = as_typed(visible_text(text, visible.reader(page)))
            notes[page.id] = {"title": page.title, "text": words, "secret": visible.viewer.gm and page.audience == ()}
        else:
            body, private = split_notes(text) if visible.viewer.gm else (visible_text(text, visible.reader(page)), "")
            revealed = not visible.viewer.gm or visible.transaction.state["scenes"][page.id]["revealed"]
            scenes[page.id] = {
                "name": page.title,
                "text": as_typed(body).strip(),
                "notes": private,
                "revealed": revealed,
            }
    return {"notes": notes, "scenes": scenes}


def _write_note(change: NotebookChange, note: WriteNote) -> None:
    same = (page for page in change.tables.all(kinds=["note"]) if fold(page.title) == fold(note.subject))
    page = next(same, Page(id=change.new_id(), title="", folder=FOLDERS["note"], kind="note"))
    page = replace(page, title=note.subject, audience=None if note.shared else ())
    change.save(change.with_text(page, escape(note.text)))


def _write_scene(change: NotebookChange, scene: PrepareScene) -> None:
    key = next(
        key for key, each in change.transaction.state["scenes"].items() if fold(each["name"]) == fold(scene.name)
    )
    page = change.tables.get(key) or Page(id=key, title=scene.name, folder=FOLDERS["scene"], kind="scene")
    body, notes = split_notes(change.tables.text(page))
    if scene.text and page.audience == ():
        body = escape(scene.text)
    elif scene.text and escape(scene.text) != body:
        body = "\n\n".join(filter(None, (body, secret_passage("Prepared later", scene.text))))
        kept = "The players have seen this scene, so its text stays. The new text is a secret passage on its page."
        change.say(Line(kept, to="gm"))
    change.save(change.with_text(page, with_notes(body, scene.notes or notes)))


def _reveal(change: NotebookChange, what: str) -> None:
    page = change.tables.get(what)
    if not page or page.kind != "scene":
        page = _named(what, [note for note in change.tables.all(kinds=["note"]) if note.audience is not None])
    if page.audience is not None:
        change.save(replace(page, audience=None))
    words = plain_text(tree.read(change.tables.text(page), VisiblePages(change.transaction, ANYONE).as_player))
    if page.kind == "note":
        change.say(f"{page.title}: {words}")
    elif words:
        first, *rest = change.entry.parts
        change.entry = replace(change.entry, parts=(first, Speech(words), *rest))


def _named(name: str, pages: list[Page]) -> Page:
    by_id = {page.id: page for page in pages}
    return by_id[find(name, {page.id: page.title for page in pages}, "such choice as", partly=True)]
