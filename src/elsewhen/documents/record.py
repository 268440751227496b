"""Sheets as versioned JSON."""

from typing import Any

import msgspec
from msgspec import Struct

from elsewhen.documents.layout import UNPLACED, C, Layout
from elsewhen.documents.problem import Problem
from elsewhen.documents.reading import Reading
from elsewhen.refusal import Refusal, quote

FORMAT = "elsewhen-sheet"
VERSION = 1


class JsonSheet(Struct, frozen=True):
    format: str
    version: int
    game: str
    character: dict[str, Any]


def write(game: str, character: Struct) -> bytes:
    record = JsonSheet(FORMAT, VERSION, game, msgspec.to_builtins(character))
    return msgspec.json.format(msgspec.json.encode(record)) + b"\n"


def parse(text: str) -> JsonSheet:
    try:
        record = msgspec.json.decode(text, type=JsonSheet, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"It is not a character sheet in Elsewhen's JSON: {error}.") from None
    if record.format != FORMAT:
        raise Refusal(f"Its format is {quote(record.format)}, and a character sheet's is '{FORMAT}'.")
    if record.version > VERSION:
        raise Refusal(
            f"It is a sheet of version {record.version}, and this Elsewhen reads {VERSION}; upgrade Elsewhen."
        )
    return record


def read(layout: Layout[C], record: JsonSheet) -> Reading[C]:
    try:
        character = msgspec.convert(record.character, layout.model, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"Its character cannot be read: {error}.") from None
    problems = []
    for key in record.character:
        if key not in layout.model.__struct_encode_fields__:
            kept = f"{key}: {msgspec.json.encode(record.character[key]).decode()}"
            getattr(character, UNPLACED.key).append(kept)
            problems.append(Problem("note", f"{quote(kept)} belongs to no field, so it is kept under Unplaced."))
    return Reading(character, problems)
