"""What a bound channel has yet to be told, and what only one of its people may be."""

from itertools import islice

from msgspec import Struct

from elsewhen.campaign.db import channels as stored
from elsewhen.campaign.db.channels import Binding
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.records import Entry, Prompt
from elsewhen.table.access.views import seen_entry, seen_prompt
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.table import Table
from elsewhen.table.turns.request import Viewer
from elsewhen.table.turns.undo import find_entry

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
        transaction = CampaignTransaction(connection, campaign)
        fresh = islice(transaction.after(bound.last_posted), BATCH)
        entries = {entry.number: seen for entry in fresh if (seen := watched(entry))}
        last = min(transaction.last_number, bound.last_posted + BATCH)
        waiting = filter(None, (seen_prompt(prompt, Viewer()) for prompt in transaction.prompts.values()))
        prompts = {prompt.id: (prompt, _asked(transaction, prompt)) for prompt in waiting}
        return News(bound, entries, last, last < transaction.last_number, prompts)


def note_posted(campaigns: Campaigns, now: Binding) -> None:
    with campaigns.store.database.transaction(write=True) as connection:
        stored.note_posted(connection, now)


def unread(table: Table, person: str) -> list[Entry]:
    """The next of others' entries that are for this person and not for the channel. Each is given once."""
    database, campaign, viewer = table.campaigns.store.database, table.campaign.id, table.viewer
    with database.transaction() as connection:
        if (sitter := stored.sitter(connection, campaign, person)) is None:
            return []
        transaction = CampaignTransaction(connection, campaign)
        private = (e for e in transaction.after(sitter.last_read) if e.by != viewer.id and not watched(e))
        found = [*islice((entry for entry in private if seen_entry(entry, viewer)), MOST_UNREAD)]
        last = found[-1].number if len(found) == MOST_UNREAD else transaction.last_number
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
    with table.campaigns.store.reading(table.campaign.id) as transaction:
        return find_entry(transaction, key, table.viewer)


def _asked(transaction: CampaignTransaction, prompt: Prompt) -> str:
    member = transaction.state["characters"].get(prompt.owner)
    return str(member["sheet"]["name"]) if member else "the GM"
