"""What a campaign stores of its notebook: revisions of pages, which point at their content by digest."""

from hashlib import sha256
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from elsewhen.campaign.records import GM, Campaign
from elsewhen.refusal import Refusal

LONGEST_TITLE = 255
LONGEST_FOLDER = 1000

Kind: TypeAlias = Literal["page", "note", "scene", "person", "place", "handout", "journal", "recap", "picture"]
UNCOUNTED = ("picture", "note", "scene")
"""The kinds that take up bytes but do not count as pages, so that a full vault fits beside a demo's notes."""
_Id: TypeAlias = Annotated[str, Meta(min_length=1, max_length=300)]


class StoredPicture(Struct, frozen=True):
    media_type: Literal["image/jpeg", "image/png", "image/webp", "image/gif"]
    width: Annotated[int, Meta(ge=1)]
    height: Annotated[int, Meta(ge=1)]
    full: str
    small: str
    """The digests of the picture and of its copy for phones."""
    source: str
    """The digest of the file that it was made from, so that importing that again changes nothing."""


class Page(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A page as one revision left it. A picture is a page too, so it is shared, moved and undone in the same way."""

    id: _Id
    title: Annotated[str, Meta(max_length=LONGEST_TITLE)]
    folder: Annotated[str, Meta(max_length=LONGEST_FOLDER)] = ""
    kind: Kind = "page"
    owner: _Id = GM
    """`gm`, or the id of the player who wrote it."""
    audience: tuple[_Id, ...] | None = ()
    """The players who may read it besides its owner and the GM, or None for everyone."""
    text: str = ""
    """The digest of its text. A picture has none."""
    original: str = ""
    """The digest of the file that it was imported from, until its text is edited."""
    picture: StoredPicture | None = None
    subject: str = ""
    """The id of the character whose portrait it is."""
    deleted: bool = False

    revision: str = ""
    previous: str = ""
    """The revision before this one, if there was one."""
    entry: str = ""
    """The id of the log entry that made this revision."""

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.title}" if self.folder else self.title

    @property
    def digests(self) -> list[str]:
        pictured = (self.picture.full, self.picture.small) if self.picture else ()
        return [digest for digest in (self.text, self.original, *pictured) if digest]

    def revised(self, entry: str) -> "Page":
        """This as the next revision. Its id says nothing about how many other pages or revisions there are."""
        return replace(self, revision=derived_id(entry, self.id), previous=self.revision, entry=entry)

    def differences(self, other: "Page") -> list[str]:
        """The fields in which the two differ, leaving aside which revisions they are."""
        names = self.__struct_fields__[: self.__struct_fields__.index("revision")]
        return [name for name in names if getattr(self, name) != getattr(other, name)]


class ExportedNotebook(Struct, frozen=True):
    revisions: list[Page] = []
    """Oldest first. The last of each page stands, unless it is marked as deleted."""
    texts: dict[str, str] = {}
    files: dict[str, bytes] = {}
    """Pictures, and imported files that are not just their text. Both these and `texts` go by digest."""


class Capacity(Struct, frozen=True):
    """What a notebook may hold."""

    pages: int
    bytes: int

    def check(self, pages: int, size: int) -> None:
        if pages > self.pages:
            raise Refusal(f"That would make {pages:,} pages, and this notebook holds {self.pages:,} at most.")
        if size > self.bytes:
            raise Refusal(f"That does not fit: this notebook holds {self.bytes // 2**20} MB, with its history.")


def capacity_of(campaign: Campaign) -> Capacity:
    """A visitor's or a Discord server's campaign has less room than one of the host's own."""
    return Capacity(500, 50 * 2**20) if campaign.owner else Capacity(5_000, 500 * 2**20)


def content_digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]


def derived_id(*parts: str) -> str:
    return sha256("\n".join(parts).encode()).hexdigest()[:16]
