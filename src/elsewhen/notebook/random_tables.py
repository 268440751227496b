"""Random tables: a list inside a `[!table]` callout. A line draws on another table with `` `table: Name` ``."""

from collections.abc import Callable

from msgspec.structs import replace

from elsewhen.notebook.embeds import Library, anchor
from elsewhen.notebook.links import PageLink, Target
from elsewhen.notebook.plain import plain_text
from elsewhen.notebook.tree import Node
from elsewhen.refusal import Refusal, quote

MOST_DRAWS = 50
MOST_DEPTH = 8


def table_name(callout: Node) -> str:
    return plain_text(callout.children[0]) or "Table"


def draw(name: str, source: Target, library: Library, pick: Callable[[int], int], roll: Callable[[str], int]) -> str:
    """One line of the table `Name` or `Page#Name`, as plain text, with its own tables drawn and its dice rolled.

    `pick(n)` chooses among n lines, from 0. `roll` gives the total of a dice expression.
    """
    draws = 0

    def line_of(name: str, source: Target, depth: int) -> str:
        nonlocal draws
        if (draws := draws + 1) > MOST_DRAWS or depth > MOST_DEPTH:
            raise Refusal(f"The table {quote(name)} draws on tables without end; check what its lines refer to.")
        page, lines = find_table(name, source, library)
        return plain_text(filled(lines[pick(len(lines))], page, depth))

    def filled(node: Node, page: Target, depth: int) -> Node:
        if node.kind == "button" and node.style == "table":
            return Node("text", text=line_of(node.text, page, depth + 1))
        if node.kind == "button" and node.style == "dice":
            return Node("text", text=str(roll(node.text)))
        public = (child for child in node.children if child.kind != "comment" and not child.passage)
        return replace(node, children=tuple(filled(child, page, depth) for child in public))

    return line_of(name, source, 0)


def find_table(name: str, source: Target, library: Library) -> tuple[Target, list[Node]]:
    """The page that a table is on, and its lines."""
    link = PageLink.from_wiki(name.removeprefix("[[").removesuffix("]]"))
    elsewhere = (library.find(link, source) if link.path else source, link.heading)
    for page, title in ((source, name), elsewhere):
        if page is None or page.kind != "page":
            continue
        for node in library.read(page).walk():
            if node.kind == "callout" and node.style == "table" and anchor(title) in ("", anchor(table_name(node))):
                lines = [item for block in node.children if block.kind == "list" for item in block.children]
                if not lines:
                    raise Refusal(f"The table {quote(name)} has no lines; write them as a list inside it.")
                return page, lines
    raise Refusal(f"There is no table {quote(name)}; mark a list as one with > [!table] and its name.")
