"""The order in which one process does its tables' work.

Threads that run side by side take the interpreter from each other at every call to the database. They all finish
late, and the one that has the write lock keeps the rest waiting. So jobs go in single file, unless one is slow.
"""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from starlette.concurrency import run_in_threadpool

T = TypeVar("T")

NEWS, REQUEST, SHEET = 0.01, 0.05, 0.15
"""The patience of each kind of job, in seconds. What a tap has done goes out before the next tap begins."""


class Lane:
    """Use it from the event loop."""

    def __init__(self) -> None:
        self._waiting: dict[asyncio.Event, asyncio.TimerHandle] = {}
        self._leader: asyncio.Event | None = None
        """The job that began last, until it is done. Any that it overtook are slow, and nobody waits for those."""

    async def run(self, job: Callable[[], T], patience: float = REQUEST) -> T:
        """`job()` in a thread. Whichever has the least `patience` left goes next, and one with none left overtakes."""
        turn = asyncio.Event()
        self._waiting[turn] = asyncio.get_running_loop().call_later(patience, self._admit, turn)
        if self._leader is None:
            self._admit(turn)
        try:
            await turn.wait()
            return await run_in_threadpool(job)
        finally:
            self._leave(turn)

    def _admit(self, turn: asyncio.Event) -> None:
        self._waiting.pop(turn).cancel()
        self._leader = turn
        turn.set()

    def _leave(self, turn: asyncio.Event) -> None:
        if turn in self._waiting:
            self._waiting.pop(turn).cancel()
        elif turn is self._leader and self._waiting:
            self._admit(min(self._waiting, key=lambda each: self._waiting[each].when()))
        elif turn is self._leader:
            self._leader = None
