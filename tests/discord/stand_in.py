"""A stand-in for Discord on the loopback interface: the REST routes and the gateway that the bot uses.

A request that breaks one of Discord's rules gets a 400, and is kept in `faults` to fail the test.
"""

import asyncio
import json
import time
import traceback
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests.discord import limits

TOKEN = "the.right.token"
APPLICATION = "4242"
EPHEMERAL = 64
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
COMMAND, PRESS, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
MESSAGE, THINKING, SILENCE, UPDATE, CHOICES, MODAL = range(4, 10)
CALLBACKS = {
    COMMAND: {MESSAGE, THINKING, MODAL},
    PRESS: {MESSAGE, THINKING, SILENCE, UPDATE, MODAL},
    AUTOCOMPLETE: {CHOICES},
    SUBMIT: {MESSAGE, THINKING, SILENCE, UPDATE},
}


def user(key):
    return {"id": str(key), "username": f"user{key}", "discriminator": "0", "avatar": None}


def reply(body, status=200):
    """discord.py takes a body for JSON only under this very content type."""
    return web.Response(body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json"})


@dataclass(eq=False)
class Posted:
    id: int
    channel: int
    reader: int | None
    """The one user who can see an ephemeral message."""
    body: dict
    loading: bool = False

    @property
    def text(self):
        return "\n".join(embed["description"] for embed in self.body.get("embeds") or [])

    @property
    def buttons(self):
        rows = self.body.get("components") or []
        return {button["label"]: button["custom_id"] for row in rows for button in row["components"]}

    def payload(self):
        blank = {"attachments": [], "embeds": [], "mentions": [], "mention_roles": [], "edited_timestamp": None}
        return blank | {
            "id": str(self.id),
            "channel_id": str(self.channel),
            "author": user(APPLICATION),
            "content": "",
            "type": 0,
            "flags": EPHEMERAL if self.reader else 0,
            "components": self.body.get("components") or [],
        }


@dataclass
class Exchange:
    """One interaction, and what came back."""

    id: int
    kind: int
    user: int
    channel: int
    pressed: Posted | None
    began: float = field(default_factory=time.monotonic)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    original: Posted | None = None
    messages: list = field(default_factory=list)
    data: dict | None = None
    """The choices, or the modal."""


class StandIn:
    def __init__(self):
        self.commands, self.messages, self.faults, self.requests = [], [], [], []
        self.broadcast = []
        """The body of every request that wrote something for a whole channel to see."""
        self.failures = {}
        """By channel, the status and error code that posting there gets."""
        self.archived = set()
        """The channels that are archived threads."""
        self.files, self.exchanges, self.logins = {}, {}, 0
        self._interactions = count(10**18)
        self._ids, self._sequence, self._nonces, self._socket = count(10**17), count(1), {}, None

    async def start(self):
        app = web.Application(middlewares=[self._guard], client_max_size=10 * 2**20)
        original = "/api/webhooks/{application}/{token}/messages/@original"
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/files/{name}", self._file),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put(f"/api/applications/{APPLICATION}/commands", self._register),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/webhooks/{application}/{token}", self._follow_up),
                web.patch(original, self._edit_original),
                web.delete(original, self._delete_original),
                web.patch("/api/channels/{channel}", self._unarchive),
                web.post("/api/channels/{channel}/messages", self._post),
                web.patch("/api/channels/{channel}/messages/{id}", self._change),
                web.delete("/api/channels/{channel}/messages/{id}", self._change),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"

    async def stop(self):
        await self._runner.cleanup()

    async def interact(self, kind, data, person, pressed=None, key=None):
        """Send an interaction, and wait until it is acknowledged."""
        exchange = Exchange(key or next(self._interactions), kind, person.id, person.channel, pressed)
        self.exchanges[str(exchange.id)] = exchange
        member = {"user": user(person.id), "roles": [], "flags": 0, "permissions": str(person.permissions)}
        event = {
            "id": str(exchange.id),
            "token": str(exchange.id),
            "application_id": APPLICATION,
            "type": kind,
            "version": 1,
            "data": data,
            "attachment_size_limit": 10 * 2**20,
            "app_permissions": str(person.bot_permissions),
            "channel": {"id": str(person.channel), "type": 0 if person.server else 1, "name": "table", "position": 0},
        }
        event |= {"guild_id": str(person.server), "member": member} if person.server else {"user": user(person.id)}
        await self.dispatch("INTERACTION_CREATE", event | ({"message": pressed.payload()} if pressed else {}))
        await asyncio.wait_for(exchange.acknowledged.wait(), 10)
        return exchange

    async def dispatch(self, name, event):
        await self._socket.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": event})

    @web.middleware
    async def _guard(self, request, handler):
        self.requests.append(f"{request.method} {request.path}")
        signed = request.headers.get("Authorization") == f"Bot {TOKEN}"
        if not signed and not request.path.startswith(("/gateway", "/files", "/api/interactions", "/api/webhooks")):
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        try:
            return await handler(request)
        except Exception:
            self.faults.append(f"{request.method} {request.path}\n{traceback.format_exc()}")
            return reply({"message": "Invalid Form Body", "code": 50035}, 400)

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            sent = frame.json()
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                self.logins += 1
                assert sent["d"]["token"] == TOKEN and not sent["d"]["intents"] & PRIVILEGED_INTENTS
                session = {"session_id": "session", "resume_gateway_url": f"ws://{self.address}/gateway"}
                await self.dispatch("READY", {"user": user(APPLICATION), "guilds": []} | session)
        return socket

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    async def _me(self, request):
        return reply(user(APPLICATION))

    async def _application(self, request):
        about = {"id": APPLICATION, "name": "Elsewhen", "description": "", "icon": None, "verify_key": ""}
        return reply(about | {"bot_public": False, "bot_require_code_grant": False, "owner": user(1)})

    async def _register(self, request):
        self.commands = await request.json()
        limits.check_commands(self.commands)
        return reply(self.commands)

    async def _callback(self, request):
        exchange, body = self.exchanges[request.match_info["token"]], await self._body(request)
        kind, data = body["type"], body.get("data") or {}
        assert not exchange.acknowledged.is_set(), "acknowledged twice"
        exchange.acknowledged.set()
        assert time.monotonic() - exchange.began < 3, "acknowledged too late"
        assert kind in CALLBACKS[exchange.kind]
        if kind in (MESSAGE, THINKING):
            exchange.original = self._create(exchange, data | body.get("sent", {}), loading=kind == THINKING)
        elif kind in (SILENCE, UPDATE):
            exchange.original = exchange.pressed
            if kind == UPDATE:
                self._edit(exchange.pressed, data, exchange)
        else:
            limits.check_modal(data) if kind == MODAL else limits.check_choices(data["choices"])
            exchange.data = data
        return reply({"interaction": {"id": str(exchange.id), "type": exchange.kind}})

    async def _follow_up(self, request):
        exchange, body = self.exchanges[request.match_info["token"]], await self._body(request)
        assert exchange.acknowledged.is_set()
        body |= body.pop("sent", {})
        # The first follow-up to a deferred reply fills that in, and its own flags count for nothing.
        if exchange.original and exchange.original.loading:
            return reply(self._edit(exchange.original, body, exchange).payload())
        return reply(self._create(exchange, body).payload())

    async def _edit_original(self, request):
        exchange, body = self.exchanges[request.match_info["token"]], await self._body(request)
        return reply(self._edit(exchange.original, body | body.pop("sent", {}), exchange).payload())

    async def _delete_original(self, request):
        self.messages.remove(self.exchanges[request.match_info["token"]].original)
        return web.Response(status=204)

    async def _post(self, request):
        channel, body = int(request.match_info["channel"]), await self._body(request)
        body |= body.pop("sent", {})
        if channel in self.failures:
            status, code = self.failures[channel]
            return reply({"message": "No", "code": code}, status)
        self.archived.discard(channel)
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            self.messages.append(self._edit(Posted(next(self._ids), channel, None, {}), body))
            self._nonces[body.get("nonce")] = self.messages[-1]
        return reply(self._nonces[body.get("nonce")].payload())

    async def _unarchive(self, request):
        assert await request.json() == {"archived": False}
        self.archived.remove(int(request.match_info["channel"]))
        return reply({})

    async def _change(self, request):
        if int(request.match_info["channel"]) in self.archived:
            return reply({"message": "Thread is archived", "code": 50083}, 400)
        message = next((each for each in self.messages if each.id == int(request.match_info["id"])), None)
        if message is None:
            return reply({"message": "Unknown Message", "code": 10008}, 404)
        if request.method == "PATCH":
            return reply(self._edit(message, await self._body(request)).payload())
        self.messages.remove(message)
        return web.Response(status=204)

    def forget_nonces(self):
        """As Discord does after a few minutes."""
        self._nonces.clear()

    def _create(self, exchange, body, loading=False):
        reader = exchange.user if body.get("flags", 0) & EPHEMERAL else None
        message = Posted(next(self._ids), exchange.channel, reader, {}, loading)
        self.messages.append(message)
        return message if loading else self._edit(message, body, exchange)

    def _edit(self, message, body, exchange=None):
        limits.check_message(message.body | body)
        assert body["allowed_mentions"]["parse"] == [], "the bot may mention nobody"
        message.body, message.loading = message.body | body, False
        if exchange and message not in exchange.messages:
            exchange.messages.append(message)
        if message.reader is None:
            self.broadcast.append(json.dumps(body, default=repr).encode())
        return message

    async def _body(self, request):
        if request.content_type == "application/json":
            return await request.json()
        form = await request.post()
        files = {part.filename: part.file.read() for name, part in form.items() if name != "payload_json"}
        return json.loads(form["payload_json"]) | {"sent": {"files": files}}
