"""Quotation marks for text that would otherwise be misread, such as a line of a story that starts `Health:`.

Between ‹ and › nothing is markup, a label or a bracket. Outside them a backslash is only a backslash.
"""

import re

QUOTED = "‹[^‹›]*›"
UNTYPABLE = r"[\x00-\x1f\x7f-\x9f\u00ad\u200b\u2028\u2029\ufeff\ufffe\uffff]"
ESCAPES = {"\\": "\\\\", "\n": r"\n", "\t": r"\t"}

# Sealing masks quoted text from the reader's patterns, by turning its bytes into surrogates, which no text holds.
_SEALED = "\ud800[\udc00-\udcff]+"
_SEAL = {byte: 0xDC00 + byte for byte in range(256)}
_UNSEAL = {sealed: byte for byte, sealed in _SEAL.items()}


def quoted(text: str) -> str:
    escaped = re.sub(rf"[\\‹›]|{UNTYPABLE}", lambda found: ESCAPES.get(found[0], rf"\u{ord(found[0]):04x}"), text)
    return f"‹{escaped}›"


def seal(line: str) -> str:
    """The line with its quoted text masked. `plain` restores it."""
    if "‹" not in line:
        return line
    return re.sub(QUOTED, lambda found: "\ud800" + found[0].encode().decode("latin-1").translate(_SEAL), line)


def plain(piece: str) -> str:
    """Unmasks a piece of a sealed line. The marks come off only where they enclose the whole piece."""
    piece = piece.strip()
    if "\ud800" not in piece:
        return piece
    typed = re.sub(_SEALED, lambda found: found[0][1:].translate(_UNSEAL).encode("latin-1").decode(), piece)
    if not re.fullmatch(_SEALED, piece):
        return typed
    named = {escape: letter for letter, escape in ESCAPES.items()}
    escape = r"\\[\\nt]|\\u(?!d[89a-f])([0-9a-f]{4})"
    return re.sub(escape, lambda found: chr(int(found[1], 16)) if found[1] else named[found[0]], typed[1:-1])
