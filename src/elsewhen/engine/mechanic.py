"""A rule bound to its arguments, and what it returns."""

from collections.abc import Callable, Hashable
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from msgspec import Struct

from elsewhen.chance import Chance


class Result(Struct, frozen=True):
    """What a mechanic returns. A subclass adds the facts: numbers, flags and short words."""

    outcome: str

    @property
    def facts(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__struct_fields__[1:]}


T = TypeVar("T", bound=Result)
Arguments = ParamSpec("Arguments")


class Mechanic(Struct, Generic[T], frozen=True):
    """A rule with its arguments, waiting for a `Chance`. Equal mechanics share their odds."""

    rule: Callable[..., T]
    arguments: tuple[Hashable, ...]
    keywords: tuple[tuple[str, Hashable], ...]

    def __call__(self, chance: Chance) -> T:
        if not self.keywords:
            return self.rule(chance, *self.arguments)
        return self.rule(chance, *self.arguments, **dict(self.keywords))


def bind(
    rule: Callable[Concatenate[Chance, Arguments], T], *arguments: Arguments.args, **keywords: Arguments.kwargs
) -> Mechanic[T]:
    """Give a rule all its arguments but the `Chance`. They must be hashable."""
    return Mechanic(rule, arguments, tuple(keywords.items()))
