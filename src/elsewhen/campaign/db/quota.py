"""The most that a visitor's or a Discord server's campaign may store. Its notebook has a limit of its own."""

from sqlalchemy import bindparam, func, select

from elsewhen.campaign.db.query import Query
from elsewhen.campaign.db.schema import sent_sheets
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.refusal import Refusal

MOST_STORED = 25 * 2**20
SHEET_ROW = 500
"""What a sent sheet counts for besides its text, which is emptied when it is turned down."""

_SHEETS = Query(select(func.count(), func.sum(func.length(sent_sheets.c.body))).filter_by(campaign=bindparam("wanted")))


def require_room(transaction: CampaignTransaction) -> None:
    """Call it after adding to a campaign and before the commit, so that a refusal leaves all as it was."""
    campaign = transaction.campaign
    if not campaign.owner:
        return
    ((sheets, length),) = _SHEETS.rows(transaction.connection, wanted=campaign.id)
    if transaction.size + sheets * SHEET_ROW + (length or 0) > MOST_STORED:
        raise Refusal(
            f"That was not saved: a campaign here can store {MOST_STORED / 2**20:g} MB, and {campaign.name} has no "
            "room for it. Nothing is lost. The GM can export the campaign, and import it into Elsewhen on their own "
            "computer."
        )
