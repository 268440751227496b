"""The scheduler, which decides the order in which one process does its tables' work.

Threads that run side by side take the interpreter from each other at every call to the database. They all finish
late, and the one that has the write lock keeps the rest waiting. So jobs go in single file, however long the file
gets. One that works out odds goes to the back again and again, and one that blocks or takes long is overtaken.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from heapq import heappop, heappush
from threading import Event
from time import perf_counter, process_time
from typing import Any, TypeVar

from elsewhen.table import giving_way
from elsewhen.web.server.threads import Threads

T = TypeVar("T")

NEWS, REQUEST, BACKGROUND = 0.01, 0.05, 0.1
"""The patience of each kind of job, in seconds. What a tap has done goes out before the next tap begins."""
LOOK = 0.005
"""Seconds between looks at the job that leads. It has blocked if the process was idle for most of that time."""
MOST_LOOKS = 10
STRETCH = 0.001
"""Seconds of odds before a job gives way."""


class _Job:
    def __init__(self, work: Callable[[], Any], patience: float) -> None:
        self.work, self.due = work, perf_counter() + patience
        """When its patience ends."""
        self.done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self.result: Any = None
        self.error: BaseException | None = None
        self.paused: Event | None = None
        """What its thread waits for, once it has given way."""
        self.pause_at = 0.0

    def __lt__(self, other: "_Job") -> bool:
        return self.due < other.due


class Scheduler:
    """Use it from the event loop."""

    def __init__(self) -> None:
        self._threads = Threads()
        self._waiting: list[_Job] = []
        """A heap, with the least patient on top."""
        self._leader: _Job | None = None
        """The job that began last, until it is done or overtaken."""
        self._looking = False
        self._loop: asyncio.AbstractEventLoop

    async def run(self, job: Callable[[], T], patience: float = REQUEST) -> T:
        """`job()` in a thread. Of those that wait, whichever has the least `patience` left goes next.

        A job that is cancelled ends when it next gives way.
        """
        queued = _Job(job, patience)
        self._loop = queued.done.get_loop()
        self._queue(queued)
        await queued.done
        if queued.error:
            try:
                raise queued.error
            finally:
                # Its traceback leads back to the job, and that circle would keep the whole request in memory.
                queued.error = None
        result: T = queued.result
        return result

    def on_loop(self, work: Coroutine[None, None, T]) -> T:
        """For a job: run a coroutine on the event loop, and wait for it."""
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def close(self) -> None:
        self._threads.close()

    def _queue(self, job: _Job) -> None:
        heappush(self._waiting, job)
        if self._leader in (None, job):
            self._move_up()
        if self._waiting and not self._looking:
            self._look_later(MOST_LOOKS)

    def _move_up(self) -> None:
        self._leader = None
        while self._waiting and not self._leader:
            job = heappop(self._waiting)
            if job.paused:
                self._leader = job
                job.paused.set()
            elif not job.done.cancelled():
                self._leader = job
                self._threads.start(partial(self._work, job))

    def _look_later(self, looks: int) -> None:
        self._looking = True
        self._loop.call_later(LOOK, self._look, self._leader, looks - 1, process_time())

    def _look(self, seen: _Job | None, looks: int, worked: float) -> None:
        """It looks for as long as any job waits."""
        self._looking = False
        if self._leader is not seen:
            looks = MOST_LOOKS
        elif not looks or process_time() - worked < LOOK / 3:
            looks = MOST_LOOKS
            self._move_up()
        if self._waiting:
            self._look_later(looks)

    def _finish(self, job: _Job) -> None:
        if not job.done.cancelled():
            job.done.set_result(None)
        if job is self._leader:
            self._move_up()

    # These two run in the job's thread.

    def _work(self, job: _Job) -> None:
        try:
            with giving_way(partial(self._give_way, job)):
                job.result = job.work()
        except BaseException as error:
            job.error = error
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._finish, job)

    def _give_way(self, job: _Job) -> None:
        """Called all through some odds, it goes to the back once in each `STRETCH`."""
        if (now := perf_counter()) <= job.pause_at:
            return
        if job.done.cancelled():
            raise asyncio.CancelledError
        if job.pause_at:
            job.paused, job.due = Event(), now + BACKGROUND
            self._loop.call_soon_threadsafe(self._queue, job)
            job.paused.wait()
        job.pause_at = perf_counter() + STRETCH
