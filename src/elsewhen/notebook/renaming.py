"""Rewrites the links in a page's text when what they lead to is renamed or moved."""

import re
from collections.abc import Callable
from urllib.parse import quote

from elsewhen.notebook import front_matter, tree
from elsewhen.notebook.filtering import AUTHOR
from elsewhen.notebook.links import PageLink
from elsewhen.notebook.syntax import WIKI_LINK

_ADDRESS = r"<[^<>\n]*+>|(?:[^\s()<>]|\([^\s()]*+\))++"
_CANDIDATE = re.compile(
    rf"{WIKI_LINK.pattern}|(?:\]\([ \t]*+|^ {{0,3}}\[[^\[\]^\n]++\]:[ \t]*+)(?P<address>{_ADDRESS})"
    r"|`table: *+(?P<table>[^`#\n]++)#",
    re.MULTILINE,
)
_PROBE = "\ufdd0"


def retarget(text: str, new_path: Callable[[PageLink], str | None]) -> str:
    """The text with a new path in each link for which `new_path` gives one. Labels, headings and code stay."""
    found = [
        (match, path) for match in _CANDIDATE.finditer(text) if (link := _link(match)) and (path := new_path(link))
    ]
    if not found:
        return text
    # The parser gives no positions. So number the candidates, and see which numbers it finds as links and not in code.
    probed = _splice(text, [(match, f"{_PROBE}{number}") for number, (match, _) in enumerate(found)], probing=True)
    page = tree.read(probed, AUTHOR)
    real = {link.path for link in tree.links_of(page)}
    real |= {node.text.partition("#")[0] for node in page.walk() if node.kind == "button"}
    body_start = len(front_matter.split(text)[0])
    kept = [pair for number, pair in enumerate(found) if f"{_PROBE}{number}" in real or pair[0].start() < body_start]
    return _splice(text, kept, probing=False)


def link_to(path: str, label: str = "") -> str:
    """The Markdown for a link. A path with marks that `[[ ]]` cannot hold gets an ordinary Markdown link."""
    if re.search(r"[\[\]|#]", path + label):
        words = re.sub(r"[\[\]|\\]", r"\\\g<0>", label or path.rpartition("/")[2])
        return f"[{words}]({_address(path)})"
    return f"[[{path}|{label}]]" if label else f"[[{path}]]"


def _link(match: re.Match[str]) -> PageLink | None:
    link = (
        PageLink.from_address(match["address"].strip("<>"))
        if match["address"]
        else PageLink.from_wiki(match[2] or match["table"])
    )
    return link if link and link.path else None


def _splice(text: str, changes: list[tuple[re.Match[str], str]], probing: bool) -> str:
    pieces, at = [], 0
    for match, path in changes:
        start, end = match.span("address" if match["address"] else "table" if match["table"] else 2)
        heading = "".join(text[start:end].strip("<>").partition("#")[1:])
        written = path + heading
        if match["address"]:
            written = _address(path) + heading.replace(" ", "%20")
        elif match[2] and not probing and not link_to(path).startswith("[["):
            start, end = match.span()
            written = match[1] + link_to(path, match[3] or "").removesuffix(")") + quote(heading, safe="#") + ")"
        pieces += [text[at:start], written]
        at = end
    return "".join(pieces) + text[at:]


def _address(path: str) -> str:
    return re.sub(r"[\s%#()<>\[\]|:\\]", lambda mark: quote(mark[0]), path) + (
        "" if PageLink(path).is_picture else ".md"
    )
