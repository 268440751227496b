"""Running the application under uvicorn, in this process or in several."""

import asyncio
import gc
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
from elsewhen.web.server import network
from elsewhen.web.server.site import Settings, Site

MOST_CONNECTIONS = 65_536
SETTINGS = "ELSEWHEN_WORKER_SETTINGS"
"""The environment variable that hands the settings to each worker."""


class Server(uvicorn.Server):
    """One process, which can open itself to the local network while it runs."""

    def __init__(self, app: Starlette, ready: Callable[[], object] = lambda: None) -> None:
        self.site: Site = app.state.site
        super().__init__(_config(app, self.site.settings))
        self._rooms, self._ready = app.state.rooms, ready
        self.site.open_lan = self._open_lan

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._rooms.dismiss()
        await super().shutdown(sockets)

    async def _open_lan(self) -> None:
        if self.site.lan:
            return
        if not (addresses := network.lan_addresses()):
            raise Refusal("This computer is on no network; join the players' Wi-Fi, or start a hotspot.")
        sockets = [network.listen(address, self.site.settings.port) for address in addresses]
        self.site.lan = True
        self._rooms.wake_all()

        def connection() -> asyncio.Protocol:
            protocol: Any = self.config.http_protocol_class
            return protocol(config=self.config, server_state=self.server_state, app_state=self.lifespan.state)  # type: ignore[no-any-return]

        self.servers += [await asyncio.get_running_loop().create_server(connection, sock=each) for each in sockets]


def run(settings: Settings, listening: socket.socket, ready: Callable[[], object]) -> None:
    """Serve until interrupted."""
    _allow_many_pages()
    if settings.workers > 1:
        os.environ[SETTINGS] = msgspec.json.encode(settings).decode()
        workers = Multiprocess(_config(f"{__name__}:worker", settings), [listening])
        ready()
        workers.run()
    else:
        _share_the_interpreter()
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
    _share_the_interpreter()
    return app


def _allow_many_pages() -> None:
    """Each open page holds a file descriptor, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = MOST_CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, MOST_CONNECTIONS)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _share_the_interpreter() -> None:
    """A tap passes between threads many times, and each time waits this long for one that is working out odds."""
    sys.setswitchinterval(0.002)
    # Every tap makes thousands of objects that go by themselves, and a collection stops all the tables.
    gc.set_threshold(50_000, 20, 100)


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
    )
