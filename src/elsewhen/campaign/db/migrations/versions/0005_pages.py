"""The notebook: revisions of pages, their content, and the indexes for links and search.

Notes and scenes are turned into pages by `upgrade.py`, once the tables are the current ones.
"""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, LargeBinary, Text

revision = "0005"
down_revision = "0004"

_SQLITE_INDEX = (
    "CREATE VIRTUAL TABLE search_index USING fts5(words, content=search_texts, content_rowid=id, tokenize=ascii, "
    "detail=none)",
    "CREATE TRIGGER search_index_add AFTER INSERT ON search_texts BEGIN "
    "INSERT INTO search_index (rowid, words) VALUES (new.id, new.words); END",
    "CREATE TRIGGER search_index_remove AFTER DELETE ON search_texts BEGIN "
    "INSERT INTO search_index (search_index, rowid, words) VALUES ('delete', old.id, old.words); END",
)
_POSTGRES_INDEX = (
    "CREATE INDEX search_index ON search_texts USING gin (array_to_tsvector(string_to_array(words, ' ')))",
)


def _campaign(primary_key: bool = True) -> Column[str]:
    owner = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign", Text, owner, primary_key=primary_key, nullable=False)


def _texts(*names: str) -> list[Column[str]]:
    return [Column(name, Text, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "page_revisions",
        _campaign(),
        Column("number", Integer, primary_key=True, autoincrement=False),
        *_texts("id", "page", "entry", "body"),
    )
    for column in ("id", "page", "entry"):
        op.create_index(f"page_revisions_by_{column}", "page_revisions", ["campaign", column, "number"])
    op.create_table(
        "page_contents",
        _campaign(),
        Column("digest", Text, primary_key=True),
        Column("size", Integer, nullable=False),
        Column("content", LargeBinary, nullable=False),
    )
    op.create_index("page_contents_by_size", "page_contents", ["campaign", "size"])
    op.create_table(
        "pages",
        _campaign(),
        Column("id", Text, primary_key=True),
        Column("position", Integer, nullable=False),
        Column("varies", Boolean, nullable=False),
        Column("audience", Text),
        *_texts("kind", "owner", "subject", "title_words", "body"),
    )
    op.create_index("pages_by_kind", "pages", ["campaign", "kind"])
    op.create_table("page_names", _campaign(), *(Column(name, Text, primary_key=True) for name in ("key", "page")))
    op.create_index("page_names_by_page", "page_names", ["campaign", "page", "key"])
    op.create_table(
        "page_links",
        _campaign(),
        Column("page", Text, primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        *_texts("key", "path"),
        *(Column(name, Boolean, nullable=False) for name in ("relative", "public")),
    )
    op.create_index("page_links_by_key", "page_links", ["campaign", "key"])
    op.create_table(
        "search_texts",
        Column("id", Integer, primary_key=True),
        _campaign(primary_key=False),
        *_texts("scope", "subject", "words", "text"),
    )
    op.create_index("search_texts_by_subject", "search_texts", ["campaign", "scope", "subject"])
    for statement in _SQLITE_INDEX if op.get_bind().dialect.name == "sqlite" else _POSTGRES_INDEX:
        op.execute(statement)
