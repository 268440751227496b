"""Inviting over the internet, with a stand-in for the tunnel's program and a real nginx that buffers.

The "public" addresses are 127.0.0.2 and 127.0.0.3, which Linux has on its loopback interface.
"""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from elsewhen.table import ActionRequest, link_path
from elsewhen.web.remote import tunnel
from elsewhen.web.server import rates
from tests.databases import free_port, on_sqlite
from tests.hosting import tunnel_stand_in
from tests.hosting.clients import Server
from tests.hosting.test_recipes import CERTIFY, NGINX, listens
from tests.web.conftest import browser, check_axe, client, server, visitor  # noqa: F401
from tests.web.scripts import post, refusal, words

# ruff: noqa: F811
pytestmark = [on_sqlite, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's loopback addresses")]

BUFFERING = """
server {{
    listen 127.0.0.1:{port} ssl; listen 127.0.0.2:{port} ssl; listen 127.0.0.3:{port} ssl;
    ssl_certificate fullchain.pem; ssl_certificate_key privkey.pem;
    gzip on; gzip_types text/event-stream;
    location / {{
        proxy_pass http://127.0.0.1:{upstream};
        proxy_http_version 1.1;
        proxy_buffering on; proxy_ignore_headers X-Accel-Buffering;
        proxy_set_header Host $http_host;
        proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        proxy_set_header X-Forwarded-Proto https;
    }}
}}
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Programs:
    """The only folder in which a tunnel's program can be found."""

    def __init__(self, folder):
        self.folder = folder

    def install(self, name, address):
        (self.folder / name).write_text(f"#!{sys.executable}\n{Path(tunnel_stand_in.__file__).read_text()}")
        (self.folder / name).chmod(0o755)
        (self.folder / "address").write_text(address)

    @property
    def started(self):
        """The process id and the arguments."""
        pid, arguments = (self.folder / "started").read_text().split(" ", 1)
        return int(pid), arguments

    @property
    def running(self):
        return Path(f"/proc/{self.started[0]}").exists()


@pytest.fixture
def programs(tmp_path, monkeypatch):
    (folder := tmp_path / "programs").mkdir()
    monkeypatch.setattr(tunnel, "USUAL_FOLDERS", ())
    monkeypatch.setattr(tunnel, "CHECK_SECONDS", dict.fromkeys(tunnel.CHECK_SECONDS, 0.3))
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("no_proxy", "*")
    return Programs(folder)


@pytest.fixture
def edge(server, tmp_path, monkeypatch):
    """Two public addresses that lead to the server."""
    port, usual = free_port(), {"PATH": f"{os.defpath}:/usr/local/bin:/usr/sbin"}
    (tmp_path / "nginx.conf").write_text(NGINX.format(server=BUFFERING.format(port=port, upstream=server.port)))
    certify = CERTIFY.replace("DNS:localhost", "IP:127.0.0.2,IP:127.0.0.3").split()
    subprocess.run(certify, cwd=tmp_path, check=True, capture_output=True, env=usual)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "fullchain.pem"))
    command = [shutil.which("nginx", path=usual["PATH"]), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command) as nginx:
        try:
            wait_until(lambda: listens(port))
            yield f"https://127.0.0.2:{port}", f"https://127.0.0.3:{port}"
        finally:
            nginx.terminate()


def open_tunnel(server, host, program="cloudflared", state="working"):
    assert post(host, "/host/internet", program=program).status_code == 200
    wait_until(lambda: server.site.tunnel.state == state)


def test_with_neither_program_it_says_what_to_get(server, client, programs):
    host = client(server.host_link)
    assert "First install one of these" in words(host.get("host/internet"))
    assert "not installed" in refusal(post(host, "host/internet", program="cloudflared"))[0]


@pytest.mark.parametrize(
    ("program", "arguments"),
    [("cloudflared", "tunnel --no-autoupdate --url http://127.0.0.1:{}"), ("tailscale", "funnel {}")],
)
def test_a_tunnel_is_opened_only_when_asked_and_its_link_is_checked(server, client, edge, programs, program, arguments):
    programs.install(program, edge[0])
    demo, host = server.demo("lantern"), client(server.host_link)
    assert "not on the internet" in words(host.get("host/internet"))
    assert not (programs.folder / "started").exists()

    open_tunnel(server, host, program)
    assert programs.started[1] == arguments.format(server.port)
    page = host.get("host/internet")
    assert "The link works" in words(page)
    assert edge[0] + urlsplit(demo.players_link).path in page.text

    post(host, "host/internet")
    assert not programs.running
    assert httpx.get(f"{edge[0]}/health", verify=False).status_code == 400


