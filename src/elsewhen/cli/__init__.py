"""The command line: parse, call the table, render. A command's module is imported only when it is run."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

import click

from elsewhen.cli.output import complain, prepare_terminal
from elsewhen.table import Refusal, find_game, game_names, unknown

SECTIONS = {
    "At the table": {"demo": "serving", "serve": "serving", "discord": "bot", "tour": "tour", "guide": "guides"},
    "Any dice": {"roll": "dice", "odds": "dice"},
    "Characters and content": {"sheet": "sheets", "pack": "packs"},
    "Campaigns": dict.fromkeys(("new", "campaigns", "use", "rename", "archive", "export", "import"), "campaigns"),
    "In a campaign": dict.fromkeys(("add", "take", "show", "log", "answer", "undo", "redo"), "playing"),
    "The notebook": {"pages": "pages"},
    "People": {"players": "players"},
    "Set-up": {"completion": "completion"},
}
"""The module of each command, under the headings of `--help`. The command is its function of the same name."""
MODULES = {command: module for commands in SECTIONS.values() for command, module in commands.items()}

EXAMPLES = """\b
Examples:
  elsewhen demo
  elsewhen continuum check --pool 4 --difficulty hard
  elsewhen specter act --die d8 --difficulty 5 --clutch 1 --odds"""


@contextmanager
def _refusing(ctx: click.Context) -> Iterator[None]:
    """Turn bad input into one sentence and exit status 2."""
    try:
        yield
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        complain(f"{error.format_message()} See {(error.ctx or ctx).command_path} --help.")
        ctx.exit(2)
    except Refusal as refusal:
        complain(str(refusal))
        ctx.exit(2)


@cache
def _collect_garbage_seldom() -> None:
    """Most of a short command's objects are modules, which are not worth searching while it runs or as it ends."""
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)


class Elsewhen(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        """On Windows, Click would expand `*`, `~` and `%NAME%` even in quoted text, such as a note or `2d6*3`."""
        prepare_terminal()
        _collect_garbage_seldom()
        return super().main(*args, windows_expand_args=False, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in self._sections().values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in MODULES:
            module = import_module(f"elsewhen.cli.{MODULES[cmd_name]}")
            command: click.Command = getattr(module, "import_" if cmd_name == "import" else cmd_name)
            return command
        from elsewhen.cli.actions import COMMON_COMMANDS, ActionCommand, GameGroup

        if cmd_name.lower() in game_names():
            return GameGroup(find_game(cmd_name))
        if cmd_name in COMMON_COMMANDS:
            return ActionCommand(COMMON_COMMANDS[cmd_name])
        if ctx.resilient_parsing:
            return None
        raise unknown(cmd_name, self.list_commands(ctx), "command")

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in self._sections().items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(title):
                formatter.write_dl([(name, each.get_short_help_str(200)) for name, each in commands.items() if each])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _refusing(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _refusing(ctx):
            return super().invoke(ctx)

    def _sections(self) -> dict[str, list[str]]:
        from elsewhen.cli.actions import COMMON_COMMANDS

        sections = {"Games": game_names()} | {title: [*commands] for title, commands in SECTIONS.items()}
        sections["In a campaign"] += [name for name in COMMON_COMMANDS if name not in MODULES]
        return sections


@click.group(
    "elsewhen",
    cls=Elsewhen,
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="elsewhen", prog_name="elsewhen")
@click.pass_context
def main(ctx: click.Context) -> None:
    """An unofficial table companion for Shifter, Continuum and Specter."""
    if os.environ.get("NO_COLOR"):
        ctx.color = False
