"""Running another program for no longer than the server runs.

A small supervisor process starts the program, and stops it when its pipe to the server closes. The system closes that
pipe even if the server is killed.
"""

import multiprocessing
import os
import signal
import subprocess
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Event, Thread

GRACE = 6
"""Seconds that a program gets to stop by itself."""
LINES_KEPT = 8


class ChildProgram:
    """`on_line` gets each line of its output and `on_end` is called once it has ended, both from a thread."""

    def __init__(
        self,
        command: Sequence[str],
        on_line: Callable[[str], object],
        on_end: Callable[[], object] = lambda: None,
        environment: Mapping[str, str] = {},
    ) -> None:
        self.ended = Event()
        self.last_lines: deque[str] = deque(maxlen=LINES_KEPT)
        self._on_line, self._on_end = on_line, on_end
        # A fork would copy the server's sockets, and its end of the pipe.
        context = multiprocessing.get_context("spawn")
        (self._output, output), (lifeline, self._lifeline) = context.Pipe(duplex=False), context.Pipe(duplex=False)
        with output, lifeline:
            arguments = [*command], dict(environment), output, lifeline
            self._supervisor = context.Process(target=_supervise, args=arguments, daemon=True)
            self._supervisor.start()
        Thread(target=self._read, daemon=True).start()

    def stop(self) -> None:
        self._lifeline.close()
        self.ended.wait(2 * GRACE)

    def _read(self) -> None:
        with self._output, suppress(EOFError, OSError):
            while True:
                self.last_lines.append(line := self._output.recv())
                self._on_line(line)
        self._supervisor.join()
        self._on_end()
        self.ended.set()


def _supervise(command: list[str], environment: dict[str, str], output: Connection, lifeline: Connection) -> None:
    try:
        program = subprocess.Popen(
            command,
            env=os.environ | environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        output.send(f"{command[0]} could not be started: {error.strerror}.")
        return

    def stop_with_the_server() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        program.terminate()
        with suppress(subprocess.TimeoutExpired):
            program.wait(GRACE)
        program.kill()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: program.terminate())
    Thread(target=stop_with_the_server, daemon=True).start()
    with program:
        for line in program.stdout or ():
            with suppress(OSError):
                if line.strip():
                    output.send(line.rstrip())
