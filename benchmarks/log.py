"""Time and weigh opening a campaign and acting in it, at 1,000 entries and at 100,000, and print a Markdown table.

    python benchmarks/log.py [--postgresql] [--against PYTHON]

The logs repeat a real Continuum roll. Each trial is a new process, and the two sizes take turns. Imports are not
timed, since they would hide any difference. Times are CPU time, without PostgreSQL's, and figures are medians.

`--against` names the Python of another installation, such as release 0.1.0. It fills a long log of its own, and its
trials take turns with the others.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import closing
from operator import attrgetter
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from elsewhen.engine.game import find_game
from elsewhen.table.campaigns import Campaigns

try:
    from elsewhen.table.requests.request import ActionRequest

    start_demo, store_of = Campaigns.start_demo, attrgetter("_store")
except ImportError:  # Release 0.1.0 has them elsewhere.
    from elsewhen.table.orders import Order as ActionRequest

    from elsewhen.table.demo import start_demo

    store_of = attrgetter("store")

SIZES = (1_000, 100_000)
TRIALS = 5
ACTIONS = 30


def roll(table):
    return table.act(ActionRequest("check", {"pool": "4", "difficulty": "12"}, who="Dilys Pym"))


def fill(place, size):
    with closing(Campaigns(place)) as campaigns:
        table = start_demo(campaigns, find_game("continuum"), "Long")
        entry = roll(table)
        with store_of(campaigns).writing(table.campaign.id) as transaction:
            # Real ids are scattered, which is the harder case for their index.
            ids = (f"{number * 0x9E3779B97F4A7C15 % 2**64:016x}" for number in range(transaction.last_number, size))
            transaction.append(*(replace(entry, id=key) for key in ids))


def open_campaign(campaigns):
    """All that a page needs: the state and the end of the log."""
    table = campaigns.open("Long")
    table.view().sheets()
    table.log(most=30)
    return table


def milliseconds(deed):
    began = time.process_time()
    deed()
    return 1000 * (time.process_time() - began)


def open_and_close(place):
    with closing(Campaigns(place)) as campaigns:
        open_campaign(campaigns)


def trial(place):
    table = open_campaign(Campaigns(place))
    roll(table)
    figures = {
        "Open, ms": median(milliseconds(lambda: open_and_close(place)) for _ in range(5)),
        "Act, ms": median(milliseconds(lambda: roll(table)) for _ in range(ACTIONS)),
        "Undo, ms": median(milliseconds(table.undo) for _ in range(5)),
    }
    tracemalloc.start()
    roll(open_campaign(Campaigns(place)))
    figures["Allocated to open and act, kB"] = tracemalloc.get_traced_memory()[1] / 1000
    # Unlike getrusage, Linux's own figure leaves out the parent that filled the logs.
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    return figures | {"Peak of the process, MB": int(peak.split()[1]) * 1024 / 10**6}


def in_a_process(python, *arguments):
    """This script's own output. Another installation must not find this checkout on its path."""
    environment = os.environ if python == sys.executable else os.environ | {"PYTHONPATH": ""}
    return subprocess.check_output([python, __file__, *map(str, arguments)], env=environment)


def compare(new_place, other):
    """`new_place` gives an empty database."""
    sides = [(sys.executable, size, new_place()) for size in SIZES]
    heads = [*(f"{size:,} entries" for size in SIZES), "Ratio"]
    if other:
        sides.append((other, SIZES[-1], new_place()))
        heads += [f"The other, {SIZES[-1]:,}", "This over the other"]
    for python, size, place in sides:
        in_a_process(python, "--fill", place, size)
    trials = [[json.loads(in_a_process(python, "--trial", place)) for python, _, place in sides] for _ in range(TRIALS)]
    print("| |", " | ".join(heads), "|\n| --- |" + " ---: |" * len(heads))
    for name in trials[0][0]:
        short, long, *others = (median(figures[name] for figures in side) for side in zip(*trials, strict=True))
        against = "".join(f" {each:.1f} | {long / each:.2f} |" for each in others)
        print(f"| {name} | {short:.1f} | {long:.1f} | {long / short:.2f} |{against}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--postgresql", action="store_true", help="use a throwaway PostgreSQL instead of SQLite")
    parser.add_argument("--against", metavar="PYTHON", help="the Python of another installation, to compare with")
    parser.add_argument("--fill", nargs=2, help=argparse.SUPPRESS)
    parser.add_argument("--trial", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.fill:
        fill(arguments.fill[0], int(arguments.fill[1]))
    elif arguments.trial:
        print(json.dumps(trial(arguments.trial)))
    elif arguments.postgresql:
        sys.path.append(str(Path(__file__).resolve().parent.parent))
        from tests.databases import Postgres

        with closing(Postgres(durable=True)) as postgres:
            compare(postgres.create, arguments.against)
    else:
        with tempfile.TemporaryDirectory() as folder:
            compare(lambda: f"{tempfile.mkdtemp(dir=folder)}/campaigns.db", arguments.against)


if __name__ == "__main__":
    main()
