"""`/campaign`: binding a channel to a campaign."""

from collections.abc import Iterator

from elsewhen.discord import autocomplete
from elsewhen.discord.context import CommandContext, Reply
from elsewhen.discord.render.messages import Attachment, Message, escaped, paginate
from elsewhen.discord.slash import CommandGroup, CommandOption, SlashCommand, Values
from elsewhen.table import Refusal, Session, listing


def _start(context: CommandContext, values: Values) -> Reply:
    _check_posting(context)
    demo, adventure = values.get("demo", False), values.get("adventure", False)
    session = context.channels.start(context.user, values["name"], values["game"], demo=demo, adventure=adventure)
    return _welcome(context, session)


def _bind(context: CommandContext, values: Values) -> Reply:
    _check_posting(context)
    return _welcome(context, context.channels.bind(context.user, values["link"]))


def _resume(context: CommandContext, values: Values) -> Reply:
    _check_posting(context)
    return _welcome(context, context.channels.resume(context.user, values["name"]))


def _check_posting(context: CommandContext) -> None:
    if context.user.server and not context.may_post:
        raise Refusal("The bot cannot post here; let it view this channel, send messages and embed links.")


def _welcome(context: CommandContext, session: Session) -> Reply:
    """The private reply comes first: Discord shows a command's options, the link among them, with the first."""
    free = listing(session.view().free_characters.values())
    claim = f"Play {escaped(free)} with `/character claim`, or bring" if free else "Bring"
    campaign = f"**{escaped(session.campaign.name)}**, a campaign of {escaped(session.game.title)}"
    lines = [
        f"This channel now plays {campaign}.",
        f"{claim} your own with `/character upload` or `/character random`.",
    ]
    hint = f"You are the GM. Your tools are under `/gm` and `/{session.game.name}`; `/notes` has what is prepared."
    return [Message(hint), *paginate(lines, public=True)]


def _unbind(context: CommandContext, values: Values) -> Reply:
    name = escaped(context.channels.unbind(context.user).name)
    return [Message(f"This channel no longer plays **{name}**. The campaign and its players are kept.", public=True)]


def _export(context: CommandContext, values: Values) -> Reply:
    return [
        Message("The whole campaign, secrets included.", file=Attachment("campaign.json", context.session.export()))
    ]


def _own(context: CommandContext, values: Values, typed: str) -> dict[str, str]:
    return autocomplete.matching(typed, context.channels.own_campaigns(context.user))


def commands() -> list[CommandGroup]:
    return [CommandGroup("campaign", "Bind this channel to a campaign", [*_subcommands()])]


def _subcommands() -> Iterator[SlashCommand]:
    name = CommandOption("name", "What to call it", required=True, longest=200)
    game = CommandOption("game", "The game to play", required=True, suggest=autocomplete.games)
    demo = CommandOption("demo", "Start with ready characters and a scenario", "flag")
    adventure = CommandOption("adventure", "Start with a ready party and an adventure of three evenings", "flag")
    yield SlashCommand("start", "Start a campaign here, as its GM", _start, [name, game, demo, adventure])
    link = CommandOption("link", "Its GM's link, or a code from the bot's host", required=True)
    yield SlashCommand("bind", "Play a campaign that exists already here, as its GM", _bind, [link])
    own = CommandOption("name", "The campaign", required=True, suggest=_own)
    yield SlashCommand("resume", "Bring one of your campaigns in this server to this channel", _resume, [own])
    yield SlashCommand("unbind", "Stop playing the campaign here; nothing of it is lost", _unbind)
    yield SlashCommand("export", "GM: download the whole campaign as one file", _export)
