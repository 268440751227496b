"""The few lines that open an evening when the GM has written no recap."""

from collections.abc import Iterator
from itertools import islice, takewhile

from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.report import Line, Speech, Verdict
from elsewhen.table.access.secrecy import seen_entry
from elsewhen.table.actions.evening import Begin, End
from elsewhen.table.actions.preparation import Reveal
from elsewhen.table.log.story import retold, with_narration
from elsewhen.table.viewer import ANYONE

RECAP_LINES = 6
RECAP_REACH = 1000


def last_time(transaction: CampaignTransaction) -> Iterator[Line]:
    """The last scenes and results of the evening before, as far as everyone knows them, and the GM's summary."""
    standing = (entry for entry in islice(transaction.before(), RECAP_REACH) if not entry.undone and not entry.reverses)
    evening = takewhile(lambda entry: entry.action != Begin.command(), standing)
    lines = []
    for entry in reversed(with_narration(filter(None, (seen_entry(entry, ANYONE) for entry in reversed([*evening]))))):
        if entry.action == End.command():
            lines += [part.text for part in entry.parts if isinstance(part, Speech)]
        elif entry.action == Reveal.command() or any(isinstance(part, Verdict) for part in entry.parts):
            lines.append(retold(entry) if entry.name == "GM" else f"{entry.name}: {retold(entry)}")
    for at, line in enumerate(reversed(lines[:RECAP_LINES])):
        yield Line(f"{'Last time: ' if at == 0 else 'Then: '}{line}")
