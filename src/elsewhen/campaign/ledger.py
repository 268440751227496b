"""One campaign, inside one transaction."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, select

from elsewhen.campaign.changes import Stored
from elsewhen.campaign.records import Campaign, Entry, Prompt
from elsewhen.campaign.schema import campaigns, entries, packs
from elsewhen.refusal import Refusal

_PAGE = 100


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def digest(pack: Stored) -> str:
    return sha256(msgspec.json.encode(pack)).hexdigest()[:32]


def campaign_of(row: Any) -> Campaign:
    return Campaign(id=row.id, name=row.name, game=row.game, archived=row.archived, owner=row.owner or None)


class Ledger:
    """Change `state` and `prompts`, and `append` entries. The store saves all of it together, or none."""

    def __init__(self, connection: Connection, campaign: str, *, lock: bool = False) -> None:
        query = select(campaigns).where(campaigns.c.id == campaign)
        row = connection.execute(query.with_for_update() if lock else query).first()
        if row is None:
            raise Refusal("That campaign is no longer here.")
        self._connection, self._last_number = connection, row.last_number
        self.campaign = campaign_of(row)
        self.revision: int = row.revision
        self.state = msgspec.json.decode(row.state, type=Stored)
        self.prompts = msgspec.json.decode(row.prompts, type=dict[str, Prompt])
        self._entries = select(entries.c.body).where(entries.c.campaign == campaign)

    def entry(self, reference: str | int) -> Entry | None:
        """An entry by its id or its number."""
        column = entries.c.number if isinstance(reference, int) else entries.c.id
        body = self._connection.scalar(self._entries.where(column == reference))
        return None if body is None else msgspec.json.decode(body, type=Entry)

    def after(self, number: int = 0) -> Iterator[Entry]:
        """The entries after a number, oldest first, fetched as they are needed."""
        for start in range(number, self._last_number, _PAGE):
            yield from self._page(start, min(start + _PAGE, self._last_number))

    def before(self, number: int | None = None) -> Iterator[Entry]:
        """The entries before a number, or all of them, newest first."""
        for end in range(self._last_number if number is None else number - 1, 0, -_PAGE):
            yield from reversed(self._page(end - _PAGE, end))

    def append(self, *new: Entry) -> list[Entry]:
        """Add entries, and return them with their numbers."""
        numbered = [replace(entry, number=number) for number, entry in enumerate(new, self._last_number + 1)]
        rows = [{"campaign": self.campaign.id, "number": e.number, "id": e.id, "body": encode(e)} for e in numbered]
        if rows:
            self._connection.execute(entries.insert(), rows)
        self._last_number += len(rows)
        return numbered

    def mark(self, entry: Entry, *, undone: bool) -> None:
        row = (entries.c.campaign == self.campaign.id) & (entries.c.number == entry.number)
        self._connection.execute(entries.update().where(row).values(body=encode(replace(entry, undone=undone))))

    def packs(self, only: str | None = None) -> dict[str, Stored]:
        """Every version of its content that the campaign has had, by digest."""
        query = select(packs.c.digest, packs.c.body).where(packs.c.campaign == self.campaign.id)
        rows = self._connection.execute(query if only is None else query.where(packs.c.digest == only))
        return {key: msgspec.json.decode(body, type=Stored) for key, body in rows}

    def keep(self, contents: Iterable[Stored]) -> None:
        for content in contents:
            if not self.packs(digest(content)):
                row = {"campaign": self.campaign.id, "digest": digest(content), "body": encode(content)}
                self._connection.execute(packs.insert(), row)

    def save(self) -> None:
        self._connection.execute(
            campaigns.update().where(campaigns.c.id == self.campaign.id),
            {
                "revision": self.revision + 1,
                "last_number": self._last_number,
                "state": encode(self.state),
                "prompts": encode(self.prompts),
            },
        )

    def _page(self, after: int, last: int) -> list[Entry]:
        query = self._entries.where(entries.c.number > after, entries.c.number <= last).order_by(entries.c.number)
        return [msgspec.json.decode(body, type=Entry) for body in self._connection.scalars(query)]
