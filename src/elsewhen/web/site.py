"""What one server process holds. None of it is state that another worker would need."""

from collections.abc import Callable, Coroutine, Iterator
from functools import cached_property
from pathlib import Path
from threading import Lock

from msgspec import Struct

from elsewhen.refusal import Refusal
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.odds.workers import OddsWorkers
from elsewhen.web.lane import Lane
from elsewhen.web.network import LOOPBACK, THIS_COMPUTER, lan_addresses
from elsewhen.web.rates import RATES, Rates


class Settings(Struct, frozen=True, kw_only=True):
    database: str | None = None
    """A SQLite file or a database URL; `ELSEWHEN_DB` by default."""
    scratch: str
    """The SQLite file for demos, which goes when the server stops."""
    demo: bool = False
    """Whether there are only demos. The real database is then opened only to keep one."""
    host: str = THIS_COMPUTER
    port: int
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
        self._demos, self._opening = self.campaigns if settings.demo else None, Lock()
        self._rates = Rates()
        self.lane = Lane()
        self.lan = settings.host not in LOOPBACK
        """Whether other devices can reach it."""
        self.admitting = Lock()
        """Held from counting the visitors' campaigns until the new one is made."""
        self.open_lan: Callable[[], Coroutine[None, None, None]] | None = None
        """Starts to listen on the local network too, where this server can."""

    @property
    def demos(self) -> Campaigns:
        with self._opening:
            self._demos = self._demos or Campaigns(self.settings.scratch)
            return self._demos

    def shelves(self) -> Iterator[Campaigns]:
        """The real campaigns, and then the demos if any worker has started one."""
        yield self.campaigns
        if not self.settings.demo and Path(self.settings.scratch).exists():
            yield self.demos

    def is_demo(self, campaigns: Campaigns) -> bool:
        return campaigns is self._demos

    @cached_property
    def reckoner(self) -> OddsWorkers:
        return OddsWorkers(in_thread=self.lane.run)

    def addresses(self) -> list[str]:
        """What links start with, the best for a player's phone first."""
        host, port = self.settings.host, self.settings.port
        if self.settings.base_url:
            return [self.settings.base_url]
        hosts = lan_addresses() if self.lan and host in (*LOOPBACK, "0.0.0.0", "::") else [host]
        return [f"http://{f'[{each}]' if ':' in each else each}:{port}" for each in hosts or [THIS_COMPUTER]]

    def count(self, what: str, whose: str) -> None:
        """Refuse someone who has gone past one of the `RATES`."""
        if not self._rates.allows(what, whose):
            most, period = RATES[what]
            raise Denied(f"That is over {most} {what} in one {period}; wait a little.", 429)

    def close(self) -> None:
        if "reckoner" in vars(self):
            self.reckoner.close()
        for campaigns in {self.campaigns, self._demos or self.campaigns}:
            campaigns.close()
