"""Each kind of field as a control on a page, and what a page's form sends back as raw values."""

import re
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct
from starlette.datastructures import ImmutableMultiDict

from elsewhen.engine.fields import Field, Flag, Levels, Many, Number, Option, Pick, Text
from elsewhen.engine.forms import Form, Parameter
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import Refusal

MOST_CHIPS, MOST_LETTERS = 6, 60
FROM_SHEET = "From the sheet"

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
    sticks: bool = False
    """Whether the page offers the same value next time."""
    reloads: bool = False
    """Whether the rest of the form depends on it."""


def control(parameter: Parameter, play: AnyPlay, raw: Any = None) -> Control:
    """A parameter's control, holding `raw` as it was typed or else its default."""
    field = parameter.field
    from_sheet = bool(field.sheet and play.who)
    made = Control(name=parameter.name, label=parameter.label, help=field.help, options=_options(field, play))
    made.blank = FROM_SHEET if from_sheet else None if parameter.required or parameter.default else "Not given"
    value: Any
    try:
        value = field.read(raw, play) if raw not in (None, "") else None if from_sheet else parameter.default
    except Refusal:
        value = None
    made.value = (raw if isinstance(raw, str) else "") if value is None else parameter.write(value, play)
    match field:
        case Number():
            made.widget, made.low, made.high = "stepper", field.low, field.high
        case Flag() if from_sheet or parameter.default is None:
            made.widget, made.options = "chips", {"yes": Option("Yes"), "no": Option("No")}
        case Flag():
            made.widget = "switch"
        case Text():
            made.widget = "paragraphs" if field.long else "line"
        case Pick(open=False):
            made.widget, made.value = "chips" if _few(made.options) else "menu", value or ""
        case Many(each=Pick(open=False)) if not _amounts(made.options):
            made.widget, made.value = "ticks", tuple(value or ())
        case Levels(each=Pick(open=False)):
            made.widget, made.value, made.high = "levels", dict(value or {}), field.high
        case Many() | Levels():
            made.widget = "list"
    return made


def controls(form: type[Form], play: AnyPlay, raw: Mapping[str, Any] | None = None) -> list[Control]:
    return [control(each, play, (raw or {}).get(name)) for name, each in form.parameters().items()]


def typed(form: type[Form], sent: ImmutableMultiDict[str, Any]) -> dict[str, Any]:
    """The values for `Form.read`, out of all that a page sent. Blanks are left out."""
    raw: dict[str, Any] = {}
    for name, parameter in form.parameters().items():
        texts = [each for each in sent.getlist(name) if isinstance(each, str) and each.strip()]
        levels = {
            key.partition(":")[2]: n for key, n in sent.items() if key.startswith(f"{name}:") and n not in ("", "0")
        }
        if levels or texts:
            raw[name] = levels or (texts if isinstance(parameter.field, Many | Levels) else texts[-1])
    return {name: value[0] if isinstance(value, list) and len(value) == 1 else value for name, value in raw.items()}


def _options(field: Field, play: AnyPlay) -> dict[str, Option]:
    match field:
        case Many() | Levels():
            return _options(field.each, play)
        case Number():
            return {str(n) if field.low <= n <= field.high else name: Option(name) for name, n in field.names.items()}
        case Pick():
            return field.options(play)
    return {}


def _few(options: Mapping[str, Option]) -> bool:
    """Whether they fit on a line or two."""
    letters = sum(len(option.label) for option in options.values())
    return (
        len(options) <= MOST_CHIPS and letters <= MOST_LETTERS and not any(option.depth for option in options.values())
    )


def _amounts(options: Mapping[str, Option]) -> bool:
    """Numbers and dice can come twice in a list, which ticks cannot say."""
    return bool(options) and all(re.fullmatch(r"d?\d+", option.label) for option in options.values())
