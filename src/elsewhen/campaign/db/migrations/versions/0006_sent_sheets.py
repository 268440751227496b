"""Character sheets that wait for the GM to accept them."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "sent_sheets",
        Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        Column("sender", Text, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("id", "name", "label", "character", "created", "body")),
        Column("declined", Boolean, nullable=False),
    )
