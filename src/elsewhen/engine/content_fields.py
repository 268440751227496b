"""The fields of a form for any thing in a pack, worked out from its type.

`msgspec.Meta` gives a field its label (`title`), help (`description`) and bounds. A kind from `engine.fields` can be
added for more, such as a `Pick` among the pack's skills. A record inside a record becomes a part of the form.
"""

from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import FieldInfo, replace

from elsewhen.engine.content_parts import ContentField, ContentPart, Lines, as_stored
from elsewhen.engine.fields import Field, Flag, Many, Number, Pick, Text
from elsewhen.engine.forms import Parameter, literals, with_options
from elsewhen.engine.limits import LARGEST_NUMBER, MOST_ITEMS
from elsewhen.engine.packs import Raw

MOST_DEPTH = 4


def content_part(kind: type[Struct], present: Raw, prefix: str = "", depth: int = 0) -> ContentPart:
    """The form of a type of content, holding the values of one such thing."""
    part = ContentPart(present=present)
    for info in msgspec.structs.fields(kind):
        path, (base, notes, optional) = prefix + info.encode_name, _unwrapped(info.type)
        label = _meta(notes, "title") or info.name.replace("_", " ").capitalize()
        help, value = _meta(notes, "description") or "", present.get(info.encode_name, _default(info))
        item = _unwrapped(get_args(base)[0])[0] if _is_list(base) else None
        if (_is_record(base) or _is_record(item)) and depth == MOST_DEPTH:
            part.fixed.append(label)
        elif _is_record(base):
            part.parts[info.encode_name] = _inner(base, value, path, depth, label, help, removable=optional)
        elif item and _is_record(item):
            part.parts[info.encode_name] = [
                _inner(item, each, f"{path}.{number}", depth, f"{label} {number}", help, removable=True)
                for number, each in enumerate([*(value or ()), None], 1)
            ]
        elif field := _field(base, notes, help):
            parameter = Parameter(path, replace(field, label=field.label or label), info.required, value)
            may_be_empty = not (info.required or optional or base is float or isinstance(field, Number | Flag | Pick))
            part.fields[info.encode_name] = ContentField(
                parameter, info.type, not (info.required or _default(info)), may_be_empty
            )
        else:
            part.fixed.append(label)
    return part


def _inner(
    kind: Any, value: Raw | None, path: str, depth: int, label: str, help: str, *, removable: bool
) -> ContentPart:
    part = content_part(kind, value or {}, f"{path}.", depth + 1)
    part.label, part.help, part.spare = label, help, removable and value is None
    if removable and value is not None:
        part.removal = Parameter(f"{path}.remove-this", Flag("", label=f"Remove {label}"), False, False)
    return part


def _field(base: Any, notes: list[Any], help: str) -> Field | None:
    """The kind of field that is annotated, or else the one that suits the type."""
    for note in notes:
        if isinstance(note, Field):
            return with_options(note, base)
    origin, arguments = get_origin(base), [_unwrapped(each)[0] for each in get_args(base) if each is not ...]
    if base is bool:
        return Flag(help)
    if base is int:
        return Number(help, _meta(notes, "ge", -LARGEST_NUMBER), _meta(notes, "le", LARGEST_NUMBER))
    if base in (str, float):
        return Text(help)
    if _is_choice(base):
        return _pick(base, help)
    if _is_list(base) and _is_choice(arguments[0]):
        return Many(_pick(base, help), most=MOST_ITEMS)
    if (_is_list(base) or origin is dict) and all(each in (str, int, float) for each in arguments):
        return Lines(
            help or ("One to a line, as name: value" if origin is dict else "One to a line"), True, origin is dict
        )
    return None


def _pick(annotation: Any, help: str) -> Pick:
    return Pick(help, {str(each): str(each).replace("-", " ").capitalize() for each in literals(annotation)})


def _unwrapped(annotation: Any) -> tuple[Any, list[Any], bool]:
    """A type without `Annotated` and `| None`, with what it was annotated with, and whether it can be `None`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        base, notes, optional = _unwrapped(arguments[0])
        return base, [*arguments[1:], *notes], optional
    if origin in (Union, UnionType) and NoneType in arguments:
        others = [each for each in arguments if each is not NoneType]
        return (*_unwrapped(others[0])[:2], True) if len(others) == 1 else (Union[*others], [], True)
    return annotation, [], False


def _meta(notes: list[Any], name: str, otherwise: Any = None) -> Any:
    values = (getattr(note, name) for note in notes if isinstance(note, Meta))
    return next((value for value in values if value is not None), otherwise)


def _default(info: FieldInfo) -> Any:
    made = info.default if info.default_factory is msgspec.NODEFAULT else info.default_factory()
    return None if info.required else as_stored(made)


def _is_record(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, Struct)


def _is_list(annotation: Any) -> bool:
    origin = get_origin(annotation)
    return origin in (list, set, frozenset) or (origin is tuple and get_args(annotation)[1:] == (...,))


def _is_choice(annotation: Any) -> bool:
    origin = get_origin(annotation)
    return origin is Literal or (origin in (Union, UnionType) and all(map(_is_choice, get_args(annotation))))
