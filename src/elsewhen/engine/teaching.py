"""What a game tells a new player about their character."""

import re
from collections.abc import Sequence

from msgspec import Struct


class Introduction(Struct, frozen=True, kw_only=True):
    """A character, in sentences addressed to their player. The most telling come first, since long parts are cut."""

    who: Sequence[str] = ()
    where: Sequence[str] = ()
    """The present scene is added to these."""
    wants: Sequence[str] = ()


def sentences(text: str) -> list[str]:
    """Each ends in a stop, even if the text is only a phrase."""
    pieces = re.split(r"(?<=[.!?…]) (?=[^a-z])", " ".join(text.split()))
    return [each if re.search(r"[.!?…:][\"'”’)]?$", each) else f"{each}." for each in pieces if each]


def in_mid_sentence(text: str) -> str:
    """Without the capital that it had for standing alone."""
    return text[:1].lower() + text[1:]


def split_wants(text: str) -> tuple[list[str], list[str]]:
    """The sentences of a sheet's free text: first the others, and then what follows each `Wants` or `I want`."""
    found = {each: re.match(r"(?:Wants|I want) (.)(.*)", each) for each in sentences(text)}
    wants = [want[1].upper() + want[2] for want in found.values() if want]
    return [each for each, want in found.items() if not want], wants
