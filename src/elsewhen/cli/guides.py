"""A game's one-page guides."""

from pathlib import Path

import click

from elsewhen.cli import options
from elsewhen.cli.options import examples
from elsewhen.cli.output import print_json, say
from elsewhen.cli.sheets import paper
from elsewhen.table import Refusal, find_game, read_guide


@click.command(epilog=examples("guide specter", "guide shifter --gm -o running-shifter.pdf"))
@click.argument("game_name", metavar="GAME")
@click.option("--gm", is_flag=True, help="The guide to running it, and not to playing it.")
@click.option("-o", "--output", "file", type=options.FILE, help="Write it as a .pdf of one sheet.")
@paper
@options.force
@options.as_json
def guide(game_name: str, gm: bool, file: Path | None, paper: str, force: bool, as_json: bool) -> None:
    """Learn a game from one page."""
    found = read_guide(find_game(game_name), "gm" if gm else "player")
    if file:
        if file.suffix.lower() != ".pdf":
            raise Refusal("A guide is written as a PDF; give a name that ends in .pdf.")
        options.write_file(file, found.pdf(paper), force=force, ask=options.may_ask(as_json))
    text = f"Wrote {found.title} to {file}." if file else found.text
    if as_json:
        print_json({"game": found.game, "file": file, "text": text})
    else:
        say("\n".join(click.wrap_text(line, 100) for line in text.splitlines()))
