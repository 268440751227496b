"""Secret keys, and the links that carry them."""

import secrets
from hashlib import sha256


def new_key() -> str:
    return secrets.token_urlsafe(18)


def key_id(key: str) -> str:
    """What is stored in place of a key."""
    return sha256(key.encode(errors="replace")).hexdigest()[:32]


def visitor_id(key: str) -> str:
    """The owner that a visitor's campaigns are filed under."""
    return f"visitor:{key_id(key)}"


def link_path(key: str) -> str:
    """What follows the server's address in a link."""
    return f"/join/{key}"


def key_in(link: str) -> str:
    """The key in a link, or a key as it is."""
    return link.strip().partition("?")[0].rstrip("/").rpartition("/")[2]
