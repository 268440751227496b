"""The host's pages for playing at a distance: the tunnel, and the Discord bot."""

from starlette.responses import Response
from starlette.routing import Route

from elsewhen.table import is_solo
from elsewhen.web.auth import Caller, at_door
from elsewhen.web.remote.discord_bot import BotProcess
from elsewhen.web.remote.tunnel import Tunnel
from elsewhen.web.replies import go
from elsewhen.web.routes.links import link_to
from elsewhen.web.server.site import Denied


def _tunnel(caller: Caller) -> Tunnel:
    caller.require_host()
    if caller.site.tunnel is None:
        raise Denied("A tunnel needs a server that was started without --base-url, --host or --workers.", 422)
    return caller.site.tunnel


def _bot(caller: Caller) -> BotProcess:
    caller.require_host()
    if caller.site.bot is None:
        raise Denied("A demo, or a server with several workers, cannot start the bot; run elsewhen discord.", 422)
    return caller.site.bot


@at_door
def internet(caller: Caller) -> Response:
    """With `campaign`, it shows that campaign's link for players."""
    tunnel, wanted = _tunnel(caller), caller.text("campaign")
    every = ((each, found) for found in caller.site.databases() for each in found.all())
    playing = {each.id: (each, found) for each, found in every if not (each.archived or is_solo(each))}
    chosen = wanted if wanted in playing else next(iter(playing)) if len(playing) == 1 else None
    session = playing[chosen][1].enter_as_owner(chosen, caller.host_key) if chosen else None
    return caller.page(
        "internet.html",
        tunnel=tunnel,
        chosen=session and session.campaign,
        others=[campaign for campaign, _ in playing.values() if campaign.id != chosen],
        link=link_to(caller.site, session.people.invitation()) if session and tunnel.address else None,
    )


@at_door
def switch_tunnel(caller: Caller) -> Response:
    """Open it with a `program`, or with none, close it."""
    tunnel, campaign = _tunnel(caller), caller.text("campaign")
    if program := caller.text("program"):
        tunnel.open(program)
    else:
        tunnel.close()
    return go(caller.request, f"/host/internet?campaign={campaign}" if campaign.isalnum() else "/host/internet")


@at_door
def discord(caller: Caller) -> Response:
    return caller.page("discord.html", bot=_bot(caller))


@at_door
def start_bot(caller: Caller) -> Response:
    _bot(caller).start(caller.text("token"), caller.site.players_address)
    return go(caller.request, "/host/discord")


@at_door
def stop_bot(caller: Caller) -> Response:
    _bot(caller).stop(forget_token=caller.text("forget") == "yes")
    return go(caller.request, "/host/discord")


ROUTES = [
    Route("/host/internet", internet),
    Route("/host/internet", switch_tunnel, methods=["POST"]),
    Route("/host/discord", discord),
    Route("/host/discord", start_bot, methods=["POST"]),
    Route("/host/discord/stop", stop_bot, methods=["POST"]),
]
