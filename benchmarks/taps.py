"""Compare the CPU time of a tap with another installation's, and print a Markdown table. Linux only.

    python benchmarks/taps.py PYTHON [--rounds 20]

It plays `fifty` and `awards` as `tables.py` does. But both servers stay up, and take turns of three seconds. A
machine's speed wanders little in that time, so the ratio is steadier than that of two whole runs.
"""

import argparse
import asyncio
import sys
import time
from contextlib import ExitStack
from random import Random
from statistics import quantiles

import uvloop
from processes import cpu_seconds
from tables import SCENARIOS, WARM_UP, print_row, session, started, until

TURN = 3
"""Taps at each table in one server's turn."""
COLUMNS = ["Scenario", "This version, ms", "The other, ms", "Ratio", "Middle half of the rounds"]


async def take_turn(http, scenario, server, groups, turn):
    """The server's CPU time for a tap, in milliseconds. Both servers get the same taps at the same moments."""
    random, began, before = Random(turn), time.perf_counter(), cpu_seconds(server)
    async with asyncio.TaskGroup() as tasks:
        for first, group in enumerate(groups, turn * TURN):
            times = [began + scenario.pause * (tap + random.random()) for tap in range(TURN)]
            tasks.create_task(group.play(http, times, first, scenario.change))
    await until(lambda: all(group.caught_up() for group in groups))
    return 1000 * (cpu_seconds(server) - before) / (TURN * len(groups))


async def compare(scenario, sides, rounds):
    """For each of the two sides, the cost of a tap in each round."""
    pages = [page for _, groups in sides for group in groups for page in group.pages]
    async with session() as http, asyncio.TaskGroup() as tasks:
        listening = [tasks.create_task(page.listen(http)) for page in pages]
        await until(lambda: all("sheet" in page.regions for page in pages))
        for _, groups in sides:
            warming = (group.play(http, [0] * WARM_UP, 0, scenario.change) for group in groups)
            await asyncio.gather(*warming)
            await until(lambda groups=groups: all(group.caught_up() for group in groups))
        costs = [[], []]
        for turn in range(rounds):
            for side in (turn % 2, 1 - turn % 2):
                costs[side].append(await take_turn(http, scenario, *sides[side], turn))
        for task in listening:
            task.cancel()
    for _, groups in sides:
        for group in groups:
            group.check()
    return costs


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("against", metavar="PYTHON", help="the Python of another installation, to compare with")
    parser.add_argument("--rounds", type=int, default=20, choices=range(2, 201), metavar="2..200")
    arguments = parser.parse_args()
    print_row(COLUMNS)
    print_row(["---"] * len(COLUMNS))
    for name in ("fifty", "awards"):
        with ExitStack() as stack:
            sides = [started(stack, SCENARIOS[name], python)[:2] for python in (sys.executable, arguments.against)]
            ours, theirs = uvloop.run(compare(SCENARIOS[name], sides, arguments.rounds))
        low, _, high = quantiles(this / other for this, other in zip(ours, theirs, strict=True))
        means = (f"{sum(each) / len(each):.1f}" for each in (ours, theirs))
        print_row([name, *means, f"{sum(ours) / sum(theirs):.2f}", f"{low:.2f} to {high:.2f}"])


if __name__ == "__main__":
    main()
