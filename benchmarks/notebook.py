"""Time rolling, reading, searching and importing with 500 and 5,000 pages, and print a Markdown table.

    python benchmarks/notebook.py [--postgresql] [--sizes 500 5000]
    python benchmarks/notebook.py --shift [--sizes 50 5000]

Pages have 4,000 characters, with headings, a list, six links and a secret, and four in five are shared. Times are
medians of this process's CPU time, and of grep's own; with PostgreSQL they are wall time, since its work is done
elsewhere. Requests go to a real server in this process, and their times include the client's share.
Each import runs in a new process, whose peak memory is reported. It needs Linux or macOS, and grep.

With `--shift`, every page also has a passage for each of two timelines, and a real server serves the campaign. Six
phones each have a different page open, and half of their characters are awakened. The time is wall time, from the GM's
tap until the last phone has its rewritten page. The sizes take turns, and each shift is undone before the next.
"""

import argparse
import asyncio
import json
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from itertools import accumulate, cycle
from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlencode

from elsewhen.table import ActionRequest, Campaigns, find_game

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.hosting.clients import Page, Server, session
from tests.web.harness import Host

TRIALS = 200
SHIFTS, PHONES = 30, 6
OLD, NEW = "The world as it was", "The canals"
SYLLABLES = [a + b for a in "bcdfghklmnprstvw" for b in ("a", "e", "i", "o", "u", "ar", "en", "is")]


def vocabulary():
    chance = Random(0)
    return [*dict.fromkeys("".join(chance.choices(SYLLABLES, k=chance.randint(2, 3))) for _ in range(20_000))]


def write_vault(folder, size, timelines=()):
    chance, words = Random(size), vocabulary()
    weights = [*accumulate(1 / rank for rank in range(1, len(words) + 1))]

    def prose(count):
        return " ".join(chance.choices(words, cum_weights=weights, k=count)).capitalize() + "."

    for number in range(size):
        blocks = ["---\nelsewhen-audience: everyone\n---"] if number % 5 else []
        blocks += [f"> [!timeline] {name}\n> {prose(20)}" for name in timelines]
        for _ in range(3):
            links = [f"[[Page {chance.randrange(size)}]]" for _ in range(2)]
            blocks += [
                f"## {prose(3)}",
                f"{prose(40)} {links[0]} **{prose(2)}** {prose(40)}",
                f"{prose(50)} {links[1]}",
            ]
        blocks += ["\n".join(f"- {prose(6)}" for _ in range(4)), f"> [!secret]\n> {prose(30)}", prose(200)]
        path = folder / f"Folder {number % 20}" / f"Page {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n\n".join(blocks)[:4000])


def import_alone(place, vault):
    with closing(Campaigns(place)) as campaigns:
        pages, steps, began = campaigns.open("Notebook").pages, [], time.process_time()
        pages.import_vault(Path(vault), progress=lambda *step: steps.append(step))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(json.dumps({"seconds": time.process_time() - began, "peak": peak, "steps": len(steps)}))


def timed(clock, *jobs, trials=TRIALS):
    """The median milliseconds of each job. They take turns, so that a busy machine slows them alike."""
    taken = [[] for _ in jobs]
    for _ in range(trials):
        for job, times in zip(jobs, taken, strict=True):
            began = clock()
            job()
            times.append(1000 * (clock() - began))
    return [*map(median, taken)]


def children_time():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


class Phone:
    """A player's requests."""

    def __init__(self, host, player, key):
        self.port, self.base = host.port, f"/play/{player.campaign.id}"
        self.connection = HTTPConnection("127.0.0.1", self.port)
        self.headers = {"cookie": f"seat={key}", "accept-encoding": "gzip"}

    def ask(self, path, form=None):
        """The reply as it is sent, which is compressed unless it is short."""
        headers = self.headers | {"content-type": "application/x-www-form-urlencoded"}
        self.connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        reply = self.connection.getresponse()
        assert reply.status == 200, (path, reply.status)
        return reply.read()

    def follow(self, page, after):
        """Start the stream again with a page open, as the browser does once someone stays on it for a second."""
        with closing(HTTPConnection("127.0.0.1", self.port)) as stream:
            stream.request("GET", f"{self.base}/events?after={after}&has=page-{page}:", headers=self.headers)
            next(line for line in stream.getresponse() if f'"page-{page}"'.encode() in line)


def player_at(campaigns, name):
    gm = campaigns.start_demo(find_game("continuum"), name)
    key = gm.people.link(gm.people.player_for(next(iter(gm.view().play.party))).id)
    return campaigns.enter(key), key


def check_of(player):
    return {"trait": player.view().play.actor.traits[0].name, "difficulty": "12"}


def roller(player):
    request = check_of(player)
    return lambda: player.act(ActionRequest("check", request))


def served(phone, player, clock):
    # Every page here is read for the first time, so none is in the cache of parsed pages.
    unread = cycle(page.id for page in player.pages.all("page"))
    same, check = next(unread), check_of(player)
    roll, first, again = timed(
        clock,
        lambda: phone.ask(f"{phone.base}/actions/check", check),
        lambda: phone.ask(f"{phone.base}/notebook/pages/{next(unread)}"),
        lambda: phone.ask(f"{phone.base}/notebook/pages/{same}"),
    )
    after = player.log(most=1)[0].id
    (following,) = timed(clock, lambda: phone.follow(same, after), trials=15)
    return {
        "A roll through its route": f"{roll:.2f} ms",
        "A page through its route, the first time (goal: two such rolls)": f"{first:.2f} ms, {first / roll:.1f} rolls",
        "The same page again": f"{again:.2f} ms, {again / roll:.1f} rolls",
        "Starting the stream again, to keep a page live": f"{following:.2f} ms, {following / roll:.1f} rolls",
    }


