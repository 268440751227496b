"""Setting the bot up on the host's page."""

import logging
import sys
import time

import pytest

from elsewhen.table import ActionRequest
from elsewhen.web.remote import discord_bot
from tests.discord.stand_in import APPLICATION, TOKEN
from tests.discord.test_running import AT_THE_STAND_IN, stand_in  # noqa: F401
from tests.web.conftest import client, server  # noqa: F401
from tests.web.scripts import post, refusal, words


@pytest.fixture
def host(server, client, stand_in, monkeypatch, tmp_path):  # noqa: F811
    monkeypatch.setattr(discord_bot, "COMMAND", [sys.executable, "-c", AT_THE_STAND_IN, stand_in.address])
    monkeypatch.setattr(discord_bot, "token_file", lambda: tmp_path / "kept" / "discord-token")
    return client(server.host_link)


def page_saying(host, wanted):
    deadline = time.monotonic() + 90
    while wanted not in words(page := host.get("host/discord")):
        assert time.monotonic() < deadline, words(page)
        time.sleep(0.2)
    return page


def test_the_token_starts_the_bot_and_goes_nowhere_but_its_own_file(server, host, stand_in, tmp_path, caplog, capfd):  # noqa: F811
    caplog.set_level(logging.INFO, "elsewhen")
    demo = server.demo("lantern")
    replies = [post(host, "host/discord", token=f' "{TOKEN}"\n'), page_saying(host, "The bot is running")]
    assert f"client_id={APPLICATION}" in replies[1].text and stand_in.commands

    demo.table.act(ActionRequest("end"))
    replies += [host.get(f"gm/{demo.table.campaign.id}/export.json"), host.get(""), post(host, "host/discord/stop")]
    assert "The bot is not running" in words(host.get("host/discord"))
    replies += [post(host, "host/discord"), page_saying(host, "The bot is running")]
    assert [each.url for each in replies if each.status_code != 200 or TOKEN in each.text + str(each.headers)] == []
    assert TOKEN not in caplog.text + "".join(capfd.readouterr())
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert any("evening" in path.name for path in files)
    assert [path for path in files if TOKEN.encode() in path.read_bytes()] == [kept := discord_bot.token_file()]
    assert kept.stat().st_mode & 0o077 == 0

    post(host, "host/discord/stop", forget="yes")
    assert not kept.exists() and stand_in.faults == []


def test_a_wrong_token_is_explained_and_tried_once(host, stand_in):  # noqa: F811
    assert "three parts" in refusal(post(host, "host/discord", token="4242"))[0]
    post(host, "host/discord", token="a.wrong.token")
    page = page_saying(host, "The bot has stopped")
    assert "does not accept the token" in words(page) and "a.wrong" not in page.text
    assert len(stand_in.requests) == 1


def test_only_the_host_sets_the_bot_up(server, host, client):  # noqa: F811
    gm = client(server.demo("lantern").gm_link)
    assert gm.get(f"{server.url}/host/discord").status_code == 403
    for route in ("/host/discord", "/host/discord/stop"):
        assert post(gm, route, token=TOKEN).status_code == 403
    assert not discord_bot.token_file().exists()


def test_a_running_bot_is_started_again_only_when_the_pages_address_changes(server, host, stand_in):  # noqa: F811
    post(host, "host/discord", token=TOKEN)
    for address in ("", "https://127.0.0.2", "https://127.0.0.2"):
        page_saying(host, "The bot is running")
        server.site.bot.follow(address)
    page_saying(host, "The bot is running")
    assert stand_in.requests.count("GET /api/users/@me") == 2
