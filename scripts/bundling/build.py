"""Builds the folder and its archive in `dist`, and prints their paths. The program's comes last."""

import platform
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

import PyInstaller.__main__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DIST = ROOT / "dist"
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def build():
    places = ["--distpath", str(DIST), "--workpath", str(ROOT / "build")]
    PyInstaller.__main__.run([str(HERE / "elsewhen.spec"), *places, "--noconfirm", "--log-level", "WARN"])
    shutil.copy(ROOT / "LICENSE", DIST / "elsewhen" / "LICENSE.txt")
    name = f"elsewhen-{version('elsewhen')}-{SYSTEM}-{platform.machine().lower()}"
    # A zip file would lose the symbolic links that the folder has on the other systems.
    print(shutil.make_archive(str(DIST / name), "zip" if SYSTEM == "windows" else "gztar", DIST, "elsewhen"))
    print(DIST / "elsewhen" / ("elsewhen.exe" if SYSTEM == "windows" else "elsewhen"))


if __name__ == "__main__":
    build()
