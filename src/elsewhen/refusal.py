"""The one error that users see, with its hints, and a lookup by name that suggests near spellings."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, TypeAlias

from msgspec import Struct

MOST_LISTED = 12
MOST_QUOTED = 60


Task: TypeAlias = Literal["start-campaign", "take-character", "change-rulings"]
"""Something that each front end has its own way to do."""


class Give(Struct, frozen=True):
    """A hint: give any one of these parameters, perhaps with a certain `value`."""

    parameters: str | tuple[str, ...]
    value: str = ""
    to: str = ""
    """What that achieves, such as `overrule this`."""
    positional: bool = False


class LeaveOut(Struct, frozen=True):
    """A hint: do not give this parameter."""

    parameter: str


class Choose(Struct, frozen=True):
    """A hint: any of these would fit."""

    choices: tuple[str, ...]


class DoFirst(Struct, frozen=True):
    """A hint: something else has to be done first."""

    task: Task


Hint: TypeAlias = Give | LeaveOut | Choose | DoFirst | str
"""A way to put things right. Plain text is for advice that reads the same in every front end."""


class Wording:
    """Puts a refusal into words. This class names flags and commands; the page and the bot override its parts."""

    tasks: Mapping[Task, str] = {
        "start-campaign": "start one with elsewhen new NAME --game GAME",
        "take-character": "take a character first",
        "change-rulings": "switch it with elsewhen rule",
    }

    def text(self, text: str) -> str:
        """Words that may hold somebody's input, made safe to show."""
        return text

    def parameter(self, name: str, *, positional: bool = False) -> str:
        return name.upper() if positional else f"--{name.replace('_', '-')}"

    def hint(self, hint: Hint) -> str:
        match hint:
            case Give(parameters, value, to, positional):
                names = [parameters] if isinstance(parameters, str) else parameters
                named = listing(self.parameter(name, positional=positional) for name in names)
                return " ".join(filter(None, ("give", named, self.text(value), to and f"to {self.text(to)}")))
            case LeaveOut(parameter):
                return f"leave out {self.parameter(parameter)}"
            case Choose(choices):
                return f"use {self.text(listing(choices))}"
            case DoFirst(task):
                return self.tasks[task]
        return self.text(hint)

    def sentence(self, refusal: "Refusal") -> str:
        message, hints = self.text(refusal.message), ", or ".join(map(self.hint, refusal.hints))
        return f"{message.removesuffix('.')}; {hints}." if hints else message


class Refusal(Exception):
    """Input that cannot be used. Nothing has changed.

    The message says what was wrong, and names no flag or command. The hints say what would work:
    `Refusal("There is nothing to deal.", "harm", Give(("harm", "drain")))`.
    """

    def __init__(self, message: str, field: str | None = None, *hints: Hint) -> None:
        super().__init__(message)
        self.message, self.hints = message, hints
        self.field = field
        """The parameter to blame, so that a form can show the message beside it."""

    def __str__(self) -> str:
        return Wording().sentence(self)

    def about(self, subject: str = "", field: str | None = None) -> "Refusal":
        """The same refusal, with what it concerns put in front, or with another parameter to blame."""
        return Refusal(f"{subject}: {self.message}" if subject else self.message, field or self.field, *self.hints)


class Forbidden(Refusal):
    """Something that this person may not do."""


class TooCostly(Refusal):
    """Odds that would take too long to work out."""


class Unavailable(Refusal):
    """The database is away, full or damaged. The same request may work later."""


def printable(text: str) -> str:
    """Text without the characters that steer a terminal or reverse the direction of what follows them."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]", "", text)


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
    return Refusal(f"There is no {what} {quote(name)}{hint}.", None, Choose(tuple(labels.values())))
