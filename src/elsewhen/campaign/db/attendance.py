"""When each person last had the table open, and how far they have read. This is in no export."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, bindparam, select, text

from elsewhen.campaign.db.query import Query
from elsewhen.campaign.db.schema import attendance


class AttendanceRecord(Struct, frozen=True):
    campaign: str
    player: str
    last_read: int
    """The number of a log entry."""
    last_seen: str
    looking: bool
    """False if their page said that it was being closed or hidden."""


_FIELDS = AttendanceRecord.__struct_fields__
_OF_CAMPAIGN = Query(select(*(attendance.c[name] for name in _FIELDS)).filter_by(campaign=bindparam("wanted")))
_PUT = Query(
    text("""
        INSERT INTO attendance (campaign, player, last_read, last_seen, looking)
        VALUES (:campaign, :player, :last_read, :last_seen, :looking)
        ON CONFLICT (campaign, player) DO UPDATE SET
            last_seen = excluded.last_seen,
            looking = excluded.looking,
            last_read = CASE WHEN excluded.last_read > attendance.last_read
                THEN excluded.last_read ELSE attendance.last_read END
    """)
)


def of_campaign(connection: Connection, campaign: str) -> dict[str, AttendanceRecord]:
    """By player."""
    return {
        player: AttendanceRecord(campaign, player, last_read, last_seen, bool(looking))
        for _, player, last_read, last_seen, looking in _OF_CAMPAIGN.rows(connection, wanted=campaign)
    }


def put(connection: Connection, record: AttendanceRecord) -> None:
    """`last_read` never goes back."""
    _PUT.run(connection, asdict(record))
