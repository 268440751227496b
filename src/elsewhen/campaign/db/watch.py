"""Waking whoever waits for a campaign to change, whichever process changed it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread
from typing import TypeAlias

from elsewhen.campaign.db.backend import Revisions
from elsewhen.campaign.db.database import Database

Wake: TypeAlias = Callable[[str | None], object]

RETRY = 0.5
"""Seconds between attempts to listen again."""

log = logging.getLogger(__name__)


class Watch:
    """One thread listens to the database, for as long as anyone watches."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._watchers: list[Wake] = []
        self._told: Revisions = {}
        """The latest revision of each campaign that the watchers were woken for."""
        self._lock, self._telling = Lock(), Lock()
        self._halt: Callable[[], None] = lambda: None

    @contextmanager
    def watching(self, wake: Wake) -> Iterator[None]:
        with self._lock:
            if not self._watchers:
                self._start()
            self._watchers.append(wake)
        try:
            yield
        finally:
            with self._lock:
                self._watchers.remove(wake)
                if not self._watchers:
                    self._halt()

    def tell(self, campaign: str, revision: int) -> None:
        """Pass on a committed revision. This process's own need not wait for the database to report them."""
        if self._watchers:
            with self._telling:
                self._told[campaign] = max(revision, self._told.get(campaign, 0))
            self._wake(campaign)

    def latest(self, campaign: str) -> int | None:
        return self._told.get(campaign, 0) if self._watchers else None

    def _start(self) -> None:
        """Return once it listens, so that no later change is missed."""
        stop, tried = Event(), Event()
        thread = Thread(target=self._listen, args=(stop, tried), name="elsewhen-watch", daemon=True)

        def halt() -> None:
            stop.set()
            thread.join(timeout=1)

        self._halt = halt
        thread.start()
        tried.wait()

    def _listen(self, stop: Event, tried: Event) -> None:
        deaf = False
        while not stop.is_set():
            try:
                self._told.clear()
                for revisions in self._database.backend.listen(stop):
                    tried.set()
                    if deaf:
                        deaf = False
                        log.warning("The database is back.")
                        self._wake(None)
                    for campaign, revision in revisions.items():
                        if self._told.get(campaign) != revision:
                            self.tell(campaign, revision)
            except Exception as error:
                if not deaf:
                    log.warning("Live updates wait for the database: %s.", self._database.reason(error))
                deaf = True
                tried.set()
                stop.wait(RETRY)

    def _wake(self, campaign: str | None) -> None:
        for wake in [*self._watchers]:
            try:
                wake(campaign)
            except Exception:
                # The change is committed, so its writer must not be told that it failed.
                log.exception("A watcher could not be woken.")
