"""When each person was last at the table and how far they have read, and the size of each campaign's history."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "attendance",
        Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True),
        Column("player", Text, primary_key=True),
        Column("last_read", Integer, nullable=False),
        Column("last_seen", Text, nullable=False),
        Column("looking", Boolean, nullable=False),
    )
    op.add_column("campaigns", Column("history_size", BigInteger, nullable=False, server_default="0"))
    size = "(SELECT coalesce(sum(length(body)), 0) FROM {0} WHERE {0}.campaign = campaigns.id)"
    op.execute(f"UPDATE campaigns SET history_size = {size.format('entries')} + {size.format('packs')}")
