"""The commands that open the table, and what a first visit costs."""

import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from elsewhen.cli import serving
from elsewhen.web.server import network
from tests.web.scripts import post, use, words


@contextmanager
def running(folder, monkeypatch, stop, *arguments):
    """The links that a command prints into a pipe. It must then stop without a word, and leave nothing behind."""
    (scratch := folder / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    command = [sys.executable, "-m", "elsewhen", *arguments, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield dict(process.stdout.readline().strip().split(": ") for _ in range(3))
            process.send_signal(stop)
            assert (process.communicate(timeout=20)[1], process.returncode) == ("", 0)
        finally:
            process.kill()
    assert [*scratch.iterdir()] == []


def test_demo_prints_its_links_and_opens_the_real_database_only_to_keep(tmp_path, monkeypatch, database, client, cli):
    with running(tmp_path, monkeypatch, signal.SIGINT, "demo", "shifter") as links:
        gm = client(links["GM"])
        assert "Ottoline Vex" in words(client(links["Players"]).get(""))
        assert not Path(database).exists()
        player = client(links["Players"])
        post(player, "seat", character="Pim")
        assert use(gm, "settings", "/keep", name="Ours").is_success
        assert post(player, "actions/say", text="Still here").is_success
    assert "Ottoline Vex" in cli.text("show -c Ours")
    assert "Still here" in cli.text("log -c Ours")


def test_serve_prints_a_campaigns_links_and_stops_with_a_page_open(tmp_path, monkeypatch, campaigns, client):
    campaigns.create("Thursday nights", "lantern")
    with running(tmp_path, monkeypatch, signal.SIGTERM, "serve", "-c", "thursday nights") as links:
        assert all(link.startswith("http://127.0.0.1:") for link in links.values())
        assert "Thursday nights" in words(client(links["Host"]).get(""))
        assert "Who will you be?" in words(client(links["Players"]).get(""))
        gm = client(links["GM"])
        assert gm.send(gm.build_request("GET", "events"), stream=True).status_code == 200


def test_a_command_that_cannot_serve_says_why(cli):
    with network.listen(network.THIS_COMPUTER, 0) as taken:
        assert "give another --port" in cli.run(f"demo --port {taken.getsockname()[1]}", 2).stderr
    assert "did you mean" in cli.refusal("demo shiftr --port 0")
    assert "no campaign 'Nothing'" in cli.refusal("serve -c Nothing --port 0")
    assert "no path" in cli.refusal("serve --base-url https://play.example/table")


@pytest.fixture
def started(cli, monkeypatch):
    """Gives what a command prints and the settings that it would serve with. Only the loopback is listened on."""
    listen, settings = network.listen, []
    monkeypatch.setattr(network, "listen", lambda host, port: listen(network.THIS_COMPUTER, port))
    monkeypatch.setattr("elsewhen.web.run.run", lambda given, _, ready: (settings.append(given), ready()))
    monkeypatch.setattr("signal.signal", lambda *_: None)
    return lambda command: (cli.text(f"{command} --no-browser"), settings[-1])


def test_a_busy_port_is_announced(started, monkeypatch):
    with network.listen(network.THIS_COMPUTER, 0) as taken:
        monkeypatch.setattr(serving, "PORT", busy := taken.getsockname()[1])
        said, settings = started("serve")
    assert f"Port {busy} is in use, so the table is on port {settings.port}." in said
    assert settings.busy_port == busy


def test_a_table_that_was_open_to_phones_is_open_after_a_restart_until_it_is_closed(started):
    def listens_on(command):
        return started(f"{command} --port 0")[1].host

    assert [listens_on(each) for each in ("serve", "serve --lan", "serve")] == ["127.0.0.1", "0.0.0.0", "0.0.0.0"]
    assert [listens_on(each) for each in ("demo", "serve --host 127.0.0.1")] == ["127.0.0.1"] * 2
    assert [listens_on(each) for each in ("serve", "serve --no-lan", "serve")] == ["0.0.0.0", "127.0.0.1", "127.0.0.1"]
