"""Tells PyInstaller what goes into the folder: every file of the package, whether or not an import statement names it."""

from importlib.metadata import entry_points
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(SPECPATH)
SOURCE = HERE.parent.parent / "src"
# Libraries import these if they are installed, and a GM's computer needs none of them.
LEFT_OUT = [
    *("elsewhen.testing", "hypothesis", "pytest", "_pytest", "mypy", "setuptools", "pygments", "rich"),
    *("psycopg", "psycopg_binary", "tkinter", "trio", "readline"),
]

files = [path.relative_to(SOURCE) for path in sorted(SOURCE.glob("elsewhen/**/*.*")) if "__pycache__" not in path.parts]
modules = [".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in files if path.suffix == ".py"]
fonts = [point.module for point in entry_points(group="fontpkg.family")]

analysis = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(SOURCE)],
    # Alembic reads the migrations as source files, so the source goes in beside the compiled modules.
    datas=[
        *((str(SOURCE / path), str(path.parent)) for path in files),
        *(file for package in fonts for file in collect_data_files(package)),
        # The entry points of games and fonts, and each library's licence.
        *copy_metadata("elsewhen", recursive=True),
        *copy_metadata("discord.py", recursive=True),
    ],
    hiddenimports=[
        *(name for name in modules if not name.startswith("elsewhen.testing")),
        *fonts,
        # It imports the reader of each table in a font by name.
        *collect_submodules("fontTools.ttLib.tables"),
        # Its compiled modules import each other, which PyInstaller cannot see.
        *collect_submodules("flint", lambda name: not name.startswith("flint.test")),
    ],
    excludes=LEFT_OUT,
)
# This file of pip's names the folder that the build was made in.
contents = [entry for entry in analysis.datas if Path(entry[0]).name != "direct_url.json"]

program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="elsewhen", upx=False)
COLLECT(program, analysis.binaries, contents, name="elsewhen", upx=False)
