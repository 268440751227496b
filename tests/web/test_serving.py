"""The commands, as real processes."""

import subprocess
import sys
from pathlib import Path

import pytest

from elsewhen.web import network


def test_a_demo_prints_working_links_touches_no_campaign_and_stops_with_a_stream_open(database, client):
    command = [sys.executable, "-m", "elsewhen", "demo", "lantern", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as demo:
        try:
            links = dict(demo.stdout.readline().strip().split(": ") for _ in range(3))
            assert "Who will you be?" in client(links["Players"]).get("").text
            with client(links["GM"]).stream("GET", "events") as stream:
                lines = stream.iter_lines()
                assert any("Evening 1" in line for line in lines)
                demo.terminate()
                assert demo.wait(20) == 0
        finally:
            demo.kill()
        assert demo.stderr.read() == ""
    assert not Path(database).exists()


@pytest.mark.parametrize(
    ("line", "says"),
    [("demo chess", "'chess'"), ("serve -c Nope --port 0", "'Nope'"), ("serve --base-url x/y", "'x/y'")],
)
def test_a_bad_start_is_refused(cli, line, says):
    assert says in cli.refusal(f"{line} --no-browser")


def test_a_port_that_is_taken_is_refused(cli):
    with network.listen(network.THIS_COMPUTER, 0) as taken:
        assert "another --port" in cli.refusal(f"serve --no-browser --port {taken.getsockname()[1]}")
