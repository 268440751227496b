"""The exports that are written as evenings end."""

import os
import re
import tempfile
from pathlib import Path

from elsewhen.campaign.records import Campaign
from elsewhen.refusal import fold

KEPT = 10
"""How many each campaign keeps. A log only grows, so the latest holds all that the others do."""

_NAME = re.compile(r"(\d+)-.*-evening-\d+\.json")


def keep(backups: Path, campaign: Campaign, evening: int, export: bytes) -> Path:
    """Write a new file, and only once it is safely on the disk, remove the oldest. Raises `OSError`."""
    folder = backups / campaign.id
    folder.mkdir(0o700, parents=True, exist_ok=True)
    earlier = sorted((int(found[1]), path) for path in folder.iterdir() if (found := _NAME.fullmatch(path.name)))
    if earlier and earlier[-1][1].read_bytes() == export:
        return earlier[-1][1]
    name = re.sub(r"\W+", "-", fold(campaign.name))[:40].strip("-") or "campaign"
    path = folder / f"{earlier[-1][0] + 1 if earlier else 1:04}-{name}-evening-{abs(evening)}.json"
    handle, part = tempfile.mkstemp(".part", dir=folder)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(export)
            file.flush()
            os.fsync(handle)
        Path(part).replace(path)
    finally:
        Path(part).unlink(missing_ok=True)
    for _, old in earlier[: 1 - KEPT]:
        old.unlink(missing_ok=True)
    return path
