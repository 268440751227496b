"""A whole campaign as one JSON file, without its access keys."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from elsewhen import report
from elsewhen.campaign.changes import Change, Stored
from elsewhen.campaign.db.transaction import CampaignTransaction, digest
from elsewhen.campaign.pages import ExportedNotebook
from elsewhen.campaign.records import GM, Entry, OfferedFollowUp, Prompt, Report
from elsewhen.campaign.roster import Roster
from elsewhen.refusal import Refusal, quote

VERSION = 2
MOST_BYTES = 900_000_000
MOST_DEPTH = 50
LONGEST_ID = 100


class _Format(Struct, kw_only=True):
    format: Literal["elsewhen-campaign"]
    version: int


class Export(_Format, kw_only=True):
    name: str
    game: str
    state: Stored
    packs: dict[str, Stored]
    prompts: dict[str, Prompt]
    entries: list[Entry]
    notebook: ExportedNotebook = ExportedNotebook()
    roster: Roster = Roster()
    follow_ups: list[OfferedFollowUp] = []

    def restore(self, transaction: CampaignTransaction) -> None:
        transaction.state, transaction.prompts = self.state, self.prompts
        transaction.roster, transaction.follow_ups = self.roster, self.follow_ups
        transaction.keep(self.packs.values())
        transaction.append(*self.entries)
        from elsewhen.campaign import page_export  # They load the Markdown parser.
        from elsewhen.campaign.db import notes_to_pages

        if self.version == 1:
            notes_to_pages.convert(transaction)
        else:
            page_export.restore(self.notebook, transaction)


class _Sheet(Struct):
    name: str


class _Member(Struct):
    sheet: _Sheet
    opponent: bool
    scene: str | None
    revealed: bool


class _Scene(Struct):
    revealed: bool


class _Call(Struct):
    who: str


class _Outline(Struct):
    """The part of a state that is read even where its game is not installed."""

    world: Stored
    rulings: Stored
    pack: str
    evening: int
    characters: dict[str, _Member]
    scenes: dict[str, _Scene]
    calls: dict[str, _Call]
    edits: dict[str, str] = {}


def write(transaction: CampaignTransaction) -> bytes:
    from elsewhen.campaign import page_export

    export = Export(
        format="elsewhen-campaign",
        version=VERSION,
        name=transaction.campaign.name,
        game=transaction.campaign.game,
        state=transaction.state,
        packs=dict(sorted(transaction.packs().items())),
        prompts=transaction.prompts,
        entries=[*transaction.after()],
        notebook=page_export.exported(transaction),
        roster=transaction.roster,
        follow_ups=transaction.follow_ups,
    )
    return msgspec.json.encode(export) + b"\n"


def read(content: bytes) -> Export:
    """An export that hangs together. Whether its state and packs suit its game is for the game to say."""
    if len(content) > MOST_BYTES:
        raise Refusal(f"This file is too large for an export, which has {MOST_BYTES // 10**6} MB at most.")
    try:
        export = _decode(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise Refusal("This file is not Unicode text; give a file from elsewhen export, saved as UTF-8.") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise _broken(str(error)[:200]) from None
    for fault in _faults(export):
        raise _broken(fault)
    return _with_true_digests(export)


def _decode(text: str) -> Export:
    if (version := msgspec.json.decode(text, type=_Format).version) > VERSION:
        raise Refusal(f"This export is in format {version}; a newer Elsewhen is needed to read it.")
    return msgspec.json.decode(text, type=Export)


def _broken(fault: str) -> Refusal:
    return Refusal(f"This is not a whole Elsewhen export ({fault}); export it again, or import an earlier backup.")


def _faults(export: Export) -> Iterator[str]:
    if not _is_id(export.game):
        yield f"{quote(export.game)} is not a game's name"
    if _too_deep([export.state, export.packs, *((each.values, each.rulings) for each in export.prompts.values())]):
        yield f"it is nested more than {MOST_DEPTH} deep"
    yield from _state_faults(export)
    for key, player in export.roster.players.items():
        if key != player.id or not _is_id(key) or (key == GM and (player.role != "gm" or player.sent_away)):
            yield f"the player {quote(player.name)} cannot have the id {quote(key)}"
    seen: set[str] = set()
    for number, entry in enumerate(export.entries, 1):
        if entry.number != number:
            yield f"entry {number} is missing, and entry {entry.number} stands in its place"
        for fault in (*_report_faults(entry, seen), *_entry_faults(entry, seen, export)):
            yield f"entry {number} {fault}"
        seen.add(entry.id)
    for key, prompt in export.prompts.items():
        if prompt.id != key:
            yield f"the question {quote(prompt.id)} is filed under {quote(key)}"
        if prompt.wants not in ("choose", "dice", "cards"):
            yield f"the question {quote(key)} wants {quote(prompt.wants)}"
        for fault in _report_faults(prompt, seen):
            yield f"the question {quote(key)} {fault}"


def _state_faults(export: Export) -> Iterator[str]:
    try:
        state = msgspec.convert(export.state, _Outline)
    except msgspec.ValidationError as error:
        yield f"in its state: {error}"
        return
    if export.version > 1:
        from elsewhen.campaign import page_export

        yield from page_export.faults(export.notebook, export.state)
    for key in (state.pack, *filter(None, state.edits.values())):
        if key not in export.packs:
            yield f"its pack {quote(key)} is missing"
    for member in state.characters.values():
        if member.scene is not None and member.scene not in state.scenes:
            yield f"{quote(member.sheet.name)} is in the scene {quote(member.scene)}, which is missing"
    for call in state.calls.values():
        if call.who not in state.characters:
            yield f"a roll is called for from {quote(call.who)}, who is missing"


def _report_faults(each: Report, earlier: set[str]) -> Iterator[str]:
    if not _is_id(each.id):
        yield f"cannot have the id {quote(each.id)}"
    if each.id in earlier:
        yield f"has the id {quote(each.id)}, as an earlier entry does"
    try:
        report.text(each.parts)
    except LookupError:
        yield "shows a card that no deck has"


def _entry_faults(entry: Entry, earlier: set[str], export: Export) -> Iterator[str]:
    if entry.reverses is not None and entry.reverses not in earlier:
        yield f"undoes {quote(entry.reverses)}, which is not an earlier entry"
    if _too_deep([entry.facts, *((change.old, change.new) for change in entry.changes)]):
        yield f"is nested more than {MOST_DEPTH} deep"
    for change in entry.changes:
        if not change.path or change.old is change.new is msgspec.UNSET:
            yield "has an empty change"
        for key in (change.old, change.new) if _holds_digests(change) else ():
            no_pack = change.path[0] == "edits" and key in ("", msgspec.UNSET)
            if not (no_pack or (isinstance(key, str) and key in export.packs)):
                yield f"uses the pack {quote(key)}, which is missing"


def _holds_digests(change: Change) -> bool:
    return change.path == ("pack",) or (change.path[:1] == ("edits",) and len(change.path) == 2)


def _is_id(text: str) -> bool:
    return 0 < len(text) <= LONGEST_ID and text.isprintable()


def _too_deep(values: Iterable[Any]) -> bool:
    for _ in range(MOST_DEPTH):
        holders = (each.values() if isinstance(each, dict) else each for each in values)
        if not (values := [held for holder in holders for held in holder if isinstance(held, dict | list)]):
            return False
    return True


def _with_true_digests(export: Export) -> Export:
    """A pack goes by a digest of its text, which an editor can change just by sorting its keys."""
    digests = {key: digest(pack) for key, pack in export.packs.items()}
    if all(key == true for key, true in digests.items()):
        return export

    def mended(change: Change) -> Change:
        if not _holds_digests(change):
            return change
        return replace(change, old=digests.get(change.old, change.old), new=digests.get(change.new, change.new))

    edits = {place: key and digests[key] for place, key in export.state.get("edits", {}).items()}
    return replace(
        export,
        state=export.state | {"pack": digests[export.state["pack"]]} | ({"edits": edits} if edits else {}),
        packs={digests[key]: pack for key, pack in export.packs.items()},
        entries=[replace(entry, changes=tuple(map(mended, entry.changes))) for entry in export.entries],
    )
