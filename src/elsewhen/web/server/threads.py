"""The scheduler's threads. A general pool's locks and futures would cost a tenth of a tap."""

from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from threading import Lock, Thread
from typing import TypeAlias

MOST_THREADS = 40

Work: TypeAlias = Callable[[], None]


class Threads:
    """Work goes to the thread that finished last, so a server whose jobs never overlap has only one."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._inboxes: list[SimpleQueue[Work | None]] = []
        self._idle: list[SimpleQueue[Work | None]] = []
        self._backlog: deque[Work] = deque()

    def start(self, work: Work) -> None:
        """`work` must raise nothing. It waits if all the threads that there can be are busy."""
        with self._lock:
            if self._idle:
                self._idle.pop().put(work)
            elif len(self._inboxes) < MOST_THREADS:
                inbox: SimpleQueue[Work | None] = SimpleQueue()
                Thread(target=self._serve, args=[inbox], name="elsewhen-job", daemon=True).start()
                self._inboxes.append(inbox)
                inbox.put(work)
            else:
                self._backlog.append(work)

    def close(self) -> None:
        """Each thread ends once it has done the work in hand."""
        for inbox in self._inboxes:
            inbox.put(None)

    def _serve(self, inbox: SimpleQueue[Work | None]) -> None:
        while work := inbox.get():
            work()
            # It would keep a finished request, with its uploads, until the next one.
            del work
            with self._lock:
                if self._backlog:
                    inbox.put(self._backlog.popleft())
                else:
                    self._idle.append(inbox)
