"""Every command that the bot offers."""

from collections.abc import Iterable, Iterator

from elsewhen.discord import actions, looking, rolling, seating
from elsewhen.discord.commands import Command, Group, Values, groups
from elsewhen.discord.messages import Message
from elsewhen.discord.visits import Reply, Visit
from elsewhen.engine.game import AnyGame, game_names
from elsewhen.table.actions import COMMON
from elsewhen.table.actions.talk import Roll

HELP = """\
**In any channel**
`/roll` and `/odds` take any dice. {games} have each game's rolls; add `odds:` to see the chances first.

**In a campaign**
The GM begins with `/campaign start`. Players take a seat with `/character claim`, `upload` or `random`.
Rolls then use the sheet and change it. `/sheet`, `/party` and `/log` show how things stand, and `/undo` mends a slip.
`/waiting` has your questions, calls and whispers, and `/link` opens the same table as a page.
The GM's tools are under `/gm` and each game's `-gm` command."""


def menu(games: Iterable[AnyGame]) -> Iterator[Command | Group]:
    """Within a game, what players need comes first and apart from what only the GM does."""
    for game in games:
        for_players = (actions.command(each, game) for each in game.actions if each.role != "gm")
        for_the_gm = (actions.command(each, game) for each in game.actions if each.role == "gm")
        yield from groups(game.name, f"Play {game.title}", for_players)
        yield from groups(f"{game.name}-gm", f"Run {game.title}", for_the_gm)
    yield from (actions.command(each) for each in COMMON if each.role != "gm" and each is not Roll)
    yield from groups("gm", "Run a campaign", (actions.command(each) for each in COMMON if each.role == "gm"))
    yield from (*rolling.commands(), *looking.commands(), *seating.commands())
    yield Command("help", "How to play here", _help)


def _help(visit: Visit, values: Values) -> Reply:
    return [Message(HELP.format(games=", ".join(f"`/{name}`" for name in game_names())))]
