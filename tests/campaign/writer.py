"""A process that forks writers, so that each need not import SQLAlchemy anew.

Each opens the database, and prints an entry's id once the entry is acknowledged.
"""

import os
import signal
import sys
from contextlib import suppress

import alembic.command  # noqa: F401
import psycopg  # noqa: F401

from elsewhen.campaign.db.query import Query
from elsewhen.campaign.db.store import Store
from elsewhen.refusal import Refusal
from tests.campaign.counting import count

ENTRIES = 15


def write(name, fatal_step):
    """A write has several steps: its statements, then its return. Die at one of them, if it is not 0."""
    store = Store()
    with suppress(Refusal), store.creating("Thursday", "lantern") as transaction:
        transaction.state = {"count": 0}
    (campaign,) = store.campaigns()
    steps = 0

    def step():
        nonlocal steps
        if (steps := steps + 1) == fatal_step:
            os.kill(os.getpid(), signal.SIGKILL)

    def run_and_step(*arguments, run=Query.run):
        cursor = run(*arguments)
        step()
        return cursor

    Query.run = run_and_step
    for number in range(ENTRIES):
        count(store, campaign.id, f"{name}-{number}")
        step()
        os.write(1, f"{name}-{number}\n".encode())


if __name__ == "__main__":
    children = []
    for name, fatal_step in enumerate(map(int, sys.argv[1:])):
        if not (child := os.fork()):
            write(name, fatal_step)
            os._exit(0)
        children.append(child)
    print(*(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) for child in children))
