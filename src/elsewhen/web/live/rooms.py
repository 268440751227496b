"""Live updates. A change only wakes a campaign's room, which reads the log from each listener's cursor.

New entries, questions and the clock go out at once. Sheets follow in the gaps between taps. A listener is sent what
has changed for them, and otherwise not a byte.
"""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from functools import partial
from itertools import cycle
from threading import Lock
from typing import TypeAlias

from msgspec.structs import replace

from elsewhen.table import Campaigns, Changes, Refusal, Session
from elsewhen.web.live.listener import AGAIN, ALIVE, RELOAD, Listener
from elsewhen.web.notebook.regions import surroundings_with_pages
from elsewhen.web.render import regions
from elsewhen.web.render.cache import RenderCache
from elsewhen.web.render.regions import Screen
from elsewhen.web.server.scheduler import BACKGROUND, NEWS
from elsewhen.web.server.site import Denied, Site

HEARTBEAT = 2
"""Seconds between looks for quiet streams. They keep their own time, so they say nothing about hidden entries."""
SHIFTS = 8
"""The rooms take turns at the heartbeat, since writing to thousands of streams at once would hold up every tap."""
MOST_STREAMS = 20
"""For one person."""
MOST_DRAWING = 4
"""Rooms whose sheets are under way. A few, so that one with slow odds stops no other and a crowd stops no tap."""

log = logging.getLogger("elsewhen.web")


Events: TypeAlias = list[tuple[Listener, bytes]]


