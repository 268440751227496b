"""Packs: a game's content in TOML files, each laid over those before it."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from random import Random
from typing import Annotated, Any, TypeAlias, TypeVar, get_args, get_origin

import msgspec

from elsewhen.engine.fields import Text
from elsewhen.engine.forms import Form, Record
from elsewhen.engine.limits import oversized_record
from elsewhen.refusal import Refusal, quote, unknown

FORMAT = 1

Raw: TypeAlias = dict[str, Any]


class Content(Record, forbid_unknown_fields=True):
    """One thing in a pack, under a stable id."""

    name: str
    text: Annotated[str, Text("", long=True, label="Description")] = ""
    source: Annotated[str, Text("Whose it is, to be shown beside it")] = ""
    """It defaults to the source of the pack that brought it."""


class Table(Content):
    """A rollable table. Every row is as likely as the next."""

    rows: Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=1000, description="One to a line")]


class Pack(Record, forbid_unknown_fields=True):
    """A game's subclass adds sections, each a dict of `Content` by id. Opponents go in one called `opponents`."""

    name: str = ""
    tables: dict[str, Table] = {}

    def random_row(self, table: str, random: Random) -> str:
        """A row of that table, or nothing if the pack has no such table."""
        return random.choice(self.tables[table].rows) if table in self.tables else ""

    def problems(self) -> Iterable[str]:
        """Whatever is wrong beyond the shape of the data, each with its place."""
        return ()


P = TypeVar("P", bound=Pack)


class _Heading(Record):
    """The keys that say how a file is laid over those before it."""

    game: str
    format: int = FORMAT
    name: str = ""
    source: str = ""
    replace: bool | list[str] = False
    """Start from nothing, or from nothing in these sections."""
    remove: list[str] = []
    """Things to take out, as `section.id`."""


def parse(text: str, where: str) -> Raw:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{where} is not a pack, which is written in TOML: {error}.") from None


def merge(game: str, base: Raw, file: Raw, where: str) -> Raw:
    """Lay one file over the content so far. A thing with an id that is known already changes only the keys it gives."""
    heading = _convert(file, _Heading, where)
    if heading.format > FORMAT:
        raise Refusal(f"{where} is in pack format {heading.format}; a newer Elsewhen is needed to read it.")
    if heading.game.lower() != game:
        raise Refusal(f"{where} is a pack for {quote(heading.game)}, not for {game}.")
    merged = {section: dict(things) if isinstance(things, dict) else things for section, things in base.items()}
    for section in [*base] if heading.replace is True else heading.replace or ():
        if merged.pop(section, None) is None and section not in file:
            raise Refusal(f"{where}: {unknown(section, base, 'section')}")
    for place in heading.remove:
        section, _, key = place.partition(".")
        if not isinstance(merged.get(section), dict) or merged[section].pop(key, None) is None:
            raise Refusal(f"{where} removes {quote(place)}, which is not there; name it as section.id.")
    for section, things in file.items():
        if section in _Heading.__struct_fields__:
            continue
        if isinstance(things, dict) and all(isinstance(thing, dict) for thing in things.values()):
            known, source = merged.get(section), {"source": heading.source or heading.name}
            known = known if isinstance(known, dict) else {}
            things = known | {key: source | known.get(key, {}) | thing for key, thing in things.items()}
        merged[section] = things
    return merged | {"name": heading.name}


def edited(content: Raw, edits: Mapping[str, Raw | None]) -> Raw:
    """Content with whole things put in, or with `None` taken out. Each is named as `section.id`."""
    merged = {section: dict(things) if isinstance(things, dict) else things for section, things in content.items()}
    for place, thing in edits.items():
        section, _, key = place.partition(".")
        if thing is not None:
            merged.setdefault(section, {})[key] = thing
        elif isinstance(merged.get(section), dict):
            merged[section].pop(key, None)
    return merged


def sections(schema: type[Pack]) -> dict[str, Any]:
    """The type of the things in each section that holds things by id."""
    kinds = {info.name: info.type for info in msgspec.structs.fields(schema)}
    kinds = {name: get_args(kind)[0] if get_origin(kind) is Annotated else kind for name, kind in kinds.items()}
    held = {name: get_args(kind)[1] for name, kind in kinds.items() if get_origin(kind) is dict}
    return {name: kind for name, kind in held.items() if isinstance(kind, msgspec.StructMeta)}


def load(schema: type[P], raw: Raw, where: str) -> P:
    """Typed content whose shape is right. Its `problems` are not looked at, so a stored pack always opens."""
    kinds = sections(schema)
    for section, things in raw.items():
        if section not in schema.__struct_fields__:
            raise Refusal(f"{where}: {unknown(section, schema.__struct_fields__, 'section')}")
        if section in kinds and isinstance(things, dict):
            for key, thing in things.items():
                _convert(thing, kinds[section], f"{where}, [{section}.{key}]")
    return _convert(raw, schema, where)


def check(pack: Pack, where: str) -> None:
    """Refuse a pack that is broken, naming every fault."""
    opponents = getattr(pack, "opponents", {}).items()
    too_large = [f"[opponents.{key}] {problem}" for key, each in opponents for problem in oversized_record(each)]
    if faults := too_large or [*pack.problems()]:
        raise Refusal(f"{where}: " + "\n".join(faults))


T = TypeVar("T")


def _convert(raw: Any, kind: type[T], where: str) -> T:
    if isinstance(kind, type) and issubclass(kind, Content | Form) and isinstance(raw, dict):
        for key in raw.keys() - set(kind.__struct_encode_fields__):
            raise Refusal(f"{where}: {unknown(key, kind.__struct_encode_fields__, 'key')}")
    try:
        return msgspec.convert(raw, kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"{where}: {re.sub(r'`[$][.]?', '`', str(error))}.") from None
