"""What is worked out once when a page is saved, so that links and search need not parse it again."""

from msgspec import Struct

from elsewhen.notebook import front_matter, tree
from elsewhen.notebook.filtering import AUTHOR, Reader, passages_of
from elsewhen.notebook.links import PageLink
from elsewhen.notebook.plain import plain_text
from elsewhen.notebook.words import words_of


class Searchable(Struct, frozen=True):
    text: str
    words: str


class PageIndex(Struct, frozen=True):
    aliases: tuple[str, ...]
    links: list[tuple[PageLink, bool]]
    """Each link, and whether it is in the public text."""
    whole: Searchable
    public: Searchable
    """What a player reads who has been told nothing that the others have not."""
    varies: bool
    """Whether some players may read more than the public text. Then each has to be filtered for when asked."""


def searchable(title: str, page: tree.Node, also: str = "") -> Searchable:
    text = plain_text(page)
    return Searchable(text, words_of(f"{title} {also} {text}"))


def index(title: str, text: str) -> PageIndex:
    properties = front_matter.read(text)
    whole, public = tree.read(text, AUTHOR), tree.read(text, Reader())
    public_links = set(tree.links_of(public))
    return PageIndex(
        aliases=properties.aliases,
        links=[(link, link in public_links) for link in tree.links_of(whole)],
        whole=searchable(title, whole, " ".join(properties.aliases + properties.tags)),
        public=searchable(title, public),
        varies=any(each.kind == "timeline" or isinstance(each.revealed, tuple) for each in passages_of(text)),
    )
