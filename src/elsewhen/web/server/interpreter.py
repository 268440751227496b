"""Setting Python up for a process that serves many tables."""

import gc
import sys
import time
from collections.abc import Iterator
from threading import Thread

ALL_GARBAGE = 3600
"""Seconds between collections of all objects. New ones are seen to every second."""
COSTLY, UNSEEN = 0.01, 9
"""After a collection that takes `COSTLY` seconds and finds nothing, the next `UNSEEN` seconds' objects are spared."""


def tune() -> None:
    """The switch interval is how long a tap waits, again and again, for a long job that it has overtaken."""
    sys.setswitchinterval(0.002)
    gc.freeze()
    gc.set_threshold(50_000, 20, 2**30)
    Thread(target=_collect_every_second, name="elsewhen-garbage", daemon=True).start()


def collections() -> Iterator[None]:
    """An hour of collections, one for each step. Each stops all the tables, for as long as it has objects to look at.

    Python starts one by how many more were made than freed. In a busy server that stays level while each table's
    state is replaced, so it would come seldom, and then take seconds. What a tap makes goes by itself.
    """
    unseen = 0
    for _ in range(ALL_GARBAGE - 1):
        if unseen:
            unseen -= 1
            gc.freeze()
        else:
            began = time.perf_counter()
            if not gc.collect(1) and time.perf_counter() - began > COSTLY:
                unseen = UNSEEN
        yield
    gc.unfreeze()
    gc.collect()
    yield


def _collect_every_second() -> None:
    while True:
        for _ in collections():
            time.sleep(1)
