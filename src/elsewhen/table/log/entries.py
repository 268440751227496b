"""Summing up a log entry, and what can be done with one."""

from msgspec.structs import replace

from elsewhen.campaign.records import GM, Entry
from elsewhen.report import FollowUp, Line, Speech, Verdict
from elsewhen.table.access.secrecy import seen_entry
from elsewhen.table.viewer import ANYONE, Viewer

LONGEST_GIST = 120
PAGE_EDITS = frozenset(["write-page", "move-page", "delete-page", "share-page", "add-picture", "import-pages"])
"""The actions whose entries only note that a page changed."""


def gist(entry: Entry) -> str:
    """An entry in one line."""
    verdicts = [part for part in entry.parts if isinstance(part, Verdict)]
    lines = [part for part in entry.parts if isinstance(part, Line | Speech)]
    said = " ".join(str(next(iter(verdicts or lines), "")).split())
    words = " — ".join(filter(None, (entry.heading, said))) or entry.action
    return words if len(words) <= LONGEST_GIST else words[: LONGEST_GIST - 1] + "…"


def is_roll(entry: Entry) -> bool:
    """Whether an entry has a result that the GM can narrate."""
    return bool(entry.thrown or any(isinstance(part, Verdict) for part in entry.parts)) and not entry.discloses


def marks(entry: Entry) -> list[str]:
    """What a reader should know about how an entry came to be."""
    known = {
        "undone": entry.undone,
        "retracted": entry.retracted,
        "typed in": entry.typed,
        "seeded": entry.seeded,
        "private": entry.audience is not None,
        "by the GM": entry.by == GM and entry.who is not None,
    }
    return [mark for mark, applies in known.items() if applies]


def may_reverse(entry: Entry, viewer: Viewer) -> bool:
    """Whether undo and redo are the viewer's to use on an entry. A player cannot take back dice."""
    return not entry.reverses and (viewer.gm or (viewer.may_act and viewer.did(entry) and not entry.thrown))


def may_disclose(entry: Entry) -> bool:
    """Whether the GM's copy of an entry holds something that not every player has been told."""
    for_the_gm = any(part.to == "gm" for part in entry.parts if not isinstance(part, FollowUp))
    withheld = entry.holds_secret or entry.audience is not None or for_the_gm
    return withheld and not (entry.disclosed or entry.retracts or entry.action in PAGE_EDITS)


def may_retract(entry: Entry) -> bool:
    """Whether some player can read an entry."""
    return entry.audience != () and seen_entry(replace(entry, audience=None), ANYONE) is not None
