"""From the bytes of a file to its text, whichever format it is in."""

import re

from elsewhen.documents.problem import Problem
from elsewhen.refusal import Refusal

MOST_BYTES = 5 * 2**20
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
FENCED_JSON = r'(?s)```\w*\s+(\{\s*".*)```'
"""As it is copied from a chat."""
COMMENTED_JSON = r'\s*(?://|/\*).*\n\s*+\{\s*"'
UNREADABLE = {
    b"%PDF": "It is a PDF, which is for printing; use the sheet as .txt, .md, .rtf, .docx or .json.",
    b"\xd0\xcf\x11\xe0": "It is an old or locked Word file; save it as .docx or .rtf, without a password.",
}


def text_of(content: bytes, filename: str = "") -> tuple[str, list[Problem]]:
    """The text, and a note if its encoding was a guess. Only Markdown is known by the file's name."""
    if len(content) > MOST_BYTES:
        raise Refusal("It is over 5 MB, the most that Elsewhen reads; take out any pictures.")
    for signature, reason in UNREADABLE.items():
        if content.startswith(signature):
            raise Refusal(reason)
    if content.startswith(b"PK\x03\x04"):
        from elsewhen.documents import word

        if len(text := word.to_text(content)) > MOST_BYTES:
            raise Refusal("Its text is over 5 MB, the most that Elsewhen reads; shorten it.")
        return text, []
    if content.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(rb"{\rtf"):
        from elsewhen.documents import rtf

        return rtf.to_text(content[content.index(b"{") :]), []
    text, notes = _decode(content)
    if fenced := re.fullmatch(FENCED_JSON, text.strip()):
        return fenced[1], notes
    if re.match(COMMENTED_JSON, text):
        raise Refusal("It is JSON with a comment above it, which JSON does not allow; remove the comment.")
    return unmarked(text, filename), notes


def unmarked(text: str, filename: str) -> str:
    """The text without its markup, if the file is Markdown."""
    if not filename.lower().endswith((".md", ".markdown")):
        return text
    from elsewhen.documents import markdown

    return markdown.to_text(text)


def _decode(content: bytes) -> tuple[str, list[Problem]]:
    from charset_normalizer import from_bytes

    # With next to no sample, the first encoding that fits wins. Judging the text would take odd UTF-8 for Windows-1252.
    match = from_bytes(
        content, steps=1, chunk_size=1, threshold=100, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise Refusal("It is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8 text, .rtf or .docx.")
    if 4 * str(match).count("\0") > len(content):
        raise Refusal("It looks like UTF-16 without a byte order mark; save it as UTF-8, or as Notepad's UTF-16.")
    note = "The file is not UTF-8, so Windows-1252 was assumed; if an accented letter looks wrong, save it as UTF-8."
    return str(match), [Problem("note", note)] if match.encoding == "cp1252" else []
