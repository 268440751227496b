"""Who is at the table now, and where each person stopped reading, whichever device they used."""

from elsewhen.campaign.db import attendance
from elsewhen.campaign.db.attendance import AttendanceRecord
from elsewhen.table.access.gate import Gate
from elsewhen.table.access.presence import Presence, but_for, presences
from elsewhen.table.access.secrecy import seen_entry


class Attendance:
    def __init__(self, gate: Gate) -> None:
        self._gate = gate

    def report(self, read: str = "", *, looking: bool = True) -> None:
        """This person has the table open, and has `read` the log up to the entry with that id.

        The mark never goes back, and a GM who looks through a player's eyes leaves no trace.
        """
        gate, now = self._gate, self._gate.storage.now()
        if gate.previewer:
            return
        with gate.writing() as transaction:
            entry = transaction.entry(read) if read else None
            number = entry.number if entry and seen_entry(entry, gate.viewer) else 0
            record = AttendanceRecord(gate.campaign.id, gate.viewer.player, number, now, looking)
            attendance.put(transaction.connection, record)

    def last_read(self) -> str | None:
        """The id of the latest entry that this person has read and may still see."""
        gate = self._gate
        with gate.reading() as transaction:
            known = attendance.of_campaign(transaction.connection, gate.campaign.id).get(gate.viewer.player)
            read = transaction.before(known.last_read + 1) if known and not gate.previewer else ()
            return next((entry.id for entry in read if seen_entry(entry, gate.viewer)), None)

    def others(self) -> list[Presence]:
        """Everyone else in the campaign, for the GM."""
        gate = self._gate
        with gate.reading() as transaction:
            gate.require_gm("see who is here")
            return but_for(gate.viewer, presences(transaction, gate.storage.now()))
