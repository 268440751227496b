"""Who is at the table now, going by what their pages last reported."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from msgspec import Struct

from elsewhen.campaign.db import attendance
from elsewhen.campaign.db.attendance import AttendanceRecord
from elsewhen.campaign.db.transaction import CampaignTransaction
from elsewhen.table.viewer import Viewer

ABSENT_AFTER = timedelta(minutes=6)
"""A page that stays in view reports every five minutes."""


class Presence(Struct, frozen=True):
    name: str
    here: bool
    last_seen: str | None
    """None for someone who has never opened the table's page."""


def presences(transaction: CampaignTransaction, now: str) -> dict[str, Presence]:
    """By player. They are for the GM alone."""
    records = attendance.of_campaign(transaction.connection, transaction.campaign.id)

    def presence(name: str, known: AttendanceRecord | None) -> Presence:
        if known is None:
            return Presence(name, False, None)
        silence = datetime.fromisoformat(now) - datetime.fromisoformat(known.last_seen)
        return Presence(name, known.looking and silence < ABSENT_AFTER, known.last_seen)

    return {each.id: presence(each.name, records.get(each.id)) for each in transaction.roster.present}


def but_for(viewer: Viewer, everyone: Mapping[str, Presence]) -> list[Presence]:
    return [each for player, each in everyone.items() if player != viewer.player]
