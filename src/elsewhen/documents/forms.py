"""How one value is typed on a sheet."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct

from elsewhen.documents.problem import Problem
from elsewhen.documents.quoting import plain
from elsewhen.refusal import Refusal, find, quote

T = TypeVar("T")

Say: TypeAlias = Callable[[str], str]
NOTHING = ("none", "nil", "n/a", "nothing", "no", "none yet", "-", "–", "—")


class Stray(Refusal):
    """Raised for a line in a list that is a remark and not an item. It is kept under Unplaced, with a note."""

    def __init__(self) -> None:
        super().__init__("This belongs to no field.")


class Row(NamedTuple):
    """An item as the printed sheet shows it. A second line of `notes` is set in italics. `depth` indents it."""

    name: str
    figure: str = ""
    notes: str = ""
    depth: int = 0


class Form(Struct, Generic[T], frozen=True):
    """A value to and from a line. A value that does not come back equal is quoted, and failing that written as JSON."""

    show: Callable[[T, Say], str]
    """Passes each piece of a player's own text through `Say`, which quotes it when that is needed."""
    read: Callable[[str], T]
    """Passes each such piece through `plain`, and raises `Refusal` for a line that it cannot use."""
    split: Callable[[str], Sequence[str]] = lambda line: [line]
    """Divides a line that holds several items of a list."""
    unravel: Callable[[str], Sequence[str]] = lambda line: [line]
    """Guesses where the line breaks were, in a list that follows its label on the same line."""
    doubt: Callable[[str], str | Problem] = lambda line: ""
    """Says what had to be assumed to read a line, if anything. Plain text becomes a note."""
    row: Callable[[T], Row] | None = None


def means_nothing(text: str) -> bool:
    return text.lower().rstrip(".") in NOTHING


def whole_number(text: str) -> int:
    """A number as people type it on a sheet: `3`, `+3`, `3d6`, `3 dice`, `80%`, `1,200`, `none`."""
    if means_nothing(text):
        return 0
    digits = r"\d{1,3}(?:,\d{3}){1,5}|\d{1,18}"
    found = re.fullmatch(
        rf"(?i)([-−–+]?)({digits}) ?(?:d6?|dice|die|%|points?|pts?|xp|hp|(?:/ ?|per |an? )day)?\.?", text
    )
    if not found:
        raise Refusal(f"{quote(plain(text))} is not a whole number; write one, such as 3.")
    return int(found[2].replace(",", "")) * (1 if found[1] in "+" else -1)


def one_of(options: Mapping[str, str], what: str) -> Form[str]:
    """An id among `options`, shown by its name."""
    # Looking a name up costs a pass over the options, and a long sheet may repeat it.
    found = cache(lambda name: find(name, options, what))
    return Form(lambda key, say: say(options.get(key, key)), lambda text: found(plain(text)))


def _yes_or_no(text: str) -> bool:
    answers = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
    if (answer := answers.get(text.lower().rstrip("."))) is None:
        raise Refusal(f"{quote(plain(text))} is neither yes nor no; write one of them.")
    return answer


def at_commas(line: str) -> list[str]:
    """Divides at the commas and semicolons that stand outside brackets."""
    return re.findall(r"(?:[^,;(]|\([^()]*\)|\(|(?<=\d),(?=\d{3}))+", line)


WORDS: Form[str] = Form(lambda text, say: say(text), plain)
NUMBER: Form[int] = Form(lambda number, _: str(number), whole_number)
YES_OR_NO: Form[bool] = Form(lambda flag, _: "yes" if flag else "no", _yes_or_no)
