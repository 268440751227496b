"""What `session.pages` returns. Each value holds only what the person who asked may know."""

from typing import Literal

from msgspec import Struct

from elsewhen.campaign.pages import Kind
from elsewhen.engine.timelines import Standing
from elsewhen.notebook.passages import Passage
from elsewhen.notebook.tree import Node
from elsewhen.refusal import Refusal
from elsewhen.table.requests.request import ActionRequest


class PageInfo(Struct, frozen=True, kw_only=True):
    """A page or a picture, without its content."""

    id: str
    title: str
    folder: str
    kind: Kind
    owner: str
    """`gm`, or the id of the player whose page it is."""
    editable: bool
    audience: tuple[str, ...] | None = ()
    """The ids of the players who may read it, or None for everyone. Only its owner and the GM are told."""
    revision: str = ""
    """Give it back as `base` when writing. Only its owner and the GM are told."""

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.title}" if self.folder else self.title


class PageView(Struct, frozen=True, kw_only=True):
    info: PageInfo
    text: str
    """The Markdown that this person may read. For its owner it is the whole text, to edit."""
    tree: Node
    """For `to_html` and `plain_text`, with links resolved and embeds in place."""
    links: list[str]
    missing: list[str]
    """The titles that its links lead to, and those that lead nowhere."""
    backlinks: list[PageInfo]
    tags: list[str]
    """Those in the text that this person may read and, for its owner and the GM, those in its front matter."""
    style: str
    """How it looks as a handout: one of `HANDOUT_STYLES`, from the front matter's `elsewhen-style`."""
    passages: list[Passage]
    problems: list[str]
    """Its secret and timeline passages, and what is wrong with them or its front matter. For its owner and the GM."""
    bookmarked: bool = False
    """Whether the lone player of a gamebook is at this page."""


class PastRevision(Struct, frozen=True, kw_only=True):
    id: str
    at: str
    """When it was made, in ISO 8601, or nothing if the campaign began with it."""
    name: str
    """Who made it."""
    title: str
    changed: list[str]
    """What it changed, such as `text`, `title` or `audience`. It is empty for the first."""


class TimelineInfo(Struct, frozen=True, kw_only=True):
    name: str
    standing: Standing | None
    """None if pages use the name and no timeline has it."""
    page: PageInfo | None
    """Its own page, which has its name."""
    pages: list[PageInfo]
    """All that have a passage of it, or are shared with whoever knows it."""
    known_by: list[str]
    unlearnt_by: list[str]
    """The names of the characters who read its passages, and of those who read only the revealed ones."""
    arrival: ActionRequest | None
    """What brings it about, if it is prepared."""


class Completion(Struct, frozen=True):
    label: str
    kind: str
    """A page's kind, or `character`."""
    markdown: str
    """The whole link or embed, to put in the text."""


class SearchResult(Struct, frozen=True):
    kind: Literal["page", "entry", "sheet", "rule"]
    id: str
    """The id of the page, the log entry, the character or the section of the rules."""
    title: str
    excerpt: str
    """Plain text."""


class PictureFile(Struct, frozen=True):
    content: bytes
    media_type: str
    digest: str
    """It changes when the content does, so it can serve as an ETag."""


class ImportReport(Struct, kw_only=True):
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    left_out: list[tuple[str, str]] = []
    """Each file's path, and why it was left out."""
    notes: list[tuple[str, str]] = []
    """Files that came in, and what to check in each."""
    entry: str | None = None
    """The id of the log entry that undoes it, if anything changed."""

    def __str__(self) -> str:
        counts = {"added": self.added, "updated": self.updated, "unchanged": self.unchanged}
        said = [f"{count:,} {what}" for what, count in (counts | {"left out": len(self.left_out)}).items() if count]
        return f"Imported pages and pictures: {', '.join(said)}."


class EditConflict(Refusal):
    """The text changed after the edit began, so nothing was saved. Show both, and write again from `revision`."""

    def __init__(self, title: str, text: str, revision: str) -> None:
        super().__init__(
            f"{title} was changed while you were writing; compare the two versions and save again.", "text"
        )
        self.text, self.revision = text, revision
