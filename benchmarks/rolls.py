"""Time a roll's whole command and the games' odds, beside another installation, and print the tables in Markdown.

    python benchmarks/rolls.py [--against PYTHON] [--trials 11] [commands] [odds] [refusals]

This checkout is installed from a wheel, and d20 in an environment of its own. `--against` names the Python of another
installation, such as the last release, which should come from a wheel too. The sides take turns, each trial is a new
process with its bytecode cached, and a time is the least CPU time. Odds are a first call, without imports. The run
fails if the two sides' fractions differ, or their chances by more than 1e-12. Refusals are tried once, since one
may take ten seconds.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
AGREEMENT = 1e-12
TABLES = ["commands", "odds", "refusals"]

COMMANDS = [
    "continuum check --pool 5 --difficulty hard",
    "continuum check --pool 5 --against 4",
    "shifter task --level 3 --difficulty 4 --speciality",
    "specter act --die d8 --difficulty 5",
    "specter act --die d8 --difficulty 9 --block d8 --clutch 3",
    "roll 4d6kh3",
]
ODDS = {
    "15 dice against Insane": "odds(continuum, 'check', pool=15, difficulty=50)",
    "5 dice against 4": "odds(continuum, 'check', pool=5, against=4)",
    "15 dice against 15": "odds(continuum, 'check', pool=15, against=15)",
    "An attack of 15 dice against 15": "odds(continuum, 'attack', attack=15, defence=15, bonus=2)",
    "Best play, three Clutches": "odds(specter, 'act', die='d8', difficulty=9, clutch=3)",
    "The same, Risky against a d8": "odds(specter, 'act', clutch=3, **RISKY)",
    "The same, five Clutches": "odds(specter, 'act', clutch=5, **RISKY)",
    "The same, ten Clutches": "odds(specter, 'act', clutch=10, **RISKY)",
    "The chance on that roll, three Clutches": "chance(clutch=3, **RISKY)",
    "The chance, ten Clutches": "chance(clutch=10, **RISKY)",
    "The same with two Snags, a Boost, Gold and Harm": "chance(clutch=10, **RISKY | TROUBLED)",
    "The same at Difficulty 1,000, with none of those": "chance(clutch=10, **RISKY | {'difficulty': 1000})",
    "Ten Clutches: the chance, and the worst first question": "first_question(clutch=10, dice='1,8', **RISKY)",
    "Ten Clutches: the chance, and whether to Exceed": "first_question(clutch=10, **RISKY | {'situation': 'futile'})",
}
# These go through names that are not public, so only this version runs them.
CAMPAIGN_ODDS = {
    "A journey for four": "gm.study(ActionRequest('travel', {'variant': 'Zama', 'difficulty': '2'})).odds",
    "A Lash with its redraw": "gm.odds(ActionRequest('lash', who='Kettle')).odds",
}
REFUSALS = {
    "`10000d6dl1`": "elsewhen.odds('10000d6dl1')",
    "`2000d6!kh1000`": "elsewhen.odds('2000d6!kh1000')",
    "`500d20dl5dh5`": "elsewhen.odds('500d20dl5dh5')",
    "Best play, ten Clutches against twenty d10": "specter.odds('act', clutch=10, block=['d10'] * 20)",
}

TRIAL = """
import json, sys, time
import elsewhen, elsewhen.notation.odds
continuum, specter = elsewhen.game("continuum"), elsewhen.game("specter")
RISKY = dict(die="d8", difficulty=9, situation="risky", block="d8")
TROUBLED = dict(block=["d8", "d6", "2"], boost=1, gold=[2], sink=2)

class Asked(Exception):
    pass

def odds(rules, action, **parameters):
    found = rules.odds(action, **parameters)
    return {outcome: str(each) for outcome, each in found.exact.items()} if found.exact else found.odds

def chance(**parameters):
    return {"chance": specter.roll("act", seed=1, **parameters).chance}

def first_question(**parameters):
    def stop(question, chances):
        raise Asked(chances)
    try:
        specter.roll("act", choose=stop, **parameters)
    except Asked as asked:
        return asked.args[0]

exec(sys.argv[2])
work, start = compile(sys.argv[1], "work", "eval"), time.process_time()
try:
    answer = eval(work)
except elsewhen.Refusal:
    answer = "refused"
