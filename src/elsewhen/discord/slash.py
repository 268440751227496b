"""Slash commands, and how any number of them are fitted to Discord's limits."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from msgspec import Struct

from elsewhen.discord.context import CommandContext, Reply
from elsewhen.discord.render.messages import cut

MOST_OPTIONS = 25
"""Also the most subcommands, choices and suggestions."""
MOST_CHARACTERS = 8000
LONGEST_NAME = 32
LONGEST_TEXT = 100
LONGEST_VALUE = 6000
SUBCOMMAND = 1
KINDS = {"text": 3, "number": 4, "flag": 5, "file": 11}

Values: TypeAlias = Mapping[str, Any]
"""What was given for a command's options, by their keys."""
Suggest: TypeAlias = Callable[[CommandContext, Values, str], Mapping[str, str]]
"""From the other options and what is typed so far, to labels by value."""


class CommandOption(Struct, frozen=True):
    key: str
    help: str
    kind: Literal["text", "number", "flag", "file"] = "text"
    required: bool = False
    choices: Mapping[str, str] = {}
    suggest: Suggest | None = None
    bounds: tuple[int, int] | None = None
    longest: int = LONGEST_VALUE

    @property
    def name(self) -> str:
        return self.key.replace("_", "-")[:LONGEST_NAME]

    def payload(self) -> dict[str, Any]:
        payload = _named(self.name, self.help) | {"type": KINDS[self.kind], "required": self.required}
        if self.choices:
            payload["choices"] = [{"name": cut(label, LONGEST_TEXT), "value": v} for v, label in self.choices.items()]
        elif self.kind == "text":
            payload |= {"autocomplete": bool(self.suggest), "max_length": min(self.longest, LONGEST_VALUE)}
        elif self.bounds:
            payload["min_value"], payload["max_value"] = self.bounds
        return payload


class SlashCommand(Struct, frozen=True):
    name: str
    help: str
    run: Callable[[CommandContext, Values], Reply]
    options: Sequence[CommandOption] = ()

    def payload(self) -> dict[str, Any]:
        required_first = sorted(self.options, key=lambda option: not option.required)
        return _named(self.name, self.help) | {"options": [option.payload() for option in required_first]}


class CommandGroup(Struct, frozen=True):
    name: str
    help: str
    commands: Sequence[SlashCommand]

    def payload(self) -> dict[str, Any]:
        subcommands = [command.payload() | {"type": SUBCOMMAND} for command in self.commands]
        return _named(self.name, self.help) | {"options": subcommands}


def groups(name: str, help: str, commands: Iterable[SlashCommand]) -> Iterator[CommandGroup]:
    """One group, and where Discord will not take so much under one name, `name-2` and so on."""
    filling: list[SlashCommand] = []
    number, title = 1, name
    for command in commands:
        if (
            len(filling) == MOST_OPTIONS
            or _size(CommandGroup(title, help, [*filling, command]).payload()) > MOST_CHARACTERS
        ):
            yield CommandGroup(title, help, filling)
            number, filling = number + 1, []
            title = f"{name[: LONGEST_NAME - 3]}-{number}"
        filling.append(command)
    if filling:
        yield CommandGroup(title, help, filling)


def by_path(menu: Iterable[SlashCommand | CommandGroup]) -> dict[tuple[str, ...], SlashCommand]:
    paths: dict[tuple[str, ...], SlashCommand] = {}
    for item in menu:
        if isinstance(item, SlashCommand):
            paths[item.name[:LONGEST_NAME],] = item
        else:
            paths |= {(item.name[:LONGEST_NAME], each.name[:LONGEST_NAME]): each for each in item.commands}
    return paths


def _named(name: str, help: str) -> dict[str, Any]:
    return {"name": name[:LONGEST_NAME], "description": cut(help or name, LONGEST_TEXT)}


def _size(payload: Mapping[str, Any]) -> int:
    own = sum(len(payload.get(key, "")) for key in ("name", "description", "value"))
    return own + sum(map(_size, (*payload.get("options", ()), *payload.get("choices", ()))))
