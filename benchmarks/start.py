"""Time the bundled program beside the installed command, from starting each to its answer with the host's page.

    python benchmarks/start.py [BUNDLED [INSTALLED]]

Whichever is not given is built from this checkout. The two take turns on one existing database, and a time is the
median of the trials. CPU time is read from /proc, so this needs Linux.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
TRIALS = 9


def install(folder):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", f"{ROOT}[discord]"], check=True)
    return folder / "bin/elsewhen"


def bundle():
    return subprocess.check_output([ROOT / "scripts/bundle"], text=True).splitlines()[-1]


def start_up(command, folder):
    """Seconds on the clock, and seconds of CPU."""
    own = {"ELSEWHEN_DB": str(folder / "campaigns.db"), "XDG_CACHE_HOME": str(folder), "BROWSER": "true"}
    began = time.perf_counter()
    with subprocess.Popen(command, env=os.environ | own, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = server.stdout.readline().removeprefix("Host: ").strip()
            assert b"Play the demo" in build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(link).read()
            clock = time.perf_counter() - began
            user, system = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
            return clock, (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
        finally:
            server.terminate()


def main(bundled=None, installed=None):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        commands = [[installed or install(folder / "venv"), "serve"], [bundled or bundle()]]
        # The first round makes the database, and is not counted.
        _, *rounds = ([start_up(command, folder) for command in commands] for _ in range(TRIALS + 1))
    print("| Until the host's page | Installed | Bundled | Ratio |\n| --- | --- | --- | --- |")
    for at, name in enumerate(("On the clock", "CPU time")):
        plain, frozen = (median(times[at] for times in trials) for trials in zip(*rounds, strict=True))
        print(f"| {name} | {plain:.2f} s | {frozen:.2f} s | {frozen / plain:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
