"""What a front end asks the table to do."""

import secrets
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from msgspec import Struct, field

from elsewhen.chance.live import Script


def new_request_id() -> str:
    return secrets.token_hex(8)


class ActionRequest(Struct, frozen=True):
    action: str
    values: Mapping[str, Any] = {}
    """Parameters as they were typed. When something is being edited, an empty text clears the value."""
    who: str | None = None
    """The acting character's id or name. For a player it defaults to the one that they are playing."""
    script: Script = Script()
    wait: bool = False
    """Return a `Prompt` at a question or a missing die, instead of taking the default or refusing."""
    warnings: bool = False
    """A person is there, so ask before a consequence that may be unwanted. This needs `wait`."""
    from_form: bool = False
    """It comes from a form or a button, not from a command.

    It then answers no call but `accept`, adds nothing under a name in use, and binds no call to a default value.
    """
    rulings: Mapping[str, Any] = {}
    """Rulings that the GM switches for this request alone."""
    secret: bool = False
    """Keep the whole entry between the GM and whoever makes the request."""
    hidden: bool = False
    """Keep the parameters that can be secret from the players."""
    call: bool = False
    """Call on `who`, or on the whole party, to make this roll."""
    about: str = ""
    """What a call is for."""
    attempt: str = ""
    """What the roller is trying to do, in their own words."""
    accept: str | None = None
    """The call that this roll answers. Without it, a command answers the latest call that fits."""
    follow_up: str | None = None
    """The follow-up that this takes up. It is refused if that is spent or stale."""
    id: str = field(default_factory=new_request_id)
    """A request that comes again with the same id gets the first one's result."""


def entry_id(by: str, request: str) -> str:
    return sha256(f"{by}/{request}".encode(errors="replace")).hexdigest()[:16]
