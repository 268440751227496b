"""The few statements that every action runs, sent straight to the driver."""

from typing import Any

from sqlalchemy import ClauseElement, Connection, Dialect
from sqlalchemy.sql.compiler import SQLCompiler


class Query:
    """A statement that is compiled once for each kind of database. SQLAlchemy's own execution costs more than these do.

    Rows are tuples of the driver's own values, so SQLite gives a boolean as a number.
    """

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[type[Dialect], SQLCompiler] = {}

    def rows(self, connection: Connection, **values: object) -> list[tuple[Any, ...]]:
        rows: list[tuple[Any, ...]] = self.run(connection, values).fetchall()
        return rows

    def run(self, connection: Connection, values: dict[str, Any]) -> Any:
        """Gives the driver's cursor."""
        if (compiled := self._compiled.get(type(connection.dialect))) is None:
            compiled = self._compile(connection.dialect)
        names = compiled.positiontup
        given = values if names is None else [*map(values.__getitem__, names)]
        return driver(connection).execute(compiled.string, given)

    def _compile(self, dialect: Dialect) -> SQLCompiler:
        compiled = self._statement.compile(dialect=dialect)
        assert isinstance(compiled, SQLCompiler)
        return self._compiled.setdefault(type(dialect), compiled)


def driver(connection: Connection) -> Any:
    """The connection of sqlite3 or psycopg. Its errors are that driver's own, and not SQLAlchemy's."""
    return connection.connection.dbapi_connection
