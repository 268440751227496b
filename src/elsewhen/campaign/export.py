"""A whole campaign as one JSON file, without its access keys."""

from typing import Literal

import msgspec
from msgspec import Struct

from elsewhen.campaign.changes import Stored
from elsewhen.campaign.ledger import Ledger
from elsewhen.campaign.records import Entry, Prompt
from elsewhen.refusal import Refusal

VERSION = 1
MOST_BYTES = 200_000_000


class _Heading(Struct, kw_only=True):
    format: Literal["elsewhen-campaign"]
    version: int


class Export(_Heading, kw_only=True):
    name: str
    game: str
    state: Stored
    packs: dict[str, Stored]
    prompts: dict[str, Prompt]
    entries: list[Entry]

    def restore(self, ledger: Ledger) -> None:
        ledger.state, ledger.prompts = self.state, self.prompts
        ledger.keep(self.packs.values())
        ledger.append(*self.entries)


def write(ledger: Ledger) -> bytes:
    export = Export(
        format="elsewhen-campaign",
        version=VERSION,
        name=ledger.campaign.name,
        game=ledger.campaign.game,
        state=ledger.state,
        packs=dict(sorted(ledger.packs().items())),
        prompts=ledger.prompts,
        entries=[*ledger.after()],
    )
    return msgspec.json.encode(export) + b"\n"


def read(content: bytes) -> Export:
    if len(content) > MOST_BYTES:
        raise Refusal(f"This file is too large for an export, which has {MOST_BYTES // 10**6} MB at most.")
    try:
        if (version := msgspec.json.decode(content, type=_Heading).version) > VERSION:
            raise Refusal(f"This export is in format {version}; a newer Elsewhen is needed to read it.")
        return msgspec.json.decode(content, type=Export)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"This is not a whole Elsewhen export: {error}.") from None
