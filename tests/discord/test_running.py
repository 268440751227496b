"""`elsewhen discord`, from its start to its end."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
import time

import pytest

from tests.discord.conftest import point_at
from tests.discord.stand_in import APPLICATION, TOKEN, StandIn

AT_THE_STAND_IN = """
import sys, discord, yarl
from elsewhen.cli import main
discord.http.Route.BASE = f"http://{sys.argv[1]}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{sys.argv[1]}/gateway")
main(["discord"])
"""


@pytest.fixture
def stand_in(monkeypatch):
    """On a thread of its own, since the command runs its own event loop."""
    loop, serving = asyncio.new_event_loop(), StandIn()
    loop.run_until_complete(serving.start())
    point_at(serving, monkeypatch)
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    yield serving
    asyncio.run_coroutine_threadsafe(serving.stop(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


def test_a_missing_token_is_named(cli, stand_in):
    assert "DISCORD_TOKEN is not set" in cli.refusal("discord")
    assert stand_in.requests == []


@pytest.mark.parametrize(("token", "tries"), [("a.wrong.token", 1), ("a.wrong\n.token", 0)])
def test_a_wrong_token_is_tried_once_at_most_and_never_shown(cli, stand_in, monkeypatch, caplog, token, tries):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    said = cli.refusal("discord")
    assert "does not accept the token" in said and "a.wrong" not in said + caplog.text
    assert len(stand_in.requests) == tries


def test_a_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "discord", None)
    assert ".[discord]" in cli.refusal("discord")


def test_the_commands_module_does_not_load_the_library():
    probe = "import sys, elsewhen.cli.bot; sys.exit('discord' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0


def test_the_bot_prints_its_invite_link_and_stops_cleanly_when_told(stand_in):
    command = [sys.executable, "-c", AT_THE_STAND_IN, stand_in.address]
    environment = os.environ | {"DISCORD_TOKEN": TOKEN}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as bot:
        deadline = time.monotonic() + 60
        while not stand_in.logins and bot.poll() is None and time.monotonic() < deadline:
            time.sleep(0.05)
        bot.send_signal(signal.SIGTERM)
        out, errors = bot.communicate(timeout=30)
    assert (bot.returncode, errors, stand_in.logins, stand_in.faults) == (0, "", 1, [])
    assert f"client_id={APPLICATION}&scope=bot+applications.commands" in out and TOKEN not in out
