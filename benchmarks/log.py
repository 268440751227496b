"""Time and weigh opening a campaign and acting in it, at 1,000 entries and at 100,000, and print a Markdown table.

    python benchmarks/log.py [--postgresql]

The logs repeat a real Continuum roll. Each trial is a new process, and the two sizes take turns. Imports are not
timed, since they would hide any difference. Figures are medians.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from msgspec.structs import replace

from elsewhen.engine.game import find_game
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.requests.request import ActionRequest

SIZES = (1_000, 100_000)
TRIALS = 5
ACTIONS = 30


def roll(table):
    return table.act(ActionRequest("check", {"pool": "4", "difficulty": "12"}, who="Dilys Pym"))


def fill(place, size):
    with closing(Campaigns(place)) as campaigns:
        table = campaigns.start_demo(find_game("continuum"), "Long")
        entry = roll(table)
        with campaigns._store.writing(table.campaign.id) as transaction:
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
    began = time.perf_counter()
    deed()
    return 1000 * (time.perf_counter() - began)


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


def compare(places):
    for place, size in zip(places, SIZES, strict=True):
        fill(place, size)
    trials = [
        [json.loads(subprocess.check_output([sys.executable, __file__, "--trial", place])) for place in places]
        for _ in range(TRIALS)
    ]
    print(f"| | {SIZES[0]:,} entries | {SIZES[1]:,} entries | Ratio |\n| --- | ---: | ---: | ---: |")
    for name in trials[0][0]:
        short, long = (median(figures[name] for figures in side) for side in zip(*trials, strict=True))
        print(f"| {name} | {short:.1f} | {long:.1f} | {long / short:.2f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--postgresql", action="store_true", help="use a throwaway PostgreSQL instead of SQLite")
    parser.add_argument("--trial", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.trial:
        print(json.dumps(trial(arguments.trial)))
        return
    with ExitStack() as stack:
        if arguments.postgresql:
            sys.path.append(str(Path(__file__).resolve().parent.parent))
            from tests.databases import Postgres

            postgres = stack.enter_context(closing(Postgres(durable=True)))
            compare([postgres.create() for _ in SIZES])
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            compare([f"{folder}/{size}.db" for size in SIZES])


if __name__ == "__main__":
    main()
