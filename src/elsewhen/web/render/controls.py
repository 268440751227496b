"""Each kind of field as a control on a page, and what a page's form sends back as raw values."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from starlette.datastructures import ImmutableMultiDict

from elsewhen.table import Form, FormField, Option, form_field

MOST_CHIPS, MOST_LETTERS = 6, 60

Widget: TypeAlias = Literal["stepper", "switch", "line", "paragraphs", "chips", "menu", "ticks", "list", "levels"]


class Control(Struct, kw_only=True):
    """What the macro `field` draws."""

    name: str
    label: str
    help: str = ""
    widget: Widget = "line"
    value: Any = ""
    """Text; for `ticks` the ids that are ticked, and for `levels` a number by id."""
    options: Mapping[str, Option] = {}
    blank: str | None = None
    """What leaving it empty means, if it may be left empty."""
    low: int = 0
    high: int = 0
    remembered: bool = False
    """Whether the page offers the same value next time."""
    reloads: bool = False
    """Whether the rest of the form depends on it."""


def control(field: FormField) -> Control:
    made = Control(
        name=field.name,
        label=field.label,
        help=field.help,
        value=field.text,
        options=field.choices,
        blank=field.blank,
        low=field.low,
        high=field.high,
        remembered=field.remembered,
        reloads=field.reloads,
    )
    match field.kind:
        case "number":
            made.widget = "stepper"
        case "flag" if field.from_sheet or field.value is None:
            made.widget, made.options = "chips", {"yes": Option("Yes"), "no": Option("No")}
        case "flag":
            made.widget = "switch"
        case "long-text":
            made.widget = "paragraphs"
        case "choice" if not field.open:
            made.widget, made.value = "chips" if _few(field.choices) else "menu", field.value or ""
        case "choices" if not (field.open or _amounts(field.choices)):
            made.widget, made.value = "ticks", tuple(field.value or ())
        case "levels" if not field.open:
            made.widget, made.value = "levels", dict(field.value or {})
        case "numbers" | "choices" | "levels":
            made.widget = "list"
    return made


def typed(form: type[Form], sent: ImmutableMultiDict[str, Any], *, blanks: bool = False) -> dict[str, Any]:
    return typed_fields(_fields_of(form), sent, blanks=blanks)


def typed_fields(fields: Iterable[FormField], sent: ImmutableMultiDict[str, Any], *, blanks: bool) -> dict[str, Any]:
    """A form's values, out of all that a page sent. Fields that were left empty are left out, unless `blanks`."""
    raw: dict[str, Any] = {}
    named = {key.partition(":")[0] for key in sent}
    for name, many in [(field.name, field.several) for field in fields if field.name in named]:
        texts = [each for each in sent.getlist(name) if isinstance(each, str) and each.strip()]
        levels = {
            key.partition(":")[2]: n for key, n in sent.items() if key.startswith(f"{name}:") and n not in ("", "0")
        }
        if levels or texts:
            raw[name] = levels or (texts if many and len(texts) > 1 else texts[-1])
        elif blanks and name in sent:
            raw[name] = ""
    return raw


@cache
def _fields_of(form: type[Form]) -> list[FormField]:
    return [form_field(each, None) for each in form.parameters().values()]


def _few(options: Mapping[str, Option]) -> bool:
    """Whether they fit on a line or two."""
    letters = sum(len(option.label) for option in options.values())
    return (
        len(options) <= MOST_CHIPS and letters <= MOST_LETTERS and not any(option.depth for option in options.values())
    )


def _amounts(options: Mapping[str, Option]) -> bool:
    """Numbers and dice can come twice in a list, which ticks cannot say."""
    return bool(options) and all(re.fullmatch(r"d?\d+", option.label) for option in options.values())
