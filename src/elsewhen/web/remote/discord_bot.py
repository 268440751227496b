"""The Discord bot, started from the host's page. It is `elsewhen discord` in a process of its own."""

import os
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Literal

import platformdirs

from elsewhen.table import Refusal
from elsewhen.web.remote.child import ChildProgram

COMMAND = [sys.executable, *(() if getattr(sys, "frozen", False) else ("-m", "elsewhen")), "discord"]
"""In the folder to double-click, `sys.executable` is Elsewhen itself."""


def token_file() -> Path:
    """The token is kept out of the database, so that no backup or export can hold it."""
    return platformdirs.user_data_path("elsewhen", appauthor=False) / "discord-token"


class BotProcess:
    """It starts only when it is told to, since Discord resets a token that logs in too often."""

    def __init__(self, database: str | None) -> None:
        self._database, self._lock = database, Lock()
        self._child: ChildProgram | None = None
        self._token = self._address = ""
        self.invite_link = ""

    @property
    def installed(self) -> bool:
        return find_spec("discord") is not None

    @property
    def has_token(self) -> bool:
        return token_file().exists()

    @property
    def state(self) -> Literal["stopped", "starting", "running", "ended"]:
        if (child := self._child) is None:
            return "stopped"
        return "ended" if child.ended.is_set() else "running" if self.invite_link else "starting"

    @property
    def last_line(self) -> str:
        """What it printed last, which says why it ended."""
        lines = self._child.last_lines if self._child else None
        return lines[-1].replace(self._token, "…") if lines else ""

    def start(self, token: str, address: str) -> None:
        """Start it with a new token, which is kept, or else the kept one. `address` goes into its links to the page."""
        with self._lock:
            if token or self.state in ("stopped", "ended"):
                self._launch(_kept_token(token), address)

    def follow(self, address: str) -> None:
        """Start it again if it is running, and the page's address has changed."""
        with self._lock:
            if self.state == "running" and address != self._address:
                self._launch(self._token, address)

    def stop(self, *, forget_token: bool = False) -> None:
        with self._lock:
            child, self._child = self._child, None
            if child:
                child.stop()
            if forget_token:
                token_file().unlink(missing_ok=True)

    def _launch(self, token: str, address: str) -> None:
        if self._child:
            self._child.stop()
        self._token, self._address, self.invite_link = token, address, ""
        environment = {"DISCORD_TOKEN": token, "ELSEWHEN_BASE_URL": address, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
        environment |= {"ELSEWHEN_DB": self._database} if self._database else {}
        self._child = ChildProgram(COMMAND, self._read, environment=environment)

    def _read(self, line: str) -> None:
        if line.startswith("Invite: https://"):
            self.invite_link = line.removeprefix("Invite: ")


def _kept_token(typed: str) -> str:
    """Keep a token that was typed, for this user's eyes alone, or with none, read the one that was kept."""
    file, token = token_file(), typed.strip().strip("\"'")
    try:
        token = token or (file.read_text("ascii", "replace") if file.exists() else "")
        if not re.fullmatch(r"[\w-]{1,100}(\.[\w-]{1,100}){2}", token, re.ASCII):
            raise Refusal("A bot's token has three parts with dots between; copy it from the Bot page.", "token")
        if typed:
            file.parent.mkdir(parents=True, exist_ok=True)
            with open(file, "w", encoding="ascii", opener=lambda path, flags: os.open(path, flags, 0o600)) as kept:
                kept.write(token)
    except OSError as error:
        raise Refusal(f"The token cannot be kept in {file.parent}: {error.strerror}.", "token") from None
    return token
