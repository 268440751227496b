"""The benchmarks that play at a real server go on fitting it. Their figures are not judged here."""

import subprocess
import sys
from pathlib import Path

import pytest

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


@pytest.mark.skipif(sys.platform != "linux", reason="they read /proc")
@pytest.mark.parametrize(
    ("command", "row"),
    [
        ("tables.py alone --seconds 10", "| alone | this | 1 |"),
        ("notebook.py --sizes 50", "| A roll through its route |"),
        ("notebook.py --shift --sizes 50", "| 50"),
    ],
)
def test_a_small_run_reaches_its_table(command, row):
    script, *arguments = command.split()
    run = subprocess.run([sys.executable, BENCHMARKS / script, *arguments], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert row in run.stdout
