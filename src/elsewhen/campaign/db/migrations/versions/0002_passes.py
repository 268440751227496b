"""The passes that reach a seat."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "passes",
        Column("id", Text, primary_key=True),
        Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE")),
        Column("role", Text, nullable=False),
        Column("character", Text),
        Column("key", Text),
    )
    op.create_index("passes_by_campaign", "passes", ["campaign"])
