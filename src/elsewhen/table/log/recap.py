"""The few lines that open an evening when the GM has written no recap."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Entry
from elsewhen.report import Line, Speech, Verdict
from elsewhen.table.access.secrecy import seen_entry
from elsewhen.table.actions.evening import Begin, End
from elsewhen.table.actions.preparation import Reveal
from elsewhen.table.log.entries import gist
from elsewhen.table.log.story import has_story, retold, with_narration
from elsewhen.table.viewer import ANYONE

RECAP_LINES = 6
RECAP_REACH = 1000


def last_time(transaction: CampaignTransaction) -> Iterator[Line]:
    """The last scenes and results of the evening before, as far as everyone knows them, and the GM's summary."""
    standing = (entry for entry in islice(transaction.before(), RECAP_REACH) if not entry.undone and not entry.reverses)
    evening = takewhile(lambda entry: entry.action != Begin.command(), standing)
    known = with_narration(filter(None, (seen_entry(entry, ANYONE) for entry in reversed([*evening]))))
    for at, line in enumerate(_outline(known)[-RECAP_LINES:]):
        yield Line(f"{'Last time: ' if at == 0 else 'Then: '}{line}")


def scene_opened_by(entry: Entry) -> str | None:
    before, _, name = gist(entry).partition("Scene: ")
    return name if entry.action == Reveal.command() and not before else None


def _outline(entries: Iterable[Entry]) -> list[str]:
    """A line for each scene. Of its results, only the last and those that were put into words are kept."""
    lines: list[str] = []
    in_scene, bare_result = False, None
    for entry in entries:
        if scene := scene_opened_by(entry):
            lines.append(scene)
            in_scene, bare_result = True, None
        elif entry.action == End.command():
            lines += [part.text for part in entry.parts if isinstance(part, Speech)]
        elif any(isinstance(part, Verdict) for part in entry.parts):
            if in_scene and not has_story(entry):
                if bare_result is not None:
                    del lines[bare_result]
                bare_result = len(lines)
            lines.append(retold(entry) if entry.name == "GM" else f"{entry.name}: {retold(entry)}")
    return lines
