import asyncio
import os
import re
import signal

from tests.databases import PASSWORD, on_postgresql
from tests.hosting.clients import Page, Server, session, until


def workers(server):
    """The processes that have answered a page's stream, by the server's own log."""
    return {int(number) for number in re.findall(r"\[(\d+)\] GET \S+/events 200", server.log.read_text())}


@on_postgresql
def test_play_goes_on_through_a_killed_worker_and_a_crashed_database_and_stops_cleanly(
    database, postgres, table, tmp_path
):
    """Each tap moves the clock by a minute, so one that was lost or applied twice would show in the state too."""
    start, acknowledged = table.log(most=1)[0].id, []

    async def tap_on(http, page, enough):
        while not enough.is_set():
            acknowledged.append((await page.tap(http, "actions/clock", minutes="1"))["id"])
            # Slowing down keeps a long run within the seat's rate.
            await asyncio.sleep(len(acknowledged) / 500)

    async def more_play():
        wanted = len(acknowledged) + 10
        await until(lambda: len(acknowledged) >= wanted)

    async def play(server):
        gms = [Page.at(server.address, table) for _ in range(3)]
        pages = [*gms, *(Page.at(server.address, table, who) for who in table.view().play.party)]
        async with session(force_close=True) as http, asyncio.TaskGroup() as tasks:
            listening, enough = [tasks.create_task(page.listen(http)) for page in pages], asyncio.Event()
            await until(lambda: all(page.connections for page in pages))
            tapping = [tasks.create_task(tap_on(http, page, enough)) for page in gms]
            await more_play()

            os.kill(min(workers(server)), signal.SIGKILL)
            await until(lambda: any(page.connections > 1 for page in pages))
            await more_play()

            await asyncio.to_thread(postgres.stop)
            await until(lambda: all(any("try again" in said for said in page.setbacks) for page in gms))
            assert server.health() == 503
            await asyncio.to_thread(postgres.start)
            await more_play()
            assert server.health() == 200

            enough.set()
            await asyncio.gather(*tapping)
            await until(lambda: all(len(page.entries) >= len(acknowledged) for page in pages))
            server.process.terminate()
            await until(lambda: server.process.poll() is not None)
            for task in listening:
                task.cancel()
        return pages

    with Server(database, tmp_path / "server.log", "--workers", "2") as server:
        pages = asyncio.run(play(server))

    stored = [entry.id for entry in table.log(after=start)]
    assert sorted(stored) == sorted(acknowledged)
    assert table.view().play.state.clock == len(acknowledged)
    assert [page.entries for page in pages] == [stored] * len(pages)
    log = server.log.read_text()
    assert server.process.returncode == 0
    assert [word for word in (PASSWORD, "Traceback", "graceful shutdown exceeded") if word in log] == [], log
