"""The order in which one process does its tables' work.

Threads that run side by side take the interpreter from each other at every call to the database. They all finish
late, and the one that has the write lock keeps the rest waiting. So jobs go in single file. One that works out odds
goes to the back again and again, and one that is slow for any other reason is overtaken.
"""

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

from elsewhen.chance.odds import giving_way

T = TypeVar("T")

NEWS, REQUEST, BACKGROUND = 0.01, 0.05, 0.1
"""The patience of each kind of job, in seconds. What a tap has done goes out before the next tap begins."""
STRETCH = 0.001
"""Seconds of odds before a job gives way."""


class Lane:
    """Use it from the event loop."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Event, asyncio.TimerHandle] = {}
        self._leader: asyncio.Event | None = None
        """The job that began last, until it is done. Any that it overtook are slow, and nobody waits for those."""

    async def run(self, job: Callable[[], T], patience: float = REQUEST) -> T:
        """`job()` in a thread. Whichever has the least `patience` left goes next, and one with none left overtakes.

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
        self._waiting[turn] = asyncio.get_running_loop().call_later(patience, self._admit, turn)
        if self._leader in (None, turn):
            self._move_up()
        await turn.wait()

    def _leave(self, turn: asyncio.Event) -> None:
        if turn in self._waiting:
            self._waiting.pop(turn).cancel()
            turn.set()
        elif turn is self._leader:
            self._move_up()

    def _move_up(self) -> None:
        self._leader = None
        if self._waiting:
            self._admit(min(self._waiting, key=lambda turn: self._waiting[turn].when()))

    def _admit(self, turn: asyncio.Event) -> None:
        self._waiting.pop(turn).cancel()
        self._leader = turn
        turn.set()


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
