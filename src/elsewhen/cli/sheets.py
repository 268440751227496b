"""`elsewhen sheet`: making, checking, converting and printing characters."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

import click
from msgspec.structs import replace

from elsewhen.cli import options
from elsewhen.cli.options import examples
from elsewhen.cli.output import complain, print_json, say
from elsewhen.table import (
    MOST_BYTES,
    PAPERS,
    Answers,
    Builder,
    Problem,
    Refusal,
    Sheet,
    check_sheet,
    find_game,
    format_of,
    game_of_packs,
    read_name,
    read_sheet,
    write_sheet,
)

game_option = click.option("--game", "game_name", metavar="GAME", help="The game, if the sheet does not show it.")
output = click.option("-o", "--output", "file", type=options.FILE, help="Write a .txt, .md, .rtf, .json or .pdf file.")
paper = click.option(
    "--paper", type=click.Choice([*PAPERS], case_sensitive=False), default="a4", help="For a PDF; A4 by default."
)


@click.group(epilog=examples("sheet new continuum", "sheet check bill.rtf", "sheet convert bill.rtf bill.pdf"))
def sheet() -> None:
    """Make, check, convert and print characters."""


@sheet.command(epilog=examples("sheet new specter", "sheet new shifter --random --name Ada -o ada.pdf"))
@click.argument("game_name", metavar="GAME")
@click.option("--random", "rolled", is_flag=True, help="Roll the whole character, and ask nothing.")
@click.option("--name", metavar="NAME", default="", help="What to call the character.")
@options.seed
@output
@paper
@options.pack
@options.rule
@options.force
@options.as_json
def new(
    game_name: str,
    rolled: bool,
    name: str,
    seed: int | None,
    file: Path | None,
    paper: str,
    packs: Sequence[Path],
    rules: Sequence[str],
    force: bool,
    as_json: bool,
) -> None:
    """Make a character, step by step or at random."""
    game = find_game(game_name)
    pack, rulings = game.packed(options.pack_files(packs)), game.ruled(options.pairs(rules))
    name = read_name(name)
    if file:
        format_of(file.name)

    def start(answers: Answers) -> Builder:
        return Builder(game, lambda: pack, rulings, answers)

    if rolled:
        character = start({}).finish(Random(seed))
        character.name = name or character.name
    elif options.may_ask(as_json):
        from elsewhen.cli.builder import build

        character = build(start, Random(seed), name)
    else:
        raise Refusal(
            "The builder asks questions, so it needs a terminal and no --json; add --random to have it rolled."
        )
    made = check_sheet(game, character, pack, rulings)
    if rolled:
        _deliver(made, file, paper, force, as_json)
    else:
        _save(made, file, paper, force)


@sheet.command(epilog=examples("sheet check bill.rtf", "sheet check ada.txt --pack ours.toml --rule skill-points=800"))
@click.argument("file", type=options.FILE)
@game_option
@options.pack
@options.rule
@options.as_json
def check(file: Path, game_name: str | None, packs: Sequence[Path], rules: Sequence[str], as_json: bool) -> None:
    """List every rule that a sheet breaks, and any advice. The exit status is 1 if it breaks one."""
    read = _read(file, game_name, packs, rules)
    if as_json:
        print_json(read.as_json())
    else:
        show_problems(read.problems)
        verdict = f"is a legal {read.game.title} character" if read.valid else f"breaks {read.game.title}'s rules"
        say(f"{read.character.name or file.name} {verdict}.", fg="green" if read.valid else "red", bold=True)
    if not read.valid:
        raise SystemExit(1)


@sheet.command(epilog=examples("sheet convert bill.docx bill.rtf", "sheet convert ada.txt ada.pdf --paper letter"))
@click.argument("file", type=options.FILE)
@click.argument("out", type=options.FILE)
@game_option
@paper
@options.pack
@options.rule
@options.force
@options.as_json
def convert(
    file: Path,
    out: Path,
    game_name: str | None,
    paper: str,
    packs: Sequence[Path],
    rules: Sequence[str],
    force: bool,
    as_json: bool,
) -> None:
    """Write a sheet in the format that OUT's ending names: .txt, .md, .rtf, .json or .pdf."""
    format_of(out.name)
    read = _read(file, game_name, packs, rules)
    if options.may_ask(as_json):
        from elsewhen.cli.builder import complete

        read = complete(read, read.game.ruled(options.pairs(rules)))
    _deliver(read, out, paper, force, as_json)


@sheet.command(epilog=examples("sheet show bill.docx"))
@click.argument("file", type=options.FILE)
@game_option
@options.pack
@options.rule
@options.as_json
def show(file: Path, game_name: str | None, packs: Sequence[Path], rules: Sequence[str], as_json: bool) -> None:
    """Show a sheet as it was understood."""
    _deliver(_read(file, game_name, packs, rules), None, "a4", False, as_json)


@sheet.command(epilog=examples("sheet blank continuum -o blank.pdf --paper letter"))
@click.argument("game_name", metavar="GAME")
@output
@paper
@options.pack
@options.force
@options.as_json
def blank(game_name: str, file: Path | None, paper: str, packs: Sequence[Path], force: bool, as_json: bool) -> None:
    """Write a blank sheet, to print or to type in."""
    game = find_game(game_name)
    pack = game.packed(options.pack_files(packs))
    document = write_sheet(game, None, format_of(file.name) if file else "txt", pack, paper=paper)
    if file:
        options.write_file(file, document.content, force=force, ask=options.may_ask(as_json))
    text = f"Wrote a blank {game.title} sheet to {file}." if file else document.content.decode().rstrip()
    print_json({"game": game.name, "file": file, "text": text}) if as_json else say(text)


def show_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        place = f" ({problem.place})" if problem.place else ""
        say(f"{problem.severity.capitalize()}{place}: {problem.message}", bold=problem.severity == "error")


def _read(file: Path, game_name: str | None, packs: Sequence[Path], rules: Sequence[str]) -> Sheet:
    texts = options.pack_files(packs)
    game = find_game(game_name) if game_name else game_of_packs(texts) if texts else None
    pack = game.packed(texts) if game else None
    return read_sheet(options.read_file(file, MOST_BYTES), file.name, game, pack, options.pairs(rules))


def _deliver(made: Sheet, file: Path | None, paper: str, force: bool, as_json: bool) -> None:
    """Writes the file. Without one the sheet alone is printed, so that it can be redirected."""
    document = write_sheet(made.game, made.character, format_of(file.name) if file else "txt", made.pack, paper=paper)
    made = replace(made, problems=[*made.problems, *document.notes])
    if file:
        options.write_file(file, document.content, force=force, ask=options.may_ask(as_json))
    text = f"Wrote {made.character.name or 'the sheet'} to {file}." if file else document.content.decode().rstrip("\n")
    if as_json:
        print_json(made.as_json() | {"file": file, "text": text})
    elif file:
        show_problems(made.problems)
        say(text)
    else:
        say(text)
        for problem in made.problems:
            complain(f"{problem.severity.capitalize()}: {problem}")


def _save(made: Sheet, file: Path | None, paper: str, force: bool) -> None:
    """Asks for another file until one can be written, so that a character made by hand is not lost."""
    document = write_sheet(made.game, made.character, "txt", made.pack)
    say("\n" + document.content.decode())
    while True:
        try:
            file = file or click.prompt(
                "Save as (.txt, .md, .rtf, .json or .pdf)", document.filename, type=options.FILE
            )
            return _deliver(made, file, paper, force, as_json=False)
        except Refusal as refusal:
            complain(str(refusal))
            file, force = None, False
