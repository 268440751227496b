"""The one description of a game's sheet, from which every format is written and read."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Literal, NoReturn, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.documents.fields import Field, Items, Value
from elsewhen.documents.forms import NUMBER, WORDS, YES_OR_NO, Form
from elsewhen.documents.look import LIGHT, Look
from elsewhen.documents.quoting import plain
from elsewhen.refusal import Refusal, quote

C = TypeVar("C", bound=Struct)

UNPLACED = Items("Unplaced", "unplaced", optional=True, rows=0)


class Stationery(Struct, frozen=True):
    """A game's colours and fonts, and the mood whose file in `stationery/` draws its mastheads and frames."""

    look: Look = Look()
    mood: str = "plain"


PLAIN = Stationery()


class Layout(Struct, Generic[C], frozen=True):
    """A sheet's title and its fields, in order.

    Every attribute of `model` but `name` needs a default. One that no field shows gets a line of its own whenever it
    differs from that default, so no format loses it.
    """

    title: str
    model: type[C]
    fields: Sequence[Field]
    accent: str = "#3d4a5c"
    """For the PDFs of a game that has no `Look`."""
    mood: Literal["plain", "dossier", "storybook", "starlit"] = "plain"
    rules: Sequence[tuple[str, str]] = ()
    """A summary for the printed sheet: pairs of a heading and a sentence or two."""
    credit: str = ""
    """For the foot of the printed sheet: whose game it is."""
    hint: str = ""
    """A pattern for a title that people leave above the first field."""
    unsaid: Callable[[C], str | None] = lambda character: None
    """The builder's step to offer after an import, if this character's sheet lacks something that it asks."""

    def blank(self) -> C:
        return self.model(name="")

    def stationery(self, look: Look) -> Stationery:
        return Stationery(Look(light=replace(LIGHT, accent=self.accent)) if look == Look() else look, self.mood)

    def every_field(self) -> list[Field]:
        shown = {field.key.partition(".")[0] for field in (*self.fields, UNPLACED) if isinstance(field, Value)}
        blank = self.blank()
        rest = [_line_for(key, getattr(blank, key)) for key in self.model.__struct_fields__ if key not in shown]
        return [*self.fields, *rest, UNPLACED]


def _line_for(key: str, default: object) -> Value:
    forms: dict[type, Form[Any]] = {str: WORDS, int: NUMBER, bool: YES_OR_NO}
    form = forms.get(type(default), Form(lambda value, _: "", _untypable))
    return Value(key.replace("_", " ").title(), key, form, optional=True)


def _untypable(text: str) -> NoReturn:
    raise Refusal(f"{quote(plain(text))} cannot be typed here, as Elsewhen keeps this line; restore it or remove it.")
