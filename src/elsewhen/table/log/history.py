"""Reading the log for people: recaps, secrets told later, and the chronicle."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from msgspec.structs import replace

from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import GM, Campaign, Entry
from elsewhen.engine.actions import Action
from elsewhen.refusal import Refusal
from elsewhen.report import FollowUp, Line, Speech, Verdict
from elsewhen.table.access.views import seen_entry
from elsewhen.table.actions.evening import Begin, End
from elsewhen.table.actions.preparation import Disclose, Reveal
from elsewhen.table.actions.talk import Whisper
from elsewhen.table.turns.request import THE_GM, Viewer
from elsewhen.table.turns.undo import find_entry, gist

RECAP_LINES = 6
RECAP_REACH = 1000


def amend(action: Action, entry: Entry, transaction: CampaignTransaction) -> Entry:
    """Finish the entries of the few actions that are about the log itself."""
    match action:
        case Whisper():
            return replace(entry, audience=tuple(sorted({entry.by, *action.to} - {GM})))
        case Begin():
            return replace(entry, parts=(*entry.parts[:1], *_recap(transaction), *entry.parts[1:]))
        case Disclose():
            secret = find_entry(transaction, action.entry, THE_GM)
            parts = [replace(part, to="all") for part in secret.parts if not isinstance(part, FollowUp)]
            if not (secret.holds_secret or secret.audience is not None or any(p.to == "gm" for p in secret.parts)):
                raise Refusal("The players have seen all of that entry already.", "entry")
            return replace(entry, heading=f"Now it can be told: {secret.heading or secret.action}", parts=tuple(parts))
    return entry


def _recap(transaction: CampaignTransaction) -> Iterator[Line]:
    """The last scenes and results of the evening before, as far as everyone knows them, and the GM's summary."""
    standing = (entry for entry in islice(transaction.before(), RECAP_REACH) if not entry.undone and not entry.reverses)
    evening = takewhile(lambda entry: entry.action != Begin.command(), standing)
    lines = []
    for entry in filter(None, (seen_entry(entry, Viewer()) for entry in evening)):
        if entry.action == End.command():
            lines += [part.text for part in entry.parts if isinstance(part, Speech)]
        elif entry.action == Reveal.command() or any(isinstance(part, Verdict) for part in entry.parts):
            lines.append(gist(entry) if entry.name == "GM" else f"{entry.name}: {gist(entry)}")
    for at, line in enumerate(reversed(lines[:RECAP_LINES])):
        yield Line(f"{'Last time: ' if at == 0 else 'Then: '}{line}")


def marks(entry: Entry) -> list[str]:
    """What a reader should know about how an entry came to be."""
    known = {
        "undone": entry.undone,
        "typed in": entry.typed,
        "seeded": entry.seeded,
        "private": entry.audience is not None,
        "by the GM": entry.by == GM and entry.who is not None,
    }
    return [mark for mark, applies in known.items() if applies]


def chronicle(campaign: Campaign, entries: Iterable[Entry]) -> str:
    """The log as Markdown, with a heading for each evening."""
    blocks = [f"# {_escaped(campaign.name)}"]
    for entry in entries:
        lines = [_escaped(str(part)) for part in entry.parts if not isinstance(part, FollowUp)]
        if entry.action == Begin.command() and not entry.undone:
            blocks.append(f"## {lines.pop(0).rstrip('.')} ({entry.at[:10]})")
        title = " ".join(filter(None, (f"**{_escaped(entry.name)}**", _escaped(entry.heading))))
        notes = f" *({', '.join(marks(entry))})*" if marks(entry) else ""
        if lines or entry.heading:
            shown = [f"~~{line}~~" for line in lines] if entry.undone else lines
            blocks.append("\n".join([title + notes, "", *(f"- {line}" for line in shown)]))
    return "\n\n".join(blocks) + "\n"


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<>#|~&]|^[-+]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)
