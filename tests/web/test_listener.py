"""A page takes twelve seconds of silence for a dead stream, so a quiet one must hear something sooner."""

import asyncio
from itertools import pairwise

from elsewhen.web.live.listener import ALIVE, Listener
from elsewhen.web.live.rooms import HEARTBEAT


async def heard(seconds, news_every=None):
    """Each event of a listener that has news at an interval, with the second at which it was sent."""
    listener, events = Listener(None, None, 0, []), []
    for now in range(HEARTBEAT, seconds, HEARTBEAT):
        if news_every and now % news_every == 0:
            listener.send(b"news")
        listener.beat()
        while listener._unread:
            events.append((now, await listener.next_event()))
    return events


def test_a_quiet_stream_is_never_silent_for_ten_seconds():
    times = [0, *(at for at, event in asyncio.run(heard(60)) if event == ALIVE), 60]
    assert all(later - earlier < 10 for earlier, later in pairwise(times))


def test_a_busy_stream_needs_no_heartbeat():
    assert {event for _, event in asyncio.run(heard(60, news_every=4))} == {b"news"}
