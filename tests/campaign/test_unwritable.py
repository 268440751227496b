"""A SQLite file that cannot be written, for real: by its permissions, or on a small disk that is full."""

import errno
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from elsewhen.campaign.db.store import Store
from elsewhen.refusal import Unavailable
from tests.campaign.counting import count, counted
from tests.campaign.test_upgrade import FIRST_RELEASE, prepare
from tests.databases import on_sqlite

pytestmark = on_sqlite

NOBODY = 65534


@contextmanager
def as_owner(folder):
    """Permissions do not hold for root, so root hands the folder to another user and becomes them."""
    if os.geteuid():
        yield
        return
    for path in (folder, *folder.rglob("*")):
        os.chown(path, NOBODY, NOBODY)
    os.setresuid(NOBODY, NOBODY, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


@contextmanager
def read_only(path, folder):
    mode = path.stat().st_mode
    with as_owner(folder):
        path.chmod(mode & ~0o222)
        yield
        path.chmod(mode)


@contextmanager
def full(folder):
    with pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        (folder / "filler").write_bytes(bytes(2**22))
    yield
    (folder / "filler").unlink()


@pytest.fixture(params=["read-only file", "read-only folder", "full disk"])
def place(request):
    """A file's path, and a context in which it cannot be written."""
    folder = Path(tempfile.mkdtemp())
    file = folder / "my #1 campaigns?.db"
    if request.param != "full disk":
        yield file, lambda: read_only(file if request.param == "read-only file" else folder, folder)
    elif subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", folder], capture_output=True).returncode:
        pytest.skip("Only root can mount a small disk.")
    else:
        yield file, lambda: full(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)
    shutil.rmtree(folder)


def write(file, revision=None):
    """The campaign `c`, with one entry."""
    prepare(str(file), *FIRST_RELEASE, revision="0001")
    store = Store(str(file))
    store.database.close()
    if revision:
        file.unlink()
        prepare(str(file), *FIRST_RELEASE, revision=revision)
    shutil.rmtree(store.database.backups)


@pytest.mark.parametrize("revision", [None, "0003"])
def test_it_can_be_read_writing_names_the_file_and_afterwards_all_is_well(place, revision):
    file, unwritable = place
    write(file, revision)
    before = file.read_bytes()
    with unwritable():
        store = Store(str(file))
        assert counted(store, "c") == ["a"]
        with pytest.raises(Unavailable) as refused:
            count(store, "c", "lost")
        assert str(file) in str(refused.value)
        store.database.close()
    assert file.read_bytes() == before
    assert all(path.stat().st_mode & 0o200 for path in file.parent.iterdir())
    store = Store(str(file)) if revision else store
    count(store, "c", "b")
    assert counted(store, "c") == ["a", "b"]
    store.database.close()


def test_what_a_crash_left_in_the_write_ahead_log_is_read_and_kept(place, tmp_path):
    file, unwritable = place
    write(tmp_path / "live.db")
    live = Store(str(tmp_path / "live.db"))
    count(live, "c", "b")
    for ending in ("", "-wal"):
        shutil.copy(f"{tmp_path}/live.db{ending}", f"{file}{ending}")
    live.database.close()
    with unwritable():
        store = Store(str(file))
        assert counted(store, "c") == ["a", "b"]
    assert counted(store, "c") == ["a", "b"]
    store.database.close()


@pytest.mark.parametrize("place", ["read-only file"], indirect=True)
def test_a_read_only_file_beside_the_database_is_named(place):
    file, _ = place
    write(file)
    (shared := Path(f"{file}-shm")).write_bytes(bytes(32768))
    with read_only(shared, file.parent):
        store = Store(str(file))
        with pytest.raises(Unavailable, match="-shm, beside it, is read-only"):
            count(store, "c", "lost")
        store.database.close()
