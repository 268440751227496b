"""Sheets as Markdown."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from elsewhen.documents.layout import C, Layout
from elsewhen.documents.writing import entries


def write(layout: Layout[C], character: C | None) -> bytes:
    blocks = [f"# {_escaped(layout.title)}"]
    for entry in entries(layout, character):
        if entry.kind == "value":
            lines = [f"**{entry.lead}** {_escaped(entry.text)}".rstrip(" "), *map(_escaped, entry.below)]
            blocks.append(re.sub(r"(?<=[^\n])\n(?=[^\n])", "  \n", "\n".join(lines)))
        elif entry.kind == "list":
            blocks += [f"**{entry.lead}**", "\n".join(f"- {_escaped(line)}" for line in entry.below)]
        else:
            blocks.append(f"## {entry.label}")
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _escaped(text: str) -> str:
    text = re.sub(r"[\\`*_\[\]<|~$]|&(?=\S)|^[#>+=:-]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)


def to_text(source: str) -> str:
    """The text without its markup, each line where it was."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["code", "reference"])
    source = re.sub(r"(?m)^( *[-*+])\xa0", r"\1 ", re.sub("\r\n?", "\n", source.replace("\0", "")))
    lines: dict[int, str] = {}
    bullet = ""
    for token in parser.parse(source):
        if token.type == "list_item_open":
            bullet = f"{' ' * (token.level - 1)}{token.info}{token.markup} "
        elif token.map and token.type in ("inline", "fence"):
            text = bullet + ("".join(_words(token.children or [])) if token.type == "inline" else token.content)
            for number, line in enumerate(text.split("\n"), token.map[0] + (token.type == "fence")):
                lines[number] = f"{lines[number]}\t{line}" if number in lines else line
            bullet = ""
    # The row of dashes under a header is left out, so that a row of labels stands directly over its values.
    rules = {n for n, line in enumerate(source.split("\n")) if n not in lines and "|" in line and n - 1 in lines}
    for number in rules:
        lines[number] = lines.pop(number - 1)
    return "\n".join(lines.get(number, "") for number in range(max(lines, default=0) + 1))


def _words(tokens: Sequence[Token]) -> Iterator[str]:
    address = ""
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type == "link_open" and token.info != "auto":
            address = f" ({token.attrs['href']})"
        elif token.type == "link_close":
            yield address
            address = ""
        else:
            yield token.content + (f" ({token.attrs['src']})" if token.type == "image" else "")
