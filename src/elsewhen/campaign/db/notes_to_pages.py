"""Turns the notes and scenes that a state holds, as those of version 0.1 do, into pages.

The log's changes to them become revisions, so that its entries can still be undone. A scene stays in the state by
name, since opponents wait in it.
"""

from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from elsewhen.campaign.changes import Change, Conflict, Stored, applied
from elsewhen.campaign.db.pages import PageTables
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.pages import LONGEST_TITLE, Page
from elsewhen.campaign.plain_notes import FOLDERS, with_notes
from elsewhen.notebook.escaping import escape
from elsewhen.notebook.filtering import storable
from elsewhen.refusal import Refusal, Unavailable

_SECTIONS = ("scenes", "notes")


class _StoredNote(Struct):
    """A note or a scene."""

    title: str = ""
    name: str = ""
    text: str = ""
    notes: str = ""
    secret: bool = True
    revealed: bool = False


def convert(transaction: CampaignTransaction) -> None:
    entries = []
    with suppress(Unavailable):  # If the log is damaged, the notes are kept without their history.
        entries = [each for each in transaction.after() if any(change.path[0] in _SECTIONS for change in each.changes)]
    # The log is walked backwards from the state, since a demo's notes were there before its first entry.
    moments = [{section: transaction.state.get(section, {}) for section in _SECTIONS}]
    for entry in reversed(entries):
        moments.append(moments[-1])
        with suppress(Conflict):
            changes = [change.reversed() for change in reversed(entry.changes) if change.path[0] in _SECTIONS]
            moments[-1] = applied(moments[-1], changes)
    tables = PageTables(transaction.connection, transaction.campaign.id)
    latest: dict[str, Page] = {}
    _record(tables, latest, {}, moments[-1], "")
    for entry in entries:
        before = moments.pop()
        changed = _record(tables, latest, before, moments[-1], entry.id)
        changes = [kept for change in entry.changes if (kept := _without_text(change))]
        transaction.rewrite(replace(entry, changes=tuple(changes), pages=changed))
    for page in latest.values():
        tables.publish(page)
    scenes = {key: _blank(scene) for key, scene in moments[0]["scenes"].items()}
    transaction.state = transaction.state | {"notes": {}, "scenes": scenes}


def _record(tables: PageTables, latest: dict[str, Page], before: Stored, after: Stored, entry: str) -> tuple[str, ...]:
    changed = []
    for section in _SECTIONS:
        old, new = before.get(section, {}), after[section]
        for key in (key for key in old | new if old.get(key) != new.get(key)):
            page = _page(tables, key, section, new[key]) if key in new else replace(latest[key], deleted=True)
            latest[key] = replace(page, revision=latest[key].revision if key in latest else "").revised(entry)
            tables.record(latest[key])
            changed.append(key)
    return tuple(changed)


def _page(tables: PageTables, key: str, section: str, stored: Any) -> Page:
    try:
        note = msgspec.convert(stored, _StoredNote)
    except msgspec.ValidationError as error:
        raise Refusal(f"One of the campaign's {section} is broken: {error}.") from None
    return Page(
        id=key,
        title=storable(note.title or note.name)[:LONGEST_TITLE],
        folder=FOLDERS[section[:-1]],
        kind="note" if section == "notes" else "scene",
        audience=None if note.revealed or not note.secret else (),
        text=tables.keep(storable(with_notes(escape(note.text), note.notes)).encode()),
    )


def _without_text(change: Change) -> Change | None:
    if change.path[0] == "notes" or (change.path[0] == "scenes" and change.path[2:] in (("text",), ("notes",))):
        return None
    return Change(change.path, _blank(change.old), _blank(change.new)) if change.path[0] == "scenes" else change


def _blank(scene: Any) -> Any:
    return scene | {"text": "", "notes": ""} if isinstance(scene, dict) else scene
