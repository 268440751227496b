"""Play many tables at once against a real server on the loopback, and print a Markdown table. Linux only.

    python benchmarks/tables.py [--seconds 30] [--rounds 1] [--against PYTHON] [SCENARIO ...]

Each table is the Continuum demo with six open pages: the GM's, four players', and one player's second. Players roll
from their sheets in turn, and every fifth tap is the GM's, which changes every page. The GM moves the clock or, in
`awards`, gives everyone experience, so that no sheet stays as it was. A time runs from when a tap was due until the
last of the six pages has its entry, so a server that falls behind is not spared. "With sheets", it runs on until the
last page has whatever else the tap changed. The run fails if any page's entries differ from the stored log.
The pages share the machine with the server, whose memory and CPU time are those of all its processes, without
PostgreSQL's.

With slow odds, the GM of one more table asks without a pause for the odds of five to ten Clutches, each once.
In a crowd, the pages also report their attendance as real ones do, and a tap's CPU time includes its share of that.
Scenarios take turns within each round, so that a machine whose speed wanders treats them alike. Time that
a virtual machine's host steals is given too, since that spoils a run.

`--against` names the Python of another installation, such as the last release. Each scenario is then played against
both, one straight after the other. The tables are set up and checked over HTTP alone, so any version will do.
A crowd is the exception: it is set up through this version's Python, which is quicker, and played only against that.
"""

import argparse
import asyncio
import gc
import itertools
import re
import resource
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from statistics import quantiles
from typing import NamedTuple

import httpx
import uvloop
from processes import cpu_seconds, megabytes, stolen_seconds

from elsewhen.table import Campaigns, find_game

sys.path.append(str(Path(__file__).resolve().parent.parent))
from tests.databases import Postgres
from tests.hosting.clients import Page, Server, session, until


class Scenario(NamedTuple):
    tables: int
    pause: float
    """Seconds from one of a table's taps to the next."""
    workers: int = 1
    postgresql: bool = False
    slow_odds: bool = False
    crowd: bool = False
    change: str = "clock"


SCENARIOS = {
    "alone": Scenario(1, 1),
    "fifty": Scenario(50, 1),
    "awards": Scenario(50, 1, change="award"),
    "slow-odds": Scenario(50, 1, slow_odds=True),
    "sqlite": Scenario(200, 5),
    "postgresql": Scenario(200, 5, workers=2, postgresql=True),
    "five-hundred": Scenario(500, 5, crowd=True),
    "thousand": Scenario(1000, 5, crowd=True),
}
CHANGES = {"clock": {"minutes": "1"}, "award": {"experience": "1"}}
WARM_UP = 5
"""Seconds of play that are not counted."""
OPENING_AT_ONCE = 60
COLUMNS = [
    *("Scenario", "Version", "Tables", "A tap every", "Database", "Workers", "Slow odds", "Taps"),
    *("Median, ms", "95th percentile, ms"),
    *("Slowest, ms", "With sheets: 95th percentile, ms", "With sheets: slowest, ms"),
    *("Server's memory, MB", "Server's CPU a tap, ms", "Server, % of a core", "Pages, % of a core"),
    "Stolen, % of a core",
]


class Group:
    """A campaign with its six pages."""

    def __init__(self, host, base, open_page):
        """`open_page` is given a character's id, or None for the GM, and the id of the last entry."""
        self._host, self._base = host, base
        exported = self._export()
        members = exported["state"]["characters"].items()
        self._traits = {who: each["sheet"].get("traits") for who, each in members if not each["opponent"]}
        self._before = [entry["id"] for entry in exported["entries"]]
        self.pages = [open_page(who, self._before[-1]) for who in [None, *self._traits, next(iter(self._traits))]]
        self.taps = []
        """When each was due, the id of its entry, and whether it changed the state."""

    @classmethod
    def over_http(cls, host, game, name):
        demo = host.post("/demos", data={"game": game}).raise_for_status().json()["go"]
        base = host.post(f"{demo}keep", data={"name": name}).raise_for_status().json()["go"]

        def open_page(who, cursor):
            shown = host.post(f"{base}seats/link", data={"character": who or ""}).raise_for_status().text
            return Page(address_of(host), base.split("/")[2], re.search(r"/join/([\w-]+)", shown)[1], cursor, who)

        return cls(host, base, open_page)

    @classmethod
    def at(cls, host, table):
        return cls(host, f"/gm/{table.campaign.id}/", lambda who, _: Page.at(address_of(host), table, who))

    def _export(self):
        return self._host.get(f"{self._base}export.json").raise_for_status().json()

    async def play(self, http, times, first, change):
        gm, *players = self.pages
        for turn, due in enumerate(times, first):
            await asyncio.sleep(due - time.perf_counter())
            if changing := turn % 5 == 4:
                told = await gm.tap(http, f"actions/{change}", **CHANGES[change])
            else:
                page = players[turn % 5]
                trait = self._traits[page.who][0]["name"]
                told = await page.tap(http, "actions/check", trait=trait, difficulty="12")
            self.taps.append((due, told["id"], changing))

    def caught_up(self):
        moved = max((due for due, _, changing in self.taps if changing), default=0)
        return all(self.taps[-1][1] in page.arrivals and page.redraws[-1] > moved for page in self.pages)

    def check(self):
        stored = [entry["id"] for entry in self._export()["entries"][len(self._before) :]]
        assert stored == [key for _, key, _ in self.taps], "the log is not what was acknowledged"
        assert all(page.entries == stored for page in self.pages), "a page lost an entry, or has them out of order"
        assert all(page.connections == 1 and not page.setbacks for page in self.pages), "a page was turned away"

    def delays(self, since):
        """For each tap, milliseconds until every page has its entry, and until they have any new sheets too."""
        for due, key, changing in self.taps:
            if due >= since:
                told = max(page.arrivals[key] for page in self.pages)
                drawn = max(next(at for at in page.redraws if at > due) for page in self.pages) if changing else told
                yield 1000 * (told - due), 1000 * (drawn - due)


