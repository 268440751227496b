"""Writes a vault to a folder or a zip, under names that Windows, macOS and Linux all accept."""

import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import IO

from elsewhen.notebook.links import name_key
from elsewhen.refusal import Refusal, quote

MOST_NAME_BYTES = 240

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]|^[. ]|[. ]$')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³])(?= *(\.|$))", re.IGNORECASE)


class FileNames:
    """Hands out paths that are safe everywhere, and that differ by more than case."""

    def __init__(self) -> None:
        self._taken: dict[str, int] = {}

    def claim(self, folder: str, name: str, ending: str) -> str:
        stem = "/".join(
            [*(_safe(part) for part in folder.split("/") if part), _safe(name + ending).removesuffix(ending)]
        )
        path, first = stem + ending, name_key(stem + ending)
        while name_key(path) in self._taken:
            self._taken[first] += 1
            path = f"{stem} ({self._taken[first]}){ending}"
        self._taken[name_key(path)] = 1
        return path


def write_folder(root: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write files under `root`, replacing those of the same name. A shortcut in it that leads outside is refused."""
    path = root
    try:
        root.mkdir(parents=True, exist_ok=True)
        root = root.resolve()
        for name, content in files:
            path = root / name
            if not path.resolve().is_relative_to(root):
                raise Refusal(f"{quote(name)} is a shortcut to outside the folder; export to an empty folder.")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    except OSError as error:
        raise Refusal(f"{quote(path.name)} cannot be written: {error.strerror}.") from None


def write_zip(file: IO[bytes], files: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(file, "w") as archive:
        # This marks the top of the vault, for Obsidian and for a later import.
        archive.writestr(zipfile.ZipInfo(".obsidian/app.json"), "{}")
        for name, content in files:
            archive.writestr(name, content, zipfile.ZIP_DEFLATED if name.endswith(".md") else zipfile.ZIP_STORED)


def _safe(name: str) -> str:
    name = _FORBIDDEN.sub("_", name.encode()[:MOST_NAME_BYTES].decode(errors="ignore")) or "_"
    return f"_{name}" if _DEVICE.match(name) else name
