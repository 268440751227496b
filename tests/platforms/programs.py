"""Finding the programs that these tests drive, and fetching those that Debian lacks into the user's cache folder."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock
from platformdirs import user_cache_path

ROOT = Path(__file__).parents[2]
CACHE = user_cache_path("elsewhen-tests", appauthor=False)
PATIENCE = 300
"""Seconds for any one step. Other tests run beside these, and may keep every core busy."""


def missing(what):
    """CI must run every test. On someone's own computer, the test is skipped and says what it needs."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")


def installed(program, package):
    search = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    return shutil.which(program, path=search) or missing(f"{program}, from Debian's package {package}")


def cached(name, fill):
    """A folder that `fill` makes the first time. One that was left half made is made again."""
    folder, done = CACHE / name, CACHE / f"{name}.done"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / f"{name}.lock"):
        if not (done.exists() and folder.exists()):
            shutil.rmtree(folder, ignore_errors=True)
            fill(folder)
            done.touch()
    return folder


def conda_environment(name, *arguments):
    def create(folder):
        micromamba = shutil.which("micromamba") or missing(f"micromamba on PATH, to fetch {name} from conda-forge")
        subprocess.run([micromamba, "create", "-qy", "-p", folder, "-c", "conda-forge", *arguments], check=True)

    return cached(name, create)


def from_conda_forge(program):
    return shutil.which(program) or str(conda_environment(program, program) / "bin" / program)
