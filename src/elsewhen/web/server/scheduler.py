"""The scheduler, which decides the order in which one process does its tables' work.

Threads that run side by side take the interpreter from each other at every call to the database or to a socket. They
all finish late, and the one that has the write lock keeps the rest waiting. So jobs go in single file, a batch at a
time, and the event loop itself waits for the batch. They have threads only so that one can be overtaken: when it
commits, blocks or takes long. One that works out odds goes to the back again and again.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from heapq import heappop, heappush
from queue import Empty, SimpleQueue
from threading import Event, Lock
from time import perf_counter, process_time
from typing import Any, TypeVar

from elsewhen.table import before_commits, giving_way
from elsewhen.web.server.threads import Threads

T = TypeVar("T")

NEWS, REQUEST, BACKGROUND = 0.01, 0.05, 0.1
"""The patience of each kind of job, in seconds. What a tap has done goes out before later taps begin."""
BATCH = 0.02
"""Seconds in which jobs follow one another, before the event loop sees to its connections again."""
LOOK = 0.005
"""Seconds between looks at the job that leads. It has blocked if the process was idle for most of that time."""
MOST_LOOKS = 10
STRETCH = 0.001
"""Seconds of odds before a job gives way."""


class _Job:
    def __init__(self, work: Callable[[], Any], patience: float, loop: asyncio.AbstractEventLoop) -> None:
        self.work, self.due = work, perf_counter() + patience
        """When its patience ends."""
        self.done: asyncio.Future[None] = loop.create_future()
        self.result: Any = None
        self.error: BaseException | None = None
        self.paused: Event | None = None
        """What its thread waits for, once it has given way."""
        self.pause_at = 0.0

    def __lt__(self, other: "_Job") -> bool:
        return self.due < other.due

    def outcome(self) -> Any:
        """Return or raise as its work did."""
        if not self.error:
            return self.result
        try:
            raise self.error
        finally:
            # Its traceback leads back to the job, and that circle would keep the whole request in memory.
            self.error = None


class Scheduler:
    def __init__(self) -> None:
        self._threads, self._lock = Threads(), Lock()
        self._waiting: list[_Job] = []
        """A heap, with the least patient on top."""
        self._leader: _Job | None = None
        """The job that began last, until it stops or is overtaken. Between batches there is none."""
        self._finished: deque[asyncio.Future[None]] = deque()
        self._batch_planned, self._batch_ends = False, 0.0
        self._batch_over: SimpleQueue[None] = SimpleQueue()
        self._loop: asyncio.AbstractEventLoop

    async def run(self, job: Callable[[], T], patience: float = REQUEST) -> T:
        """`job()` in a thread. Of those that wait, whichever has the least `patience` left goes next.

        A job that is cancelled ends when it next gives way.
        """
        self._loop = asyncio.get_running_loop()
        queued = _Job(job, patience, self._loop)
        with self._lock:
            heappush(self._waiting, queued)
        self._plan_batch()
        await queued.done
        result: T = queued.outcome()
        return result

    def submit(self, job: Callable[[], T], patience: float, then: Callable[[Callable[[], T]], None]) -> None:
        """As `run`, from any thread, so that one job can have another follow it in the same batch.

        `then` is called on the event loop, with a function that returns or raises as the job did.
        """
        queued = _Job(job, patience, self._loop)
        queued.done.add_done_callback(lambda _: then(queued.outcome))
        with self._lock:
            heappush(self._waiting, queued)
            if not self._leader:
                self._loop.call_soon_threadsafe(self._plan_batch)

    def on_loop(self, work: Coroutine[None, None, T]) -> T:
        """For a job: run a coroutine on the event loop, and wait for it."""
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def close(self) -> None:
        self._threads.close()

    def _plan_batch(self) -> None:
        if self._waiting and not self._batch_planned:
            self._batch_planned = True
            self._loop.call_soon(self._run_batch)

    def _run_batch(self) -> None:
        """It holds the event loop until nothing waits, the time is up, or the leader has to be overtaken."""
        with self._lock:
            self._batch_planned, self._batch_ends = False, perf_counter() + BATCH
            self._start(self._move_up())
        looks = 0
        while leader := self._leader:
            worked = process_time()
            try:
                self._batch_over.get(timeout=LOOK)
            except Empty:
                with self._lock:
                    looks = looks + 1 if self._leader is leader else 0
                    if looks == MOST_LOOKS or (looks and process_time() - worked < LOOK / 3):
                        self._leader = None
        self._wake_callers()

    def _wake_callers(self) -> None:
        while self._finished:
            if not (done := self._finished.popleft()).cancelled():
                done.set_result(None)
        self._plan_batch()

    # These three need the lock.

    def _move_up(self) -> _Job | None:
        """Give the lead to the next job of this batch, and return it if it has no thread yet."""
        self._leader = None
        while self._waiting and perf_counter() < self._batch_ends:
            job = heappop(self._waiting)
            if job.paused:
                self._leader = job
                job.paused.set()
                break
            if not job.done.cancelled():
                self._leader = job
                return job
        return None

    def _step_down(self, job: _Job) -> _Job | None:
        """`_move_up` after a job, if that still leads. The event loop is told when there is something for it to do."""
        if job is not self._leader:
            with suppress(RuntimeError):  # The server has stopped.
                self._loop.call_soon_threadsafe(self._wake_callers)
            return None
        following = self._move_up()
        if not self._leader:
            self._batch_over.put(None)
        return following

    def _start(self, job: _Job | None) -> None:
        if job:
            self._threads.start(partial(self._work, job))

    # These run in a job's thread.

    def _work(self, job: _Job | None) -> None:
        while job:
            try:
                with giving_way(partial(self._give_way, job)), before_commits(partial(self._step_aside, job)):
                    job.result = job.work()
            except BaseException as error:
                job.error = error
            with self._lock:
                self._finished.append(job.done)
                job = self._step_down(job)

    def _step_aside(self, job: _Job) -> None:
        """A commit waits for the disk, and needs no interpreter meanwhile."""
        with self._lock:
            if job is self._leader and self._waiting:
                self._start(self._step_down(job))

    def _give_way(self, job: _Job) -> None:
        """Called all through some odds. Once in each `STRETCH` it goes to the back, and ends the batch."""
        if (now := perf_counter()) <= job.pause_at:
            return
        if job.done.cancelled():
            raise asyncio.CancelledError
        if job.pause_at:
            with self._lock:
                job.paused, job.due, self._batch_ends = Event(), now + BACKGROUND, now
                heappush(self._waiting, job)
                self._step_down(job)
            job.paused.wait()
        job.pause_at = perf_counter() + STRETCH
