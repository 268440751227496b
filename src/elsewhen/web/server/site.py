"""What one server process holds. None of it is state that another worker would need."""

from collections.abc import Callable, Coroutine, Iterator
from functools import cached_property
from pathlib import Path
from threading import Lock

from msgspec import Struct

from elsewhen.table import Campaign, Campaigns, Refusal, Session, WorkerPool
from elsewhen.web.remote.discord_bot import BotProcess
from elsewhen.web.remote.tunnel import Tunnel
from elsewhen.web.server.network import LOOPBACK, THIS_COMPUTER, lan_addresses
from elsewhen.web.server.rates import RATES, Rates
from elsewhen.web.server.scheduler import Scheduler

LAN_SETTING = "lan"


class Settings(Struct, frozen=True, kw_only=True):
    database: str | None = None
    """A SQLite file or a database URL; `ELSEWHEN_DB` by default."""
    scratch: str
    """The SQLite file for demos, which goes when the server stops."""
    demo: bool = False
    """Whether there are only demos. The real database is then opened only to keep one."""
    host: str = THIS_COMPUTER
    port: int
    busy_port: int | None = None
    """The usual port, if another program had it."""
    base_url: str = ""
    visitors: bool = False
    workers: int = 1


class Denied(Refusal):
    """A refusal with an HTTP status of its own."""

    def __init__(self, message: str, status: int = 403, field: str | None = None) -> None:
        super().__init__(message, field)
        self.status = status


class Site:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.campaigns = Campaigns(settings.scratch if settings.demo else settings.database)
        """The database that the server was started on, which holds the host's keys."""
        self._other: Campaigns | None = None
        """The demos' database, or on a server of demos, the real one. It is opened when it is needed."""
        self._opening = Lock()
        self.kept: list[Campaign] = []
        """The demos that were kept while it ran."""
        self._rates = Rates()
        self.scheduler = Scheduler()
        self.lan = settings.host not in LOOPBACK
        """Whether it listens on the local network."""
        self.admitting = Lock()
        """Held from counting the visitors' campaigns until the new one is made."""
        self.open_lan: Callable[[], Coroutine[None, None, None]] | None = None
        """Starts to listen on the local network too, where this server can."""
        self.stop: Callable[[], Coroutine[None, None, None]] | None = None
        """Ends the server, where the host's page may."""
        alone = settings.workers == 1
        on_loopback = settings.host in (THIS_COMPUTER, "localhost", "0.0.0.0")
        self.tunnel = Tunnel(settings.port) if alone and on_loopback and not settings.base_url else None
        self.bot = BotProcess(settings.database) if alone and not settings.demo else None
        if self.tunnel and (bot := self.bot):
            self.tunnel.on_move.append(lambda: bot.follow(self.players_address))

    @property
    def demos(self) -> Campaigns:
        return self.campaigns if self.settings.demo else self._open_other()

    def databases(self) -> Iterator[Campaigns]:
        """Those that can hold a campaign of this server's. Another worker may have started a demo."""
        yield self.campaigns
        if self._other or (not self.settings.demo and Path(self.settings.scratch).exists()):
            yield self._open_other()

    def is_demo(self, campaigns: Campaigns) -> bool:
        return (campaigns is self.campaigns) == self.settings.demo

    def keep(self, demo: Session, name: str | None) -> Session:
        """Move a demo to the real database, where `elsewhen serve` finds it."""
        real = self._open_other() if self.settings.demo else self.campaigns
        kept = real.take_over(demo, name)
        self.kept.append(kept.campaign)
        if self.settings.demo:
            real.make_current(kept.campaign)
        if self.settings.demo and self.lan:
            self.remember_lan(True)
        return kept

    def _open_other(self) -> Campaigns:
        with self._opening:
            place = self.settings.database if self.settings.demo else self.settings.scratch
            self._other = self._other or Campaigns(place, hosts=self.campaigns)
            return self._other

    @property
    def reachable(self) -> bool:
        """Whether a player's phone can reach it."""
        return self.lan or bool(self.public_address)

    @property
    def public_address(self) -> str:
        """That of the proxy or the tunnel in front of it, if there is one."""
        return self.tunnel.address if self.tunnel else self.settings.base_url

    @property
    def players_address(self) -> str:
        """The best address for a player, or nothing if only this computer can reach it."""
        return self.addresses()[0] if self.reachable else ""

    def remember_lan(self, opened: bool) -> None:
        """Store whether the table is open to phones, for its next start."""
        for campaigns in self.databases():
            campaigns.set_setting(LAN_SETTING, "open" if opened else None)

    @cached_property
    def worker_pool(self) -> WorkerPool:
        return WorkerPool(in_thread=self.scheduler.run)

    def addresses(self) -> list[str]:
        """What links start with, the best for a player's phone first."""
        host, port = self.settings.host, self.settings.port
        if self.settings.base_url:
            return [self.settings.base_url]
        hosts = lan_addresses() if self.lan and host in (*LOOPBACK, "0.0.0.0", "::") else [host]
        near = [f"http://{f'[{each}]' if ':' in each else each}:{port}" for each in hosts or [THIS_COMPUTER]]
        return [self.public_address, *(near if self.lan else ())] if self.public_address else near

    def count(self, what: str, whose: str) -> None:
        """Refuse someone who has gone past one of the `RATES`."""
        if not self._rates.allows(what, whose):
            most, period = RATES[what]
            raise Denied(f"That is over {most} {what} in one {period}; wait a little.", 429)

    def close(self) -> None:
        self.scheduler.close()
        if self.bot:
            self.bot.stop()
        if self.tunnel:
            self.tunnel.close()
        if "worker_pool" in vars(self):
            self.worker_pool.close()
        for campaigns in filter(None, (self.campaigns, self._other)):
            campaigns.close()
