"""A real `elsewhen serve` on the loopback, and pages that play at it over HTTP. The table benchmark uses them too."""

import asyncio
import json
import os
import secrets
import signal
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress

import aiohttp

from tests.databases import free_port

PATIENCE = 60
ATTENDANCE_BEAT = 300


class Server:
    def __init__(self, database, log, *flags, python=sys.executable):
        """`python` can be that of another installation, which then serves its own version of Elsewhen."""
        self.port, self.log = free_port(), log
        self.address = f"http://127.0.0.1:{self.port}"
        command = [python, "-m", "elsewhen", "serve", "--no-browser", "--port", str(self.port), *flags]
        with log.open("w") as file:
            environment = os.environ | {"ELSEWHEN_DB": database}
            if python != sys.executable:
                environment.pop("PYTHONPATH", None)
            self.process = subprocess.Popen(command, env=environment, stdout=file, stderr=file, start_new_session=True)

    def __enter__(self):
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                if self.health() == 200:
                    return self
            time.sleep(0.05)
        self.__exit__()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def __exit__(self, *_):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def health(self):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(f"{self.address}/health", timeout=PATIENCE) as reply:
                return reply.status
        except urllib.error.HTTPError as error:
            return error.code


def session(**connecting):
    """Each page sends its own cookie, so they can share connections."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, **connecting),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(sock_read=PATIENCE),
    )


class Page:
    """One viewer's open page. Like the real one it comes back from its cursor, and sends a tap again under its id."""

    def __init__(self, address, campaign, key, cursor, who=None):
        """`who` is the character whose player has the `key`. With none, it is the GM's."""
        side, cookie = ("play", "seat") if who else ("gm", "gm")
        self.who, self.base, self._cursor = who, f"{address}/{side}/{campaign}", cursor
        self._headers = {"cookie": f"{cookie}={key}", "accept": "application/json"}
        self.entries, self.arrivals, self.redraws = [], {}, []
        """The ids of the entries in the order that they came, when each did, and when other regions did."""
        self.connections, self.setbacks, self.regions = 0, [], set()

    @classmethod
    def at(cls, address, table, who=None):
        """A page at the campaign of a GM's session."""
        key = table.people.link(who and table.people.player_for(who).id)
        return cls(address, table.campaign.id, key, table.log(most=1)[0].id, who)

    async def listen(self, http):
        while True:
            with suppress(aiohttp.ClientError, TimeoutError):
                async with http.get(
                    f"{self.base}/events", params={"after": self._cursor}, headers=self._headers
                ) as got:
                    got.raise_for_status()
                    self.connections += 1
                    unread = b""
                    async for chunk in got.content.iter_any():
                        *events, unread = (unread + chunk).split(b"\n\n")
                        for event in events:
                            self._hear(event)
            await asyncio.sleep(0.1)

    async def tap(self, http, route, **values):
        """The server's acknowledgement, however many tries that takes."""
        form = values | {"_id": secrets.token_hex(8)}
        async with asyncio.timeout(PATIENCE):
            while True:
                try:
                    async with http.post(f"{self.base}/{route}", data=form, headers=self._headers) as got:
                        if got.status != 503:
                            assert got.status == 200, await got.text()
                            return await got.json()
                        self.setbacks.append((await got.json())["message"])
                except aiohttp.ClientError as error:
                    self.setbacks.append(repr(error))
                await asyncio.sleep(0.1)

    async def attend(self, http, phase):
        """Report attendance as often as the real page does, beginning `phase` of the way through a beat."""
        await asyncio.sleep(phase * ATTENDANCE_BEAT)
        while True:
            form = {"read": self._cursor, "looking": "yes"}
            async with http.post(f"{self.base}/attendance", data=form, headers=self._headers) as got:
                assert got.status == 204, await got.text()
            await asyncio.sleep(ATTENDANCE_BEAT)

    async def odds(self, http, action, **values):
        async with http.post(f"{self.base}/actions/{action}/odds", data=values, headers=self._headers) as got:
            got.raise_for_status()
            return await got.text()

    def _hear(self, event):
        now, fields = time.perf_counter(), dict(line.split(b":", 1) for line in event.splitlines())
        if b"event" not in fields and b"data" in fields:
            news = json.loads(fields[b"data"])
            self._cursor = fields.get(b"id", b"").decode().strip() or self._cursor
            self.entries += news["entries"]
            self.arrivals |= dict.fromkeys(news["entries"], now)
            self.regions.update(news["regions"])
            if news["regions"].keys() & {"status", "sheet"}:
                self.redraws.append(now)


async def until(condition, seconds=PATIENCE):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.02)
