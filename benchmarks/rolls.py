"""Time a whole `elsewhen` process beside one that imports d20 and rolls once, and time the games' odds.

    python benchmarks/rolls.py

Elsewhen is installed from a wheel of this checkout, and d20 in an environment of its own. The two take turns, and a
time is the median of the trials. Odds are the first call in a new process, with imports excluded.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
TRIALS = 21

COMMANDS = [
    "continuum check --pool 5 --difficulty hard",
    "shifter task --level 3 --difficulty 4 --speciality",
    "specter act --die d8 --difficulty 5",
    "roll 4d6kh3",
]
ODDS = {
    "15 dice against Insane": "'continuum', 'check', pool=15, difficulty=50",
    "5 dice against 4": "'continuum', 'check', pool=5, against=4",
    "15 dice against 15": "'continuum', 'check', pool=15, against=15",
    "An attack of 15 dice against 15": "'continuum', 'attack', attack=15, defence=15, bonus=2",
    "Best play, three Clutches": "'specter', 'act', die='d8', difficulty=9, clutch=3",
    "The same, Risky against a d8": "'specter', 'act', die='d8', difficulty=9, clutch=3, situation='risky', block='d8'",
}
TIMED_ODDS = """
import time, flint, elsewhen
def timed(game, action, **parameters):
    rules, start = elsewhen.game(game), time.perf_counter()
    rules.odds(action, **parameters)
    print(time.perf_counter() - start)
timed({})
"""


def environment(folder, requirement):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/python", "-m", "pip", "-qq", "install", requirement], check=True)
    return folder / "bin"


def process(*command):
    """The seconds and the peak megabytes of one process."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"{command} failed.")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main(folder):
    ours, theirs = environment(folder / "elsewhen", ROOT), environment(folder / "d20", "d20")
    print("| Command | Time | d20 | Ratio | Peak memory |\n| --- | ---: | ---: | ---: | ---: |")
    for line in COMMANDS:
        peer = (theirs / "python", "-c", "import d20; print(d20.roll('1d20'))")
        trials = [(*process(ours / "elsewhen", *line.split()), process(*peer)[0]) for _ in range(TRIALS)]
        seconds, peak, peer_seconds = map(median, zip(*trials, strict=True))
        times = f"{seconds * 1e3:.0f} ms | {peer_seconds * 1e3:.0f} ms | {seconds / peer_seconds:.2f}"
        print(f"| `{line}` | {times} | {peak:.0f} MB |", flush=True)
    print("\n| Odds | Time |\n| --- | ---: |")
    for name, arguments in ODDS.items():
        command = [ours / "python", "-c", TIMED_ODDS.format(arguments)]
        print(f"| {name} | {median(float(subprocess.check_output(command)) for _ in range(7)) * 1e3:.1f} ms |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
