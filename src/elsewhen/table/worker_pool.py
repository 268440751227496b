"""A server's costly odds and PDFs, in processes of their own: they hold up no table, and they can be stopped."""

import asyncio
import multiprocessing
import os
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Protocol, TypeVar

from pebble import ProcessExpired, ProcessPool

from elsewhen.engine.game import AnyGame, find_game
from elsewhen.engine.packs import Pack
from elsewhen.engine.probability import Odds
from elsewhen.engine.reasons import Reason
from elsewhen.engine.state import Character
from elsewhen.refusal import TooCostly, Unavailable, fold
from elsewhen.table.access.views import View
from elsewhen.table.requests.request import ActionRequest
from elsewhen.table.sheets import Document, write_sheet

T = TypeVar("T")


class InThread(Protocol):
    def __call__(self, job: Callable[[], T], /) -> Awaitable[T]: ...


class WorkerPool:
    """Use it from one event loop. Cancelling a call kills its process. No process starts until one is needed."""

    def __init__(
        self, workers: int = 3, seconds: float = 30, most_waiting: int = 24, in_thread: InThread = asyncio.to_thread
    ) -> None:
        self._in_thread = in_thread
        # A fork would copy the server's threads' locks, and its connections.
        context: Any = multiprocessing.get_context("spawn")
        self._pool = ProcessPool(workers, initializer=_lower_priority, context=context)
        self._seconds, self._room = seconds, asyncio.Semaphore(most_waiting)

    async def odds(self, view: View, request: ActionRequest) -> Odds | None:
        """As `View.odds`. Those that can be had at a glance do not queue behind the costly ones."""
        quick = await self._in_thread(partial(view.odds, request, quick=True))
        return quick or await self.on_view(view, View.odds, request)

    async def reasons(self, view: View, request: ActionRequest) -> list[Reason] | None:
        """As `View.reasons`, which are never costly enough to need a process."""
        return await self._in_thread(partial(view.reasons, request))

    async def on_view(self, view: View, job: Callable[..., T], *arguments: Any) -> T:
        """`job(view, *arguments)`, such as `View.study` with a request."""
        return await self.run(job, await self._in_thread(view.portable), *arguments)

    async def write_sheet(
        self, game: AnyGame, character: Character | None, format: str, pack: Pack | None = None, *, paper: str = "a4"
    ) -> Document:
        """As `write_sheet`. Only a PDF is costly enough to need a process."""
        job = partial(_write_sheet, game.name, character, format, pack, paper)
        return await (self.run(job) if fold(format) == "pdf" else self._in_thread(job))

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        """`job(*arguments)`, for a module-level function. Its arguments, result and refusals are pickled."""
        if self._room.locked():
            raise Unavailable("Too many odds and PDFs are being made just now; try again in a minute.")
        async with self._room:
            try:
                result: T = await asyncio.wrap_future(self._pool.schedule(job, [*arguments], timeout=self._seconds))
            except TimeoutError:
                raise TooCostly(f"That takes over {self._seconds:g} seconds; ask for something smaller.") from None
            except ProcessExpired:
                raise TooCostly("That could not be worked out here; ask for something smaller.") from None
        return result

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def _write_sheet(game: str, character: Character | None, format: str, pack: Pack | None, paper: str) -> Document:
    """A game cannot be pickled, so it goes by its name."""
    return write_sheet(find_game(game), character, format, pack, paper=paper)


def _lower_priority() -> None:
    """Where cores are few, the server comes first."""
    if sys.platform != "win32":
        os.nice(10)
