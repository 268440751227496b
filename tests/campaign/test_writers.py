import subprocess
import sys

from tests.campaign.counting import counted

WHOLE, ENTRIES = 8, 15
# A write has four steps, so these kill a writer at each step of its second or third.
FATAL_STEPS = range(7, 14)


def test_writers_that_start_together_or_are_killed_lose_nothing_and_leave_no_half(stores, pytestconfig):
    """Eight processes write to the end, from an empty database, while seven more die in mid-action among them."""
    command = [sys.executable, "-m", "tests.campaign.writer", *["0"] * WHOLE, *map(str, FATAL_STEPS)]
    run = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=120)
    *acknowledged, endings = run.stdout.splitlines()
    assert endings.split() == ["0"] * WHOLE + ["-9"] * len(FATAL_STEPS), run.stderr

    store = stores()
    (campaign,) = store.campaigns()
    logged = counted(store, campaign.id)
    assert set(acknowledged) <= set(logged)
    assert set(logged) - set(acknowledged), "one was killed between its commit and saying so"
    for writer in range(WHOLE):
        assert [key for key in logged if key.startswith(f"{writer}-")] == [f"{writer}-{n}" for n in range(ENTRIES)]
    assert not store.database.backups.exists()
