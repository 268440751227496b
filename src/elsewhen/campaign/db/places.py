"""Which kind of database a path or a URL names."""

import re
from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from elsewhen.campaign.db.backend import Backend
from elsewhen.refusal import Refusal, quote

_FORMS = "give a SQLite file, or postgresql://USER:PASSWORD@HOST/DATABASE"


def backend_for(place: str) -> Backend:
    """A place that looks like a server's is never quoted, or made into a file's name: it may hold a password."""
    if re.search(r"://|^\W*postgres(ql)?(\+\w+)?:|\b(password|dbname)=", place, re.IGNORECASE):
        try:
            url = make_url(place.strip())
        except (ArgumentError, ValueError):
            raise Refusal(f"ELSEWHEN_DB is not a URL that can be read; {_FORMS}.") from None
        kind = url.get_backend_name().lower()
        if kind in ("postgres", "postgresql"):
            if place.count("@") > 1:
                raise Refusal("ELSEWHEN_DB has more than one @; in a user's name or a password, write it as %40.")
            from elsewhen.campaign.db.postgres import Postgres

            return Postgres(url)
        if kind != "sqlite":
            raise Refusal(f"Campaigns cannot be kept in {quote(kind)}; for ELSEWHEN_DB, {_FORMS}.")
        if url.host or not url.database:
            raise Refusal("ELSEWHEN_DB names no SQLite file; give the file's path, without sqlite://.")
        place = url.database
    from elsewhen.campaign.db.sqlite import Sqlite

    return Sqlite(Path(place))
