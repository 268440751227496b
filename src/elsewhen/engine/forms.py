"""Forms: structs whose annotated fields are parameters that a person fills in. Actions, steps and rulings are forms."""

from collections.abc import Mapping
from functools import cache
from string import ascii_uppercase
from typing import Any, Literal, Self, dataclass_transform, get_args, get_origin

import msgspec
from msgspec import Struct, StructMeta
from msgspec.structs import replace

from elsewhen.engine.fields import Field, Given, Many, Pick
from elsewhen.refusal import Give, Refusal, find

_HYPHENS = {ord(capital): f"-{capital}" for capital in ascii_uppercase}


class Parameter(Struct, frozen=True):
    name: str
    field: Field
    required: bool
    default: Any

    @property
    def flag(self) -> str:
        return self.name.replace("_", "-")

    @property
    def label(self) -> str:
        return self.field.label or self.name.replace("_", " ").capitalize()

    @property
    def blank(self) -> str | None:
        """What leaving it empty is called, if it may be left empty."""
        return None if self.required or self.default else self.field.blank

    def read(self, raw: Any, play: Any) -> Any:
        try:
            return self.field.read(raw, play)
        except Refusal as refusal:
            raise refusal.about(self.label, self.name) from None

    def write(self, value: Any, play: Any) -> str:
        """The one-line text form, which `read` takes back."""
        return "" if value is None else self.field.write(msgspec.to_builtins(value), play)


class _KeywordOnly(StructMeta):
    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **config: Any) -> Any:
        config.setdefault("kw_only", True)
        return super().__new__(cls, name, bases, namespace, **config)


@dataclass_transform(kw_only_default=True, field_specifiers=(msgspec.field,))
class Record(Struct, metaclass=_KeywordOnly):
    """A struct whose fields, and whose subclasses' fields, are given by keyword and so can come in any order."""


class Form(Record):
    """Fields annotated with a kind, as in `pool: Annotated[int, Number("Dice to roll", 1, 100)]`."""

    @classmethod
    def command(cls) -> str:
        """The name that people use: `EndEvening` is `end-evening`."""
        return _hyphenated(cls.__name__)

    @classmethod
    def title(cls) -> str:
        return cls.command().replace("-", " ").capitalize()

    @classmethod
    def summary(cls) -> str:
        """The first paragraph of the docstring, which is the help that people see."""
        return " ".join((cls.__doc__ or "").split("\n\n")[0].split())

    @classmethod
    def parameters(cls) -> Mapping[str, Parameter]:
        return _parameters(cls)

    @classmethod
    def read(cls, raw: Mapping[str, Any], play: Any) -> dict[str, Any]:
        """Values from what a person typed. Blanks count as not given."""
        parameters, names = cls.parameters(), flags(cls)
        typed = {find(name, names, "parameter"): value for name, value in raw.items() if value not in (None, "")}
        given = {name: parameters[name].read(value, play) for name, value in typed.items()}
        return {name: value for name, value in given.items() if value != ""}

    @classmethod
    def fill(cls, given: Given, play: Any) -> Self:
        """The whole form: what is given, then what the acting character's sheet says, then the defaults."""
        values = dict(given)
        for name, parameter in cls.parameters().items():
            if name not in values and play.who and parameter.field.sheet:
                found = parameter.field.sheet(play, values)
                values |= {} if found is None else {name: found}
            if name not in values and parameter.required:
                wanted = Give(name, f"({parameter.field.help.rstrip('.')})", positional=parameter.field.positional)
                raise Refusal(f"{parameter.label} is missing.", name, wanted)
        return msgspec.convert(values, cls)


@cache
def _hyphenated(name: str) -> str:
    return (name[:1] + name[1:].translate(_HYPHENS)).lower()


@cache
def _parameters(form: type[Form]) -> dict[str, Parameter]:
    parameters = {}
    for info in msgspec.structs.fields(form):
        for field in getattr(info.type, "__metadata__", ()):
            if isinstance(field, Field):
                factory, default = info.default_factory, None if info.required else info.default
                default = default if factory is msgspec.NODEFAULT else factory()
                parameters[info.name] = Parameter(info.name, with_options(field, info.type), info.required, default)
    return parameters


@cache
def flags(form: type[Form]) -> Mapping[str, str]:
    """Each parameter's flag by its name, to `find` one among."""
    return {name: parameter.flag for name, parameter in form.parameters().items()}


def with_options(field: Field, annotation: Any) -> Field:
    """A `Pick` that names no options takes those of its `Literal` type."""
    if isinstance(field, Many):
        return replace(field, each=with_options(field.each, annotation))
    if isinstance(field, Pick) and field.among == ():
        return replace(field, among=literals(annotation))
    return field


def literals(annotation: Any) -> tuple[str, ...]:
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return tuple(word for inner in get_args(annotation) for word in literals(inner))
