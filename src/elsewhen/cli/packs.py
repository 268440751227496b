"""`elsewhen pack`: checking a group's own content, and copying out the starter pack to edit."""

from collections.abc import Sequence
from pathlib import Path

import click

from elsewhen.cli import options
from elsewhen.cli.asking import show_report
from elsewhen.cli.options import examples
from elsewhen.cli.output import print_json, say
from elsewhen.table import Refusal, copy_starter_pack, find_game, game_of_packs, listing


@click.group(epilog=examples("pack copy shifter ours.toml", "pack check ours.toml"))
def pack() -> None:
    """Check or start a pack of your own content."""


@pack.command(epilog=examples("pack check ours.toml"))
@click.argument("files", nargs=-1, required=True, type=options.FILE)
@options.as_json
def check(files: Sequence[Path], as_json: bool) -> None:
    """Check packs, laid in order over the starter pack. A broken one is refused, with its faults."""
    texts = options.pack_files(files)
    game = game_of_packs(texts)
    counts = {section: len(things) for section, things in game.content(texts).items() if isinstance(things, dict)}
    held = listing((f"{section} {count}" for section, count in counts.items()), "and") or "nothing"
    text = f"{listing(texts, 'and')} can be used with {game.title}, which then has {held}."
    print_json({"game": game.name, "valid": True, "sections": counts, "text": text}) if as_json else say(text)


@pack.command(epilog=examples("pack copy specter ours.toml"))
@click.argument("game_name", metavar="GAME")
@click.argument("file", required=False, type=options.FILE)
@options.force
@options.as_json
def copy(game_name: str, file: Path | None, force: bool, as_json: bool) -> None:
    """Copy out a game's starter pack to edit, by default as GAME.toml."""
    game = find_game(game_name)
    file = file or Path(f"{game.name}.toml")
    options.write_file(file, copy_starter_pack(game), force=force, ask=options.may_ask(as_json))
    text = f"Wrote {game.title}'s starter pack to {file}. Edit it, and then play with --pack {file}."
    print_json({"game": game.name, "file": str(file), "text": text}) if as_json else say(text)


@pack.command(epilog=examples("pack use ours.toml -c Thursday"))
@click.argument("files", nargs=-1, type=options.FILE)
@click.option("--afresh", is_flag=True, help="Start again from the starter pack, and not from the campaign's copy.")
@options.campaign
@options.as_json
def use(files: Sequence[Path], afresh: bool, campaign: str | None, as_json: bool) -> None:
    """Lay packs over a campaign's own copy of its content."""
    if not (files or afresh):
        raise Refusal("Give a pack's file, or --afresh to go back to the starter pack.")
    show_report(options.session(campaign).use_packs(options.pack_files(files), afresh=afresh), None, as_json)
