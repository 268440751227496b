"""Access keys. They belong to a database, and no export holds them."""

from itertools import starmap
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, bindparam, select

from elsewhen.campaign.db.query import Query
from elsewhen.campaign.db.schema import access_keys, campaigns
from elsewhen.campaign.db.transaction import campaign_of, roster_of
from elsewhen.campaign.records import Campaign
from elsewhen.campaign.roster import Roster

KeyStatus: TypeAlias = Literal["active", "asking", "declined", "revoked", "returning"]
"""A newcomer is `asking` until the GM approves or declines. A `revoked` device that asks again is `returning`."""


class AccessKey(Struct, frozen=True):
    """What a secret key opens. Only the key's digest is stored, except for an invitation."""

    id: str
    kind: Literal["host", "invitation", "device", "pairing"]
    """A `pairing` opens nothing. It is a television's code that a GM has typed in."""
    campaign: str | None = None
    """A host's key belongs to no campaign."""
    status: KeyStatus = "active"
    player: str | None = None
    """The person whose device it is."""
    character: str | None = None
    """The character that a newcomer asks for. With none, they ask to watch."""
    name: str = ""
    """What a newcomer calls themselves."""
    label: str = ""
    """What kind of device it is, such as `Android phone` or `Discord`."""
    created: str = ""
    secret: str | None = None
    """The key in the players' link, which has to be shown again."""


_FIELDS = AccessKey.__struct_fields__
_KEYS = select(*(access_keys.c[name] for name in _FIELDS))
_BY_ID = _KEYS.where(access_keys.c.id == bindparam("wanted"))
_ONE = Query(_BY_ID)
_OF_CAMPAIGN = Query(
    _KEYS.where(access_keys.c.campaign == bindparam("wanted")).order_by(access_keys.c.created, access_keys.c.id)
)
_WITH_CAMPAIGN = Query(
    _BY_ID.add_columns(*(campaigns.c[name] for name in (*Campaign.__struct_fields__, "roster"))).outerjoin(campaigns)
)


def one(connection: Connection, wanted: str) -> AccessKey | None:
    return next(starmap(AccessKey, _ONE.rows(connection, wanted=wanted)), None)


def with_campaign(connection: Connection, wanted: str) -> tuple[AccessKey, Campaign, Roster] | None:
    """A campaign's key with all that is needed to check it. The campaign's state is not read."""
    for row in _WITH_CAMPAIGN.rows(connection, wanted=wanted):
        key, (*campaign, roster) = AccessKey(*row[: len(_FIELDS)]), row[len(_FIELDS) :]
        if key.campaign:
            return key, campaign_of(campaign), roster_of(roster)
    return None


def of_campaign(connection: Connection, campaign: str) -> list[AccessKey]:
    return [*starmap(AccessKey, _OF_CAMPAIGN.rows(connection, wanted=campaign))]


def put(connection: Connection, key: AccessKey) -> None:
    """Store a key, or its new details."""
    delete(connection, id=key.id)
    connection.execute(access_keys.insert(), asdict(key))


def delete(connection: Connection, **matching: str | None) -> None:
    connection.execute(access_keys.delete().filter_by(**matching))


def revoke(connection: Connection, campaign: str, **matching: str) -> None:
    """A revoked key is kept, so that its device is not taken for a newcomer's."""
    connection.execute(access_keys.update().filter_by(campaign=campaign, **matching), {"status": "revoked"})
