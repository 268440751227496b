"""Time Elsewhen's odds beside icepool's, and its rolls beside d20's, and print the tables in Markdown.

    python benchmarks/odds.py python3.13

Both sides run on the Python that is named, which must be 3.12 or later. Each trial is the first call in a new
process, so every cache is cold. Imports are not timed; parsing and reading out the answer are. A time is the
median CPU time of the trials, and answers must agree to 1e-12.
"""

import argparse
import hashlib
import json
import signal
import subprocess
import tempfile
from pathlib import Path
from statistics import geometric_mean, median

ROOT = Path(__file__).resolve().parent.parent
AGREEMENT = 1e-12
PATIENCE = 30
"""Seconds on the clock, after which a trial is given up."""

# A name, then the same work in Elsewhen and in icepool, each giving a dict of numbers. Icepool follows explosions
# only to a given depth, and gets the least at which it agrees.
# fmt: off
COMPARED = [
    ("1 to 15 exploding d6 against six Difficulties", "{f'{n} {t}': pool.at_least(t) for n in range(1, 16) for pool in [odds(f'{n}d6!')] for t in DIFFICULTIES}", "{f'{n} {t}': float(pool.probability('>=', t)) for die in [d6.explode(depth=8)] for n in range(1, 16) for pool in [n @ die] for t in DIFFICULTIES}"),  # noqa: E501
    ("`100d6`", "odds('100d6').chances", "chances(100 @ d6)"),
    ("`4d6kh3`", "odds('4d6kh3').chances", "chances(d6.highest(4, 3))"),
    ("`20d10kh5`", "odds('20d10kh5').chances", "chances(d10.highest(20, 5))"),
    ("`100d20kh10`", "odds('100d20kh10').chances", "chances(d20.highest(100, 10))"),
    ("`50d6!`", "odds('50d6!').chances", "chances(50 @ d6.explode(depth=14))"),
    ("5 exploding dice against 4", "{1: odds('(5d6!) >= 4d6!').at_least(1)}", "{1: float((5 @ (die := d6.explode(depth=9)) >= 4 @ die).probability(True))}"),  # noqa: E501
]
LARGE = [
    ("`1000d6`", "odds('1000d6').chances", "chances(1000 @ d6)"),
    ("`100d100`", "odds('100d100').chances", "chances(100 @ d100)"),
    ("A duel at 40 Health each", "{'a': solve(Rulings(), Character(health=40, attack_dice=5, defence_dice=5), Character(health=40, attack_dice=3, defence_dice=4), 'roll').a}", None),  # noqa: E501
]
# fmt: on
ROLLS = ["1d20+{}", "4d6kh3+{}", "2d20kl1+{} >= 15", "8d6ro<3+{}", "100d6+{}"]

IMPORTS = {
    "elsewhen": "import elsewhen.notation.odds\nfrom elsewhen import game, odds, roll",
    "icepool": "from icepool import d6, d10, d20, d100\n"
    "def chances(die): return {total: ways / die.denominator() for total, ways in die.items()}",
    "d20": "from d20 import roll",
}
DUEL_IMPORTS = "\nfrom elsewhen.games.continuum.rules.duels import Character, Rulings, solve"
"""Kept apart, so that NumPy does not count towards the other rows' memory."""
TRIAL = """
import json, resource, signal, sys, time
# A timer of CPU time would make Linux count that in whole ticks.
signal.setitimer(signal.ITIMER_REAL, {patience})
{imports}
DIFFICULTIES = 5, 10, 20, 30, 40, 50
def work(): return {work}
start = time.process_time()
answer = work()
seconds = time.process_time() - start
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(json.dumps([seconds, peak, answer]))
"""
TIMES_ROLLED = 2000


