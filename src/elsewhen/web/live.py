"""Live updates. A change only wakes a campaign's room, which reads the log from each listener's cursor.

New entries and questions go out at once. Sheets follow in the gaps between taps. A listener is sent what has changed
for them, and otherwise not a byte.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from typing import Any, TypeAlias

import msgspec

from elsewhen.refusal import Refusal
from elsewhen.table.access.keys import Pass
from elsewhen.table.access.views import Snapshot, View, seen_entry
from elsewhen.table.campaigns import Campaigns
from elsewhen.table.table import Table
from elsewhen.web import regions
from elsewhen.web.lane import BACKGROUND, NEWS, Lane
from elsewhen.web.regions import Screen
from elsewhen.web.rendering import digest
from elsewhen.web.site import Denied

HEARTBEAT = 5
"""Seconds between signs of life. They keep their own time, so that they say nothing about hidden entries."""
MOST_BEHIND = 200
MOST_STREAMS = 20
"""For one seat."""
MOST_DRAWING = 4
"""Rooms whose sheets are under way. A few, so that one with slow odds stops no other and a crowd stops no tap."""

RELOAD = b"event: reload\ndata:\n\n"

log = logging.getLogger("elsewhen.web")


class Listener:
    """One open page. Its `events` end with `None`."""

    def __init__(self, screen: Screen, held: Pass | None, cursor: int, has: Iterable[str]) -> None:
        self.screen, self.held = screen, held
        self.cursor = cursor
        """The number of the last entry that was read for it."""
        self.admitted: Callable[[], bool] = lambda: True
        """Whether a key that is on no campaign's roster still stands."""
        self.events: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._has = dict(each.partition(":")[::2] for each in has)

    def send(self, event: bytes | None) -> None:
        """A page that has stopped reading is cut off. It catches up from its cursor when it comes back."""
        self.events.put_nowait(event if self.events.qsize() < MOST_BEHIND else None)

    def event(self, rendered: Mapping[str, str], entries: Mapping[str, str] = {}) -> bytes:
        """The regions that it does not have yet, with new entries by id. If there are none, it is empty."""
        versions = {name: digest(html) for name, html in rendered.items()}
        new = {name: [version, rendered[name]] for name, version in versions.items() if self._has.get(name) != version}
        self._has |= versions
        if not (new or entries):
            return b""
        cursor = f"id: {[*entries][-1]}\n".encode() if entries else b""
        return b"%sdata: %s\n\n" % (cursor, msgspec.json.encode({"entries": entries, "regions": new}, enc_hook=str))


Events: TypeAlias = list[tuple[Listener, bytes]]