def measure(size, folder, places, clock):
    write_vault(folder / "vault", size)
    with closing(Campaigns(places[0])) as full, closing(Campaigns(places[1])) as empty:
        (player, key), (other, _) = player_at(full, "Notebook"), player_at(empty, "Empty")
        command = [sys.executable, __file__, "--import-alone", places[0], folder / "vault"]
        imported = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        full.open("Notebook").pages.export_vault(folder / "export")
        roll, bare = timed(clock, roller(player), roller(other))
        figures = {
            "A roll, with no pages": f"{bare:.2f} ms",
            "A roll (goal: 1.1 times that)": f"{roll:.2f} ms, {roll / bare:.2f} times",
        }
        with Host(places[0], folder) as host:
            figures |= served(Phone(host, player, key), player, clock)
        words = vocabulary()
        for label, word in {"rare": words[9000], "common": words[300], "ubiquitous": words[0]}.items():
            grep = ["grep", "-ri", word, folder / "export"]
            (ours,) = timed(clock, lambda word=word: player.pages.search(word), trials=15)
            (theirs,) = timed(children_time, lambda grep=grep: subprocess.run(grep, capture_output=True), trials=15)
            figures[f"A player's search for a {label} word, and `grep -ri`"] = f"{ours:.0f} ms, and {theirs:.0f} ms"
    seconds = imported["seconds"]
    return figures | {
        "Import": f"{seconds:.1f} s, {1000 * seconds / size:.1f} ms a page, {imported['steps']:,} progress reports",
        "Its peak memory (goal: 300 MB)": f"{imported['peak']:.0f} MB",
    }


def prepare_shift(size, folder):
    """A campaign with a prepared timeline. Returns its id, and the GM's and each phone's key and open page."""
    write_vault(folder / "vault", size, (OLD, NEW))
    with closing(Campaigns(str(folder / "shift.db"))) as campaigns:
        gm = campaigns.create("Shift", "continuum")
        for number in range(PHONES):
            gm.add(gm.game.character(name=f"Player {number}", health=12, awakened=number % 2 == 0), waived=True)
        gm.pages.import_vault(folder / "vault")
        gm.act(ActionRequest("shift", {"name": NEW}, secret=True))
        keys = [gm.people.link(gm.people.player_for(who).id) for who in gm.view().play.party]
        pages = [page.id for page in gm.pages.all() if page.audience is None]
        return gm.campaign.id, gm.people.link(), [*zip(keys, pages, strict=False)]


async def follow_page(http, base, key, page, arrivals):
    """Listen as a phone with a page open does, and note when each new version of it comes."""
    region = f"page-{page}"
    async with http.get(f"{base}/events", params={"has": f"{region}:"}, headers={"cookie": f"seat={key}"}) as stream:
        stream.raise_for_status()
        unread = b""
        async for chunk in stream.content.iter_any():
            *events, unread = (unread + chunk).split(b"\n\n")
            for event in events:
                if f'"{region}":'.encode() in event:
                    arrivals.put_nowait(time.perf_counter())


async def time_shifts(tables):
    """For each served campaign, the milliseconds that each shift took to reach all its phones."""

    async def last_arrival(queues):
        return max([await asyncio.wait_for(queue.get(), 60) for queue in queues])

    async with session() as http, asyncio.TaskGroup() as group:
        listeners, runs = [], []
        for address, (campaign, gm_key, phones) in tables:
            queues = [asyncio.Queue() for _ in phones]
            for phone, queue in zip(phones, queues, strict=True):
                listeners.append(group.create_task(follow_page(http, f"{address}/play/{campaign}", *phone, queue)))
            await last_arrival(queues)
            runs.append((Page(address, campaign, gm_key, ""), queues, []))
        for _ in range(SHIFTS):
            for gm, queues, times in runs:
                began = time.perf_counter()
                await gm.tap(http, "actions/shift", prepared=NEW)
                times.append(1000 * (await last_arrival(queues) - began))
                await gm.tap(http, "undo")
                await last_arrival(queues)
                await asyncio.sleep(0.2)
        for listener in listeners:
            listener.cancel()
    return [times for _, _, times in runs]


def measure_shifts(sizes):

    with ExitStack() as stack:
        tables = []
        for size in sizes:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            campaign = prepare_shift(size, folder)
            tables.append((stack.enter_context(Server(str(folder / "shift.db"), folder / "log")).address, campaign))
        medians = [*map(median, asyncio.run(time_shifts(tables)))]
    label = f"A shift reaches {PHONES} phones (goal: twice the first)"
    return [{label: f"{each:.0f} ms, {each / medians[0]:.2f} times"} for each in medians]


def print_table(sizes, columns):
    print("| |", " | ".join(f"{size:,} pages" for size in sizes), "|\n|", " --- |" * (len(columns) + 1))
    for label in columns[0]:
        print("|", label, "|", " | ".join(column[label] for column in columns), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--sizes", type=int, nargs="+")
    parser.add_argument("--shift", action="store_true")
    parser.add_argument("--import-alone", nargs=2, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.import_alone:
        return import_alone(*given.import_alone)
    sizes, columns = given.sizes or [50 if given.shift else 500, 5000], []
    if given.shift:
        return print_table(sizes, measure_shifts(sizes))
    with ExitStack() as stack:
        if given.postgresql:
            from tests.databases import Postgres

            server = stack.enter_context(closing(Postgres()))
        for size in sizes:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            places = [server.create() if given.postgresql else str(folder / name) for name in ("full.db", "empty.db")]
            columns.append(measure(size, folder, places, time.perf_counter if given.postgresql else time.process_time))
    return print_table(sizes, columns)


if __name__ == "__main__":
    main()
