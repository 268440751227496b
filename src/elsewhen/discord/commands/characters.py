"""`/character`: taking, making, switching and giving up characters."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from elsewhen.discord import autocomplete, turns
from elsewhen.discord.commands import players, queries
from elsewhen.discord.context import CommandContext, Reply, WorkerJob
from elsewhen.discord.render.messages import Attachment, Message, escaped, paginate, text_lines
from elsewhen.discord.slash import CommandGroup, CommandOption, SlashCommand, Values
from elsewhen.table import FORMATS, Builder, Character, Document, Option, read_sheet


def _claim(context: CommandContext, values: Values) -> Reply:
    if context.channels.claim(context.user, values["character"], values.get("link")):
        return _now_playing(context)
    view = context.view
    return players.asked(context, f"to play {view.play[view.find_character(values['character'])].name}")


def _switch(context: CommandContext, values: Values) -> Reply:
    context.session.joining.switch(values["character"])
    return _now_playing(context)


def _now_playing(context: CommandContext) -> list[Message]:
    """The context's own session can be from before this person joined, so this opens another."""
    view = context.channels.bound(context.user).view()
    more = " `/character switch` goes to another of yours." if view.viewer.characters[1:] else ""
    return [Message(f"You play **{escaped(view.play.actor.name)}**. `/sheet` shows them.{more}")]


def _upload(context: CommandContext, values: Values) -> Reply:
    play, file = context.view.play, values["sheet"]
    sheet = read_sheet(file.content, file.name, play.game, play.pack, play.rulings)
    problems = [line for each in sheet.problems for line in text_lines(f"{each.severity.capitalize()}: {each}")]
    if not (sheet.valid or values.get("accept") or values.get("opponent")):
        heading = "**This sheet breaks the rules, so nobody was added.** Mend it, or have the GM accept it."
        return paginate([heading, *problems], tone="bad")
    return [*_add(context, values, sheet.character, waived=not sheet.valid), *(paginate(problems) if problems else ())]


def _random(context: CommandContext, values: Values) -> Reply:
    play = context.view.play
    return _add(context, values, Builder(play.game, lambda: play.pack, play.rulings, {}).finish(Random()))


def _add(context: CommandContext, values: Values, character: Character, *, waived: bool = False) -> list[Message]:
    named, opponent = replace(character, name=values.get("name", character.name)), values.get("opponent", False)
    entry = context.channels.add(context.user, named, context.id, opponent=opponent, waived=waived)
    return turns.unless_posted(context, entry) if context.session.viewer.gm else _now_playing(context)


def _release(context: CommandContext, values: Values) -> Reply:
    name = context.session.people.release(queries.whose_sheet(context, values))
    return [Message(f"**{escaped(name)}** is given up, here and on the page.")]


def _download(context: CommandContext, values: Values) -> Reply:
    play, ending = context.view.play, values.get("format", "pdf")
    character, pack = play[queries.whose_sheet(context, values)], play.pack
    return WorkerJob(lambda workers: workers.write_sheet(play.game, character, ending, pack), _attached)


def _attached(document: Document) -> list[Message]:
    notes = (line for note in document.notes for line in text_lines(note.message))
    [first, *_] = paginate([escaped(document.filename), *notes])
    return [replace(first, file=Attachment(document.filename, document.content))]


def _claimable(context: CommandContext, values: Values, typed: str) -> dict[str, str]:
    """The free characters first. Someone with no place yet can also ask the GM for any other."""
    view = context.view
    options = {who: Option(name) for who, name in view.free_characters.items()}
    for who, character in () if view.viewer.player else view.play.party.items():
        options.setdefault(who, Option(character.name, "the GM has to agree"))
    return autocomplete.matching(typed, options)


def commands() -> list[CommandGroup]:
    return [CommandGroup("character", "Play a character in this channel's campaign", [*_subcommands()])]


def _subcommands() -> Iterator[SlashCommand]:
    wanted = CommandOption("character", "One of the party", required=True, suggest=_claimable)
    proof = CommandOption("link", "Your private link, if you play them on the page already")
    yield SlashCommand("claim", "Play one of the party", _claim, [wanted, proof])
    own = CommandOption("character", "One of yours", required=True, suggest=autocomplete.actors)
    yield SlashCommand("switch", "Play another of your characters", _switch, [own])
    name = CommandOption("name", "What to call them", longest=200)
    sheet = CommandOption("sheet", "As text, Markdown, RTF, Word or JSON", "file", required=True)
    opponent = CommandOption("opponent", "GM: keep the sheet on your side", "flag")
    accept = CommandOption("accept", "GM: take it even if it breaks the rules", "flag")
    yield SlashCommand("upload", "Bring in a character from a sheet", _upload, [sheet, name, opponent, accept])
    yield SlashCommand("random", "Roll up a character, and play them", _random, [name])
    ending = CommandOption("format", "PDF by default", choices={each: each.upper() for each in FORMATS})
    yield SlashCommand("download", "Get a character's sheet as a file", _download, [queries.CHARACTER, ending])
    yield SlashCommand("release", "Give up a character; the GM can free any", _release, [queries.CHARACTER])