class Room:
    """Those who listen to one campaign. The two readers run in threads, each one at a time."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.listeners: list[Listener] = []
        self.stale = self.reading = self.outdated = self.drawing = False
        self._latest: tuple[Snapshot, list[Pass], list[Listener]] | None = None
        self._shown: object = None
        self._drawn: dict[Screen, regions.Drawn] = {}

    def news(self, listeners: list[Listener]) -> Events:
        unread, position, roster = self.table.latest(min(listener.cursor for listener in listeners))
        seated = [each for each in listeners if _still_seated(each, position, roster)]
        events = [(each, RELOAD) for each in listeners if each not in seated]
        drawn = regions.Drawn()
        for listener in seated:
            screen, new = listener.screen, [entry for entry in unread if entry.number > listener.cursor]
            seen = [*filter(None, (seen_entry(entry, screen.viewer) for entry in new))]
            told = zip(seen, regions.entries(screen, seen, drawn), strict=True)
            waiting = regions.questions(screen, View(position, screen.viewer))
            events.append((listener, listener.event(waiting, {entry.id: html for entry, html in told})))
            listener.cursor = new[-1].number if new else listener.cursor
        self._latest = position, roster, seated
        # Most rolls, and all talk, change nothing that the sheets show.
        shown = position.campaign, position.stored, [*position.prompts], roster, seated
        if shown != self._shown:
            self.outdated, self._shown = True, shown
        return events

    def sheets(self) -> Events:
        assert self._latest, "the news is read first"
        position, roster, listeners = self._latest
        self._drawn = {each.screen: self._drawn.get(each.screen) or regions.Drawn() for each in listeners}
        rendered = {
            screen: regions.surroundings(screen, View(position, screen.viewer), roster, drawn)
            for screen, drawn in self._drawn.items()
        }
        return [(listener, listener.event(rendered[listener.screen])) for listener in listeners]


def _still_seated(listener: Listener, position: Snapshot, roster: list[Pass]) -> bool:
    character = listener.screen.viewer.character
    standing = listener.held in roster if listener.held else listener.admitted()
    return standing and character in (None, *position.stored["characters"])


class Rooms:
    """Use it from the event loop."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._rooms: dict[str, Room] = {}
        self._drawing, self._closing = asyncio.Semaphore(MOST_DRAWING), False
        self._tasks: set[asyncio.Task[None]] = set()
        self._watched: set[Campaigns] = set()
        self._watches, self._starting = ExitStack(), asyncio.Lock()

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        self._start(self._beat())
        try:
            with self._watches:
                yield
        finally:
            for task in self._tasks:
                task.cancel()

    def dismiss(self) -> None:
        """End every stream, so that the server can stop."""
        self._closing = True
        self._tell_all(None)

    def check_room(self, table: Table, screen: Screen) -> None:
        room = self._rooms.get(table.campaign.id)
        if room and sum(each.screen.viewer == screen.viewer for each in room.listeners) >= MOST_STREAMS:
            raise Denied(f"This seat has {MOST_STREAMS} pages open; close some of them.", 429)

    async def stream(self, table: Table, listener: Listener) -> AsyncIterator[bytes]:
        """`table` is the GM's: the log is read once for everyone, and filtered for each."""
        await self._watch(table.campaigns)
        room = self._rooms.setdefault(table.campaign.id, Room(table))
        room.listeners.append(listener)
        try:
            self._wake(table.campaign.id)
            yield b"retry: 1000\n\n"
            while not self._closing and (event := await listener.events.get()):
                yield event
                if event == RELOAD:
                    return
        finally:
            room.listeners.remove(listener)
            if not room.listeners:
                del self._rooms[table.campaign.id]

    async def _watch(self, campaigns: Campaigns) -> None:
        async with self._starting:
            if campaigns not in self._watched:
                loop = asyncio.get_running_loop()
                watch = campaigns.store.watching(lambda campaign: loop.call_soon_threadsafe(self._wake, campaign))
                await asyncio.to_thread(self._watches.enter_context, watch)
                self._watched.add(campaigns)

    def _wake(self, campaign: str | None) -> None:
        for room in self._rooms.values() if campaign is None else filter(None, [self._rooms.get(campaign)]):
            room.stale = True
            if not room.reading:
                room.reading = True
                self._start(self._read_news(room))

    async def _read_news(self, room: Room) -> None:
        while room.stale and room.listeners:
            room.stale = False
            await self._deliver(room, partial(room.news, [*room.listeners]), NEWS)
            if room.outdated and not room.drawing:
                room.drawing = True
                self._start(self._draw_sheets(room))
        room.reading = False

    async def _draw_sheets(self, room: Room) -> None:
        while room.outdated:
            async with self._drawing:
                room.outdated = False
                await self._deliver(room, room.sheets, BACKGROUND)
        room.drawing = False

    async def _deliver(self, room: Room, read: Callable[[], Events], patience: float) -> None:
        """If the reading fails the streams end, so the pages show that they are not live, and come back."""
        try:
            events = await self._lane.run(read, patience)
        except Exception as error:
            log.warning("A table's live updates stopped: %s", error, exc_info=not isinstance(error, Refusal))
            for listener in room.listeners:
                listener.send(None)
            return
        for listener, event in events:
            if event:
                listener.send(event)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT)
            self._tell_all(b"event: alive\ndata:\n\n")

    def _tell_all(self, event: bytes | None) -> None:
        for room in self._rooms.values():
            for listener in room.listeners:
                listener.send(event)

    def _start(self, work: Any) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
