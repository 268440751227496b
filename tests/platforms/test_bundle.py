"""The folder that needs no Python, built as `scripts/bundle` builds it."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.platforms.programs import ROOT, from_conda_forge

SCRIPTS = ROOT / "scripts/bundling"


def test_the_archive_is_under_100_mb_and_works_wherever_it_is_unpacked(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    printed = subprocess.check_output([sys.executable, SCRIPTS / "build.py"], text=True)
    archive, program = map(Path, printed.splitlines()[-2:])
    assert program.stem == "elsewhen" and program.is_file()
    assert archive.stat().st_size < 100_000_000

    shutil.unpack_archive(archive, downloads := tmp_path / "Téléchargements du MJ")
    subprocess.run([sys.executable, SCRIPTS / "smoke.py", downloads / "elsewhen" / program.name], check=True)
    shutil.rmtree(downloads)


def test_the_release_workflow_passes_actionlint():
    subprocess.run([from_conda_forge("actionlint"), ROOT / ".github/workflows/release.yml"], check=True)
