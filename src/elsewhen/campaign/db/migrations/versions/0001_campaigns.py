"""Campaigns, their logs and their packs."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, Text, UniqueConstraint

revision = "0001"
down_revision = None


def _campaign() -> Column[str]:
    return Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        Column("id", Text, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("name", "folded_name", "owner", "game")),
        Column("archived", Boolean, nullable=False),
        *(Column(name, Integer, nullable=False) for name in ("revision", "last_number")),
        *(Column(name, Text, nullable=False) for name in ("state", "prompts")),
        UniqueConstraint("owner", "folded_name", name="one_name_per_owner"),
    )
    op.create_table(
        "entries",
        _campaign(),
        Column("number", Integer, primary_key=True, autoincrement=False),
        *(Column(name, Text, nullable=False) for name in ("id", "body")),
        UniqueConstraint("campaign", "id", name="one_entry_per_request"),
    )
    op.create_table(
        "packs", _campaign(), Column("digest", Text, primary_key=True), Column("body", Text, nullable=False)
    )
    op.create_table("settings", Column("key", Text, primary_key=True), Column("value", Text, nullable=False))
