"""Opening the table in a browser."""

import signal
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from elsewhen.cli.options import examples, origin
from elsewhen.cli.output import say
from elsewhen.table import Refusal, find_game, game_names, link_path, listing

if TYPE_CHECKING:
    from elsewhen.table import Campaigns, Session
    from elsewhen.web.server.site import Site

PORT = 8642

port = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help=f"{PORT} by default, if that is free.")
lan = click.option("--lan/--no-lan", default=None, help="Let phones on the same network join; as last time by default.")
no_browser = click.option("--no-browser", is_flag=True, help="Only print the links.")


@click.command(epilog=examples("demo", "demo continuum --lan", "demo specter --solo"))
@click.argument("game", required=False)
@click.option("--solo", is_flag=True, help="Play the game's ten-minute adventure for one, which teaches its rules.")
@port
@lan
@no_browser
def demo(game: str | None, solo: bool, **flags: Any) -> None:
    """Play a ready scenario in the browser. It touches none of your campaigns."""
    found = game and find_game(game)
    if not solo:
        open_table(lambda campaigns: campaigns.start_demo(found) if found else None, demo=True, **flags)
    elif found and found.solo:
        open_table(demo=True, solo=found.name, **flags)
    else:
        playable = listing(name for name in game_names() if find_game(name).solo)
        raise Refusal(f"Name a game that has a solo adventure: {playable}.")


@click.command(epilog=examples("serve", 'serve -c "Thursday nights" --lan', "serve --base-url https://play.example"))
@click.option("-c", "--campaign", metavar="NAME", help="Go straight to this campaign, and print its links.")
@port
@lan
@no_browser
@click.option("--host", metavar="ADDRESS", help="The address to listen on; this computer only by default.")
@click.option("--base-url", metavar="URL", envvar="ELSEWHEN_BASE_URL", help="The public address, behind a proxy.")
@click.option("--workers", type=click.IntRange(1, 64), default=1, metavar="N", help="How many processes serve.")
@click.option("--visitors", is_flag=True, help="Let anyone who reaches it start a few campaigns of their own.")
def serve(campaign: str | None, base_url: str | None, **flags: Any) -> None:
    """Open your campaigns in the browser, for you and your players."""
    public = origin(base_url) if base_url else ""
    open_table(lambda campaigns: campaigns.open(campaign) if campaign else None, base_url=public, **flags)


def open_table(
    choose: "Callable[[Campaigns], Session | None]" = lambda _: None,
    *,
    port: int | None = None,
    lan: bool | None = None,
    no_browser: bool = False,
    host: str | None = None,
    solo: str = "",
    when_ready: Callable[[str], object] = lambda _: None,
    **more: Any,
) -> None:
    """Serve until stopped. `choose` picks a campaign to go straight to, and `when_ready` gets the host's address.

    With `solo`, the host's link leads into that game's solo adventure.
    """
    from elsewhen.web import run
    from elsewhen.web.server import network
    from elsewhen.web.server.site import Settings, Site

    # An address or a proxy that was given, and a demo, are for this run alone.
    remembers = not (host or more.get("base_url") or more.get("demo"))
    if lan is None and remembers:
        lan = _was_open()
    host, busy = host or (network.EVERY_ADDRESS if lan else network.THIS_COMPUTER), None
    try:
        listening = network.listen(host, PORT if port is None else port)
    except Refusal:
        if port is not None or more.get("base_url"):
            raise
        listening, busy = network.listen(host, 0), PORT
    with listening, tempfile.TemporaryDirectory(prefix="elsewhen-") as folder, suppress(KeyboardInterrupt):
        scratch, port = str(Path(folder, "demos.db")), listening.getsockname()[1]
        settings = Settings(scratch=scratch, host=host, port=port, busy_port=busy, **more)
        with closing(Site(settings)) as site:
            links, landing = _links(site, choose(site.campaigns))
            if solo:
                links["Host"] = landing = f"{landing}?solo={solo}"
            if remembers:
                site.remember_lan(site.lan)

        def ready() -> None:
            when_ready(_own_address(site))
            _announce(links, site)
            if not (no_browser or settings.base_url):
                threading.Thread(target=webbrowser.open, args=[landing], daemon=True).start()

        # Being stopped must unwind as Ctrl+C does, or the demos' folder would stay behind.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        run.run(settings, listening, ready)


def _was_open() -> bool:
    from elsewhen.table import Campaigns
    from elsewhen.web.server.site import LAN_SETTING

    with closing(Campaigns()) as campaigns:
        return bool(campaigns.setting(LAN_SETTING))


def _own_address(site: "Site") -> str:
    """Where this computer's browser finds the table, whichever network the computer is on."""
    near = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(site.settings.host)
    return f"http://{near}:{site.settings.port}" if near and not site.settings.base_url else site.addresses()[0]


def _links(site: "Site", session: "Session | None") -> tuple[dict[str, str], str]:
    """The links by whose they are, and where the host's browser starts."""
    ours, theirs = _own_address(site), site.addresses()[0]
    links = {"Host": ours + link_path(site.campaigns.host_key())}
    if session is None:
        return links, links["Host"]
    links["GM"] = ours + link_path(session.people.link(label="Link printed in the terminal"))
    links["Players"] = theirs + link_path(session.people.invitation())
    return links, f"{links['Host']}?campaign={session.campaign.id}"


def _announce(links: dict[str, str], site: "Site") -> None:
    for whose, link in links.items():
        say(f"{whose}: {link}")
    if site.lan and "Players" in links and sys.stdout.isatty():
        import segno

        segno.make(links["Players"]).terminal(compact=True)
    if busy := site.settings.busy_port:
        say(f"Port {busy} is in use, so the table is on port {site.settings.port}. Players need the new address.")
    if site.lan and not site.settings.base_url:
        say("Phones on this network can join. To keep them out, start it with --no-lan.", dim=True)
    say("The table is open. Keep the links of the host and the GM to yourself. Ctrl+C closes it.", dim=True)
