"""`elsewhen pack`: checking and using packs, and making a campaign's own content."""

from collections.abc import Sequence
from pathlib import Path

import click

from elsewhen.cli import options
from elsewhen.cli.asking import show_report
from elsewhen.cli.options import examples
from elsewhen.cli.output import print_json, say, show_odds, show_table
from elsewhen.table import (
    Action,
    ContentDraft,
    FormField,
    Refusal,
    copy_starter_pack,
    find_game,
    fold,
    game_of_packs,
    listing,
    quote,
)


@click.group(epilog=examples("pack copy shifter ours.toml", "pack check ours.toml"))
def pack() -> None:
    """Make your own content, and check, use or save packs of it."""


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
    """Lay packs over a campaign's other packs. Its own edits stay on top."""
    if not (files or afresh):
        raise Refusal("Give a pack's file, or --afresh to go back to the starter pack.")
    show_report(options.session(campaign).use_packs(options.pack_files(files), afresh=afresh), None, as_json)


@pack.command(epilog=examples("pack show", "pack show weapons", "pack show weapons Sword", "pack show weapons --new"))
@click.argument("section", required=False)
@click.argument("name", required=False)
@click.option("--new", is_flag=True, help="Show the fields of a new thing in the section.")
@options.campaign
@options.as_json
def show(section: str | None, name: str | None, new: bool, campaign: str | None, as_json: bool) -> None:
    """List a campaign's content by section, the things in one, or one thing's fields."""
    content = options.session(campaign).content
    if section is None:
        headings = ["section", "things", "yours"]
        rows = [[each.name, len(each.items), listing((i.name for i in each.own), "and")] for each in content.sections()]
    elif name or new:
        headings = ["field", "value", "help"]
        rows = [[each.name, each.text, _help(each)] for each in content.form(section, name).body.every_field()]
    else:
        headings = ["name", "id", "status"]
        rows = [[item.name, item.id, item.status] for item in content.form(section).section.items]
    if as_json:
        print_json({"rows": [dict(zip(headings, row, strict=True)) for row in rows]})
    else:
        show_table([[*map(str.capitalize, headings)], *([str(cell).replace("\n", " / ") for cell in r] for r in rows)])


@pack.command(
    "set", epilog=examples('pack set weapons "Boat hook" bonus=2 --try', "pack set tables Weather rows=Fog rows=Rain")
)
@click.argument("section")
@click.argument("name")
@click.argument("values", nargs=-1, metavar="[FIELD=VALUE]...")
@click.option("--try", "trying", is_flag=True, help="Show what it would do in play, and save nothing.")
@options.campaign
@options.as_json
def set_(section: str, name: str, values: Sequence[str], trying: bool, campaign: str | None, as_json: bool) -> None:
    """Make a thing in a campaign's content, or change the one of that name. Repeat a field for each item of a list."""
    content = options.session(campaign).content
    form = content.form(section)
    known = any(fold(name) in (fold(item.name), fold(item.id)) for item in form.section.items)
    fields = (content.form(section, name) if known else form).body.every_field()
    draft = ContentDraft(section, name if known else None, ({} if known else {"name": name}) | _typed(values, fields))
    if not trying:
        show_report(content.save(draft), None, as_json)
    elif as_json:
        print_json(content.try_out(draft))
    else:
        show_odds(content.try_out(draft), Action)


@pack.command(epilog=examples("pack remove weapons Chainsaw"))
@click.argument("section")
@click.argument("name")
@options.campaign
@options.as_json
def remove(section: str, name: str, campaign: str | None, as_json: bool) -> None:
    """Take a thing out of a campaign's content."""
    show_report(options.session(campaign).content.remove(section, name), None, as_json)


@pack.command(epilog=examples("pack restore weapons Chainsaw"))
@click.argument("section")
@click.argument("name")
@options.campaign
@options.as_json
def restore(section: str, name: str, campaign: str | None, as_json: bool) -> None:
    """Put a thing that you changed or removed back as its pack has it."""
    show_report(options.session(campaign).content.restore(section, name), None, as_json)


@pack.command(epilog=examples("pack save ours.toml"))
@click.argument("file", type=options.FILE)
@options.campaign
@options.force
@options.as_json
def save(file: Path, campaign: str | None, force: bool, as_json: bool) -> None:
    """Save what you made, changed and removed in a campaign as a pack."""
    options.write_file(file, options.session(campaign).content.as_pack(), force=force, ask=options.may_ask(as_json))
    text = f"Wrote the campaign's own content to {file}."
    print_json({"file": str(file), "text": text}) if as_json else say(text)


def _typed(values: Sequence[str], fields: Sequence[FormField]) -> dict[str, str]:
    """A field that is given again gets a line for each value, if it can hold several."""
    lists = {fold(each.name) for each in fields if each.several or each.kind == "long-text"}
    typed: dict[str, str] = {}
    for text in values:
        [(name, value)] = options.pairs([text], "bonus=2").items()
        if (name := fold(name)) in typed and name not in lists:
            raise Refusal(f"{quote(name)} comes twice; give it once.")
        typed[name] = f"{typed[name]}\n{value}" if name in typed else value
    return typed


def _help(field: FormField) -> str:
    return ": ".join(filter(None, (field.help or field.label, listing(field.choices))))
