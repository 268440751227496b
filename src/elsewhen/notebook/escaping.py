"""Plain text written as Markdown that shows every character as it was typed."""

import re

_SPECIAL = re.compile(
    r"[\\`*_\[\]<|~^]|(?<=\[)!|&(?=#?\w+;)|%(?=%)|(?<=%)%|=(?==)|(?<==)=|(?<!\S)#|:(?=//)|^[-+>=:]", re.MULTILINE
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?!\S)", re.MULTILINE)
_INDENT = re.compile(r"^[^\S\n]+", re.MULTILINE)
_EXTRA_BLANK_LINE = re.compile(r"(?<=\n\n)(?=\n)")
_BLANK = "&nbsp;"
_ESCAPE = re.compile(rf"\\([!-/:-@\[-`{{-~])|&#(\d{{1,5}});|^{_BLANK}$", re.MULTILINE)


def escape(text: str) -> str:
    """Markdown that reads as this text does, with its line breaks. Ordinary prose comes back unchanged."""
    text = _SPECIAL.sub(r"\\\g<0>", text.replace("\r\n", "\n").replace("\r", "\n"))
    # `[ !secret]` is hidden too, so the mark is escaped after spaces as well.
    text = re.sub(r"(\[\s++)!", r"\1\\!", _LIST_NUMBER.sub(r"\1\\\2", text))
    text = _INDENT.sub(lambda spaces: "".join(f"&#{ord(space)};" for space in spaces[0]), text)
    return _EXTRA_BLANK_LINE.sub(_BLANK, text)


def unescape(markdown: str) -> str:
    """The text that `escape` was given. Any other Markdown keeps its markup."""

    def original(found: re.Match[str]) -> str:
        if found[2]:
            return chr(int(found[2])) if chr(int(found[2])).isspace() else found[0]
        return found[1] or ""

    return _ESCAPE.sub(original, markdown)
