"""Checking a text sheet beside a plain roll, and reading a sheet beside one ten times as long."""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from elsewhen.table.sheets import read_sheet

ELSEWHEN = Path(sys.executable).with_name("elsewhen")
RUNS = 15
ROLLS = {
    "continuum": "continuum check --pool 4 --difficulty 10",
    "shifter": "shifter task --level 3 --difficulty 3",
    "specter": "specter act --die d8",
}
HEAD = "PC Name: Ada\nHealth: 12\n"
LENGTHS = {
    "a story": lambda n: HEAD + "Background: " + "She came, as ever, by the late train (the 9.40).\n" * n,
    "labels in a story": lambda n: HEAD + "Background: " + "Health: never better\n" * n,
    "traits": lambda n: HEAD + "Traits:\n" + "".join(f"Knack No{at} (2) - bland; handy\n" for at in range(n)),
    "lost line breaks": lambda n: HEAD + "Traits: " + "".join(f"Knack No{at} (2) - handy " for at in range(n)),
    "stray lines": lambda n: HEAD + "nothing to do with it\n" * n,
}


def command_ms(line: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([ELSEWHEN, *line.split()], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def reading_ms(text: str) -> float:
    start = time.process_time()
    read_sheet(text.encode())
    return 1000 * (time.process_time() - start)


def main() -> None:
    print(f"CPU ms, median of {RUNS}\n\n| Game | Roll | Check | Ratio (goal: 1.5) |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for game, roll in ROLLS.items():
            file = Path(folder, f"{game}.txt")
            command_ms(f"sheet new {game} --random --seed 1 -o {file}")
            pairs = [(command_ms(roll), command_ms(f"sheet check {file}")) for _ in range(RUNS)]
            rolled, checked = map(statistics.median, zip(*pairs, strict=True))
            print(f"| {game} | {rolled:.0f} | {checked:.0f} | {checked / rolled:.2f} |")
    print("\nCPU ms, least of 5\n\n| Sheet | 400 lines | 4,000 lines | Ratio (goal: 10) |\n| --- | --- | --- | --- |")
    for kind, sheet in LENGTHS.items():
        short, long = (min(reading_ms(sheet(lines)) for _ in range(5)) for lines in (400, 4000))
        print(f"| {kind} | {short:.1f} | {long:.1f} | {long / short:.1f} |")


if __name__ == "__main__":
    main()
