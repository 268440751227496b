"""Players as people, with devices. Each claimed character's seat becomes a player who has that character's id."""

import json
from collections import defaultdict
from typing import Any

from alembic import op
from sqlalchemy import Column, ForeignKey, Text, text

revision = "0004"
down_revision = "0003"

_KINDS = {"host": "host", "guest": "invitation"}


def upgrade() -> None:
    op.add_column("campaigns", Column("roster", Text, nullable=False, server_default="{}"))
    op.add_column("campaigns", Column("follow_ups", Text, nullable=False, server_default="[]"))
    op.add_column("channels", Column("posts", Text, nullable=False, server_default="[]"))
    keys = op.create_table(
        "access_keys",
        Column("id", Text, primary_key=True),
        Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE")),
        *(Column(name, Text, nullable=False) for name in ("kind", "status", "name", "label", "created")),
        *(Column(name, Text) for name in ("player", "character", "secret")),
    )
    op.create_index("access_keys_by_campaign", "access_keys", ["campaign"])

    connection = op.get_bind()
    passes = connection.execute(text("SELECT * FROM passes ORDER BY id")).all()
    on_discord = set(connection.scalars(text("SELECT held FROM channel_seats")))
    op.bulk_insert(keys, [_key(row, "Discord" if row.id in on_discord else "") for row in passes])
    claimed: dict[str, list[str]] = defaultdict(list)
    for row in passes:
        if row.role == "player":
            claimed[row.campaign].append(row.character)
    for campaign, characters in claimed.items():
        state = connection.scalar(text("SELECT state FROM campaigns WHERE id = :id"), {"id": campaign})
        players = {who: {"id": who, "name": _name(state, who), "characters": [who]} for who in characters}
        roster = {"id": campaign, "roster": json.dumps({"players": players})}
        connection.execute(text("UPDATE campaigns SET roster = :roster WHERE id = :id"), roster)
    op.drop_table("passes")


def _key(row: Any, label: str) -> dict[str, str | None]:
    return {
        "id": row.id,
        "campaign": row.campaign,
        "kind": _KINDS.get(row.role, "device"),
        "status": "asking" if row.role == "asking" else "active",
        "player": {"gm": "gm", "player": row.character}.get(row.role),
        "character": row.character if row.role == "asking" else None,
        "secret": row.key,
        "name": "",
        "label": label,
        "created": "",
    }


def _name(state: str, character: str) -> str:
    """The character may have been removed, and one damaged campaign must not keep the others from opening."""
    try:
        return str(json.loads(state)["characters"][character]["sheet"]["name"])
    except (ValueError, LookupError, TypeError):
        return "Player"
