"""Starting by a double click: one server for each database, and a failure that stays on the screen."""

import sys
import tempfile
import time
import webbrowser
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from elsewhen.cli.output import complain, prepare_terminal, say
from elsewhen.cli.serving import open_table
from elsewhen.table import Campaigns, Refusal, link_path

PATIENCE = 60
"""Seconds that a second start waits for the first to be ready."""


def start() -> None:
    """Open the host's page, and serve it unless an earlier start already does."""
    prepare_terminal()
    try:
        _serve_or_find()
    except KeyboardInterrupt:
        pass
    except Exception as error:
        why = str(error) if isinstance(error, Refusal | OSError) else f"It met a fault of its own: {error!r}."
        _keep_on_screen(f"Elsewhen could not start. {why}")
        sys.exit(2)


def _serve_or_find() -> None:
    """The running server holds a lock, which the system frees however the process ends. Its address is beside it."""
    with closing(Campaigns()) as campaigns:
        name = sha256(campaigns.location.encode(errors="replace")).hexdigest()[:16]
    address_file = user_cache_path("elsewhen", appauthor=False, ensure_exists=True) / f"{name}.address"
    lock, deadline = FileLock(address_file.with_suffix(".lock"), timeout=0.2), time.monotonic() + PATIENCE
    while not _acquired(lock):
        with suppress(FileNotFoundError):
            if address := address_file.read_text():
                return _show_running(address)
        if time.monotonic() > deadline:
            raise Refusal("It is already running, but does not answer; close its other window, and start it again.")
    try:
        address_file.unlink(missing_ok=True)
        open_table(when_ready=address_file.write_text)
    finally:
        address_file.unlink(missing_ok=True)
        lock.release()


def _acquired(lock: FileLock) -> bool:
    with suppress(Timeout):
        lock.acquire()
    return lock.is_locked


def _show_running(address: str) -> None:
    with closing(Campaigns()) as campaigns:
        link = address + link_path(campaigns.host_key())
    say(f"Host: {link}\nElsewhen was already running.")
    webbrowser.open(link)


def _keep_on_screen(message: str) -> None:
    """Windows closes a program's window when it ends, and a file manager on Linux gives it no window at all."""
    complain(message)
    if sys.stdin and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close this window.")
        return
    with suppress(OSError):
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8-sig", prefix="elsewhen-", suffix=".txt", delete=False
        ) as note:
            note.write(message)
        webbrowser.open(Path(note.name).as_uri())
