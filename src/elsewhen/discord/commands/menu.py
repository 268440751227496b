"""Every command that the bot offers."""

from collections.abc import Iterable, Iterator

from elsewhen.discord.commands import actions, campaigns, characters, dice, pages, players, queries
from elsewhen.discord.context import CommandContext, Reply
from elsewhen.discord.render.messages import Message
from elsewhen.discord.slash import CommandGroup, SlashCommand, Values, groups
from elsewhen.table import COMMON, AnyGame, game_names

HELP = """\
**In any channel**
`/roll` and `/odds` take any dice. {games} have each game's rolls; add `odds:` to see the chances first.

**In a campaign**
The GM begins with `/campaign start`. Players join with `/character claim`, `upload` or `random`.
You can have several characters; `/character switch` goes between them. `/players` has who plays what.
Rolls then use the sheet and change it. `/sheet`, `/party` and `/log` show how things stand, and `/undo` mends a slip.
`/page` looks in the notebook, `/waiting` has your questions, calls and whispers, and `/link` opens the table as a page.
The GM's tools are under `/gm` and each game's `-gm` command."""


def menu(games: Iterable[AnyGame]) -> Iterator[SlashCommand | CommandGroup]:
    """Within a game, what players need comes first and apart from what only the GM does."""
    for game in games:
        for_players = (actions.command(each, game) for each in game.actions if each.role != "gm")
        for_the_gm = (actions.command(each, game) for each in game.actions if each.role == "gm")
        yield from groups(game.name, f"Play {game.title}", for_players)
        yield from groups(f"{game.name}-gm", f"Run {game.title}", for_the_gm)
    yield from (actions.command(each) for each in COMMON if each.role != "gm" and each.command() != "roll")
    yield from groups("gm", "Run a campaign", (actions.command(each) for each in COMMON if each.role == "gm"))
    for module in (dice, queries, pages, campaigns, characters, players):
        yield from module.commands()
    yield SlashCommand("help", "How to play here", _help)


def _help(context: CommandContext, values: Values) -> Reply:
    return [Message(HELP.format(games=", ".join(f"`/{name}`" for name in game_names())))]
