"""Sets up `.venv` on a machine that has only Python, then plays, tests or bundles. The scripts beside it call it."""

import compileall
import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
CHROMIUM = "chromium-headless-shell"
"""Debian's Chromium without the browser's own windows, which take much of a test's time to draw."""
FOR_OTHER_PLATFORMS = {
    "binutils": "objdump",
    "firefox-esr": "firefox-esr",
    "iproute2": "ip",
    "webkit2gtk-driver": "WebKitWebDriver",
    "wine": "wine",
    "wine64": "/usr/lib/wine/wine64",
    "xvfb": "Xvfb",
}
"""The Debian packages that tests/platforms needs, each with a program of its."""


def run(*command, **options):
    """Run a step, and stop with its status if it fails."""
    if status := subprocess.call([str(word) for word in command], **options):
        sys.exit(status)


def install(extras=""):
    """Install the checkout, unless it is installed as `pyproject.toml` now describes it."""
    stamp = VENV / f"installed{extras.strip('[]')}.stamp"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Elsewhen into .venv; this happens once.", file=sys.stderr)
    if not shutil.which("pip", path=BIN):
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    run(BIN / "python", "-m", "pip", "install", "--quiet", "--editable", f".{extras}", cwd=ROOT, stdout=sys.stderr)
    compileall.compile_dir(ROOT / "src", quiet=1)
    stamp.write_text(wanted)


def install_programs():
    """The tests use a real browser, database server and proxy, and fonts for other scripts."""
    search = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))])
    found = {
        CHROMIUM: os.environ.get("ELSEWHEN_CHROMIUM") or shutil.which(CHROMIUM) or shutil.which("chromium"),
        "postgresql": os.environ.get("ELSEWHEN_PG_BIN") or shutil.which("initdb", path=search),
        "nginx-light": shutil.which("nginx", path=search),
        "openssl": shutil.which("openssl"),
        "git": shutil.which("git"),
    }
    missing = [package for package, path in found.items() if not path]
    debian = shutil.which("apt-get") and "ID=debian" in Path("/etc/os-release").read_text().split()
    if debian:
        missing += [package for package, name in FOR_OTHER_PLATFORMS.items() if not shutil.which(name, path=search)]
    if CHROMIUM in missing and not debian:
        run(BIN / "playwright", "install", "chromium")
        missing.remove(CHROMIUM)
    if missing and not shutil.which("apt-get"):
        sys.exit(f"The tests need these on PATH; install them and try again: {', '.join(missing)}")
    if missing:
        apt = [*([] if os.geteuid() == 0 else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        run(*apt, "update")
        run(*apt, "install", "--yes", "--no-install-recommends", *missing)


def play(arguments):
    wanted = {
        "discord": arguments[:1] == ["discord"],
        "postgres": os.environ.get("ELSEWHEN_DB", "").startswith("postg"),
    }
    extras = ",".join(extra for extra, needed in wanted.items() if needed)
    install(extras and f"[{extras}]")
    command = [str(BIN / "elsewhen"), *(arguments or ["serve"])]
    if os.name == "nt":
        # Windows sends Ctrl+C to both processes. If this one took it, it would kill Elsewhen before it had closed.
        signal.signal(signal.SIGINT, lambda *_: None)
        run(*command)
    else:
        os.execv(command[0], command)


def test(arguments):
    install("[dev]")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The tests start hundreds of processes, and each would compile.
    quick = arguments == ["--quick"]
    if not quick:
        install_programs()
    elif os.access("/dev/shm", os.W_OK):
        os.environ.setdefault("TMPDIR", "/dev/shm")  # Most tests' databases would otherwise wait for the disk.
    if quick or not arguments:
        for check in ("ruff check", "ruff format --check", "mypy", "lint-imports"):
            tool, *flags = check.split()
            run(BIN / tool, *flags, cwd=ROOT)
        arguments = ["--numprocesses", "auto", "--maxprocesses", "4", *arguments]
    run(BIN / "pytest", *arguments, cwd=ROOT)


def bundle(arguments):
    if arguments:
        sys.exit("scripts/bundle takes no arguments.")
    install("[bundle]")
    run(BIN / "python", ROOT / "scripts/bundling/build.py")


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Elsewhen needs Python 3.11 or later.")
    {"play": play, "test": test, "bundle": bundle}[sys.argv[1]](sys.argv[2:])
