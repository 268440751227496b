"""One open page, and the events that are sent to it."""

import asyncio
from collections.abc import Iterable, Mapping

import msgspec

from elsewhen.table import Session
from elsewhen.web.render.regions import Screen
from elsewhen.web.render.templates import digest

MOST_BEHIND = 200
RELOAD = b"event: reload\ndata:\n\n"
ALIVE = b"event: alive\ndata:\n\n"
AGAIN = b"event: again\ndata:\n\n"
"""The end of a poll, after which the page asks again."""


class Listener:
    """Its `events` end with `None`."""

    def __init__(self, session: Session, screen: Screen, cursor: int, has: Iterable[str]) -> None:
        self.session, self.screen, self.cursor = session, screen, cursor
        self.events: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._has = dict(each.partition(":")[::2] for each in has)

    def send(self, event: bytes | None) -> None:
        """A page that has stopped reading is cut off. It catches up from its cursor when it comes back."""
        self.events.put_nowait(event if self.events.qsize() < MOST_BEHIND else None)

    def event(
        self, rendered: Mapping[str, str], entries: Mapping[str, str] = {}, amended: Mapping[str, str] = {}
    ) -> bytes:
        """The regions that the page does not have yet, with new entries by id. If there are none, it is empty.

        `amended` has the new HTML of earlier entries, which is empty for those that were retracted. It has a
        version as a region does: what amended them may be hidden, so a page's cursor cannot get past it.
        """
        versions = {name: digest(html) for name, html in rendered.items()}
        new = {name: [version, rendered[name]] for name, version in versions.items() if self._has.get(name) != version}
        if amended:
            versions["amended"] = digest(repr(amended))
            amended = {} if self._has.get("amended") == versions["amended"] else amended
        self._has |= versions
        if not (new or entries or amended):
            return b""
        cursor = f"id: {[*entries][-1]}\n".encode() if entries else b""
        news: dict[str, object] = {"entries": entries, "regions": new} | (
            {"amended": amended, "version": versions["amended"]} if amended else {}
        )
        return b"%sdata: %s\n\n" % (cursor, msgspec.json.encode(news, enc_hook=str))
