"""The form of one thing in a pack, and reading it back. `content_fields.py` makes these from the thing's type."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from elsewhen.engine.fields import Text
from elsewhen.engine.forms import Parameter
from elsewhen.engine.limits import LONGEST_TEXT
from elsewhen.engine.packs import Raw
from elsewhen.refusal import Refusal, quote

MOST_LINES = 1000


class Lines(Text, frozen=True):
    """A list with one item to a line, or if it is `named`, a mapping with lines such as `Stop a clock: 3`."""

    named: bool = False

    @property
    def most(self) -> int:
        return MOST_LINES * LONGEST_TEXT

    def read(self, raw: Any, play: object = None) -> Any:
        text = "\n".join(raw) if isinstance(raw, list | tuple) else str(raw)
        lines = [Text("", long=True).read(line) for line in text.split("\n") if line.strip()]
        if len(lines) > MOST_LINES:
            raise Refusal(f"There are {len(lines):,} lines; give {MOST_LINES:,} at most.")
        if not self.named:
            return lines
        values: dict[str, str] = {}
        for line in lines:
            name, _, value = (each.strip() for each in line.rpartition(":"))
            if not (name and value):
                raise Refusal(f"{quote(line)} needs a name, a colon and a value.")
            if name in values:
                raise Refusal(f"{quote(name)} comes twice; give it once.")
            values[name] = value
        return values

    def write(self, value: Any, play: Any) -> str:
        return (
            "\n".join(f"{name}: {each}" for name, each in value.items()) if self.named else "\n".join(map(str, value))
        )


class ContentField(Struct, frozen=True):
    parameter: Parameter
    """Named by its path, such as `ability.cost.drain`. Its `default` is the value that the thing has now."""
    annotation: Any
    optional: bool
    """Whether its type has it empty by default."""
    may_be_empty: bool
    """Whether leaving it blank empties it. Otherwise that brings back the type's own default."""

    def read(self, raw: Any, play: Any) -> Any:
        """The value as a pack holds it, or `None` to leave it out."""
        parameter = self.parameter
        if raw == parameter.write(parameter.default, play):
            return parameter.default
        if isinstance(raw, str) and not raw.strip() and not self.may_be_empty:
            return None
        try:
            return as_stored(msgspec.convert(parameter.read(raw, play), self.annotation, strict=False))
        except msgspec.ValidationError as error:
            raise Refusal(f"{parameter.label}: {quote(raw)} will not do ({error}).", parameter.name) from None


class ContentPart(Struct, kw_only=True):
    """A thing, or a record inside one, with its present values."""

    label: str = ""
    help: str = ""
    present: Raw
    spare: bool = False
    """It is not there yet, and is added only if something is filled in."""
    removal: Parameter | None = None
    """The switch that takes it out, if the thing can do without it."""
    fields: dict[str, ContentField] = {}
    parts: dict[str, "ContentPart | list[ContentPart]"] = {}
    fixed: list[str] = []
    """The labels of values that no form can show. They are kept as they are."""

    @property
    def children(self) -> list["ContentPart"]:
        return [each for part in self.parts.values() for each in (part if isinstance(part, list) else [part])]

    @property
    def parameters(self) -> list[Parameter]:
        return [*(each.parameter for each in self.fields.values()), *filter(None, [self.removal])]

    @property
    def optional(self) -> set[str]:
        return {each.parameter.name for each in self.fields.values() if each.optional}

    def every_parameter(self) -> Iterator[Parameter]:
        yield from self.parameters
        for child in self.children:
            yield from child.every_parameter()

    def read(self, typed: Mapping[str, Any], play: Any) -> Raw | None:
        """The record with what was typed laid over it, by the names of the parameters. `None` if it is not wanted."""
        if self.removal and self.removal.read(typed.get(self.removal.name) or "no", play):
            return None
        if self.spare and not self._touched(typed, play):
            return None
        values = dict(self.present)
        for key, field in self.fields.items():
            parameter = field.parameter
            if parameter.name in typed:
                values[key] = field.read(typed[parameter.name], play)
            if parameter.required and values.get(key) in (None, "", []):
                raise Refusal(f"{parameter.label} is missing.", parameter.name)
        for key, part in self.parts.items():
            if isinstance(part, list):
                values[key] = [item for each in part if (item := each.read(typed, play)) is not None]
            else:
                values[key] = part.read(typed, play)
        return {key: value for key, value in values.items() if value is not None}

    def _touched(self, typed: Mapping[str, Any], play: Any) -> bool:
        given = ((each, typed.get(each.parameter.name, "")) for each in self.fields.values())
        filled = any(raw != "" and each.read(raw, play) != each.parameter.default for each, raw in given)
        return filled or any(child._touched(typed, play) for child in self.children)


def as_stored(value: Any) -> Any:
    """As JSON gives it back, so that equal values compare equal."""
    return msgspec.json.decode(msgspec.json.encode(value))