def address_of(host):
    return str(host.base_url).rstrip("/")


def set_up(scenario, host, place):
    names = [f"Table {n}" for n in range(scenario.tables)]
    if not scenario.crowd:
        return [Group.over_http(host, "continuum", name) for name in names]
    with closing(Campaigns(place)) as campaigns:
        demo = campaigns.start_demo(find_game("continuum")).export()
        return [Group.at(host, campaigns.import_(demo, name)) for name in names]


async def ask_slow_odds(http, page, answered):
    for clutches, difficulty, block in itertools.product(range(5, 11), range(3, 20), ("d6", "d8", "d10")):
        for die in ("d6", "d8", "d10", "d12"):
            values = {"die": die, "clutch": str(clutches), "difficulty": str(difficulty), "block": block}
            answered.append(await page.odds(http, "act", **values))


def clocks(server):
    """In seconds: the server's CPU time, the pages', what was stolen, and the time on the wall."""
    return cpu_seconds(server), time.process_time(), stolen_seconds(), time.perf_counter()


async def evening(scenario, groups, asker, server, seconds):
    """The figures of one run."""
    async with session() as http, asyncio.timeout(seconds + 600), asyncio.TaskGroup() as tasks:
        listening, answered, random = [], [], Random(0)
        pages = [page for group in groups for page in group.pages]
        for first in range(0, len(pages), OPENING_AT_ONCE):
            opening = pages[first : first + OPENING_AT_ONCE]
            listening += [tasks.create_task(page.listen(http)) for page in opening]
            await until(lambda opening=opening: all("sheet" in page.regions for page in opening))
        if asker:
            listening.append(tasks.create_task(ask_slow_odds(http, asker, answered)))
        attending = [tasks.create_task(page.attend(http, random.random())) for page in pages if scenario.crowd]
        # A collection here would be counted against the server.
        gc.freeze()
        began, turns, playing = time.perf_counter(), range(int((WARM_UP + seconds) / scenario.pause)), []
        for first, group in enumerate(groups):
            # Each tap falls anywhere in its period, so tables collide as often as they would by chance.
            times = [began + scenario.pause * (turn + random.random()) for turn in turns]
            playing.append(tasks.create_task(group.play(http, times, first, scenario.change)))
        await asyncio.sleep(WARM_UP)
        before, early = clocks(server), sum(len(group.taps) for group in groups)
        await asyncio.gather(*playing)
        # A server that has fallen behind is left to catch up, so that the figures can say how far.
        for task in attending:
            task.cancel()
        await until(lambda: all(group.caught_up() for group in groups), 300)
        served, played, stolen, wall = (now - then for now, then in zip(clocks(server), before, strict=True))
        for task in listening:
            task.cancel()
    gc.unfreeze()
    for group in groups:
        group.check()
    told, drawn = zip(*(pair for group in groups for pair in group.delays(began + WARM_UP)), strict=True)
    cuts, drawn_cuts = (quantiles(each, n=20, method="inclusive") for each in (told, drawn))
    figures = len(answered), len(told), cuts[9], cuts[18], max(told), drawn_cuts[18], max(drawn), megabytes(server)
    taps = len(groups) * len(turns) - early
    shares = (f"{100 * each / wall:.0f}" for each in (served, played, stolen))
    return [*(f"{figure:,.0f}" for figure in figures), f"{1000 * served / taps:.1f}", *shares]


def started(stack, scenario, python):
    """A server that lasts as long as `stack`: its process id, its tables, and the page that asks for any slow odds."""
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    place = str(folder / "campaigns.db")
    if scenario.postgresql:
        place = stack.enter_context(closing(Postgres(durable=True))).create()
    server = stack.enter_context(Server(place, folder / "log", "--workers", str(scenario.workers), python=python))
    asking = {"accept": "application/json"}
    host = stack.enter_context(httpx.Client(base_url=server.address, headers=asking, trust_env=False, timeout=60))
    host.get(re.search(r"Host: (\S+)", server.log.read_text())[1])
    groups = set_up(scenario, host, place)
    return server.process.pid, groups, scenario.slow_odds and Group.over_http(host, "specter", "Slow odds").pages[0]


def run(scenario, seconds, python):
    with ExitStack() as stack:
        server, groups, asker = started(stack, scenario, python)
        figures = uvloop.run(evening(scenario, groups, asker, server, seconds))
    database = "PostgreSQL" if scenario.postgresql else "SQLite"
    return [scenario.tables, f"{scenario.pause} s", database, scenario.workers, *figures]


def print_row(cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help=f"{', '.join(SCENARIOS)}; all by default")
    parser.add_argument("--seconds", type=int, default=30, choices=range(10, 601), metavar="10..600")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--against", metavar="PYTHON", help="the Python of another installation, to compare with")
    arguments = parser.parse_args()
    if unknown := set(arguments.scenarios) - set(SCENARIOS):
        parser.error(f"there is no scenario {unknown.pop()}")
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(16_384, most_files), most_files))
    print_row(COLUMNS)
    print_row(["---"] * len(COLUMNS))
    versions = [("this", sys.executable), *([("other", arguments.against)] if arguments.against else [])]
    for _ in range(arguments.rounds):
        for name in arguments.scenarios or SCENARIOS:
            for version, python in versions:
                if version == "this" or not SCENARIOS[name].crowd:
                    print_row([name, version, *run(SCENARIOS[name], arguments.seconds, python)])
        versions.reverse()


if __name__ == "__main__":
    main()