def test_a_tunnel_that_fails_is_explained_on_the_hosts_page(server, client, programs):
    host = client(server.host_link)
    programs.install("cloudflared", "")
    open_tunnel(server, host, state="ended")
    assert "failed to request quick Tunnel" in words(host.get("host/internet"))

    programs.install("cloudflared", f"https://127.0.0.2:{free_port()}")
    open_tunnel(server, host, state="unreachable")
    assert "The link does not work" in words(host.get("host/internet"))

    os.kill(programs.started[0], signal.SIGKILL)
    wait_until(lambda: server.site.tunnel.state == "ended")
    assert "The tunnel has stopped" in words(host.get(""))
    assert server.site.addresses() == [server.url]


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_tunnel_ends_with_the_server(database, campaigns, client, programs, tmp_path, ending):
    programs.install("cloudflared", f"https://127.0.0.2:{free_port()}")
    with Server(database, tmp_path / "server.log") as served:
        host = client(served.address + link_path(campaigns.host_key()))
        post(host, "host/internet", program="cloudflared")
        wait_until(lambda: "Checking the link" in words(host.get("host/internet")))
        assert programs.running
        served.process.send_signal(ending)
        wait_until(lambda: not programs.running)


def test_the_tunnel_opens_nothing_without_a_key(server, client, edge, programs, monkeypatch):
    programs.install("cloudflared", public := edge[0])
    demo = server.demo("lantern", "The private campaign")
    open_tunnel(server, client(server.host_link))

    stranger, gm = client(public), client(demo.gm_link.replace(server.url, public))
    assert "The private campaign" not in stranger.get("").text
    for script in (stranger, gm):
        assert script.get(f"{public}/host/internet").status_code == 403
        for route in ("/host/internet", "/host/discord", "/host/link", "/host/stop", "/lan", "/campaigns"):
            assert post(script, route).status_code == 403
    assert [cookie.secure for cookie in gm.cookies.jar] == [True]
    for origin, status in ((public, 200), (edge[1], 403)):
        headers = {"origin": origin, "accept": "application/json"}
        assert gm.post("actions/say", data={"text": "Hello"}, headers=headers).status_code == status

    def tries(source):
        with httpx.Client(transport=httpx.HTTPTransport(local_address=source, verify=False)) as script:
            return [script.get(f"{public}/join/mistyped").status_code for _ in range(3)]

    monkeypatch.setitem(rates.RATES, "tries to join", (2, "minute"))
    assert tries("127.0.0.8") == tries("127.0.0.9") == [404, 404, 429]


def test_a_player_stays_live_through_a_buffering_tunnel_and_returns_at_its_next_address(
    server, visitor, check_axe, edge, programs
):
    demo = server.demo("lantern")
    name = demo.table.view().play[demo.party[0]].name
    gm = visitor(f"{server.host_link}?campaign={demo.table.campaign.id}", phone=False)
    player = visitor(ignore_https_errors=True)

    def invite(address):
        programs.install("cloudflared", address)
        gm.get_by_role("button", name="Open a tunnel with Cloudflare").click()
        expect(gm.get_by_role("heading", name="The link works")).to_be_visible(timeout=60_000)
        player.goto(gm.get_by_label("The players' link").input_value())
        assert player.url.startswith(address)
        player.get_by_role("button", name=name).click()

    gm.get_by_role("button", name="Invite players").click()
    gm.get_by_role("link", name="Invite over the internet").click()
    invite(edge[0])
    expect(player.locator("html")).to_have_attribute("data-live", "true")
    check_axe(gm)
    held = "fetch('events', { signal: AbortSignal.timeout(2000) }).then((r) => r.body.getReader().read())"
    assert player.evaluate(f"{held}.then(() => 'flows', () => 'held back')") == "held back"
    said = [demo.table.act(ActionRequest("say", {"text": f"Line {n}"})).id for n in range(12)]
    expect(player.locator("#log .entry").first).to_contain_text("Line 11")
    shown = player.locator("#log .entry").evaluate_all("all => all.map((each) => each.dataset.entry)")
    assert shown[:12] == said[::-1] and len(shown) == len(set(shown))
    assert player.locator("html").get_attribute("data-live") == "true"

    demo.table.act(ActionRequest("whisper", {"to": demo.party[0], "text": "Only for you"}))
    people = demo.table.view().players
    gm.get_by_role("button", name="Close the tunnel").click()
    invite(edge[1])
    gm.locator("a.back").click()
    gm.get_by_role("button", name="Let them in").click()
    expect(player.locator("#log")).to_contain_text("Only for you")
    assert demo.table.view().players == people
