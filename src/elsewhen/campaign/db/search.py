"""The full-text index: FTS5 in SQLite, and a GIN index in PostgreSQL. Migration 0005 sets up both."""

from collections.abc import Iterable, Iterator

from sqlalchemy import ColumnElement, Connection, Integer, TextClause, cast, func, select, text

from elsewhen.campaign.db.schema import search_texts

MOST_INDEXED_BYTES = 900_000
"""PostgreSQL indexes at most a megabyte of different words in a row."""
_LOG = "§"
"""Stands before each word of the log, so that looking there does not wade through the pages that have the word."""


def matching(connection: Connection, terms: list[str]) -> ColumnElement[bool] | TextClause:
    """The condition that a row of `search_texts` has a word that begins with each term. Terms hold no punctuation."""
    if connection.dialect.name == "sqlite":
        # The plus keeps SQLite from trying every match against every page, which one of its plans would do.
        found = text("+search_texts.id IN (SELECT rowid FROM search_index WHERE search_index MATCH :query)")
        return found.bindparams(query=" ".join(f'"{term}"*' for term in terms))
    found = text("array_to_tsvector(string_to_array(search_texts.words, ' ')) @@ CAST(:query AS tsquery)")
    return found.bindparams(query=" & ".join(f"'{term}':*" for term in terms))


def search_row(campaign: str, scope: str, subject: str, words: str, shown: str = "") -> dict[str, str]:
    if len(words.encode()) > MOST_INDEXED_BYTES:
        words = " ".join(dict.fromkeys(words.split())).encode()[:MOST_INDEXED_BYTES].decode(errors="ignore")
    return {"campaign": campaign, "scope": scope, "subject": subject, "words": words.strip(), "text": shown}


class LogIndex:
    """The log is indexed when it is searched, and not when it is written, so that a roll pays nothing for it."""

    def __init__(self, connection: Connection, campaign: str) -> None:
        self.connection, self.campaign = connection, campaign
        self._rows = (search_texts.c.campaign == campaign) & (search_texts.c.scope == "log")

    def last_number(self) -> int:
        return int(self.connection.scalar(select(func.max(search_texts.c.subject)).where(self._rows)) or 0)

    def add(self, entries: Iterable[tuple[int, str]]) -> None:
        """Index the words of some entries. Their numbers are padded, so that they sort as text."""
        if rows := [
            search_row(self.campaign, "log", f"{number:010}", words.replace(" ", f" {_LOG}"))
            for number, words in entries
        ]:
            self.connection.execute(search_texts.insert(), rows)

    def numbers(self, terms: list[str]) -> Iterator[int]:
        """The entries that hold the terms, secrets and all, newest first."""
        marked = matching(self.connection, [_LOG + term for term in terms])
        query = select(cast(search_texts.c.subject, Integer)).where(self._rows, marked)
        return iter(self.connection.scalars(query.order_by(search_texts.c.subject.desc())).all())
