"""The real discord.py client, pointed at the stand-in and nowhere else, and people to use it."""

import asyncio
import logging
from dataclasses import dataclass, replace

import discord
import pytest
import yarl

from elsewhen.discord.client.bot import Bot
from tests.discord import limits
from tests.discord.stand_in import AUTOCOMPLETE, COMMAND, PRESS, SUBMIT, TOKEN, StandIn

SITE = "https://table.example"
MAY_POST = discord.Permissions(view_channel=True, send_messages=True, embed_links=True).value


@pytest.fixture(autouse=True)
def nowhere_but_the_loopback(monkeypatch):
    """Until a stand-in is up, the client's addresses are not ones that can be opened."""
    monkeypatch.setattr(discord.http.Route, "BASE", "unset:")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL("unset:"))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)


def point_at(stand_in, monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{stand_in.address}/api")
    gateway = yarl.URL(f"ws://{stand_in.address}/gateway")
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)


class Service:
    """The stand-in and the bot on one event loop, which runs only while a test waits for it."""

    def __init__(self, campaigns, monkeypatch):
        self.campaigns, self._runner, self.stand_in = campaigns, asyncio.Runner(), StandIn()
        self.run(self.stand_in.start())
        point_at(self.stand_in, monkeypatch)
        self.start()

    def run(self, work):
        return self._runner.run(asyncio.wait_for(work, 60))

    def start(self):
        async def start():
            self.bot = Bot(self.campaigns, SITE)
            await self.bot.login(TOKEN)
            self._connection = asyncio.create_task(self.bot.connect(reconnect=False))
            await self.bot.wait_for("connect")

        self.run(start())
        self.settle()

    def stop(self):
        self.run(self.bot.close())
        self.run(self._connection)

    def restart(self):
        self.stop()
        self.stand_in.forget_nonces()
        self.start()

    def close(self):
        self.stop()
        self.run(self.stand_in.stop())
        self._runner.close()

    def settle(self):
        self.run(self.bot.settled())
        assert not self.stand_in.faults, self.stand_in.faults[0]

    def until(self, condition):
        async def poll():
            while not condition():
                await asyncio.sleep(0.02)

        self.run(poll())

    def channel(self, channel=10):
        """What everyone sees in a channel."""
        self.settle()
        return [each for each in self.stand_in.messages if each.channel == channel and each.reader is None]

    def person(self, key, **where):
        return Person(self, key, **where)


@dataclass
class Answer:
    """What one interaction brought: the person's ephemeral messages, and what the channel gained."""

    private: list
    public: list
    form: dict | None

    @property
    def said(self):
        return "\n".join(message.text for message in self.private)

    @property
    def shown(self):
        return "\n".join(message.text for message in self.public)


@dataclass
class Person:
    service: Service
    id: int
    server: int | None = 1
    channel: int = 10
    permissions: int = 0
    bot_permissions: int = MAY_POST

    def elsewhere(self, **where):
        return replace(self, **where)

    def __call__(self, line, key=None, **options):
        """Give a slash command, as the client would let one."""
        return self._interact(COMMAND, self.command(line, options), key=key)

    def suggestions(self, line, focused, typed="", **options):
        data = self.command(line, options | {focused: typed}, focused)
        return {choice["name"]: choice["value"] for choice in self._interact(AUTOCOMPLETE, data).form["choices"]}

    def press(self, message, label):
        assert message.reader in (None, self.id)
        matches = [key for name, key in message.buttons.items() if name.startswith(label)]
        assert matches, f"no {label} among {[*message.buttons]} under {message.text}"
        self._pressed = message
        return self._interact(PRESS, {"custom_id": matches[0], "component_type": 2}, message)

    def submit(self, form, **typed):
        boxes = [label["component"] for label in form["components"]]
        assert typed.keys() <= {box["custom_id"] for box in boxes}
        sent = [box | {"value": typed.get(box["custom_id"], box.get("value", ""))} for box in boxes]
        data = {"custom_id": form["custom_id"], "components": [{"type": 18, "component": box} for box in sent]}
        return self._interact(SUBMIT, data, self._pressed)

    def command(self, line, options, focused=None):
        stand_in, (name, *inner) = self.service.stand_in, line.removeprefix("/").split()
        declared = next(each for each in stand_in.commands if each["name"] == name)
        for word in inner:
            declared = next(each for each in declared["options"] if each["name"] == word)
        known, given, files = {each["name"].replace("-", "_"): each for each in declared["options"]}, [], {}
        assert focused or all(key in options for key, each in known.items() if each["required"])
        assert not focused or known[focused]["autocomplete"]
        for key, value in options.items():
            value = str(value) if known[key]["type"] == limits.TEXT and type(value) is int else value
            limits.check_option(known[key], value)
            if isinstance(value, tuple):
                stand_in.files["upload"] = value[1]
                url = f"http://{stand_in.address}/files/upload"
                files["7"], value = {"id": "7", "filename": value[0], "size": len(value[1]), "url": url}, "7"
            given.append({"name": known[key]["name"], "type": known[key]["type"], "value": value})
            given[-1] |= {"focused": True} if key == focused else {}
        given = [{"name": inner[0], "type": 1, "options": given}] if inner else given
        return {"id": "1", "type": 1, "name": name, "options": given, "resolved": {"attachments": files}}

    def _interact(self, kind, data, pressed=None, key=None):
        stand_in = self.service.stand_in
        before = self.service.channel(self.channel)
        exchange = self.service.run(stand_in.interact(kind, data, self, pressed, key))
        public = [
            each for each in self.service.channel(self.channel) if each not in before or each in exchange.messages
        ]
        assert not any(message.loading for message in stand_in.messages), "the bot is left thinking"
        return Answer(
            [each for each in exchange.messages if each.reader and each in stand_in.messages], public, exchange.data
        )


@pytest.fixture
def service(campaigns, monkeypatch, caplog):
    running = Service(campaigns, monkeypatch)
    yield running
    running.close()
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def gm(service):
    return service.person(1)


@pytest.fixture
def ann(service):
    return service.person(2)


@pytest.fixture
def bob(service):
    return service.person(3)


def link_of(person):
    return person("/link").said.splitlines()[0].strip("<>")


def lamplighter(name, oil=2):
    return f"{name}.txt", f"Lantern\nName: {name}\nNerve: 2\nOil: {oil}\n".encode()


@pytest.fixture
def table(campaigns, gm, ann, bob):
    """A campaign of Lantern in channel 10, where Ann plays Wren and Bob plays Tallow. This is its GM's table."""
    gm("/campaign start", name="Dusk", game="lantern")
    ann("/character upload", sheet=lamplighter("Wren"))
    bob("/character upload", sheet=lamplighter("Tallow", oil=0))
    return campaigns.open("Dusk")
