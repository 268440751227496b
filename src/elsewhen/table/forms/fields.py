"""One field of a form, with its present value and its choices."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from elsewhen.engine.fields import Field, Flag, Levels, Many, Number, Option, Pick, Text, Who
from elsewhen.engine.forms import Parameter
from elsewhen.engine.play import AnyPlay
from elsewhen.refusal import Refusal
from elsewhen.table.actions.calls import term

FROM_SHEET = "From the sheet"

FieldKind: TypeAlias = Literal["number", "flag", "text", "long-text", "choice", "numbers", "choices", "levels"]


class FormField(Struct, kw_only=True):
    name: str
    label: str
    help: str = ""
    kind: FieldKind = "text"
    text: str = ""
    """Its value as someone would type it."""
    value: Any = None
    """Its value as it is read: a number, a flag, an id, a tuple of those, or levels by id."""
    choices: Mapping[str, Option] = {}
    """By what to send for each. For a number, the named values."""
    open: bool = False
    """Whether text that is not among the choices will do."""
    varying: bool = False
    """Whether its choices depend on a campaign or a character."""
    character: bool = False
    """Whether it names a character."""
    required: bool = False
    blank: str | None = None
    """What leaving it empty means, if it may be left empty."""
    from_sheet: bool = False
    """Whether a character's sheet fills it in when it is left empty."""
    low: int = 0
    high: int = 0
    """The range of a number or a level, or the length of a text."""
    folded: bool = False
    """It is seldom needed, or is settled already, so a form tucks it away."""
    positional: bool = False
    campaign: bool = False
    """It means something only in a campaign."""
    reloads: bool = False
    """Whether the rest of the form depends on it."""
    remembered: bool = False
    """Whether it is a habit, such as using real dice, that the next form should start with."""

    @property
    def chosen_detail(self) -> str:
        """What is said of the option that is picked, such as its cost."""
        return self.choices[self.value].detail if self.kind == "choice" and self.value in self.choices else ""

    @property
    def term(self) -> str:
        """Its label and value, as a call is read out."""
        return term(self.label, self.value, self.text)

    @property
    def several(self) -> bool:
        """Whether it takes a list of values."""
        return self.kind in ("numbers", "choices", "levels")

    @property
    def flag(self) -> str:
        return self.name.replace("_", "-")


def form_field(parameter: Parameter, play: AnyPlay | None, raw: Any = None) -> FormField:
    """A parameter's field, holding `raw` as it was typed or else its default. Without a play, fixed choices only."""
    field = parameter.field
    each = field.each if isinstance(field, Many | Levels) else field
    varying = isinstance(each, Pick) and callable(each.among)
    made = FormField(
        name=parameter.name,
        label=parameter.label,
        help=field.help,
        kind=_kind(field),
        choices={} if varying and play is None else _choices(each, play),
        open=isinstance(each, Pick) and each.open,
        varying=varying,
        character=isinstance(each, Who),
        required=parameter.required,
        from_sheet=bool(field.sheet and (play is None or play.who)),
        folded=field.folded,
        positional=field.positional,
        campaign=field.campaign,
    )
    made.blank = FROM_SHEET if made.from_sheet else parameter.blank
    match field:
        case Number(low=low, high=high) | Many(each=Number(low=low, high=high)):
            made.low, made.high = low, high
        case Levels():
            made.high = field.high
        case Text():
            made.high = field.most
    if raw in (None, "") or play is None:
        made.value = None if made.from_sheet and play else parameter.default
    else:
        try:
            made.value = field.read(raw, play)
        except Refusal:
            made.text = raw if isinstance(raw, str) else ""
    if made.value is not None and not (varying and play is None):
        made.text = parameter.write(made.value, play)
    return made


def _kind(field: Field) -> FieldKind:
    match field:
        case Text():
            return "long-text" if field.long else "text"
        case Many():
            return "numbers" if isinstance(field.each, Number) else "choices"
        case Number():
            return "number"
        case Flag():
            return "flag"
    return "levels" if isinstance(field, Levels) else "choice"


def _choices(field: Field, play: AnyPlay | None) -> dict[str, Option]:
    if isinstance(field, Number):
        return {str(n) if field.low <= n <= field.high else name: Option(name) for name, n in field.names.items()}
    return field.options(play) if isinstance(field, Pick) else {}
