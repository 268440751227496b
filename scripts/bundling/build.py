"""Builds the folder and its archive in `dist`, and prints their paths. The program's comes last."""

import platform
import re
import shutil
import subprocess
import sys
import tarfile
from importlib.metadata import version
from pathlib import Path

import PyInstaller.__main__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DIST = ROOT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def archive(name):
    """A zip file on Windows. Elsewhere the folder has symbolic links, which a zip file would lose."""
    if SYSTEM == "windows":
        return shutil.make_archive(str(name), "zip", DIST, "elsewhen")
    with tarfile.open(f"{name}.tar.xz", "w:xz", preset=1) as packed:
        packed.add(DIST / "elsewhen", "elsewhen")
    return packed.name


def strip_debugging_symbols():
    """They are a fifth of the folder. The libraries in `*.libs` were patched for their wheels, and can break."""
    files = (path for path in DIST.glob("elsewhen/**/*.so*") if not path.is_symlink())
    modules = [path for path in files if path.parent.suffix != ".libs" and re.search(r"\.so$|^libpython", path.name)]
    subprocess.run(["strip", "--strip-debug", *modules], check=True)


def build():
    places = ["--distpath", str(DIST), "--workpath", str(ROOT / "build")]
    PyInstaller.__main__.run([str(HERE / "elsewhen.spec"), *places, "--noconfirm", "--log-level", "WARN"])
    if SYSTEM == "linux":
        strip_debugging_symbols()
    shutil.copy(ROOT / "LICENSE", DIST / "elsewhen" / "LICENSE.txt")
    print(archive(DIST / f"elsewhen-{version('elsewhen')}-{SYSTEM}-{platform.machine().lower()}"))
    print(DIST / "elsewhen" / ("elsewhen.exe" if SYSTEM == "windows" else "elsewhen"))


if __name__ == "__main__":
    build()
