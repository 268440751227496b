"""The Discord bot."""

import os
from importlib.util import find_spec

import click

from elsewhen.cli import options
from elsewhen.cli.output import print_json, say
from elsewhen.table import Refusal

TOKEN = "DISCORD_TOKEN"


@click.group(
    invoke_without_command=True, epilog=options.examples("discord", "discord --base-url https://table.example.org")
)
@options.base_url
@click.pass_context
def discord(ctx: click.Context, base_url: str | None) -> None:
    """Run the Discord bot, with the token in DISCORD_TOKEN."""
    if ctx.invoked_subcommand:
        return
    if find_spec("discord") is None:
        raise Refusal("The bot needs discord.py; in Elsewhen's folder, run pip install '.[discord]'.")
    if not (token := os.environ.get(TOKEN, "").strip().strip("\"'")):
        raise Refusal(f"{TOKEN} is not set; set it to the token from the Bot page of Discord's developer portal.")
    public = options.origin(base_url) if base_url else None
    from elsewhen.discord.client.run import run

    run(token, options.campaigns(), public, lambda link: say(f"Invite: {link}\nThe bot is running. Ctrl+C stops it."))


@discord.command(epilog=options.examples('discord code -c "Thursday nights"'))
@options.campaign
@options.as_json
def code(campaign: str | None, as_json: bool) -> None:
    """Make a code that binds a channel to a campaign. Whoever has it is that campaign's GM."""
    session = options.session(campaign)
    key = session.people.link(label="Code for Discord")
    text = f"To play {session.campaign.name} in a channel, give this there: /campaign bind link:{key}"
    print_json({"code": key, "text": text}) if as_json else say(text)
