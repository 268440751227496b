"""The Markdown parser, with Obsidian's additions to it."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

MOST_NESTING = 30
MOST_BLOCK_TOKENS = 200_000
"""Past this many, the rest of a page is shown as plain lines. A table makes tokens for cells that nobody typed."""
MOST_INLINE_STEPS = 300_000
"""Past this many, the rest is shown without its markup. Each unclosed bracket makes the parser look ahead, so a step
counts once more for each bracket that is open."""

WIKI_LINK = re.compile(r"(!?)\[\[((?:[^\[\]|\n\\]|\\(?!\|))++)(?:\\?\|([^\[\]\n]*+))?\]\]")
_TAG = re.compile(r"(?<!\S)#([\w/-]*+)")
_WEB_ADDRESS = re.compile(r"://[^\s<>\[\]`|]*[^\s<>\[\]`|.,;:!?'\")*_~=%]")
_SCHEME = re.compile(r"\bhttps?$")
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


@cache
def parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False, "maxNesting": MOST_NESTING})
    markdown.enable(["table", "strikethrough"]).use(footnote_plugin)
    markdown.disable("text_join")  # an escaped mark stays a token of its own, so it is not taken for syntax later
    markdown.block.ruler.before("table", "overflow", _overflow)
    markdown.inline.ruler.before("text", "overflow", _inline_overflow)
    markdown.inline.ruler.before("link", "wiki_link", _wiki_link)
    markdown.inline.ruler.push("highlight", _between("==", "highlight", may_be_spaced=False))
    markdown.inline.ruler.push("comment", _between("%%", "comment", may_be_spaced=True))
    markdown.inline.ruler.push("tag", _tag)
    markdown.inline.ruler.push("web_address", _web_address)
    markdown.inline.ruler.push("line_break", _line_break)
    return markdown


def _overflow(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if len(state.tokens) < MOST_BLOCK_TOKENS:
        if state.level < MOST_NESTING - 2:
            return False
        end = start + 1  # the parser would drop what is nested deeper
    state.push("code_block", "code", 0).content = state.getLines(start, end, 0, keepLastLF=True)
    state.line = end
    return True


def _inline_overflow(state: StateInline, silent: bool) -> bool:
    state.env["steps"] = steps = state.env.get("steps", 0) + 1 + state.level
    if steps < MOST_INLINE_STEPS:
        return False
    if not silent:
        state.push("text", "", 0).content = state.src[state.pos : state.posMax]
    state.pos = state.posMax
    return True


def _wiki_link(state: StateInline, silent: bool) -> bool:
    found = state.src[state.pos] in "![" and WIKI_LINK.match(state.src, state.pos, state.posMax)
    if not found or not found[2].strip():
        return False
    if not silent:
        token = state.push("wiki_embed" if found[1] else "wiki_link", "", 0)
        token.content, token.info = found[2], (found[3] or "").strip()
    state.pos = found.end()
    return True


def _between(mark: str, name: str, may_be_spaced: bool) -> Callable[[StateInline, bool], bool]:
    def rule(state: StateInline, silent: bool) -> bool:
        start, outer_end = state.pos + len(mark), state.posMax
        if not state.src.startswith(mark, state.pos) or (end := state.src.find(mark, start, outer_end)) <= start:
            return False
        if not may_be_spaced and (state.src[start].isspace() or state.src[end - 1].isspace()):
            return False
        if not silent:
            state.push(f"{name}_open", "", 1)
            state.push("group", "", 0).children = state.md.inline.parse(state.src[start:end], state.md, state.env, [])
            state.push(f"{name}_close", "", -1)
        state.pos = end + len(mark)
        return True

    return rule


def _tag(state: StateInline, silent: bool) -> bool:
    found = state.src[state.pos] == "#" and _TAG.match(state.src, state.pos, state.posMax)
    if not found or not found[1] or found[1].isdigit():
        return False
    if not silent:
        state.push("tag", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _web_address(state: StateInline, silent: bool) -> bool:
    """A bare address. The parser stops at its colon, when the scheme has already been read as text."""
    if silent or state.src[state.pos] != ":" or state.linkLevel:
        return False
    scheme = _SCHEME.search(state.src, max(0, state.pos - len("https")), state.pos)
    rest = scheme and _WEB_ADDRESS.match(state.src, state.pos, min(state.posMax, state.pos + 2000))
    if not scheme or not rest or not state.pending.endswith(scheme[0]):
        return False
    state.pending = state.pending.removesuffix(scheme[0])
    state.push("web_address", "", 0).content = scheme[0] + rest[0]
    state.pos = rest.end()
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    """`<br>` is the one tag that is understood, since a table's cell has no other way to break a line."""
    found = state.src[state.pos] == "<" and _LINE_BREAK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True
