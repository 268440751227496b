"""Binding a channel to a campaign, and taking seats at it."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from elsewhen.discord import looking, playing
from elsewhen.discord.commands import Command, Group, Option, Values
from elsewhen.discord.messages import File, Message, escaped, pages, pieces
from elsewhen.discord.suggestions import matching
from elsewhen.discord.visits import Reply, Visit
from elsewhen.engine.building import Builder
from elsewhen.engine.state import Character
from elsewhen.refusal import Refusal, listing
from elsewhen.table.access.keys import link_path
from elsewhen.table.sheets import FORMATS, read_sheet, write_sheet
from elsewhen.table.table import Table

NAME = Option("name", "What to call them", longest=200)


def _start(visit: Visit, values: Values) -> Reply:
    _check_posting(visit)
    return _welcome(
        visit, visit.channels.start(visit.place, values["name"], values["game"], demo=values.get("demo", False))
    )


def _bind(visit: Visit, values: Values) -> Reply:
    _check_posting(visit)
    return _welcome(visit, visit.channels.bind(visit.place, values["link"]))


def _resume(visit: Visit, values: Values) -> Reply:
    _check_posting(visit)
    return _welcome(visit, visit.channels.resume(visit.place, values["name"]))


def _check_posting(visit: Visit) -> None:
    if visit.place.server and not visit.may_post:
        raise Refusal("The bot cannot post here; let it view this channel, send messages and embed links.")


def _welcome(visit: Visit, table: Table) -> Reply:
    """The private reply comes first: Discord shows a command's options, the link among them, with the first."""
    free = listing(visit.channels.unclaimed(table).values())
    claim = f"Play {escaped(free)} with `/character claim`, or bring" if free else "Bring"
    campaign = f"**{escaped(table.campaign.name)}**, a campaign of {escaped(table.game.title)}"
    lines = [
        f"This channel now plays {campaign}.",
        f"{claim} your own with `/character upload` or `/character random`.",
    ]
    hint = f"You are the GM. Your tools are under `/gm` and `/{table.game.name}`; `/notes` has what is prepared."
    return [Message(hint), *pages(lines, public=True)]


def _unbind(visit: Visit, values: Values) -> Reply:
    name = escaped(visit.channels.unbind(visit.place).name)
    return [Message(f"This channel no longer plays **{name}**. The campaign and its seats are kept.", public=True)]


def _export(visit: Visit, values: Values) -> Reply:
    return [Message("The whole campaign, secrets included.", file=File("campaign.json", visit.bound.export()))]


def _claim(visit: Visit, values: Values) -> Reply:
    return _seated(visit.channels.claim(visit.place, values["character"], values.get("link")))


def _seated(name: str) -> list[Message]:
    return [Message(f"You play **{escaped(name)}**. `/sheet` shows them, and `/link` opens them as a page.")]


def _upload(visit: Visit, values: Values) -> Reply:
    play, file = visit.view.play, values["sheet"]
    sheet = read_sheet(file.content, file.name, play.game, play.pack, play.rulings)
    problems = [line for each in sheet.problems for line in pieces(f"{each.severity.capitalize()}: {each}")]
    if not (sheet.valid or values.get("accept") or values.get("opponent")):
        heading = "**This sheet breaks the rules, so nobody was added.** Mend it, or have the GM accept it."
        return pages([heading, *problems], tone="bad")
    where = {"opponent": values.get("opponent", False), "waived": not sheet.valid}
    joined = _join(visit, values, sheet.character, **{key: True for key in where if where[key]})
    return [*joined, *(pages(problems) if problems else ())]


def _random(visit: Visit, values: Values) -> Reply:
    play = visit.view.play
    return _join(visit, values, Builder(play.game, lambda: play.pack, play.rulings, {}).finish(Random()))


def _join(visit: Visit, values: Values, character: Character, **where: bool) -> list[Message]:
    named = replace(character, name=values.get("name", character.name))
    entry = visit.channels.join(visit.place, named, visit.id, **where)
    return playing.beyond_the_channel(visit, entry) if visit.bound.viewer.gm else _seated(named.name)


def _release(visit: Visit, values: Values) -> Reply:
    name = visit.channels.release(visit.place, values.get("character"))
    return [Message(f"Nobody plays **{escaped(name)}** now, here or on the page.")]


def _download(visit: Visit, values: Values) -> Reply:
    play = visit.view.play
    document = write_sheet(play.game, play[looking.whose_sheet(visit, values)], values.get("format", "pdf"), play.pack)
    notes = pages([escaped(document.filename), *(line for note in document.notes for line in pieces(note.message))])
    return [replace(notes[0], file=File(document.filename, document.content))]


def _link(visit: Visit, values: Values) -> Reply:
    table = visit.seated
    if visit.base_url is None:
        raise Refusal("This bot has no page to link to; its host can run elsewhen serve and set ELSEWHEN_BASE_URL.")
    link = visit.base_url + link_path(visit.channels.seats.key(table.campaign.id, table.viewer))
    return [Message(f"<{link}>\nThis opens your seat for anyone who has it, so keep it to yourself.")]


def _own(visit: Visit, values: Values, typed: str) -> dict[str, str]:
    return matching(typed, visit.channels.own_campaigns(visit.place))


def _unclaimed(visit: Visit, values: Values, typed: str) -> dict[str, str]:
    return matching(typed, visit.channels.unclaimed(visit.bound))


def commands() -> Iterator[Command | Group]:
    yield Group("campaign", "Bind this channel to a campaign", [*_campaign_commands()])
    yield Group("character", "Take a seat in this channel's campaign", [*_character_commands()])
    yield Command("link", "Get your private link to this table's page", _link)


def _campaign_commands() -> Iterator[Command]:
    name = Option("name", "What to call it", required=True, longest=200)
    game = Option("game", "The game to play", required=True, suggest=looking.games)
    demo = Option("demo", "Start with ready characters and a scenario", "flag")
    yield Command("start", "Start a campaign here, as its GM", _start, [name, game, demo])
    link = Option("link", "Its GM's link, or a code from the bot's host", required=True)
    yield Command("bind", "Play a campaign that exists already here, as its GM", _bind, [link])
    own = Option("name", "The campaign", required=True, suggest=_own)
    yield Command("resume", "Bring one of your campaigns in this server to this channel", _resume, [own])
    yield Command("unbind", "Stop playing the campaign here; nothing of it is lost", _unbind)
    yield Command("export", "GM: download the whole campaign as one file", _export)


def _character_commands() -> Iterator[Command]:
    free = Option("character", "One of the party", required=True, suggest=_unclaimed)
    proof = Option("link", "Your private link, if you play them on the page already")
    yield Command("claim", "Play one of the party", _claim, [free, proof])
    sheet = Option("sheet", "As text, Markdown, RTF, Word or JSON", "file", required=True)
    opponent = Option("opponent", "GM: keep the sheet on your side", "flag")
    accept = Option("accept", "GM: take it even if it breaks the rules", "flag")
    yield Command("upload", "Bring in a character from a sheet", _upload, [sheet, NAME, opponent, accept])
    yield Command("random", "Roll up a character, and play them", _random, [NAME])
    form = Option("format", "PDF by default", choices={name: name.upper() for name in FORMATS})
    yield Command("download", "Get a character's sheet as a file", _download, [looking.CHARACTER, form])
    yield Command("release", "Give up your character; the GM can free any seat", _release, [looking.CHARACTER])
