"""Running the application under uvicorn, in this process or in several."""

import asyncio
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

import msgspec
import uvicorn
from starlette.applications import Starlette
from uvicorn.supervisors import Multiprocess

from elsewhen.table import Refusal
from elsewhen.web.app import create_app
from elsewhen.web.server import interpreter, network
from elsewhen.web.server.site import Settings, Site

MOST_CONNECTIONS = 65_536
ON_WINDOWS: dict[str, Any] = {"loop": "asyncio:SelectorEventLoop", "limit_concurrency": 450}
"""Windows' usual event loop stops listening for good if a phone drops out as it connects (CPython issue 93821).

The selector loop does not, but it can watch only 512 sockets.
"""
SETTINGS = "ELSEWHEN_WORKER_SETTINGS"
"""The environment variable that hands the settings to each worker."""


class Server(uvicorn.Server):
    """One process, which can open itself to the local network while it runs."""

    def __init__(self, app: Starlette, ready: Callable[[], object] = lambda: None) -> None:
        self.site: Site = app.state.site
        super().__init__(_config(app, self.site.settings))
        self._rooms, self._ready = app.state.rooms, ready
        self.site.open_lan = self._open_lan
        # Behind a proxy, whatever started the server is what stops it.
        self.site.stop = None if self.site.settings.base_url else self._stop_soon

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._rooms.dismiss()
        await super().shutdown(sockets)

    async def _open_lan(self) -> None:
        """Listen on every address, so that phones still find the table when this computer changes networks."""
        if self.site.lan:
            return
        if not network.lan_addresses():
            raise Refusal("This computer is on no network; join the players' Wi-Fi, or start a hotspot.")
        # A port cannot be had on every address while it is held on 127.0.0.1. Open connections are not affected.
        host = self.site.settings.host
        if overlaps := ":" not in host:
            self.servers.pop().close()
        try:
            listening = network.listen(network.EVERY_ADDRESS, self.site.settings.port)
        except Refusal:
            if overlaps:
                await self._accept_on(network.listen(host, self.site.settings.port))
            raise
        self.site.lan = True
        await self._accept_on(listening)
        self._rooms.wake_all()

    async def _accept_on(self, listening: socket.socket) -> None:
        def connection() -> asyncio.Protocol:
            protocol: Any = self.config.http_protocol_class
            return protocol(config=self.config, server_state=self.server_state, app_state=self.lifespan.state)  # type: ignore[no-any-return]

        loop = asyncio.get_running_loop()
        self.servers.append(await loop.create_server(connection, sock=listening, backlog=self.config.backlog))

    async def _stop_soon(self) -> None:
        """The page that says so needs a moment to fetch its styles."""
        asyncio.get_running_loop().call_later(1, setattr, self, "should_exit", True)


def run(settings: Settings, listening: socket.socket, ready: Callable[[], object]) -> None:
    """Serve until interrupted."""
    _allow_many_pages()
    if settings.workers > 1:
        os.environ[SETTINGS] = msgspec.json.encode(settings).decode()
        workers = Multiprocess(_config(f"{__name__}:worker", settings), [listening])
        ready()
        workers.run()
    else:
        interpreter.tune()
        Server(create_app(settings), ready).run([listening])


def worker() -> Starlette:
    """One of several. Uvicorn waits for open streams when it is told to stop, so they are ended first."""
    app, loop = create_app(msgspec.json.decode(os.environ[SETTINGS], type=Settings)), asyncio.get_running_loop()
    stop = signal.getsignal(signal.SIGTERM)

    def dismiss_and_stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(app.state.rooms.dismiss)
        assert callable(stop), "uvicorn has set its handler"
        stop(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, dismiss_and_stop)
    interpreter.tune()
    return app


def _allow_many_pages() -> None:
    """Each open page holds a file descriptor, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = MOST_CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, MOST_CONNECTIONS)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _config(app: Starlette | str, settings: Settings) -> uvicorn.Config:
    """Uvicorn's own access log would hold keys. Ours is for servers that others use, not for a GM's terminal."""
    hosted = bool(settings.base_url or settings.visitors or settings.workers > 1)
    logs = {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"plain": {"format": "%(asctime)s %(levelname)s [%(process)d] %(message)s"}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
        "loggers": {
            name: {"handlers": ["stderr"], "level": "INFO" if hosted else "WARNING"} for name in ("elsewhen", "uvicorn")
        },
    }
    return uvicorn.Config(
        app,
        factory=isinstance(app, str),
        workers=settings.workers,
        ws="none",
        log_config=logs,
        access_log=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
        **(ON_WINDOWS if sys.platform == "win32" else {}),
    )