print(json.dumps([time.process_time() - start, answer]))
"""
CAMPAIGN = """
from elsewhen.table import ActionRequest, Campaigns, Script, find_game
gm = Campaigns().start_demo(find_game("shifter"), str(time.time()))
gm.act(ActionRequest("shift", {"skill": "Splicing", "difficulty": "6"}, "Kettle", Script.parse(cards="6H,JS")))
"""


def environment(folder, requirement):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/python", "-m", "pip", "-qq", "install", requirement], check=True)
    return folder / "bin/python"


def process(*command):
    """The CPU seconds and the peak megabytes of one process."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"{command} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def race(pythons, work, trials, setup=""):
    """For each Python, the least seconds of some work, and its answer."""
    rounds = [
        [json.loads(subprocess.check_output([python, "-c", TRIAL, work, setup])) for python in pythons]
        for _ in range(trials)
    ]
    return [(min(seconds for seconds, _ in side), side[0][1]) for side in zip(*rounds, strict=True)]


def lack(answer):
    """Why an answer holds no odds, if it does not."""
    return "refused" if answer == "refused" else "none shown" if None in answer.values() else ""


def agree(ours, theirs):
    def close(a, b):
        return a == b if isinstance(a, str) or isinstance(b, str) else abs(a - b) <= AGREEMENT

    return all(close(ours.get(outcome, 0), theirs.get(outcome, 0)) for outcome in ours | theirs)


def milliseconds(seconds):
    return f"{seconds * 1e3:,.{int(seconds < 0.1)}f} ms"


def beside(seconds, other=None):
    """The cells for our time, the other side's, and their ratio."""
    return [milliseconds(seconds), *([milliseconds(other), f"{seconds / other:.2f}"] if other else ["", ""])]


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(first, *others):
    print()
    print_row(first, "This", "Other", "Ratio", *others)
    print_row("---", *["---:"] * (3 + len(others)))


def print_commands(pythons, d20, trials):
    print_heading("Command", "d20", "Peak memory")
    for line in COMMANDS:
        commands = [(python, "-m", "elsewhen", *line.split()) for python in pythons]
        commands.append((d20, "-c", "import d20; print(d20.roll('1d20'))"))
        # The first round fills the cache of bytecode, and is not counted.
        _, *rounds = ([process(*command) for command in commands] for _ in range(trials + 1))
        *sides, peer = (min(seconds for seconds, _ in side) for side in zip(*rounds, strict=True))
        print_row(f"`{line}`", *beside(*sides), milliseconds(peer), f"{rounds[0][0][1]:.0f} MB")


def print_odds(pythons, trials):
    print_heading("Odds")
    for name, work in ODDS.items():
        (seconds, ours), *others = race(pythons, work, trials)
        if lack(ours):
            raise SystemExit(f"{name}: {lack(ours)}.")
        cells = beside(seconds)
        for other, theirs in others:
            if not lack(theirs) and not agree(ours, theirs):
                raise SystemExit(f"{name}: {ours} differs from {theirs}.")
            cells = [milliseconds(seconds), lack(theirs), ""] if lack(theirs) else beside(seconds, other)
        print_row(name, *cells)
    for name, work in CAMPAIGN_ODDS.items():
        [(seconds, ours)] = race(pythons[:1], work, trials, CAMPAIGN)
        if lack(ours):
            raise SystemExit(f"{name}: {lack(ours)}.")
        print_row(name, *beside(seconds))


def print_refusals(pythons):
    print_heading("Until it is refused")
    for name, work in REFUSALS.items():
        # A side that works it out instead gives None, and so shows no time.
        sides = race(pythons, f"({work}, None)[1]", 1)
        if sides[0][1] is None:
            print_row(name, "worked out", "", "")
        else:
            print_row(name, *beside(*(seconds for seconds, answer in sides if answer)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--against", metavar="PYTHON", help="the Python of another installation, to compare with")
    parser.add_argument("--trials", type=int, default=11)
    parser.add_argument("tables", nargs="*", default=TABLES, help="those to print, if not all")
    arguments = parser.parse_args()
    if unknown := set(arguments.tables) - set(TABLES):
        parser.error(f"there is no table {unknown.pop()}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pythons = [environment(folder / "elsewhen", ROOT), *filter(None, [arguments.against])]
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(PYTHONPYCACHEPREFIX=str(folder / "bytecode"), ELSEWHEN_DB=str(folder / "campaigns.db"))
        if "commands" in arguments.tables:
            print_commands(pythons, environment(folder / "d20", "d20"), arguments.trials)
        if "odds" in arguments.tables:
            print_odds(pythons, arguments.trials)
        if "refusals" in arguments.tables:
            print_refusals(pythons)
        print(f"\nLoad over the last five minutes: {os.getloadavg()[1]:.1f} on {os.cpu_count()} cores.")


if __name__ == "__main__":
    main()
