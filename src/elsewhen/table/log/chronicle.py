"""The log as a Markdown document."""

import re
from collections.abc import Iterable

from elsewhen.campaign.records import Campaign, Entry
from elsewhen.report import FollowUp
from elsewhen.table.actions.evening import Begin
from elsewhen.table.log.entries import marks
from elsewhen.table.log.story import narration_after_rolls


def chronicle(campaign: Campaign, entries: Iterable[Entry]) -> str:
    """The log as Markdown, with a heading for each evening."""
    blocks = [f"# {_escaped(campaign.name)}"]
    for entry in narration_after_rolls([*entries]):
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