class Bench:
    def __init__(self, python: str, trials: int) -> None:
        self.trials = trials
        self.pythons = {
            "elsewhen": environment(python, "--editable", str(ROOT)),
            "icepool": environment(python, "icepool~=2.2.0"),
            "d20": environment(python, "d20"),
        }

    def trial(self, side: str, work: str) -> list:
        imports = IMPORTS[side] + (DUEL_IMPORTS if "solve(" in work else "")
        command = [self.pythons[side], "-c", TRIAL.format(imports=imports, work=work, patience=PATIENCE)]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    def race(self, ours: str, peer: str, theirs: str | None) -> tuple[float, float, float | str]:
        """Our seconds and bytes, and the peer's seconds or why it has none. The two take turns, to share any noise."""
        our_trials, their_trials, excuse = [], [], "" if theirs else "not run"
        for _ in range(self.trials):
            our_trials.append(self.trial("elsewhen", ours))
            try:
                their_trials += [] if excuse else [self.trial(peer, theirs)]
            except subprocess.CalledProcessError as failure:
                if failure.returncode == -signal.SIGALRM:
                    excuse = f"over {PATIENCE} s"
                else:
                    excuse = failure.stderr.decode().splitlines()[-1].partition(":")[0]
        seconds, peaks, answers = zip(*our_trials, strict=True)
        if excuse:
            return median(seconds), max(peaks), excuse
        a, b = answers[0], their_trials[0][2]
        if (gap := max((abs(a.get(key, 0) - b.get(key, 0)) for key in a | b), default=0)) > AGREEMENT:
            raise SystemExit(f"{ours} and {theirs} differ by {gap:.1e}.")
        return median(seconds), max(peaks), median(trial[0] for trial in their_trials)


def environment(python: str, *requirement: str) -> Path:
    """A Python with one requirement installed, made once and kept in the temporary folder."""
    name = hashlib.sha256(repr((python, requirement)).encode()).hexdigest()[:12]
    folder = Path(tempfile.gettempdir(), f"elsewhen-benchmark-{name}")
    if not (folder / "ready").exists():
        subprocess.run([python, "-m", "venv", "--clear", folder], check=True)
        subprocess.run([folder / "bin/python", "-m", "pip", "-qq", "install", *requirement], check=True)
        (folder / "ready").touch()
    return folder / "bin/python"


def print_odds(bench: Bench, rows: list[tuple[str, str, str | None]]) -> list[float]:
    print("| Work | Elsewhen | Peak memory | icepool | Times faster |\n| --- | ---: | ---: | ---: | ---: |")
    ratios = []
    for name, ours, theirs in rows:
        seconds, peak, peer = bench.race(ours, "icepool", theirs)
        if isinstance(peer, float):
            ratios.append(peer / seconds)
        beside = f"{peer} |" if isinstance(peer, str) else f"{peer * 1e3:,.1f} ms | {peer / seconds:,.1f}"
        print(f"| {name} | {seconds * 1e3:,.2f} ms | {peak / 1e6:.0f} MB | {beside} |", flush=True)
    return ratios


def print_rolls(bench: Bench) -> None:
    """Both rollers remember what they have parsed, so a changing number makes each expression new to them."""
    print("| Roll | Elsewhen, new | d20, new | Elsewhen, repeated | d20, repeated |\n| --- |" + " ---: |" * 4)
    for text in ROLLS:
        times = []
        for number in ("{n}", "5"):
            work = f"[roll(f{text.format(number)!r}).total for n in range({TIMES_ROLLED})] and {{}}"
            seconds, _, peer = bench.race(work, "d20", work)
            times += [f"{time / TIMES_ROLLED * 1e6:.1f} µs" for time in (seconds, peer)]
        print(f"| `{text.format('N')}` | {' | '.join(times)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("python", help="the Python to run everything on, 3.12 or later")
    parser.add_argument("--trials", type=int, default=5)
    arguments = parser.parse_args()
    bench = Bench(arguments.python, arguments.trials)
    ratios = print_odds(bench, COMPARED)
    if len(ratios) < len(COMPARED):
        raise SystemExit("icepool did not finish every row, so there is no mean.")
    print(f"\nGeometric mean: {geometric_mean(ratios):,.0f} times faster.\n")
    print_odds(bench, LARGE)
    print()
    print_rolls(bench)


if __name__ == "__main__":
    main()
