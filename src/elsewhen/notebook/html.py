"""Draws a resolved page as HTML. Whatever the page says is escaped, and nothing is loaded from elsewhere."""

from html import escape
from itertools import groupby
from urllib.parse import quote
from zlib import crc32

from elsewhen.notebook.embeds import anchor
from elsewhen.notebook.links import PageLink, Target
from elsewhen.notebook.passages import Passage
from elsewhen.notebook.plain import plain_text
from elsewhen.notebook.random_tables import table_name
from elsewhen.notebook.tree import Node

_TAGS = {
    "quote": "blockquote",
    "strong": "strong",
    "emphasis": "em",
    "struck": "s",
    "highlight": "mark",
}
_PASSAGES = ("secret", "timeline", "revealed")
_LEAVES = {
    "text": "{text}",
    "break": "<br>\n",
    "rule": "<hr>\n",
    "code": "<code>{text}</code>",
    "code_block": '<pre tabindex="0"><code>{text}</code></pre>\n',
}


class Controls:
    """The addresses and buttons in a page. The web page overrides these, and must escape what it puts into HTML."""

    def address(self, target: Target) -> str:
        """Where a link to a page, a picture or a character leads. For a picture, also where it is loaded from."""
        return f"{target.kind}s/{quote(target.id)}"

    def address_to_create(self, link: PageLink) -> str | None:
        """Where a link to a missing page leads, if anywhere."""
        return None

    def address_of_tag(self, name: str) -> str | None:
        return None

    def button(self, kind: str, text: str, page: Target) -> str:
        """The HTML for `dice: 2d6`, `call: …` or `table: Name`. A `[!table]` callout's title is a `table` button."""
        return f"<code>{escape(text)}</code>"

    def passage(self, passage: Passage, page: Target) -> str:
        """HTML for the title bar of a secret or timeline callout, such as Reveal. Only its author is shown one."""
        return ""


def to_html(page: Node, controls: Controls | None = None) -> str:
    """The HTML of a page that `embeds.resolve` returned. Its headings start at `h2`, below the page's title."""
    return _Writer(controls or Controls(), page.target or Target("page", "", ""), embedded=False).inside(page)


