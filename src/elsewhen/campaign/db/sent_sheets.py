"""Character sheets that wait for the GM. Like access keys, they are in no export."""

from msgspec import Struct, convert
from msgspec.structs import asdict
from sqlalchemy import Connection, bindparam, select

from elsewhen.campaign.db.query import Query
from elsewhen.campaign.db.schema import sent_sheets


class SentSheet(Struct, frozen=True, kw_only=True):
    """A person has one at most in a campaign."""

    campaign: str
    sender: str
    """A player's id, or the id of the key that a newcomer will use."""
    id: str
    """It changes with the sheet, so the GM never accepts another than the one they read."""
    name: str
    """What the sender is called."""
    label: str
    """What kind of device a newcomer is on."""
    character: str
    """The name on the sheet."""
    created: str
    declined: bool = False


_FIELDS = SentSheet.__struct_fields__
_HERE = sent_sheets.c.campaign == bindparam("wanted")
_ALL = Query(select(*(sent_sheets.c[name] for name in _FIELDS)).where(_HERE).order_by("created", "id"))


def of_campaign(connection: Connection, campaign: str) -> list[SentSheet]:
    rows = _ALL.rows(connection, wanted=campaign)
    return [convert(dict(zip(_FIELDS, row, strict=True)), SentSheet, strict=False) for row in rows]


def body(connection: Connection, sent: SentSheet) -> str:
    """The character, as JSON."""
    query = select(sent_sheets.c.body).filter_by(campaign=sent.campaign, sender=sent.sender)
    found: str = connection.execute(query).scalar_one()
    return found


def put(connection: Connection, sent: SentSheet, body: str) -> None:
    delete(connection, sent)
    connection.execute(sent_sheets.insert(), asdict(sent) | {"body": body})


def delete(connection: Connection, sent: SentSheet) -> None:
    connection.execute(sent_sheets.delete().filter_by(campaign=sent.campaign, sender=sent.sender))
