"""What is wrong with a sheet, or worth knowing about it."""

from typing import Literal

from msgspec import Struct


class Problem(Struct, frozen=True, omit_defaults=True):
    """Only an `error` makes a sheet invalid; a `note` is advice. `place` is a line, a field or an item's name."""

    severity: Literal["error", "note"]
    message: str
    place: str | None = None

    def __str__(self) -> str:
        named = not self.place or self.message.startswith(f"{self.place} ")
        return self.message if named else f"{self.place}: {self.message}"