class Room:
    """Those who listen to one campaign. The two readers run in threads, each one at a time."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self.listeners: list[Listener] = []
        self.stale = self.reading = self.outdated = self.drawing = False
        self._latest: dict[Listener, Changes] = {}
        self._reachable = site.reachable
        self._drawn: dict[Screen, RenderCache] = {}
        self._shown: dict[Listener, Screen] = {}
        """What each listener was last sent the sheets of."""
        self._edition = 0
        """How often the notebook has changed."""

    def tell_all(self, event: bytes | None) -> None:
        for listener in self.listeners:
            listener.send(event)

    def news(self) -> Events:
        self.stale = False
        if not (listeners := [*self.listeners]):
            return []
        found = Session.changes_for([(each.session, each.cursor) for each in listeners])
        events, latest, drawn, reachable = [], {}, RenderCache(), self._site.reachable
        # The status line says whether phones can reach the table, so a change to that is news to everyone.
        told = self._latest if reachable == self._reachable else {}
        for listener, changes in zip(listeners, found, strict=True):
            # Each role has a page of its own, and so does someone whose key no longer works.
            if changes is None or changes.view.viewer.role != listener.screen.viewer.role:
                events.append((listener, RELOAD))
            else:
                events.append((listener, _news_for(listener, changes, told.get(listener), drawn, reachable=reachable)))
                latest[listener] = changes
        before, self._latest, self._reachable = self._latest, latest, reachable
        same = all(each in before and _same_sheets(before[each], changes) for each, changes in latest.items())
        if any(changes.pages_changed for changes in latest.values()):
            self._edition, same = self._edition + 1, False
        if not same:
            self.outdated = True
        return events

    def sheets(self) -> Events:
        self.outdated = False
        pages = [(each, replace(each.screen, viewer=now.view.viewer), now) for each, now in self._latest.items()]
        latest = {screen: (each.session, now) for each, screen, now in pages}
        self._drawn = {screen: self._drawn.get(screen) or RenderCache() for screen in latest}
        for listener, screen, _ in pages:
            if self._shown.get(listener) != screen:
                self._drawn[screen].forget_regions()
        self._shown = {listener: screen for listener, screen, _ in pages}
        rendered = {
            screen: surroundings_with_pages(
                screen,
                session,
                now.view,
                now.requests,
                self._drawn[screen],
                edition=self._edition,
            )
            for screen, (session, now) in latest.items()
        }
        return [(listener, listener.event(rendered[screen])) for listener, screen, _ in pages]


def _news_for(
    listener: Listener, changes: Changes, before: Changes | None, drawn: RenderCache, *, reachable: bool
) -> bytes:
    listener.cursor, pending = changes.cursor, {}
    if not (before and before.view is changes.view):
        listener.screen = replace(listener.screen, viewer=changes.view.viewer)
        pending = regions.pending(listener.screen, changes.view, reachable=reachable)
    if changes.view.viewer.gm and not (before and before.others == changes.others):
        pending |= regions.attendance(changes.others)
    entries = {entry.id: regions.entry(listener.screen, entry, drawn) for entry in changes.entries.values()}
    amended = dict.fromkeys(changes.retracted, "")
    for entry in changes.amended:
        amended[entry.id] = regions.entry(listener.screen, entry, drawn)
    return listener.event(pending, entries, amended)


def _same_sheets(before: Changes, now: Changes) -> bool:
    return now.view.same_state_as(before.view) and now.requests == before.requests


class Rooms:
    """Use it from the event loop. Only waking is for any thread."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._rooms: dict[tuple[Campaigns, str], Room] = {}
        """By database and campaign, since a demo that is kept has the same id in another database."""
        self._to_draw: deque[Room] = deque()
        self._drawing, self._closing = 0, False
        self._watched: set[Campaigns] = set()
        self._watches, self._starting, self._waking = ExitStack(), asyncio.Lock(), Lock()

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        beating = asyncio.create_task(self._beat())
        if tunnel := self._site.tunnel:
            tunnel.on_move.append(self.wake_all)
        try:
            with self._watches:
                yield
        finally:
            beating.cancel()

    def dismiss(self) -> None:
        """End every stream, so that the server can stop."""
        self._closing = True
        for room in self._rooms.values():
            room.tell_all(None)

    def wake_all(self) -> None:
        for room in [*self._rooms.values()]:
            self._wake(room)

    def require_space(self, campaigns: Campaigns, listener: Listener) -> None:
        room, viewer = self._rooms.get((campaigns, listener.session.campaign.id)), listener.screen.viewer
        if room and sum(each.screen.viewer.player == viewer.player for each in room.listeners) >= MOST_STREAMS:
            raise Denied(f"This seat has {MOST_STREAMS} pages open; close some of them.", 429)

    async def stream(
        self, campaigns: Campaigns, listener: Listener, until: float | None = None
    ) -> AsyncIterator[bytes]:
        """A poll is a stream that ends with its first news, or `until` that time on the event loop's clock.

        An entry that the listener may not read makes no news, so it does not end a poll.
        """
        await self._watch(campaigns)
        key = campaigns, listener.session.campaign.id
        room = self._rooms.setdefault(key, Room(self._site))
        room.listeners.append(listener)
        timeout = None if until is None else asyncio.get_running_loop().call_at(until, listener.send, AGAIN)
        try:
            self._wake(room)
            yield b"retry: 1000\n\n" + ALIVE
            while not self._closing and (event := await listener.next_event()):
                yield event
                if event in (RELOAD, AGAIN):
                    return
                if timeout and event != ALIVE:
                    listener.send(AGAIN)
        finally:
            if timeout:
                timeout.cancel()
            room.listeners.remove(listener)
            if not room.listeners:
                del self._rooms[key]

    async def _watch(self, campaigns: Campaigns) -> None:
        async with self._starting:
            if campaigns not in self._watched:
                watch = campaigns.watching(partial(self._changed, campaigns))
                await asyncio.to_thread(self._watches.enter_context, watch)
                self._watched.add(campaigns)

    def _changed(self, campaigns: Campaigns, campaign: str | None) -> None:
        if campaign is None:
            self.wake_all()
        elif room := self._rooms.get((campaigns, campaign)):
            self._wake(room)

    def _wake(self, room: Room) -> None:
        with self._waking:
            reading, room.reading, room.stale = room.reading, True, True
        if not reading:
            self._site.scheduler.submit(room.news, NEWS, partial(self._tell_news, room))

    def _tell_news(self, room: Room, read: Callable[[], Events]) -> None:
        self._deliver(room, read)
        self._draw_sheets(room)
        with self._waking:
            room.reading = False
        if room.stale:
            self._wake(room)

    def _draw_sheets(self, room: Room) -> None:
        """Begin with the rooms that have waited longest, as far as there is space."""
        if room.outdated and not room.drawing:
            room.drawing = True
            self._to_draw.append(room)
        while self._to_draw and self._drawing < MOST_DRAWING:
            room, self._drawing = self._to_draw.popleft(), self._drawing + 1
            self._site.scheduler.submit(room.sheets, BACKGROUND, partial(self._tell_sheets, room))

    def _tell_sheets(self, room: Room, drawn: Callable[[], Events]) -> None:
        self._deliver(room, drawn)
        room.drawing, self._drawing = False, self._drawing - 1
        self._draw_sheets(room)

    def _deliver(self, room: Room, read: Callable[[], Events]) -> None:
        """If the reading failed the streams end, so the pages show that they are not live, and come back."""
        try:
            events = read()
        except Exception as error:
            # A plain refusal means that the campaign has left this database, as a demo does when it is kept.
            level = logging.INFO if type(error) is Refusal else logging.WARNING
            log.log(level, "A table's live updates stopped: %s", error, exc_info=not isinstance(error, Refusal))
            room.tell_all(None)
            return
        for listener, event in events:
            if event:
                listener.send(event)

    async def _beat(self) -> None:
        for shift in cycle(range(SHIFTS)):
            await asyncio.sleep(HEARTBEAT / SHIFTS)
            for key, room in self._rooms.items():
                if hash(key) % SHIFTS == shift:
                    for listener in room.listeners:
                        listener.beat()
