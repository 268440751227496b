"""What people said with a roll: the attempt, descriptions of their answers, and the GM's narration under it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from elsewhen.campaign.records import Entry
from elsewhen.report import Speech
from elsewhen.table.log.entries import gist, is_roll


def narration_after_rolls(entries: Sequence[Entry]) -> list[Entry]:
    """The same entries, with the GM's narration moved up to follow the roll that it is about."""
    position = {entry.id: at for at, entry in enumerate(entries)}
    return sorted(entries, key=lambda entry: position.get(entry.narrates or "", position[entry.id]))


def with_narration(entries: Iterable[Entry]) -> list[Entry]:
    """The same entries, with the words of the GM's narration added to its roll. Without that roll, it is left out."""
    merged: dict[str, Entry] = {}
    for entry in entries:
        if entry.narrates is None:
            merged[entry.id] = entry
        elif roll := merged.get(entry.narrates):
            merged[roll.id] = replace(roll, parts=(*roll.parts, *entry.parts))
    return [*merged.values()]


def has_story(entry: Entry) -> bool:
    """Whether it is a roll that somebody put into words."""
    return is_roll(entry) and any(isinstance(part, Speech) for part in entry.parts)


def retold(entry: Entry) -> str:
    """An entry in one line. For a roll with a story: what was said during it, its result, and the narration."""
    if not has_story(entry):
        return gist(entry)
    said = [(at, str(part)) for at, part in enumerate(entry.parts) if isinstance(part, Speech)]
    result_at = max(at for at, part in enumerate(entry.parts) if not isinstance(part, Speech))
    bare = replace(entry, parts=tuple(part for part in entry.parts if not isinstance(part, Speech)))
    before, after = ([words for at, words in said if (at > result_at) == later] for later in (False, True))
    return " ".join(" ".join([*before, gist(bare), *after]).split())
