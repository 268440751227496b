"""The notebook's tables. Revisions and contents are the record; the rest is an index of each page's latest revision."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from msgspec.json import Decoder
from sqlalchemy import ColumnElement, Connection, Select, Table, Text, and_, bindparam, func, literal, or_, select

from elsewhen.campaign.db.schema import page_contents, page_links, page_names, page_revisions, pages, search_texts
from elsewhen.campaign.db.search import matching, search_row
from elsewhen.campaign.db.transaction import encode
from elsewhen.campaign.pages import UNCOUNTED, Page, content_digest
from elsewhen.notebook.indexing import PageIndex, Searchable, index
from elsewhen.notebook.links import PageLink, name_key
from elsewhen.notebook.words import words_of
from elsewhen.refusal import Unavailable

LONGEST_KEY = 300
_BATCH_ROWS, _LARGEST_BATCHED = 1000, 20_000

_PAGE = Decoder(Page)
_THIS, _WANTED = bindparam("this", type_=Text), bindparam("wanted", type_=Text)
_KEYS = bindparam("keys", type_=Text, expanding=True)

# Building a statement costs more than running it, so those that reading or importing a page needs are built once.
_LIVE = select(pages.c.body).where(pages.c.campaign == _THIS)
_BY_ID = _LIVE.where(pages.c.id == _WANTED)
_NAMED = (
    select(page_names.c.key, pages.c.body)
    .join(pages, (pages.c.campaign == page_names.c.campaign) & (pages.c.id == page_names.c.page))
    .where(page_names.c.campaign == _THIS, page_names.c.key.in_(_KEYS))
)
_NAMES = select(page_names.c.key).where(page_names.c.campaign == _THIS, page_names.c.page == _WANTED)
_LINKING = (
    select(pages.c.body, pages.c.varies, page_links.c.path, page_links.c.relative, page_links.c.public)
    .join(pages, (pages.c.campaign == page_links.c.campaign) & (pages.c.id == page_links.c.page))
    .where(page_links.c.campaign == _THIS, page_links.c.key.in_(_KEYS))
)
_ONE_CONTENT = (page_contents.c.campaign == _THIS) & (page_contents.c.digest == _WANTED)
_CONTENT, _HAS_CONTENT = (select(column).where(_ONE_CONTENT) for column in (page_contents.c.content, literal(1)))
_REVISIONS = select(page_revisions.c.body).where(page_revisions.c.campaign == _THIS).order_by(page_revisions.c.number)
_FIRST_NUMBER = _REVISIONS.with_only_columns(page_revisions.c.number).where(page_revisions.c.page == _WANTED).limit(1)
_OTHER = pages.alias()
_OWN_OR_VARYING = select(_OTHER.c.id).where(_OTHER.c.campaign == _THIS, (_OTHER.c.owner == _WANTED) | _OTHER.c.varies)
_UNINDEX = [
    *(table.delete().where(table.c.campaign == _THIS, table.c.page == _WANTED) for table in (page_names, page_links)),
    search_texts.delete().where(
        search_texts.c.campaign == _THIS,
        or_(search_texts.c.scope == "whole", search_texts.c.scope == "public"),
        search_texts.c.subject == _WANTED,
    ),
]
_UNLIST = pages.delete().where(pages.c.campaign == _THIS, pages.c.id == _WANTED)
_RELIST = pages.update().where(pages.c.campaign == _THIS, pages.c.id == _WANTED)
_insert = cache(lambda table: table.insert())


class PageTables:
    """One campaign's pages, inside one transaction. It checks no permissions."""

    def __init__(self, connection: Connection, campaign: str) -> None:
        self.connection, self.campaign = connection, campaign
        self._last_number: int | None = None
        self._first_numbers: dict[str, int] = {}
        self._batch: dict[Table, list[dict[str, object]]] | None = None
        self._digests: set[str] = set()

    @contextmanager
    def batching(self) -> Iterator[None]:
        """Insert rows many at a time, for an import. They are sent before any other statement is run."""
        self._digests = set(
            self._run(select(page_contents.c.digest).where(page_contents.c.campaign == _THIS)).scalars()
        )
        self._batch = {}
        yield
        self._flush()
        self._batch = None

    def get(self, page: str) -> Page | None:
        return next(self._pages(_BY_ID, wanted=page), None) if page.isprintable() else None

    def all(self, *, kinds: Iterable[str] = (), portraits: bool = False) -> list[Page]:
        """The pages that stand, oldest first."""
        query = _LIVE.where(pages.c.kind.in_(kinds)) if kinds else _LIVE
        return [*self._pages((query.where(pages.c.subject != "") if portraits else query).order_by(pages.c.position))]

    def shared_with(self, prefix: str, *, or_varying: bool = False) -> list[Page]:
        """The pages that are shared with an id that begins so, and perhaps those whose text varies by reader."""
        shared = pages.c.audience.contains(literal(f" {prefix}", Text))
        return [*self._pages(_LIVE.where(pages.c.varies | shared if or_varying else shared).order_by(pages.c.position))]

    def named(self, keys: Iterable[str]) -> list[tuple[str, Page]]:
        """The pages that have one of these keys as a title or an alias, each with that key."""
        wanted = sorted(key[:LONGEST_KEY] for key in keys if not re.search("[\0\ud800-\udfff]", key))
        batches = (wanted[at : at + 1000] for at in range(0, len(wanted), 1000))
        return [(key, _PAGE.decode(body)) for batch in batches for key, body in self._run(_NAMED, keys=batch)]

    def linking(self, page: Page) -> Iterator[tuple[Page, PageLink, bool | None]]:
        """The links that may lead to a page: where each is, and whether it is public, or None if that varies."""
        keys = self._run(_NAMES, wanted=page.id).scalars().all()
        for body, varies, path, relative, public in self._run(_LINKING, keys=keys).all():
            yield _PAGE.decode(body), PageLink(path, relative=relative), None if varies and not public else public

    def content(self, digest: str) -> bytes:
        content: bytes | None = self._run(_CONTENT, wanted=digest).scalar()
        if content is None:
            raise Unavailable("Part of the notebook is damaged in the database; import the campaign's latest backup.")
        return content

    def text(self, page: Page) -> str:
        return self.content(page.text).decode() if page.text else ""

    def revisions(self, *, page: str | None = None, entry: str | None = None, id: str | None = None) -> list[Page]:
        """Revisions, oldest first: all, or those of one page, of one entry or with one id."""
        given = {name: value for name, value in {"page": page, "entry": entry, "id": id}.items() if value is not None}
        if not all(value.isprintable() for value in given.values()):
            return []
        return [*self._pages(_REVISIONS.where(*(page_revisions.c[name] == value for name, value in given.items())))]

    def usage(self) -> tuple[int, int]:
        """How many pages count towards the limit, and the bytes of all content, that of earlier revisions too."""
        count = select(func.count()).where(pages.c.campaign == _THIS, pages.c.kind.not_in(UNCOUNTED))
        size = select(func.sum(page_contents.c.size)).where(page_contents.c.campaign == _THIS)
        return self._run(count).scalar_one(), self._run(size).scalar() or 0

    def search(self, terms: list[str], player: str | None, ids: Iterable[str]) -> Iterator[tuple[str, int | None]]:
        """The pages that hold the terms, for the GM or for a player whom `ids` address. Titles that do come first.

        Each comes with its row for `searched`, or None where that depends on the reader: it may then be no match.
        """
        whole = search_texts.c.scope == "whole"
        scope: ColumnElement[bool] = whole
        varies: ColumnElement[bool] = literal(False)
        if player is not None:
            own = pages.c.owner == player
            varies = pages.c.varies & ~own
            shared = or_(pages.c.audience.is_(None), *(_names(pages.c.audience, each) for each in ids))
            # Naming these few first spares a look-up of the page for every other row of whole text.
            few = search_texts.c.subject.in_(_OWN_OR_VARYING.params(this=self.campaign, wanted=player))
            public = (search_texts.c.scope == "public") & ~own & ~varies
            scope = (~whole | few) & ((whole & own) | (shared & ((whole & varies) | public)))
        in_title = and_(*(pages.c.title_words.contains(literal(f" {term}", Text)) for term in terms))
        query = (
            select(pages.c.id, search_texts.c.id, varies)
            .join(pages, (pages.c.campaign == search_texts.c.campaign) & (pages.c.id == search_texts.c.subject))
            .where(search_texts.c.campaign == self.campaign, scope, matching(self.connection, terms))
            .order_by(in_title.desc(), pages.c.title_words, pages.c.position)
        )
        with self.connection.execute(query) as rows:
            for page, row, unsure in rows:
                yield page, None if unsure else row

    def searched(self, rows: Iterable[int]) -> list[tuple[Page, Searchable]]:
        query = select(pages.c.body, search_texts.c.text, search_texts.c.words).where(
            search_texts.c.id.in_(rows),
            pages.c.campaign == search_texts.c.campaign,
            pages.c.id == search_texts.c.subject,
        )
        return [(_PAGE.decode(body), Searchable(text, f" {words}")) for body, text, words in self._run(query)]

    def keep(self, content: bytes) -> str:
        """Store some content unless it is there already, and return its digest."""
        digest = content_digest(content)
        if digest not in self._digests and (
            self._batch is not None or not self._run(_HAS_CONTENT, wanted=digest).first()
        ):
            self._digests.add(digest)
            self._add(page_contents, [{"digest": digest, "size": len(content), "content": content}])
            if len(content) > _LARGEST_BATCHED:
                self._flush()
        return digest

    def record(self, page: Page) -> None:
        """Add a revision to the history. `publish` makes it the one that stands."""
        if self._last_number is None:
            latest = select(func.max(page_revisions.c.number)).where(page_revisions.c.campaign == _THIS)
            self._last_number = self._run(latest).scalar() or 0
        self._last_number += 1
        if not page.previous:
            self._first_numbers[page.id] = self._last_number
        row = {"id": page.revision, "page": page.id, "entry": page.entry, "body": encode(page)}
        self._add(page_revisions, [{"number": self._last_number, **row}])

    def publish(self, page: Page, indexed: PageIndex | None = None) -> None:
        """Make a recorded revision the one that stands. It is indexed here, unless that was done beforehand."""
        before = self.get(page.id) if page.previous else None
        row = {
            "kind": page.kind,
            "owner": page.owner,
            "audience": None if page.audience is None else f" {' '.join(page.audience)} ",
            "subject": page.subject,
            "body": encode(page),
        }
        if before and not page.deleted and (before.title, before.text) == (page.title, page.text):
            self._run(_RELIST, wanted=page.id, **row)
            return
        for statement in (*_UNINDEX, _UNLIST) if before else ():
            self._run(statement, wanted=page.id)
        if not page.deleted:
            indexed = indexed or index(page.title, self.text(page))
            position = self._first_numbers.get(page.id) or self._run(_FIRST_NUMBER, wanted=page.id).scalar_one()
            derived = {"position": position, "title_words": words_of(page.title), "varies": indexed.varies}
            self._add(pages, [{"id": page.id, **row, **derived}])
            self._index(page, indexed)

    def _index(self, page: Page, indexed: PageIndex) -> None:
        names = {name_key(name)[:LONGEST_KEY] for name in (page.title, *indexed.aliases)}
        self._add(page_names, [{"key": key, "page": page.id} for key in names])
        links: dict[tuple[str, str, bool], bool] = {}
        for link, public in indexed.links:
            for key in link.keys if "\0" not in link.path else ():
                same = (key[:LONGEST_KEY], link.path, link.relative)
                links[same] = public or links.get(same, False)
        self._add(
            page_links,
            [
                {"page": page.id, "number": number, "key": key, "path": path, "relative": relative, "public": public}
                for number, ((key, path, relative), public) in enumerate(links.items())
            ],
        )
        texts = {} if page.picture else {"whole": indexed.whole, "public": indexed.public}
        rows = [search_row(self.campaign, scope, page.id, each.words, each.text) for scope, each in texts.items()]
        self._add(search_texts, rows)

    def _add(self, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
        whole = [{"campaign": self.campaign, **row} for row in rows]
        if self._batch is not None:
            self._batch.setdefault(table, []).extend(whole)
            if len(self._batch[table]) > _BATCH_ROWS:
                self._flush()
        elif whole:
            self.connection.execute(_insert(table), whole)

    def _flush(self) -> None:
        while self._batch:
            table, rows = self._batch.popitem()
            if rows:
                self.connection.execute(_insert(table), rows)

    def _run(self, statement: Any, **values: object) -> Any:
        self._flush()
        return self.connection.execute(statement, {"this": self.campaign, **values})

    def _pages(self, query: Select[Any], **values: object) -> Iterator[Page]:
        return map(_PAGE.decode, self._run(query, **values).scalars().all())


def _names(audience: ColumnElement[str], player: str) -> ColumnElement[bool]:
    """Whether a stored audience, whose ids stand between spaces, holds one. SQLite's LIKE would ignore case."""
    return func.replace(audience, f" {player} ", "") != audience
