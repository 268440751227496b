"""Making, finding and moving campaigns."""

from pathlib import Path

import click

from elsewhen.cli import options
from elsewhen.cli.options import examples
from elsewhen.cli.output import print_json, say, show_table
from elsewhen.table import Campaign, find_game


def _done(campaign: Campaign, sentence: str, as_json: bool) -> None:
    if as_json:
        print_json({"id": campaign.id, "name": campaign.name, "game": campaign.game, "text": sentence})
    else:
        say(sentence)


@click.command(epilog=examples('new "Thursday nights" --game continuum', "new Trial --game specter --demo"))
@click.argument("name")
@click.option("--game", required=True, metavar="GAME", help="The game to play.")
@click.option("--demo", is_flag=True, help="Start with the demo's characters and scenario.")
@click.option("--adventure", is_flag=True, help="Start with the party and pages of an adventure of three evenings.")
@options.rule
@options.pack
@options.as_json
def new(
    name: str, game: str, demo: bool, adventure: bool, rules: tuple[str, ...], packs: tuple[Path, ...], as_json: bool
) -> None:
    """Start a campaign, and make it the current one."""
    campaigns = options.campaigns()
    if demo and adventure:
        raise click.UsageError("Give --demo or --adventure, not both.")
    if (demo or adventure) and (rules or packs):
        ready = "demo" if demo else "adventure"
        raise click.UsageError(f"The {ready} has its own rulings and pack; leave out --rule and --pack.")
    if demo:
        session = campaigns.start_demo(find_game(game), name)
        hint = "See the party with elsewhen show"
    elif adventure:
        session = campaigns.start_adventure(find_game(game), name)
        hint = 'Read it with elsewhen pages show "Start here"'
    else:
        session = campaigns.create(name, game, options.pairs(rules), options.pack_files(packs))
        hint = "Bring in characters with elsewhen add SHEET"
    campaigns.make_current(session.campaign)
    _done(session.campaign, f"Started {session.campaign.name}. {hint}, or open the table with elsewhen serve.", as_json)


@click.command(epilog=examples("campaigns --all"))
@click.option("--all", "archived", is_flag=True, help="List the archived ones too.")
@options.as_json
def campaigns(archived: bool, as_json: bool) -> None:
    """List the campaigns."""
    database = options.campaigns()
    listed, current = [each for each in database.all() if archived or not each.archived], database.current()
    if as_json:
        print_json({"campaigns": listed, "current": current})
    elif listed:
        rows = [[each.name, each.game, _status(each, current)] for each in listed]
        show_table([["Campaign", "Game", ""], *rows])
    else:
        say("There is no campaign yet; start one with elsewhen new NAME --game GAME.")


def _status(campaign: Campaign, current: str | None) -> str:
    status = "archived" if campaign.archived else "current" if campaign.id == current else ""
    return f"{status} (id {campaign.id}, of {campaign.owner})".strip() if campaign.owner else status


@click.command(epilog=examples('use "Thursday nights"'))
@click.argument("name")
@options.as_json
def use(name: str, as_json: bool) -> None:
    """Make a campaign the current one, so that -c can be left out."""
    session = options.session(name)
    options.campaigns().make_current(session.campaign)
    _done(session.campaign, f"{session.campaign.name} is now the current campaign.", as_json)


@click.command(epilog=examples('rename "Friday nights" -c "Thursday nights"'))
@click.argument("name")
@options.campaign
@options.as_json
def rename(name: str, campaign: str | None, as_json: bool) -> None:
    """Give a campaign another name."""
    session = options.session(campaign)
    renamed = session.rename(name)
    _done(renamed, f"{session.campaign.name} is now called {renamed.name}.", as_json)


@click.command(epilog=examples('archive -c "Thursday nights"'))
@click.option("--restore", is_flag=True, help="Bring it back into play.")
@options.campaign
@options.as_json
def archive(restore: bool, campaign: str | None, as_json: bool) -> None:
    """Put a campaign away. It can still be read and exported."""
    session = options.session(campaign)
    session.archive(not restore)
    _done(session.campaign, f"{session.campaign.name} is {'back in play' if restore else 'archived'}.", as_json)


@click.command(epilog=examples("export thursday.json"))
@click.argument("file", type=options.FILE)
@options.campaign
@options.force
@options.as_json
def export(file: Path, campaign: str | None, force: bool, as_json: bool) -> None:
    """Write a whole campaign to one JSON file, secrets included."""
    session = options.session(campaign)
    options.write_file(file, session.export(), force=force, ask=options.may_ask(as_json))
    _done(session.campaign, f"Wrote {session.campaign.name} to {file}.", as_json)


@click.command("import", epilog=examples('import thursday.json --name "Thursday, again"'))
@click.argument("file", type=options.FILE)
@click.option("--name", metavar="NAME", help="What to call it here.")
@options.as_json
def import_(file: Path, name: str | None, as_json: bool) -> None:
    """Make a new campaign from an export or a backup."""
    from elsewhen.table import EXPORT_BYTES

    campaigns = options.campaigns()
    session = campaigns.import_(options.read_file(file, EXPORT_BYTES), name)
    campaigns.make_current(session.campaign)
    _done(session.campaign, f"Imported {session.campaign.name}, which is now the current campaign.", as_json)
