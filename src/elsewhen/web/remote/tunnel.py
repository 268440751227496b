"""A tunnel from the internet to this server, made by a program that the host has installed."""

import os
import re
import shutil
import ssl
import urllib.request
from collections.abc import Callable
from http.client import HTTPException
from threading import Lock, Thread
from typing import Literal, TypeAlias

import truststore
from msgspec import Struct

from elsewhen.table import Refusal
from elsewhen.web.remote.child import ChildProgram

USUAL_FOLDERS = (
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/Applications/Tailscale.app/Contents/MacOS",
    r"C:\Program Files (x86)\cloudflared",
    r"C:\Program Files\Tailscale",
)
"""Where the installers put them. A program that was started by a double click may not have these on its PATH."""
CHECK_SECONDS = {"checking": 4, "unreachable": 4, "working": 60}
"""The wait before each check of the address. A new name that is looked up too soon is remembered as unknown."""
PATIENT_CHECKS = 5

TunnelState: TypeAlias = Literal["closed", "starting", "checking", "working", "unreachable", "ended"]


class TunnelProgram(Struct, frozen=True):
    name: str
    title: str
    arguments: str
    address_line: str
    """A pattern for the line of its output that gives the public address. Other lines have addresses too."""

    def path(self) -> str | None:
        folders = [*os.get_exec_path(), *filter(os.path.isabs, USUAL_FOLDERS)]
        return shutil.which(self.name, path=os.pathsep.join(folders))


TUNNEL_PROGRAMS = (
    TunnelProgram(
        "cloudflared",
        "Cloudflare",
        "tunnel --no-autoupdate --url http://127.0.0.1:{port}",
        r"\| +(https://[\w.:-]+) +\|",
    ),
    TunnelProgram("tailscale", "Tailscale Funnel", "funnel {port}", r"^(https://[\w.:-]+)/?$"),
)


class Tunnel:
    """It is closed until `open` is called, and is not remembered for the server's next start."""

    def __init__(self, port: int) -> None:
        self._port, self._lock = port, Lock()
        self._child: ChildProgram | None = None
        self.program: TunnelProgram | None = None
        self.state: TunnelState = "closed"
        self.address = ""
        """The public address, while there is one."""
        self.problem = ""
        """Why the last check of the address failed."""
        self.on_move: list[Callable[[], object]] = []
        """Called, from a thread, when the address comes or goes."""

    @staticmethod
    def installed() -> list[TunnelProgram]:
        return [each for each in TUNNEL_PROGRAMS if each.path()]

    @property
    def last_lines(self) -> list[str]:
        """What the program printed last, which says what it is waiting for or why it ended."""
        return [*self._child.last_lines.copy()] if self._child else []

    def open(self, name: str) -> None:
        program = next((each for each in TUNNEL_PROGRAMS if each.name == name), None)
        if not (program and (path := program.path())):
            raise Refusal("That tunnel program is not installed here; install cloudflared or Tailscale first.")
        with self._lock:
            if self.state in ("closed", "ended"):
                self.program, self.state = program, "starting"
                command = [path, *program.arguments.format(port=self._port).split()]
                self._child = ChildProgram(command, lambda line: self._read(program, line), self._ended)

    def close(self) -> None:
        with self._lock:
            child, self._child = self._child, None
            if child:
                child.stop()
            self.state = "closed"

    def _read(self, program: TunnelProgram, line: str) -> None:
        if self.state == "starting" and (found := re.search(program.address_line, line)):
            self.state = "checking"
            self._move(found[1].lower())
            Thread(target=self._keep_checking, daemon=True).start()

    def _ended(self) -> None:
        self.state = "ended" if self._child else "closed"
        self._move("")

    def _move(self, address: str) -> None:
        if address != self.address:
            self.address = address
            for tell in self.on_move:
                tell()

    def _keep_checking(self) -> None:
        with self._lock:
            child, address, failures = self._child, self.address, 0
        while child and not child.ended.wait(CHECK_SECONDS.get(self.state, 0)):
            problem = _problem_at(address)
            if self._child is child and self.address:
                self.problem, failures = problem, failures + 1 if problem else 0
                patient = self.state == "checking" and failures < PATIENT_CHECKS
                self.state = "working" if not problem else "checking" if patient else "unreachable"


def _problem_at(address: str) -> str:
    """Why this server does not answer at its public address, or nothing if it does."""
    try:
        trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        request = urllib.request.Request(f"{address}/health", headers={"user-agent": "Elsewhen"})
        with urllib.request.urlopen(request, timeout=10, context=trust) as reply:
            return "" if reply.read(100) == b'{"status":"ok"}' else "something else answers there"
    except (OSError, HTTPException) as error:
        return str(getattr(error, "reason", error))
