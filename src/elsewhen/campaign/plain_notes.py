"""Notes and scenes as pages. Their text is plain, so it is escaped on the way in and unescaped on the way out."""

from elsewhen.notebook.escaping import escape, unescape
from elsewhen.notebook.front_matter import split

FOLDERS = {"note": "Notes", "scene": "Scenes"}

_NOTES = "> [!secret] Notes"


def secret_passage(title: str, text: str) -> str:
    return "\n".join([f"> [!secret] {title}", *(f"> {line}" if line else ">" for line in escape(text).split("\n"))])


def with_notes(body: str, notes: str) -> str:
    """A scene's page: what the players get, and then the GM's notes as a secret passage."""
    return "\n\n".join(filter(None, (body, notes and secret_passage("Notes", notes))))


def split_notes(text: str) -> tuple[str, str]:
    """The Markdown of a scene's page without its notes, and the notes as plain text."""
    body, marker, rest = f"\n\n{text}".rpartition(f"\n\n{_NOTES}\n")
    lines = rest.split("\n")
    end = next((at for at, line in enumerate(lines) if not line.startswith(">")), len(lines))
    if not marker or not end:
        return text, ""
    notes = "\n".join(line[1:].removeprefix(" ") for line in lines[:end])
    return "\n".join([body, *lines[end:]]).removeprefix("\n\n"), unescape(notes)


def as_typed(text: str) -> str:
    return unescape(split(text)[1])
