"""Undo and redo for pages: a new revision that turns round the fields that an entry changed."""

from msgspec.structs import replace

from elsewhen.campaign.db.pages import PageTables
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.campaign.pages import Page
from elsewhen.refusal import Refusal, quote


def reverse_pages(transaction: CampaignTransaction, entry: str, new_entry: str, *, undo: bool) -> None:
    """Refuses if one of those fields has changed since, or if a page that would go has changed at all."""
    tables = PageTables(transaction.connection, transaction.campaign.id)
    for after in tables.revisions(entry=entry):
        history = tables.revisions(page=after.id)
        before = next((each for each in history if each.revision == after.previous), replace(after, deleted=True))
        expected, wanted = (after, before) if undo else (before, after)
        changed, latest = expected.differences(wanted), history[-1]
        if _in_the_way(latest, expected, changed):
            raise Refusal(
                f"The page {quote(latest.title)} has changed since then; undo those changes first, or edit it by hand."
            )
        page = replace(latest, **{name: getattr(wanted, name) for name in changed}).revised(new_entry)
        tables.record(page)
        tables.publish(page)


def _in_the_way(latest: Page, expected: Page, changed: list[str]) -> bool:
    since = set(latest.differences(expected))
    return bool(since if "deleted" in changed else since & {*changed, "deleted"})
