"""Who is at the table now, and where each person stopped reading, whichever device they used."""

from datetime import datetime

from msgspec import Struct

from elsewhen.campaign.db import attendance
from elsewhen.campaign.db.attendance import AttendanceRecord
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.secrecy import seen_entry

REFRESH_SECONDS = 50
"""A report that says nothing new is stored only this long after the last one."""
ABSENT_SECONDS = 150


class Presence(Struct, frozen=True):
    name: str
    here: bool
    last_seen: str | None
    """None for someone who has never opened the table's page."""


class Attendance:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate

    def report(self, read: str = "", *, looking: bool = True) -> None:
        """This person has the table open, and has `read` the log up to the entry with that id.

        The mark never goes back. No other page is woken, and a GM who looks through a player's eyes leaves no trace.
        """
        gate, now = self._gate, self._gate.storage.now()
        with gate.reading() as transaction:
            entry = transaction.entry(read) if read else None
            known = attendance.of_campaign(transaction.connection, gate.campaign.id).get(gate.viewer.player)
        number = entry.number if entry and seen_entry(entry, gate.viewer) else 0
        same = known and known.looking == looking and known.last_read >= number
        if gate.previewer or (known and same and _seconds(known.last_seen, now) < REFRESH_SECONDS):
            return
        with gate.storage.store.database.transaction(write=True) as connection:
            attendance.put(connection, AttendanceRecord(gate.campaign.id, gate.viewer.player, number, now, looking))

    def last_read(self) -> str | None:
        """The id of the latest entry that this person has read and may still see."""
        gate = self._gate
        with gate.reading() as transaction:
            known = attendance.of_campaign(transaction.connection, gate.campaign.id).get(gate.viewer.player)
            read = transaction.before(known.last_read + 1) if known and not gate.previewer else ()
            return next((entry.id for entry in read if seen_entry(entry, gate.viewer)), None)

    def others(self) -> list[Presence]:
        """Everyone else in the campaign, for the GM."""
        gate, now = self._gate, self._gate.storage.now()
        with gate.reading() as transaction:
            gate.require_gm("see who is here")
            records = attendance.of_campaign(transaction.connection, gate.campaign.id)
            people = [each for each in transaction.roster.present if each.id != gate.viewer.player]

        def presence(name: str, known: AttendanceRecord | None) -> Presence:
            if known is None:
                return Presence(name, False, None)
            return Presence(name, known.looking and _seconds(known.last_seen, now) < ABSENT_SECONDS, known.last_seen)

        return [presence(each.name, records.get(each.id)) for each in people]


def _seconds(since: str, until: str) -> float:
    return (datetime.fromisoformat(until) - datetime.fromisoformat(since)).total_seconds()
