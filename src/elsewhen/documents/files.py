"""From the bytes of a file to its text, whichever format it is in."""

from elsewhen.documents.problem import Problem
from elsewhen.refusal import Refusal

MOST_BYTES = 5 * 2**20
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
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
    return unmarked(text, filename), notes


def unmarked(text: str, filename: str) -> str:
    """The text without its markup, if the file is Markdown."""
    if not filename.lower().endswith((".md", ".markdown")):
        return text
    from elsewhen.documents import markdown

    return markdown.to_text(text)


def _decode(content: bytes) -> tuple[str, list[Problem]]:
    import chardet

    encoding = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=MOST_BYTES)["encoding"]
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        raise Refusal(
            "It is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8 text, .rtf or .docx."
        ) from None
    note = "The file is not UTF-8, so Windows-1252 was assumed; if an accented letter looks wrong, save it as UTF-8."
    return text, [Problem("note", note)] if encoding == "Windows-1252" else []
