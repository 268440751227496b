"""The few queries that every action runs, sent straight to the driver."""

from typing import Any

from sqlalchemy import Connection, Select
from sqlalchemy.sql.compiler import SQLCompiler


class Query:
    """A `SELECT` that is compiled once for each kind of database. SQLAlchemy's own execution costs more than these do.

    Rows are tuples of the driver's own values, so SQLite gives a boolean as a number.
    """

    def __init__(self, select: Select[*tuple[Any, ...]]) -> None:
        self._select = select
        self._compiled: dict[str, SQLCompiler] = {}

    def rows(self, connection: Connection, **values: object) -> list[tuple[Any, ...]]:
        dialect = connection.dialect
        if (compiled := self._compiled.get(dialect.name)) is None:
            compiled = self._compiled[dialect.name] = self._select.compile(dialect=dialect)
        cursor = connection.connection.cursor()
        names = compiled.positiontup
        cursor.execute(compiled.string, values if names is None else [values[name] for name in names])
        return [*cursor.fetchall()]
