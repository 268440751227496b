"""Resolves a page's links, and puts embedded pages and pictures in place."""

from typing import Protocol

from msgspec.structs import replace

from elsewhen.notebook.links import PageLink, Target
from elsewhen.notebook.plain import plain_text
from elsewhen.notebook.tree import Node

MOST_DEPTH = 4
MOST_EMBEDS = 100
MOST_EMBEDDED_CHARACTERS = 500_000


class Library(Protocol):
    """The notebook as one reader knows it. To it, a hidden page is a missing one."""

    def find(self, link: PageLink, source: Target) -> Target | None:
        """What a link on the page `source` leads to."""

    def read(self, page: Target) -> Node:
        """The part of a page that the reader may see."""


def resolve(page: Node, source: Target, library: Library) -> Node:
    """The page with a `target` on each link that has one. An embed that loops, or is one too many, is a link."""
    return replace(_Resolver(library).resolve(page, source, ((source.id, ""),)), target=source)


def anchor(heading: str) -> str:
    """What a heading and a link to it have in common: their letters and digits."""
    return "-".join("".join(each if each.isalnum() else " " for each in heading[:200].casefold()).split())


def section(page: Node, heading: str) -> Node | None:
    """A heading with all that is under it, or the block that is marked `^id`."""
    if heading.startswith("^"):
        return _block(page, heading)
    wanted = anchor(heading)
    for at, node in enumerate(page.children):
        if node.kind == "heading" and anchor(plain_text(node)) == wanted:
            after = enumerate(page.children[at + 1 :], at + 1)
            end = next((end for end, each in after if each.kind == "heading" and each.number <= node.number), None)
            return Node("page", page.children[at:end])
    return None


def _block(page: Node, block_id: str) -> Node | None:
    for parent in page.walk():
        for at, node in enumerate(parent.children):
            if node.kind == "paragraph" and node.text == block_id:
                # An id on a line of its own marks the list, table or quote above it.
                return Node("page", (node if plain_text(node) or not at else parent.children[at - 1],))
    return None


class _Resolver:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.embeds_left = MOST_EMBEDS
        self.characters_left = MOST_EMBEDDED_CHARACTERS

    def resolve(self, node: Node, source: Target, within: tuple[tuple[str, str], ...]) -> Node:
        if not node.children:
            return node
        node = replace(node, children=tuple(self.resolve(child, source, within) for child in node.children))
        if not node.link:
            return node
        target = self.library.find(node.link, source) if node.link.path else source
        if node.kind == "embed" and target:
            if target.kind == "picture":
                return replace(node, kind="picture", target=target)
            if target.kind == "page" and (embedded := self._embedded(target, node.link.heading, within)):
                return replace(embedded, link=node.link, target=target)
        return replace(node, kind="link", target=target)

    def _embedded(self, target: Target, heading: str, within: tuple[tuple[str, str], ...]) -> Node | None:
        place = (target.id, heading)
        if place in within or len(within) > MOST_DEPTH or self.embeds_left <= 0 or self.characters_left <= 0:
            return None
        self.embeds_left -= 1
        page = self.library.read(target)
        self.characters_left -= sum(1 + len(node.text) for node in page.walk())
        part = section(page, heading) if heading else page
        return part and self.resolve(part, target, (*within, place))
