"""Saying no: the one error that users see, and the lookup that explains itself when it fails."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

MOST_LISTED = 12
MOST_QUOTED = 60


class Refusal(Exception):
    """Input that cannot be used. The message says what was wrong and what would work, and nothing has changed."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
        """The parameter to blame, so that a form can show the message beside it."""


class TooCostly(Refusal):
    """Odds that would take too long to work out."""


class Unavailable(Refusal):
    """The database is away, full or damaged. The same request may work later."""


def quote(value: object) -> str:
    """Somebody's input, made short and printable for a message."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[: MOST_QUOTED + 1])
    return f"'{text[:MOST_QUOTED]}…'" if len(text) > MOST_QUOTED else f"'{text}'"


def listing(items: Iterable[object], last: str = "or") -> str:
    """`a, b or c`, cut short when there are many."""
    words = [str(item) for item in items]
    if len(words) > MOST_LISTED:
        words[MOST_LISTED:] = [f"{len(words) - MOST_LISTED} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def fold(name: str) -> str:
    """A name without the differences that nobody means: case, accents, and spaces against hyphens."""
    return _folded(name) if len(name) <= MOST_QUOTED else _folded.__wrapped__(name)


@lru_cache(4096)
def _folded(name: str) -> str:
    letters = (letter for letter in unicodedata.normalize("NFKD", name) if not "\u0300" <= letter <= "\u036f")
    return re.sub(r"[\s_-]+", "-", "".join(letters).strip().casefold()).replace("’", "'")


def find(name: str, among: Mapping[str, str], what: str, *, partly: bool = False) -> str:
    """The key in `among` whose key or label is `name`. With `partly`, whole words of a label will do."""
    if name in among:
        return name
    wanted = fold(name)
    found = [key for key, label in among.items() if wanted in (fold(key), fold(label))]
    if partly and not found:
        found = [key for key, label in among.items() if f"-{wanted}-" in f"-{fold(label)}-"]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"{quote(name)} could be {listing(among[key] for key in found)}; give the whole name.")
    raise unknown(name, among.values(), what)


def unknown(name: str, known: Iterable[str], what: str) -> Refusal:
    """The refusal for a name that is not among those known."""
    labels = {fold(label): label for label in known}
    if not labels:
        return Refusal(f"There is no {what} {quote(name)}, and there are none to choose from yet.")
    near = difflib.get_close_matches(fold(name[:MOST_QUOTED]), labels, n=1)
    hint = f" (did you mean {labels[near[0]]}?)" if near else ""
    return Refusal(f"There is no {what} {quote(name)}{hint}; use {listing(labels.values())}.")
