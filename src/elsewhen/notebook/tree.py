"""A page as a tree of plain values, which HTML, plain text and PDF are all drawn from."""

import re
from collections.abc import Iterator, Sequence
from threading import Lock

from cachetools import LRUCache, cached
from markdown_it.token import Token
from msgspec import Struct
from msgspec.structs import replace

from elsewhen.notebook.filtering import Reader, annotated_text, visible_text
from elsewhen.notebook.links import PageLink, Target
from elsewhen.notebook.passages import Passage
from elsewhen.notebook.syntax import parser

MOST_DEPTH = 40
CACHED_NODES = 100_000

_CALLOUT = re.compile(r"\[!([\w-]{1,40})(?:\|([^\]\n]*))?\]([+-]?) *")
_TASK = re.compile(r"\[([^\]\n])\] +")
_BLOCK_ID = re.compile(r"(?:^| )(\^[A-Za-z0-9-]+)$")
_BUTTON = re.compile(r"(dice|call|table): *(\S.*)")
_WIDTH = re.compile(r"(?:^|\|) *(\d{1,4})(?:x\d+)?$")
_SAFE_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
_KINDS = {
    "blockquote": "quote",
    "bullet_list": "list",
    "ordered_list": "list",
    "list_item": "item",
    "s": "struck",
    "em": "emphasis",
    "tr": "row",
    "th": "cell",
    "td": "cell",
    "footnote_block": "footnotes",
    "softbreak": "break",
    "hardbreak": "break",
    "hr": "rule",
    "fence": "code_block",
    "text_special": "text",
}
_TRANSPARENT = {"inline", "group", "thead", "tbody"}


class Node(Struct, frozen=True, omit_defaults=True, gc=False):
    """One element of a page.

    Blocks are `page`, `paragraph`, `heading`, `quote`, `callout` (whose first child is a `title`), `list`, `item`,
    `table`, `row`, `cell`, `code_block`, `rule`, `footnotes` and `footnote`. Inline kinds are `text`, `break`, `code`,
    `strong`, `emphasis`, `struck`, `highlight`, `comment`, `tag`, `footnote_ref`, `button`, `link`, `web_link` and
    `embed`, which becomes a `picture`, a `page` or a `link` when it is resolved.
    """

    kind: str
    children: tuple["Node", ...] = ()
    text: str = ""
    """The words of a leaf, a web link's address, or the `^id` of a block."""
    style: str = ""
    """A callout's or a button's type, a cell's alignment, `numbered` for a list, or `done` or `open` for a task."""
    number: int = 0
    """A heading's level, a list's start, a footnote's number, a picture's width, or 1 for a folded callout."""
    link: PageLink | None = None
    target: Target | None = None
    """What a resolved link leads to. For a `page`, the page itself."""
    passage: Passage | None = None

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)


def read(text: str, reader: Reader) -> Node:
    """The part of a page that this reader may see."""
    if reader.sees_all:
        body, passages = annotated_text(text)
        return _parse(body, tuple(passages))
    return _parse(visible_text(text, reader), ())


def links_of(page: Node) -> list[PageLink]:
    """Each link and embed once, in order, without those to the page's own headings."""
    return [*dict.fromkeys(node.link for node in page.walk() if node.link and node.link.path)]


