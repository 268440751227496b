"""Between pages and plain text."""

import re

from elsewhen.notebook.tree import Node

_PARAGRAPHS = {"paragraph", "heading", "code_block", "list", "table", "page", "callout", "quote"}


def plain_text(node: Node) -> str:
    """A page's words without markup, for search and chat. List items keep a bullet or their number."""
    return re.sub(r"\n{3,}", "\n\n", _words(node)).strip()


def _words(node: Node) -> str:
    inside = [*map(_words, node.children)]
    match node.kind:
        case "text" | "code" | "button":
            return node.text
        case "tag":
            return f"#{node.text}"
        case "break":
            return "\n"
        case "code_block":
            return f"{node.text}\n"
        case "list":
            marks = (f"{at}." if node.style else "•" for at in range(node.number, node.number + len(inside)))
            inside = [f"{mark} {item.strip()}\n" for mark, item in zip(marks, inside, strict=True)]
        case "row":
            return " · ".join(inside) + "\n"
        case "title":
            return "".join(inside) + "\n"
        case "footnote_ref":
            return f"[{node.number}]"
        case "footnote":
            return f"[{node.number}] {''.join(inside)}"
    return "".join(inside) + ("\n\n" if node.kind in _PARAGRAPHS else "")
