"""The scheduler, which decides the order in which one process does its tables' work.

Threads that run side by side take the interpreter from each other at every call to the database. They all finish
late, and the one that has the write lock keeps the rest waiting. So jobs go in single file, however long the file
gets. One that works out odds goes to the back again and again, and one that blocks or takes long is overtaken.
"""

import asyncio
from collections.abc import Callable
from time import perf_counter, process_time
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

from elsewhen.table import giving_way

T = TypeVar("T")

NEWS, REQUEST, BACKGROUND = 0.01, 0.05, 0.1
"""The patience of each kind of job, in seconds. What a tap has done goes out before the next tap begins."""
LOOK = 0.005
"""Seconds between looks at the job that leads. It has blocked if the process was idle for most of that time."""
MOST_LOOKS = 10
STRETCH = 0.001
"""Seconds of odds before a job gives way."""


class Scheduler:
    """Use it from the event loop."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Event, float] = {}
        """When each job's patience ends."""
        self._leader: asyncio.Event | None = None
        """The job that began last, until it is done or overtaken."""
        self._next_look: asyncio.TimerHandle | None = None

    async def run(self, job: Callable[[], T], patience: float = REQUEST) -> T:
        """`job()` in a thread. Of those that wait, whichever has the least `patience` left goes next.

        A job that is cancelled ends when it next gives way.
        """
        turn, loop, wanted = asyncio.Event(), asyncio.get_running_loop(), True

        async def queue_again() -> None:
            if wanted:
                await self._queue(turn, BACKGROUND)

        def give_way() -> None:
            if not wanted:
                raise asyncio.CancelledError
            asyncio.run_coroutine_threadsafe(queue_again(), loop).result()

        def work() -> T:
            with giving_way(_Stretches(give_way)):
                return job()

        try:
            await self._queue(turn, patience)
            return await run_in_threadpool(work)
        finally:
            wanted = False
            self._leave(turn)

    async def _queue(self, turn: asyncio.Event, patience: float) -> None:
        turn.clear()
        self._waiting[turn] = perf_counter() + patience
        if self._leader in (None, turn):
            self._move_up()
        await turn.wait()

    def _leave(self, turn: asyncio.Event) -> None:
        if turn in self._waiting:
            del self._waiting[turn]
            turn.set()
        elif turn is self._leader:
            self._move_up()

    def _move_up(self) -> None:
        if self._next_look:
            self._next_look.cancel()
        self._leader = min(self._waiting, key=self._waiting.__getitem__, default=None)
        if self._leader:
            del self._waiting[self._leader]
            self._leader.set()
            self._look_later(MOST_LOOKS)

    def _look_later(self, looks: int) -> None:
        self._next_look = asyncio.get_running_loop().call_later(LOOK, self._look, looks - 1, process_time())

    def _look(self, looks: int, worked: float) -> None:
        if looks and process_time() - worked > LOOK / 3:
            self._look_later(looks)
        else:
            self._move_up()


class _Stretches:
    """Called all through some odds, it pauses once in each `STRETCH`."""

    def __init__(self, pause: Callable[[], None]) -> None:
        self._pause, self._until = pause, 0.0

    def __call__(self) -> None:
        if (now := perf_counter()) > self._until:
            if self._until:
                self._pause()
                now = perf_counter()
            self._until = now + STRETCH
