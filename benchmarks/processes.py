"""The CPU time and memory of a running process with all that it started, from Linux's /proc."""

import itertools
import os
from contextlib import suppress
from pathlib import Path


def family(process):
    """A process and all that it started."""
    tasks = []
    with suppress(FileNotFoundError, ProcessLookupError):
        tasks = [task.name for task in Path(f"/proc/{process}/task").iterdir()]
    children = [child for task in tasks for child in proc_file(process, f"task/{task}/children").split()]
    return [process, *itertools.chain.from_iterable(map(family, children))]


def proc_file(process, name):
    """Empty if the process or thread has ended since it was listed, as one that works out odds may at any moment."""
    try:
        return Path(f"/proc/{process}/{name}").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


def cpu_seconds(process):
    """With that of the children that have ended."""
    fields = [proc_file(each, "stat").rpartition(")")[2].split() for each in family(process)]
    return sum(int(ticks) for each in fields for ticks in each[11:15]) / os.sysconf("SC_CLK_TCK")


def stolen_seconds():
    """For which a virtual machine's cores wanted to run, while its host ran something else."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def megabytes(process):
    """The sum of each process's peak."""
    lines = [line for each in family(process) for line in proc_file(each, "status").splitlines()]
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 10**6
