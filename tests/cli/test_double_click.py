"""A start that fails. The bundle's smoke test covers those that succeed."""

import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pexpect
import pytest

from elsewhen.cli import desktop


@pytest.fixture(autouse=True)
def damaged(database):
    Path(database).write_text("This is no database. " * 100)


def test_in_a_window_the_reason_stays_until_enter_is_pressed():
    command = ["-c", "from elsewhen.cli.desktop import start; start()"]
    with pexpect.spawn(sys.executable, command, timeout=120) as window:
        window.expect("Elsewhen could not start. .*damaged.*Press Enter")
        assert window.isalive()
        window.sendline()
        assert window.wait() == 2


def test_with_no_window_the_reason_is_opened_in_the_browser(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("webbrowser.open", (opened := []).append)
    with pytest.raises(SystemExit):
        desktop.start()
    assert "damaged" in Path(url2pathname(urlsplit(opened[0]).path)).read_text("utf-8")
