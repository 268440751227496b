"""When each person last had the table open, and how far they have read. This is in no export."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, bindparam, select

from elsewhen.campaign.db.schema import attendance


class AttendanceRecord(Struct, frozen=True, kw_only=True):
    campaign: str
    player: str
    last_read: int
    """The number of a log entry."""
    last_seen: str
    looking: bool
    """False if their page said that it was being closed or hidden."""


_OF_CAMPAIGN = select(attendance).where(attendance.c.campaign == bindparam("wanted"))


def of_campaign(connection: Connection, campaign: str) -> dict[str, AttendanceRecord]:
    """By player."""
    rows = connection.execute(_OF_CAMPAIGN, {"wanted": campaign})
    return {row.player: AttendanceRecord(**row._asdict()) for row in rows}


def put(connection: Connection, record: AttendanceRecord) -> None:
    connection.execute(attendance.delete().filter_by(campaign=record.campaign, player=record.player))
    connection.execute(attendance.insert(), asdict(record))