class _Writer:
    def __init__(self, controls: Controls, page: Target, embedded: bool) -> None:
        self.controls, self.page, self.embedded = controls, page, embedded
        self.ids: set[str] = set()

    def inside(self, node: Node) -> str:
        """Passages of timelines that follow one another are put side by side."""
        written = []
        for timelines, run in groupby(node.children, lambda child: bool(child.passage) and child.style == "timeline"):
            html = "".join(map(self.write, run))
            written.append(f'<div class="side-by-side">{html}</div>\n' if timelines else html)
        return "".join(written)

    def write(self, node: Node) -> str:
        if leaf := _LEAVES.get(node.kind):
            return leaf.format(text=escape(node.text))
        if tag := _TAGS.get(node.kind):
            return f"<{tag}>{self.inside(node)}</{tag}>"
        written: str = getattr(self, f"_{node.kind}", self.inside)(node)
        return written

    def _id(self, name: str) -> str:
        """An `id` attribute, unless it would be the second of that name."""
        if self.embedded or name in self.ids:
            return ""
        self.ids.add(name)
        return f' id="{escape(name)}"'

    def _paragraph(self, node: Node) -> str:
        tag = "div" if any(child.kind == "page" for child in node.children) else "p"
        return f"<{tag}{self._id(f'at-{anchor(node.text)}') if node.text else ''}>{self.inside(node)}</{tag}>\n"

    def _heading(self, node: Node) -> str:
        tag = f"h{min(node.number + 1, 6)}"
        return f"<{tag}{self._id(f'at-{anchor(plain_text(node))}')}>{self.inside(node)}</{tag}>\n"

    def _list(self, node: Node) -> str:
        if node.style == "numbered":
            return f'<ol start="{node.number}">\n{self.inside(node)}</ol>\n'
        return f"<ul>\n{self.inside(node)}</ul>\n"

    def _item(self, node: Node) -> str:
        if not node.style:
            return f"<li>{self.inside(node)}</li>\n"
        state = 'checked aria-label="Done"' if node.style == "done" else 'aria-label="Not done"'
        return f'<li class="task"><input type="checkbox" disabled {state}>{self.inside(node)}</li>\n'

    def _table(self, node: Node) -> str:
        rows = [self._cells(row, "td" if at else "th") for at, row in enumerate(node.children)]
        table = f"<table><thead>{''.join(rows[:1])}</thead><tbody>{''.join(rows[1:])}</tbody></table>"
        return f'<div class="table-scroll" tabindex="0">{table}</div>\n'

    def _cells(self, row: Node, tag: str) -> str:
        opening = [f'<{tag} class="align-{cell.style}">' if cell.style else f"<{tag}>" for cell in row.children]
        cells = (f"{start}{self.inside(cell)}</{tag}>" for start, cell in zip(opening, row.children, strict=True))
        return f"<tr>{''.join(cells)}</tr>\n"

    def _callout(self, node: Node) -> str:
        title = self.inside(node.children[0]) or escape(node.style.capitalize())
        if node.style == "table":
            title = self.controls.button("table", table_name(node), self.page)
        if node.passage:
            title += self.controls.passage(node.passage, self.page)
        classes = f"callout callout-{escape(node.style)}" + (
            " revealed" if node.passage and node.passage.revealed else ""
        )
        outer, bar = (
            ("details", "summary") if node.number and not node.passage and node.style != "table" else ("div", "div")
        )
        body = "".join(map(self.write, node.children[1:]))
        # A live page tells by this key which passage has just appeared, and leaves what is around it alone.
        key = f' data-key="{crc32(plain_text(node).encode())}"' if node.style in _PASSAGES else ""
        return f'<{outer} class="{classes}"{key}><{bar} class="callout-title">{title}</{bar}>\n{body}</{outer}>\n'

    def _tag(self, node: Node) -> str:
        if address := self.controls.address_of_tag(node.text):
            return f'<a class="tag" href="{escape(address)}">#{escape(node.text)}</a>'
        return f'<span class="tag">#{escape(node.text)}</span>'

    def _comment(self, node: Node) -> str:
        return f'<span class="comment">{self.inside(node)}</span>'

    def _button(self, node: Node) -> str:
        return self.controls.button(node.style, node.text, self.page)

    def _link(self, node: Node) -> str:
        assert node.link
        if node.target:
            fragment = f"#at-{quote(anchor(node.link.heading))}" if node.link.heading else ""
            address = self.controls.address(node.target) + fragment
            return f'<a class="link-{node.target.kind}" href="{escape(address)}">{self.inside(node)}</a>'
        if not node.link.is_picture and (create := self.controls.address_to_create(node.link)):
            return f'<a class="link-missing" href="{escape(create)}">{self.inside(node)}</a>'
        return f'<span class="link-missing">{self.inside(node)}</span>'

    def _web_link(self, node: Node) -> str:
        if not node.text:
            return self.inside(node)
        outside = 'class="link-outside" target="_blank" rel="noopener noreferrer nofollow"'
        return f'<a {outside} href="{escape(node.text)}">{self.inside(node)}</a>'

    def _picture(self, node: Node) -> str:
        assert node.target
        width, height = node.target.size or (0, 0)
        shown = node.number or width
        size = f' width="{shown}" height="{max(1, round(height * shown / width))}"' if width else ""
        source = escape(self.controls.address(node.target))
        return f'<img src="{source}" alt="{escape(plain_text(node))}"{size} loading="lazy">'

    def _page(self, node: Node) -> str:
        assert node.target
        title = self._link(Node("link", (Node("text", text=node.target.title),), link=node.link, target=node.target))
        body = _Writer(self.controls, node.target, embedded=True).inside(node)
        return f'<div class="embed"><div class="embed-title">{title}</div>\n{body}</div>\n'

    def _footnote_ref(self, node: Node) -> str:
        mark = str(node.number) if self.embedded else f'<a href="#note-{node.number}">{node.number}</a>'
        return f"<sup>{mark}</sup>"

    def _footnotes(self, node: Node) -> str:
        return f'<ol class="footnotes">\n{self.inside(node)}</ol>\n'

    def _footnote(self, node: Node) -> str:
        return f"<li{self._id(f'note-{node.number}')}>{self.inside(node)}</li>\n"
