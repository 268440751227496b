"""The games' printed examples, played through the real engine."""

import shlex

import click

from elsewhen.cli.actions import GameGroup
from elsewhen.cli.options import examples
from elsewhen.cli.output import say
from elsewhen.table import find_game, game_names


@click.command(epilog=examples("tour", "tour specter"))
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.pass_context
def tour(ctx: click.Context, games: tuple[str, ...]) -> None:
    """Play the examples that the games' authors printed."""
    for game in (game for game in map(find_game, games or game_names()) if game.tour):
        say(game.title.upper(), bold=True, underline=True)
        say(f"{game.blurb} {game.credit}\n")
        for sentence, arguments in game.tour:
            say(sentence)
            say(f"$ elsewhen {game.name} {arguments}", dim=True)
            group = GameGroup(game)
            with group.make_context(game.name, shlex.split(arguments), parent=ctx) as inner:
                group.invoke(inner)
            say()
