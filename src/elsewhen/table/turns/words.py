"""People's own words inside a roll: what is attempted, and how an answer to a question looks in the story.

The rules never see them. They are kept beside a waiting roll, and put among its parts each time that it is run.
"""

from collections.abc import Sequence
from typing import TypeAlias

from elsewhen.campaign.records import Prompt
from elsewhen.engine.fields import Text
from elsewhen.refusal import Refusal
from elsewhen.report import Part, Speech

Words: TypeAlias = tuple[tuple[int, Speech], ...]


def read_words(typed: str, field: str) -> str:
    try:
        return Text("").read(typed)
    except Refusal as refusal:
        raise refusal.about(field=field) from None


def so_far(earlier: Prompt | None, said: str, *, withheld: bool) -> Words:
    """What was said before, and then the new words. Unless `withheld`, those are as open as the roll."""
    before, place = (earlier.words, len(earlier.parts)) if earlier else ((), 0)
    return (*before, (place, Speech(said, to="gm" if withheld else "all"))) if said else before


def among(parts: Sequence[Part], words: Words) -> tuple[Part, ...]:
    merged = [*parts]
    for place, speech in words:
        merged.insert(place, speech)
    return tuple(merged)
