"""One campaign, inside one transaction."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from hashlib import sha256
from typing import Any, TypeVar

import msgspec
from msgspec.json import Decoder
from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, select

from elsewhen.campaign.changes import FIELDS, Fields, Stored
from elsewhen.campaign.db.query import Query
from elsewhen.campaign.db.schema import campaigns, entries, packs
from elsewhen.campaign.records import Campaign, Entry, OfferedFollowUp, Prompt
from elsewhen.campaign.roster import Roster
from elsewhen.refusal import Refusal, Unavailable

T = TypeVar("T")

_PAGE = 100
_DOCUMENTS = ("state", "prompts", "roster", "follow_ups")

_STORED, _ENTRY, _PROMPTS = Decoder(Stored), Decoder(Entry), Decoder(dict[str, Prompt])
_FOLLOW_UPS = Decoder(list[OfferedFollowUp])

# Building a statement costs more than running it, so those that every action needs are built once.
_THIS = bindparam("this", type_=campaigns.c.id.type)
_COLUMNS = ("revision", "last_number", "history_size", *_DOCUMENTS, *Campaign.__struct_fields__)
_ROW = select(*(campaigns.c[name] for name in _COLUMNS)).where(campaigns.c.id == _THIS)
_READ, _LOCK = Query(_ROW), Query(_ROW.with_for_update(key_share=True))
_APPEND = Query(entries.insert())
_BODIES = select(entries.c.body).where(entries.c.campaign == _THIS)
_BY_ID = Query(_BODIES.where(entries.c.id == bindparam("wanted")))
_BY_NUMBER = Query(_BODIES.where(entries.c.number == bindparam("wanted")))
_RANGE = Query(
    _BODIES.where(entries.c.number.between(bindparam("first"), bindparam("last"))).order_by(entries.c.number)
)


@cache
def _update(*columns: str) -> Query:
    return Query(campaigns.update().where(campaigns.c.id == _THIS).values({name: bindparam(name) for name in columns}))


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def digest(pack: Stored) -> str:
    return sha256(msgspec.json.encode(pack)).hexdigest()[:32]


def campaign_of(row: Sequence[Any]) -> Campaign:
    """From its columns, in the order of its fields."""
    id, name, game, archived, owner = row
    return Campaign(id=id, name=name, game=game, archived=bool(archived), owner=owner or None)


@lru_cache(8192)
def roster_of(text: str) -> Roster:
    try:
        return msgspec.json.decode(text, type=Roster)
    except msgspec.DecodeError as error:
        raise Unavailable("A campaign's list of players is damaged in the database; import a backup.") from error


class CampaignTransaction:
    """Set `state`, `prompts`, `roster` or `follow_ups`, and `append` entries. All of it is saved together, or none."""

    def __init__(self, connection: Connection, campaign: str, *, lock: bool = False) -> None:
        rows = (_LOCK if lock else _READ).rows(connection, this=campaign) if campaign.isprintable() else []
        if not rows:
            raise Refusal("That campaign is no longer here.")
        revision, last_number, history_size, *rest = rows[0]
        self._connection, self.campaign = connection, campaign_of(rest[len(_DOCUMENTS) :])
        self.revision: int = revision
        self.last_number: int = last_number
        self._history_size: int = history_size
        """The length of the JSON of all its entries and packs."""
        self.found: dict[str, str] = dict(zip(_DOCUMENTS, rest, strict=False))
        """The JSON of the state, prompts, roster and follow-ups as they were read or saved, whatever is changed."""
        self._appended: list[str] = []
        self.self_contained = True
        """Whether those four and `appended` are all that it can have changed."""
        self._saved, self._play_size_before = False, self._play_size

    @property
    def connection(self) -> Connection:
        """For the rest of what is stored, such as keys and pages."""
        self.self_contained = False
        return self._connection

    @property
    def appended(self) -> list[Entry]:
        """Its new entries, just as a later reading would find them."""
        return [self._decode(_ENTRY, body) for body in self._appended]

    @property
    def size(self) -> int:
        """About how many bytes its log, packs and documents take, as they were read or saved."""
        return self._history_size + sum(map(len, self.found.values()))

    @property
    def grew(self) -> bool:
        """Whether what was saved added entries, packs or questions, and did not only change who may play."""
        return self._play_size > self._play_size_before

    @property
    def _play_size(self) -> int:
        return self._history_size + len(self.found["prompts"])

    @cached_property
    def state(self) -> Stored:
        return self._decode(_STORED, self.found["state"])

    @property
    def state_fields(self) -> Fields:
        """The state as it was read or saved."""
        return self._decode(FIELDS, self.found["state"])

    @cached_property
    def prompts(self) -> dict[str, Prompt]:
        return self._decode(_PROMPTS, self.found["prompts"])

    @cached_property
    def roster(self) -> Roster:
        return roster_of(self.found["roster"])

    @cached_property
    def follow_ups(self) -> list[OfferedFollowUp]:
        return self._decode(_FOLLOW_UPS, self.found["follow_ups"])

    def suppose(self, state: Stored) -> None:
        """Read on as if this were the stored state. Only for a transaction that saves nothing."""
        self.state, self.found["state"] = state, encode(state)

    def entry(self, reference: str | int) -> Entry | None:
        """An entry by its id or its number."""
        if isinstance(reference, str) and not reference.isprintable():
            return None
        bodies = self._bodies(_BY_NUMBER if isinstance(reference, int) else _BY_ID, wanted=reference)
        return self._decode(_ENTRY, bodies[0]) if bodies else None

    def after(self, number: int = 0) -> Iterator[Entry]:
        """The entries after a number, oldest first, fetched as they are needed."""
        for first in range(number + 1, self.last_number + 1, _PAGE):
            for body in self._page(first, first + _PAGE - 1):
                yield self._decode(_ENTRY, body)

    def before(self, number: int | None = None) -> Iterator[Entry]:
        """The entries before a number, or all of them, newest first."""
        for last in range(self.last_number if number is None else number - 1, 0, -_PAGE):
            for body in reversed(self._page(last - _PAGE + 1, last)):
                yield self._decode(_ENTRY, body)

    def append(self, *new: Entry) -> list[Entry]:
        """Add entries, and return them with their numbers."""
        numbered = [replace(entry, number=number) for number, entry in enumerate(new, self.last_number + 1)]
        for entry in numbered:
            body = encode(entry)
            row = {"campaign": self.campaign.id, "number": entry.number, "id": entry.id, "body": body}
            _APPEND.run(self._connection, row)
            self._appended.append(body)
            self._history_size += len(body)
        self.last_number += len(numbered)
        return numbered

    def rewrite(self, entry: Entry) -> None:
        """Store an entry's new marks, such as `undone`."""
        row = (entries.c.campaign == self.campaign.id) & (entries.c.number == entry.number)
        self.connection.execute(entries.update().where(row).values(body=encode(entry)))

    def packs(self, *only: str) -> dict[str, Stored]:
        """Every version of its content that the campaign has had, or `only` some, by digest."""
        query = select(packs.c.digest, packs.c.body).where(packs.c.campaign == self.campaign.id)
        rows = self._connection.execute(query.where(packs.c.digest.in_(only)) if only else query).all()
        if len(rows) < len({*only}):
            raise self._damage()
        return {key: self._decode(_STORED, body) for key, body in rows}

    def keep(self, contents: Iterable[Stored]) -> None:
        kept = set(self._connection.scalars(select(packs.c.digest).where(packs.c.campaign == self.campaign.id)))
        for key, content in {digest(content): content for content in contents}.items():
            if key not in kept:
                row = {"campaign": self.campaign.id, "digest": key, "body": encode(content)}
                self.connection.execute(packs.insert(), row)
                self._history_size += len(row["body"])

    def delete(self) -> None:
        self.connection.execute(campaigns.delete().where(campaigns.c.id == self.campaign.id))

    def save(self) -> None:
        """Store the next revision, unless that is done. From then on it reads as that, and is not to be changed."""
        if self._saved:
            return
        opened = {name: encode(vars(self).pop(name)) for name in _DOCUMENTS if name in vars(self)}
        changed: dict[str, str] = {name: text for name, text in opened.items() if text != self.found[name]}
        self.revision, self.found, self._saved = self.revision + 1, self.found | changed, True
        counts = {"revision": self.revision, "last_number": self.last_number, "history_size": self._history_size}
        _update(*counts, *changed).run(self._connection, {"this": self.campaign.id, **counts, **changed})

    def _page(self, first: int, last: int) -> Sequence[str]:
        first, last = max(first, 1), min(last, self.last_number)
        bodies = self._bodies(_RANGE, first=first, last=last)
        if len(bodies) <= last - first:
            raise self._damage()
        return bodies

    def _bodies(self, query: Query, **values: object) -> Sequence[str]:
        return [body for (body,) in query.rows(self._connection, this=self.campaign.id, **values)]

    def _decode(self, decoder: "Decoder[T]", text: str) -> T:
        try:
            return decoder.decode(text)
        except msgspec.DecodeError as error:
            raise self._damage() from error

    def _damage(self) -> Unavailable:
        return Unavailable(f"Part of {self.campaign.name} is damaged in the database; import its latest backup.")
