"""What a link says, and which page or picture it means."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal
from urllib.parse import unquote

from msgspec import Struct

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".heic", ".heif")
PAGE_ENDINGS = (".md", ".markdown")

_OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


class PageLink(Struct, frozen=True):
    path: str
    """A title, an alias or `folder/title`, as typed. It is empty in a link to a heading of the same page."""
    heading: str = ""
    """A heading, or `^id` for a block."""
    relative: bool = False
    """Whether to look beside the linking page first, as a Markdown link does."""

    @classmethod
    def from_wiki(cls, inside: str) -> "PageLink":
        """From what stands between `[[` and `|` or `]]`."""
        path, _, heading = inside.partition("#")
        return cls(_without_ending(path.strip()), heading.rpartition("#")[2].strip())

    @classmethod
    def from_address(cls, address: str) -> "PageLink | None":
        """From the address of a Markdown link, unless that leads outside the notebook."""
        if _OUTSIDE.match(address):
            return None
        path, _, heading = address.partition("#")
        return cls(_without_ending(unquote(path).strip()), unquote(heading).strip(), relative=True)

    @property
    def title(self) -> str:
        return self.path.replace("\\", "/").rpartition("/")[2].strip()

    @property
    def keys(self) -> set[str]:
        """The keys of the names that it could mean. A title or an alias may itself hold a slash."""
        return {name_key(self.title), name_key(self.path)}

    @property
    def is_picture(self) -> bool:
        return self.path.lower().endswith(PICTURE_ENDINGS)


class Target(Struct, frozen=True):
    """Something that a link can lead to."""

    kind: Literal["page", "picture", "character"]
    id: str
    title: str
    folder: str = ""
    aliases: tuple[str, ...] = ()
    size: tuple[int, int] | None = None
    """A picture's width and height."""

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.title}" if self.folder else self.title


def name_key(name: str) -> str:
    """A name without the differences that links ignore: case, spacing, and how accents are encoded."""
    return " ".join(unicodedata.normalize("NFC", name.casefold()).split())


def choose(link: PageLink, folder: str, candidates: Iterable[Target]) -> Target | None:
    """What a link on a page in `folder` means. Give only candidates that the reader may see.

    A whole path comes first, then the same folder, then the shortest path that ends so, then an alias.
    """
    path = name_key(link.path.replace("\\", "/"))
    beside = posixpath.normpath(posixpath.join("/", name_key(folder), path)).lstrip("/")
    exact = [beside, path.lstrip("/")] if link.relative else [path.lstrip("/"), beside]

    def distance(target: Target) -> int | None:
        own = name_key(target.path.replace("\\", "/"))
        if own in exact:
            return exact.index(own)
        if own.endswith(f"/{path}"):
            return 2 if own.startswith(f"{name_key(folder)}/") else 3
        return 4 if name_key(link.path) in map(name_key, target.aliases) else None

    ranked = [
        ((target.kind == "character", rank, target.title != link.title, len(target.path), target.path), target)
        for target in candidates
        if (rank := distance(target)) is not None
    ]
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else None


def _without_ending(path: str) -> str:
    return path.rpartition(".")[0] if path.lower().endswith(PAGE_ENDINGS) else path
