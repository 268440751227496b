"""What a game shows of a character or of its world, in pieces that every front end can draw."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from elsewhen.engine.actions import Action


class Meter(Struct, frozen=True):
    """A number out of a most, drawn as dots when that is small."""

    label: str
    value: int
    most: int
    harmful: bool = False
    """Whether more is worse, as with damage."""
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.label} {self.value}/{self.most}" + (f" ({self.detail})" if self.detail else "")


class Fact(Struct, frozen=True):
    label: str
    text: str
    source: str = ""
    """Whose content it is, when it comes from a pack."""
    depth: int = 0

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.label, self.text))) + (f" ({self.source})" if self.source else "")


class Button(Struct, frozen=True):
    """Opens an action's form with some values filled in, for the panel's character unless `who` names another."""

    label: str
    action: type[Action]
    values: Mapping[str, str] = {}
    detail: str = ""
    """The number on it, such as `4d6`."""
    text: str = ""
    """A line under it."""
    depth: int = 0
    who: str | None = None

    def __str__(self) -> str:
        return f"{self.label} {self.detail}".strip() + (f" — {self.text}" if self.text else "")


class Picture(Struct, frozen=True):
    """A Jinja template in the game's `pictures` folder. Where it cannot be drawn or seen, `text` says the same."""

    template: str
    context: Mapping[str, Any]
    text: str

    def __str__(self) -> str:
        return self.text


Item: TypeAlias = Meter | Fact | Button | Picture


class Panel(Struct, frozen=True):
    title: str
    items: Sequence[Item]
    folded: bool = False
    rule: str | None = None
    """The section of the game's reference that explains it."""
