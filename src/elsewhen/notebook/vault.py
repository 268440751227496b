"""Reads an Obsidian vault from a folder or a zip, one file at a time."""

import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from elsewhen.documents.files import text_of
from elsewhen.notebook import filtering, pictures
from elsewhen.notebook.links import PAGE_ENDINGS, PICTURE_ENDINGS
from elsewhen.refusal import Refusal, quote

MOST_PAGES = 5_000
MOST_FILES = 50_000
VAULT_BYTES = 500 * 2**20
PAGE_BYTES = 4 * filtering.PAGE_CHARACTERS + 4

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}
_UTF8_NAME = 0x800
_UNREADABLE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, NotImplementedError, RuntimeError)


@dataclass(frozen=True)
class VaultFile:
    path: str
    """Its place in the vault, with `/` between folders."""
    size: int
    open: Callable[[], IO[bytes]] | None
    """None for a shortcut to somewhere else, which is never followed."""

    @property
    def is_page(self) -> bool:
        return self.path.lower().endswith(PAGE_ENDINGS)

    def content(self) -> bytes:
        """Its bytes. This and `decode_page` refuse one file; the rest of the vault can still come in."""
        most = PAGE_BYTES if self.is_page else pictures.PICTURE_BYTES
        if not self.open:
            raise Refusal("It is a shortcut to somewhere else.")
        if self.size > most:
            limit = f"{filtering.PAGE_CHARACTERS:,} characters" if self.is_page else f"{most // 2**20} MB"
            raise Refusal(f"It is over the limit of {limit}.")
        try:
            with self.open() as file:
                return file.read(self.size)
        except _UNREADABLE:
            raise Refusal("It cannot be read: it is damaged, locked or has a password.") from None


@dataclass(frozen=True)
class Vault:
    files: list[VaultFile]
    """Its pages and pictures, in order of path."""
    others: list[str]
    """The paths of files that are neither. Hidden files and the system's own are not listed."""


def decode_page(content: bytes) -> tuple[str, list[str]]:
    """A page's text, and a note if its encoding was a guess."""
    if len(content) > PAGE_BYTES:
        raise Refusal(f"It is over the limit of {filtering.PAGE_CHARACTERS:,} characters; split it.")
    text, problems = text_of(content) if content else ("", [])
    return filtering.clean(text, "It"), [problem.message for problem in problems]


@contextmanager
def open_vault(source: Path | IO[bytes], name: str = "") -> Iterator[Vault]:
    """The vault in a folder, a zip or a single page. One past a limit is refused before any of it is unpacked."""
    name = name or (source.name if isinstance(source, Path) else "The file")
    if isinstance(source, Path) and source.is_dir():
        yield vault_of(_walk(source), name)
    elif isinstance(source, Path) and source.is_file() and source.name.lower().endswith(PAGE_ENDINGS):
        yield vault_of([VaultFile(source.name, source.stat().st_size, partial(io.FileIO, source))], name)
    else:
        try:
            archive = zipfile.ZipFile(source)
        except FileNotFoundError:
            raise Refusal(f"There is no folder or zip {quote(name)}.") from None
        except (*_UNREADABLE, ValueError):
            raise Refusal(f"{quote(name)} is not a folder or a zip that can be read.") from None
        with archive:
            yield vault_of(_members(archive), name, wrapped=True)


def vault_of(files: Iterable[VaultFile], name: str, *, wrapped: bool = False) -> Vault:
    """The vault that these files make. If `wrapped`, a single folder around them all is not part of their paths."""
    found: list[VaultFile] = []
    for file in files:
        parts = [part for part in re.split(r"[/\\]", file.path) if part not in ("", ".")]
        if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", file.path):
            raise Refusal(f"{quote(name)} names a path outside itself, {quote(file.path)}; nothing was imported.")
        if len(found) >= MOST_FILES:
            raise Refusal(f"{quote(name)} has over {MOST_FILES:,} files; import a part of it.")
        wrapped &= parts[:1] != [".obsidian"]
        if parts and not any(map(_is_clutter, parts)):
            path = "".join(each if each.isprintable() or each in "\u200c\u200d" else " " for each in "/".join(parts))
            found.append(replace(file, path=unicodedata.normalize("NFC", path)))
    if (
        wrapped
        and len({file.path.partition("/")[0] for file in found}) == 1
        and all("/" in each.path for each in found)
    ):
        found = [replace(file, path=file.path.partition("/")[2]) for file in found]
    found.sort(key=lambda file: file.path)
    wanted = [file for file in found if file.path.lower().endswith(PAGE_ENDINGS + PICTURE_ENDINGS) or not file.open]
    _check_limits(wanted, name)
    paths = {file.path for file in wanted}
    return Vault(wanted, [file.path for file in found if file.path not in paths])


def _check_limits(files: list[VaultFile], name: str) -> None:
    if (pages := sum(file.is_page for file in files)) > MOST_PAGES:
        raise Refusal(f"{quote(name)} has {pages:,} pages, and a notebook holds {MOST_PAGES:,}; import a part of it.")
    if sum(file.size for file in files) > VAULT_BYTES:
        largest = max(files, key=lambda file: file.size).path
        raise Refusal(
            f"{quote(name)} unpacks to over {VAULT_BYTES // 2**20} MB, the most that a notebook holds; "
            f"its largest file is {quote(largest)}."
        )


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.lower() in _CLUTTER


def _walk(root: Path) -> Iterator[VaultFile]:
    def refuse(error: OSError) -> None:
        raise Refusal(f"The folder {quote(error.filename)} cannot be read: {error.strerror}.")

    for folder, folders, names in os.walk(root, onerror=refuse):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        for path in (Path(folder, name) for name in (*folders, *names)):
            status = path.lstat()
            if not stat.S_ISDIR(status.st_mode):
                opener = partial(io.FileIO, path) if stat.S_ISREG(status.st_mode) else None
                yield VaultFile(path.relative_to(root).as_posix(), status.st_size, opener)


def _members(archive: zipfile.ZipFile) -> Iterator[VaultFile]:
    for member in archive.infolist():
        name = member.filename
        if not member.flag_bits & _UTF8_NAME:
            # A Mac writes names in UTF-8 without saying so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The other methods unpack a whole block at once, whatever size the zip claims.
            raise Refusal(f"{quote(name)} is packed in an unusual way; zip the vault again with the usual settings.")
        if not name.endswith(("/", "\\")):
            opener = None if stat.S_ISLNK(member.external_attr >> 16) else partial(archive.open, member)
            yield VaultFile(name, member.file_size, opener)
