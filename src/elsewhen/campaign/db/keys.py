"""Passes: what each access key opens. They belong to a database, and no export holds them."""

from typing import Literal, TypeAlias

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, bindparam, select

from elsewhen.campaign.db.schema import passes

Role: TypeAlias = Literal["host", "gm", "player", "asking", "guest"]
"""A `guest` holds the players' link, and someone who is `asking` waits for the GM to let them play a character."""

_ONE = select(passes).where(passes.c.id == bindparam("wanted"))
_OF_CAMPAIGN = select(passes).where(passes.c.campaign == bindparam("wanted")).order_by(passes.c.id)


class Pass(Struct, frozen=True, kw_only=True):
    id: str
    """The digest of its key."""
    campaign: str | None
    """The host's pass belongs to none."""
    role: Role
    character: str | None = None
    key: str | None = None
    """Kept only for the players' link, which has to be shown again."""


def one(connection: Connection, wanted: str) -> Pass | None:
    row = connection.execute(_ONE, {"wanted": wanted}).first()
    return None if row is None else Pass(**row._asdict())


def of_campaign(connection: Connection, campaign: str) -> list[Pass]:
    return [Pass(**row._asdict()) for row in connection.execute(_OF_CAMPAIGN, {"wanted": campaign})]


def put(connection: Connection, new: Pass) -> None:
    """Store a pass, in the place of any other for the same key."""
    withdraw(connection, id=new.id)
    connection.execute(passes.insert(), msgspec.structs.asdict(new))


def withdraw(connection: Connection, **matching: str | None) -> None:
    connection.execute(passes.delete().where(*(passes.c[name] == value for name, value in matching.items())))
