"""What a bound channel has yet to be told, and what only one of its people may be."""

from itertools import islice

from msgspec import Struct

from elsewhen.campaign import channels as stored
from elsewhen.campaign.channels import Binding
from elsewhen.campaign.ledger import Ledger
from elsewhen.campaign.records import Entry, Prompt
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.orders import Viewer
from elsewhen.table.table import Table
from elsewhen.table.undo import find_entry
from elsewhen.table.view import seen_entry, seen_prompt

__all__ = ["Binding", "News", "calls_made", "entry_at", "news", "note_posted", "unread", "watched"]

BATCH = 100
MOST_UNREAD = 10


class News(Struct, frozen=True):
    """As someone with no seat may see it."""

    binding: Binding
    entries: dict[int, Entry]
    """By their numbers, which are for the cursor alone."""
    last: int
    """The number of the last entry that was looked at."""
    more: bool
    prompts: dict[str, tuple[Prompt, str]]
    """Each with the name of whoever is asked."""


def watched(entry: Entry) -> Entry | None:
    return seen_entry(entry, Viewer())


def news(campaigns: Campaigns, campaign: str) -> News | None:
    with campaigns.store.database.transaction() as connection:
        if (bound := stored.binding(connection, campaign=campaign)) is None:
            return None
        ledger = Ledger(connection, campaign)
        fresh = islice(ledger.after(bound.last_posted), BATCH)
        entries = {entry.number: seen for entry in fresh if (seen := watched(entry))}
        last = min(ledger.last_number, bound.last_posted + BATCH)
        waiting = filter(None, (seen_prompt(prompt, Viewer()) for prompt in ledger.prompts.values()))
        prompts = {prompt.id: (prompt, _asked(ledger, prompt)) for prompt in waiting}
        return News(bound, entries, last, last < ledger.last_number, prompts)


def note_posted(campaigns: Campaigns, now: Binding) -> None:
    with campaigns.store.database.transaction(write=True) as connection:
        stored.note_posted(connection, now)


def unread(table: Table, person: str) -> list[Entry]:
    """The next of others' entries that are for this person and not for the channel. Each is given once."""
    database, campaign, viewer = table.campaigns.store.database, table.campaign.id, table.viewer
    with database.transaction() as connection:
        if (sitter := stored.sitter(connection, campaign, person)) is None:
            return []
        ledger = Ledger(connection, campaign)
        private = (e for e in ledger.after(sitter.last_read) if e.by != viewer.id and not watched(e))
        found = [*islice((entry for entry in private if seen_entry(entry, viewer)), MOST_UNREAD)]
        last = found[-1].number if len(found) == MOST_UNREAD else ledger.last_number
    # With nothing found, a write for every command would save less than it costs.
    if found or last > sitter.last_read + BATCH:
        with database.transaction(write=True) as connection:
            stored.note_read(connection, campaign, person, last)
    return [seen for entry in found if (seen := seen_entry(entry, viewer))]


def entry_at(table: Table, key: str) -> Entry:
    """An entry as the table's viewer may read it."""
    seen = seen_entry(_whole(table, key), table.viewer)
    assert seen, "only an entry that the viewer may read is found"
    return seen


def calls_made(table: Table, key: str) -> list[str]:
    """The calls that an entry made, as far as they are still open and the viewer's to answer."""
    calls = table.view().play.state.calls
    return [call for call in _whole(table, key).made if call in calls]


def _whole(table: Table, key: str) -> Entry:
    with table.campaigns.store.reading(table.campaign.id) as ledger:
        return find_entry(ledger, key, table.viewer)


def _asked(ledger: Ledger, prompt: Prompt) -> str:
    member = ledger.state["characters"].get(prompt.owner)
    return str(member["sheet"]["name"]) if member else "the GM"