def _weight(page: Node) -> int:
    return sum(1 + len(node.text) // 100 for node in page.walk())


@cached(LRUCache(CACHED_NODES, _weight), lock=Lock())
def _parse(body: str, passages: tuple[Passage, ...]) -> Node:
    return Node("page", _nodes(parser().parse(body), passages, 0))


def _nodes(tokens: Sequence[Token], passages: Sequence[Passage], depth: int) -> tuple[Node, ...]:
    levels: list[list[Node]] = [[]]
    opened: list[Token] = []
    for token in tokens:
        kind = token.type.removesuffix("_open").removesuffix("_close")
        if kind in _TRANSPARENT:
            levels[-1] += _nodes(token.children or (), passages, depth + len(levels))
        elif token.nesting == 1:
            opened.append(token)
            if depth + len(opened) < MOST_DEPTH:
                levels.append([])
        elif token.nesting == -1:
            flattened, opening = depth + len(opened) >= MOST_DEPTH, opened.pop()
            if not flattened:
                children = tuple(levels.pop())
                levels[-1].append(_branch(_KINDS.get(kind, kind), opening, children, passages))
        elif leaf := _leaf(_KINDS.get(kind, kind), token):
            levels[-1].append(leaf)
    return tuple(levels[0])


def _leaf(kind: str, token: Token) -> Node | None:
    match kind:
        case "code_inline":
            button = _BUTTON.fullmatch(token.content)
            return (
                Node("button", text=button[2].strip(), style=button[1]) if button else Node("code", text=token.content)
            )
        case "wiki_link":
            label = token.info or token.content.strip().removeprefix("#").replace("#", " › ")
            return Node("link", (Node("text", text=label),), link=PageLink.from_wiki(token.content))
        case "wiki_embed":
            return _embed(PageLink.from_wiki(token.content), token.info)
        case "image":
            address = str(token.attrs["src"])
            link, label = PageLink.from_address(address), _WIDTH.sub("", token.content) or address
            return _embed(link, token.content) if link else _web_link(address, (Node("text", text=label),))
        case "web_address":
            return _web_link(token.content, (Node("text", text=token.content),))
        case "footnote_ref":
            return Node(kind, number=token.meta["id"] + 1)
        case "break" | "rule":
            return Node(kind)
    return Node(kind, text=token.content) if token.content else None


def _branch(kind: str, token: Token, children: tuple[Node, ...], passages: Sequence[Passage]) -> Node:
    match kind:
        case "paragraph":
            return _paragraph(children)
        case "heading":
            return Node(kind, children, number=int(token.tag[1]))
        case "quote":
            return _callout(children, passages) or Node(kind, children)
        case "list" if token.tag == "ol":
            return Node(kind, children, style="numbered", number=int(token.attrs.get("start", 1)))
        case "item" if task := _opening(children, _TASK):
            first = replace(children[0], children=task[1])
            return Node(kind, (first, *children[1:]), style="open" if task[0][1] == " " else "done")
        case "cell":
            return Node(kind, children, style=str(token.attrs.get("style", "")).removeprefix("text-align:"))
        case "footnote":
            return Node(kind, children, number=token.meta["id"] + 1)
        case "link":
            link = PageLink.from_address(address := str(token.attrs["href"]))
            return Node(kind, children, link=link) if link else _web_link(address, children)
    return Node(kind, children)


def _paragraph(children: tuple[Node, ...]) -> Node:
    if children and children[-1].kind == "text" and (block := _BLOCK_ID.search(last := children[-1].text)):
        return Node("paragraph", (*children[:-1], Node("text", text=last[: block.start()])), text=block[1])
    return Node("paragraph", children)


def _callout(children: tuple[Node, ...], passages: Sequence[Passage]) -> Node | None:
    if not (opening := _opening(children, _CALLOUT)):
        return None
    marker, words = opening
    style, detail = marker[1].lower(), marker[2] or ""
    end = next((at for at, node in enumerate(words) if node.kind == "break"), len(words))
    body = [replace(children[0], children=words[end + 1 :])] if words[end + 1 :] else []
    numbered = style in ("secret", "timeline") and re.fullmatch("[0-9]{1,6}", detail) and int(detail) < len(passages)
    return Node(
        "callout",
        (Node("title", words[:end]), *body, *children[1:]),
        style=style,
        number=int(marker[3] == "-"),
        passage=passages[int(detail)] if numbered else None,
    )


def _opening(blocks: tuple[Node, ...], pattern: re.Pattern[str]) -> tuple[re.Match[str], tuple[Node, ...]] | None:
    """The match, if the first of these blocks is a paragraph that begins so, and the rest of that paragraph."""
    words = blocks[0].children if blocks and blocks[0].kind == "paragraph" else ()
    if not words or words[0].kind != "text" or not (found := pattern.match(words[0].text)):
        return None
    rest = words[0].text[found.end() :]
    return found, (Node("text", text=rest), *words[1:]) if rest else words[1:]


def _embed(link: PageLink, label: str) -> Node:
    width = _WIDTH.search(label)
    words = _WIDTH.sub("", label).strip() or link.title or link.heading
    return Node("embed", (Node("text", text=words),), number=int(width[1]) if width else 0, link=link)


def _web_link(address: str, label: tuple[Node, ...]) -> Node:
    return Node("web_link", label, text=address if _SAFE_ADDRESS.match(address) else "")
