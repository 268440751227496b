"""The one description of a game's sheet, from which every format is written and read."""

from collections.abc import Sequence
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from elsewhen.documents.fields import Field

C = TypeVar("C", bound=Struct)


class Layout(Struct, Generic[C], frozen=True):
    """A sheet's title and its fields, in order.

    Every attribute of `model` but `name` needs a default.
    """

    title: str
    model: type[C]
    fields: Sequence[Field]
    accent: str = "#3d4a5c"
    mood: Literal["plain", "dossier", "storybook", "starlit"] = "plain"
    rules: Sequence[tuple[str, str]] = ()
    """A summary for the printed sheet: pairs of a heading and a sentence or two."""
