"""Chat channels, who sits at their tables, and the questions of rolls that have no campaign."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text, UniqueConstraint

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "channels",
        Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("server", "channel")),
        Column("last_posted", Integer, nullable=False),
        Column("notices", Text, nullable=False),
        UniqueConstraint("channel", name="one_campaign_per_channel"),
    )
    op.create_table(
        "channel_seats",
        Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        Column("person", Text, primary_key=True),
        Column("held", Text, nullable=False),
        Column("last_read", Integer, nullable=False),
    )
    op.create_table(
        "loose_questions",
        Column("id", Text, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("person", "game", "prompt", "asked")),
    )
    op.create_index("loose_questions_by_person", "loose_questions", ["person"])
