import errno
import os

import pytest

from elsewhen.campaign import backups
from elsewhen.campaign.records import Campaign

THURSDAY = Campaign(id="a1", name="Thursday nights", game="lantern")


@pytest.fixture
def database():
    """These need none."""


def test_the_latest_ten_are_kept_and_nothing_else_is_touched(tmp_path):
    other = backups.keep(tmp_path, Campaign(id="b2", name="Thursday nights", game="lantern"), 1, b"other")
    first = backups.keep(tmp_path, THURSDAY, 1, b"1")
    own = first.with_name("before the finale.json")
    own.write_bytes(b"own")
    for evening in range(2, 14):
        last = backups.keep(tmp_path, THURSDAY, evening, b"%d" % evening)
    assert last == tmp_path / "a1" / "0013-thursday-nights-evening-13.json"
    assert [path.read_bytes() for path in sorted(last.parent.iterdir())] == [*(b"%d" % n for n in range(4, 14)), b"own"]
    assert other.read_bytes() == b"other"


def test_an_evening_that_is_ended_again_overwrites_nothing_and_a_repeat_adds_nothing(tmp_path):
    for export in (b"first", b"second", b"second"):
        path = backups.keep(tmp_path, THURSDAY, 3, export)
    assert [each.read_bytes() for each in sorted(path.parent.iterdir())] == [b"first", b"second"]


@pytest.mark.parametrize(("name", "file"), [("../../x", "x"), ("🎲", "campaign"), ("龍" * 200, "龍" * 40)])
def test_any_campaigns_name_makes_a_plain_file_name(tmp_path, name, file):
    path = backups.keep(tmp_path, Campaign(id="a1", name=name, game="lantern"), 1, b"1")
    assert path == tmp_path / "a1" / f"0001-{file}-evening-1.json"


def test_a_full_disk_costs_no_earlier_backup_and_leaves_no_part(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    kept = [backups.keep(tmp_path, THURSDAY, evening, b"%d" % evening) for evening in range(10)]
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        backups.keep(tmp_path, THURSDAY, 10, b"10")
    assert sorted(kept[0].parent.iterdir()) == kept
