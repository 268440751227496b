"""One open page, and the events that are sent to it."""

import asyncio
from collections.abc import Iterable, Mapping

import msgspec

from elsewhen.table import Session
from elsewhen.web.render.regions import Screen
from elsewhen.web.render.templates import digest

MOST_BEHIND = 200
MOST_QUIET_BEATS = 4
RELOAD = b"event: reload\ndata:\n\n"
ALIVE = b"event: alive\ndata:\n\n"
AGAIN = b"event: again\ndata:\n\n"
"""The end of a poll, after which the page asks again."""

_encode = msgspec.json.Encoder(enc_hook=str).encode


class Listener:
    """Its events end with `None`."""

    def __init__(self, session: Session, screen: Screen, cursor: int, has: Iterable[str]) -> None:
        self.session, self.screen, self.cursor = session, screen, cursor
        self._unread: list[bytes | None] = []
        self._quiet_beats = 0
        self._arrival: asyncio.Future[None] | None = None
        self._has = dict(each.partition(":")[::2] for each in has)
        """The version of each region on the page."""

    def send(self, event: bytes | None) -> None:
        """A page that has stopped reading is cut off. It catches up from its cursor when it comes back."""
        self._unread.append(event if len(self._unread) < MOST_BEHIND else None)
        self._quiet_beats = 0
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    def beat(self) -> None:
        """Any event tells a page that its stream works, so only one that has had none needs a sign of life."""
        self._quiet_beats += 1
        if self._quiet_beats == MOST_QUIET_BEATS:
            self.send(ALIVE)

    async def next_event(self) -> bytes | None:
        if not self._unread:
            self._arrival = asyncio.get_running_loop().create_future()
            await self._arrival
        return self._unread.pop(0)

    def event(
        self, rendered: Mapping[str, str], entries: Mapping[str, str] = {}, amended: Mapping[str, str] = {}
    ) -> bytes:
        """The regions that the page does not have yet, with new entries by id. If there are none, it is empty.

        `amended` has the new HTML of earlier entries, which is empty for those that were retracted. It has a
        version as a region does: what amended them may be hidden, so a page's cursor cannot get past it.
        """
        versions = {name: digest(html) for name, html in rendered.items()}
        new = {name: [version, rendered[name]] for name, version in versions.items() if self._lacks(name, version)}
        news: dict[str, object] = {"entries": entries, "regions": new}
        if amended and self._lacks("amended", version := digest(repr(amended))):
            news |= {"amended": amended, "version": version}
        if not (new or entries or "amended" in news):
            return b""
        cursor = f"id: {[*entries][-1]}\n".encode() if entries else b""
        return b"%sdata: %s\n\n" % (cursor, _encode(news))

    def _lacks(self, name: str, version: str) -> bool:
        """Whether the page has another version than this, which it is then taken to have."""
        had, self._has[name] = self._has.get(name), version
        return had != version
