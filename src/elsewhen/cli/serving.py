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
from elsewhen.engine.game import find_game
from elsewhen.refusal import Refusal

if TYPE_CHECKING:
    from elsewhen.campaign.records import Campaign
    from elsewhen.table.campaigns import Campaigns
    from elsewhen.web.site import Site

PORT = 8642

port = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help=f"{PORT} by default, if that is free.")
lan = click.option("--lan", is_flag=True, help="Let phones on the same network join.")
no_browser = click.option("--no-browser", is_flag=True, help="Only print the links.")


@click.command(epilog=examples("demo", "demo continuum --lan"))
@click.argument("game", required=False)
@port
@lan
@no_browser
def demo(game: str | None, **flags: Any) -> None:
    """Play a ready scenario in the browser. It touches none of your campaigns."""
    from elsewhen.table.demo import start_demo

    found = game and find_game(game)
    _serve(lambda campaigns: start_demo(campaigns, found).campaign if found else None, demo=True, **flags)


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
    _serve(lambda campaigns: campaigns.open(campaign).campaign if campaign else None, base_url=public, **flags)


def _serve(
    choose: "Callable[[Campaigns], Campaign | None]",
    *,
    port: int | None,
    lan: bool,
    no_browser: bool,
    host: str | None = None,
    **more: Any,
) -> None:
    from elsewhen.web import network, server
    from elsewhen.web.site import Settings, Site

    host = host or ("0.0.0.0" if lan else network.THIS_COMPUTER)
    try:
        listening = network.listen(host, PORT if port is None else port)
    except Refusal:
        if port is not None or more.get("base_url"):
            raise
        listening = network.listen(host, 0)
    with listening, tempfile.TemporaryDirectory(prefix="elsewhen-") as folder, suppress(KeyboardInterrupt):
        settings = Settings(scratch=str(Path(folder, "demos.db")), host=host, port=listening.getsockname()[1], **more)
        with closing(Site(settings)) as site:
            links, landing = _links(site, choose(site.campaigns))

        def ready() -> None:
            _announce(links, reachable=site.lan)
            if not (no_browser or settings.base_url):
                threading.Thread(target=webbrowser.open, args=[landing], daemon=True).start()

        # Being stopped must unwind as Ctrl+C does, or the demos' folder would stay behind.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run(settings, listening, ready)


def _links(site: "Site", campaign: "Campaign | None") -> tuple[dict[str, str], str]:
    """The links by whose they are, and where the host's browser starts."""
    from elsewhen.table.access.keys import Seats, link_path
    from elsewhen.table.turns.request import THE_GM

    seats, settings, theirs = Seats(site.campaigns), site.settings, site.addresses()[0]
    near = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(settings.host)
    ours = f"http://{near}:{settings.port}" if near and not settings.base_url else theirs
    links = {"Host": ours + link_path(seats.host_key())}
    if campaign is None:
        return links, links["Host"]
    links["GM"] = ours + link_path(seats.key(campaign.id, THE_GM))
    links["Players"] = theirs + link_path(seats.invitation(campaign.id))
    return links, f"{links['Host']}?campaign={campaign.id}"


def _announce(links: dict[str, str], *, reachable: bool) -> None:
    for whose, link in links.items():
        say(f"{whose}: {link}")
    if reachable and "Players" in links and sys.stdout.isatty():
        import segno

        segno.make(links["Players"]).terminal(compact=True)
    say("The table is open. Keep the links of the host and the GM to yourself. Ctrl+C closes it.", dim=True)
