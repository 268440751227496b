"""The tables, in SQL that SQLite and PostgreSQL share. A change here needs a migration."""

from pathlib import Path

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

REVISION = max(path.name[:4] for path in Path(__file__).parent.glob("migrations/versions/0*.py"))
VERSION_TABLE = "elsewhen_version"
"""Alembic's table, under a name that tells our databases from those of other programs."""

metadata = MetaData()


def _campaign() -> Column[str]:
    return Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), primary_key=True)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("archived", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("last_number", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("prompts", Text, nullable=False),
    Column("roster", Text, nullable=False, server_default="{}"),
    Column("follow_ups", Text, nullable=False, server_default="[]"),
    Column("history_size", BigInteger, nullable=False, server_default="0"),
    UniqueConstraint("owner", "folded_name", name="one_name_per_owner"),
)

entries = Table(
    "entries",
    metadata,
    _campaign(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    Column("body", Text, nullable=False),
    UniqueConstraint("campaign", "id", name="one_entry_per_request"),
)

packs = Table(
    "packs",
    metadata,
    _campaign(),
    Column("digest", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

access_keys = Table(
    "access_keys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE")),
    *(Column(name, Text, nullable=False) for name in ("kind", "status", "name", "label", "created")),
    *(Column(name, Text) for name in ("player", "character", "secret")),
    Index("access_keys_by_campaign", "campaign"),
)

sent_sheets = Table(
    "sent_sheets",
    metadata,
    _campaign(),
    Column("sender", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("id", "name", "label", "character", "created", "body")),
    Column("declined", Boolean, nullable=False),
)

attendance = Table(
    "attendance",
    metadata,
    _campaign(),
    Column("player", Text, primary_key=True),
    Column("last_read", Integer, nullable=False),
    Column("last_seen", Text, nullable=False),
    Column("looking", Boolean, nullable=False),
)

settings = Table(
    "settings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

channels = Table(
    "channels",
    metadata,
    _campaign(),
    Column("server", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("last_posted", Integer, nullable=False),
    Column("notices", Text, nullable=False),
    Column("posts", Text, nullable=False, server_default="[]"),
    UniqueConstraint("channel", name="one_campaign_per_channel"),
)

channel_seats = Table(
    "channel_seats",
    metadata,
    _campaign(),
    Column("person", Text, primary_key=True),
    Column("held", Text, nullable=False),
    Column("last_read", Integer, nullable=False),
)

loose_questions = Table(
    "loose_questions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("person", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("prompt", Text, nullable=False),
    Column("asked", Text, nullable=False),
    Index("loose_questions_by_person", "person"),
)


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


page_revisions = Table(
    "page_revisions",
    metadata,
    _campaign(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    *_texts("id", "page", "entry", "body"),
    *(Index(f"page_revisions_by_{column}", "campaign", column, "number") for column in ("id", "page", "entry")),
)

page_contents = Table(
    "page_contents",
    metadata,
    _campaign(),
    Column("digest", Text, primary_key=True),
    Column("size", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),
    Index("page_contents_by_size", "campaign", "size"),
)

# The tables below are indexes, which can be made again from the revisions, their contents and the log.

pages = Table(
    "pages",
    metadata,
    _campaign(),
    Column("id", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("varies", Boolean, nullable=False),
    Column("audience", Text),
    *_texts("kind", "owner", "subject", "title_words", "body"),
    Index("pages_by_kind", "campaign", "kind"),
)

page_names = Table(
    "page_names",
    metadata,
    _campaign(),
    Column("key", Text, primary_key=True),
    Column("page", Text, primary_key=True),
    Index("page_names_by_page", "campaign", "page", "key"),
)

page_links = Table(
    "page_links",
    metadata,
    _campaign(),
    Column("page", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    *_texts("key", "path"),
    Column("relative", Boolean, nullable=False),
    Column("public", Boolean, nullable=False),
    Index("page_links_by_key", "campaign", "key"),
)

search_texts = Table(
    "search_texts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign", Text, ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False),
    *_texts("scope", "subject", "words", "text"),
    Index("search_texts_by_subject", "campaign", "scope", "subject"),
)

SEARCH_INDEX = "search_index"
"""What the names of the full-text index of `search_texts` begin with. Each database makes it in its own way."""
