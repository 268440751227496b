"""What a front end asks of the table, and on whose behalf."""

import secrets
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from msgspec import Struct, field

from elsewhen.campaign.records import GM
from elsewhen.chance.live import Script


class Viewer(Struct, frozen=True):
    """The GM, a character's player, or with neither, someone who only watches."""

    gm: bool = False
    character: str | None = None

    @property
    def id(self) -> str:
        return GM if self.gm else self.character or ""

    def speaks_for(self, owner: str | None) -> bool:
        return self.gm or (owner is not None and owner == self.character)


THE_GM = Viewer(gm=True)


class ActionRequest(Struct, frozen=True):
    action: str
    values: Mapping[str, Any] = {}
    """Parameters as they were typed."""
    who: str | None = None
    """The acting character's id or name. A player's own is the default."""
    script: Script = Script()
    wait: bool = False
    """Return a `Prompt` at a question or a missing die, instead of taking the default or refusing."""
    rulings: Mapping[str, Any] = {}
    """Rulings that the GM switches for this request alone."""
    secret: bool = False
    """Keep the whole entry between the GM and whoever gives the request."""
    hidden: bool = False
    """Keep the parameters that can be secret from the players."""
    call: bool = False
    """Call on `who`, or on the whole party, to make this roll."""
    about: str = ""
    """What a call is for."""
    accept: str | None = None
    """The call that this roll answers, where more than one would fit."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    """An request that comes again with the same id gets the first one's result."""


def entry_id(viewer: Viewer, request: str) -> str:
    return sha256(f"{viewer.id}/{request}".encode(errors="replace")).hexdigest()[:16]
