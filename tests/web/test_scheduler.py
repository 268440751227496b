"""Who goes next in a busy server. Jobs wait on events, so nothing here hangs on the machine's speed."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from threading import Event

import pytest

from elsewhen.chance.odds import spread
from elsewhen.table import Campaigns, Session
from elsewhen.web.server.scheduler import BATCH, Scheduler
from tests.web.scripts import events, post

PATIENT = 3600


@pytest.fixture
def no_overtaking(monkeypatch):
    monkeypatch.setattr("elsewhen.web.server.scheduler.LOOK", PATIENT)


def with_a_scheduler(test):
    async def run():
        async with asyncio.timeout(30):
            await test(Scheduler())

    def plainly():
        asyncio.run(run())

    return plainly


def queued(scheduler, job, patience=PATIENT):
    """Those that are queued before the next `await` all wait for the same batch."""
    return asyncio.create_task(scheduler.run(job, patience))


@pytest.mark.usefixtures("no_overtaking")
@with_a_scheduler
async def test_jobs_go_one_at_a_time_and_the_least_patient_first(scheduler):
    steps = []

    def job(name):
        steps.append(name)
        time.sleep(0.01)
        steps.append(name)

    patience = {"sheet": 2 * PATIENT, "tap": PATIENT, "later tap": PATIENT + 1, "news": 0}
    await asyncio.gather(*(queued(scheduler, partial(job, name), seconds) for name, seconds in patience.items()))
    assert steps == ["news", "news", "tap", "tap", "later tap", "later tap", "sheet", "sheet"]


@pytest.mark.usefixtures("no_overtaking")
@with_a_scheduler
async def test_the_event_loop_waits_for_a_batch_and_has_its_turn_before_the_next(scheduler):
    steps, loop = [], asyncio.get_running_loop()

    def first():
        loop.call_soon_threadsafe(steps.append, "the loop")
        time.sleep(2 * BATCH)
        steps.append("first")

    jobs = [queued(scheduler, first, 0), *(queued(scheduler, partial(time.sleep, BATCH)) for _ in range(2))]
    await asyncio.gather(*jobs, queued(scheduler, partial(steps.append, "last"), 2 * PATIENT))
    assert steps == ["first", "the loop", "last"]


@with_a_scheduler
async def test_a_job_that_blocks_or_takes_long_is_overtaken(scheduler):
    finish = Event()

    def spin():
        while not finish.is_set():
            pass

    slow = [queued(scheduler, job, 0) for job in (finish.wait, spin)]
    try:
        assert await queued(scheduler, lambda: "past both") == "past both"
        assert not any(each.done() for each in slow)
    finally:
        finish.set()
    assert await asyncio.gather(*slow) == [True, None]


def test_the_next_job_begins_while_one_commits(no_overtaking, tmp_path):
    begun = Event()

    def write():
        with closing(Campaigns(str(tmp_path / "campaigns.db"))) as campaigns:
            campaigns.set_setting("written", "yes")
        return begun.wait(10)

    async def test(scheduler):
        overtaken, _ = await asyncio.gather(queued(scheduler, write, 0), queued(scheduler, begun.set))
        assert overtaken

    with_a_scheduler(test)()


@pytest.mark.usefixtures("no_overtaking")
@with_a_scheduler
async def test_a_job_that_fails_or_is_given_up_makes_way(scheduler):
    done = []
    given_up = queued(scheduler, partial(done.append, "given up"))
    failing = queued(scheduler, lambda: 1 / 0)
    last = queued(scheduler, partial(done.append, "last"), 2 * PATIENT)
    await asyncio.sleep(0)
    given_up.cancel()
    await last
    assert done == ["last"]
    assert isinstance(failing.exception(), ZeroDivisionError)


@pytest.mark.usefixtures("no_overtaking")
@with_a_scheduler
async def test_a_job_can_have_another_follow_it_and_its_outcome_reaches_the_event_loop(scheduler):
    outcomes = asyncio.Queue()
    await scheduler.run(lambda: scheduler.submit(lambda: "news", 0, outcomes.put_nowait))
    assert (await outcomes.get())() == "news"
    await asyncio.to_thread(scheduler.submit, lambda: 1 / 0, 0, outcomes.put_nowait)
    with pytest.raises(ZeroDivisionError):
        (await outcomes.get())()


def long_odds(between_runs):
    """The odds of a d1000, from a mechanic that takes its time."""

    def mechanic(chance):
        face = chance.roll(1000, "Long")
        between_runs(face)
        time.sleep(0.0002)
        return face

    return lambda: spread(mechanic)


def test_long_odds_wait_while_others_go_first_and_come_out_whole(monkeypatch, no_overtaking):
    monkeypatch.setattr("elsewhen.web.server.scheduler.BACKGROUND", 2 * PATIENT)
    faces = []

    def tap():
        before = len(faces)
        time.sleep(0.02)
        return before, len(faces)

    async def test(scheduler):
        odds, tapped = queued(scheduler, long_odds(faces.append), 0), queued(scheduler, tap)
        before, after = await tapped
        assert 0 < before == after < 1000
        assert (await odds).weights == [(face, 1) for face in range(1, 1001)]

    with_a_scheduler(test)()


@pytest.mark.usefixtures("no_overtaking")
@with_a_scheduler
async def test_odds_that_nobody_wants_any_more_stop(scheduler):
    faces, ended = [], Event()

    def job():
        try:
            long_odds(faces.append)()
        finally:
            ended.set()

    odds = queued(scheduler, job)
    while not faces:
        await asyncio.sleep(0)
    odds.cancel()
    assert await asyncio.to_thread(ended.wait, 30)
    assert len(faces) < 1000
    assert await scheduler.run(lambda: "next", PATIENT) == "next"


def test_a_table_plays_on_while_another_request_is_slow(server, client, monkeypatch):
    served, begun, finish, export = server.demo("lantern"), Event(), Event(), Session.export
    gm, player = client(served.gm_link), client(served.link_for(served.party[0]))

    def slowly(table):
        begun.set()
        assert finish.wait(30)
        return export(table)

    monkeypatch.setattr(Session, "export", slowly)
    with ThreadPoolExecutor() as pool, player.stream("GET", "events") as stream:
        asked = pool.submit(gm.get, "export.json")
        assert begun.wait(30)
        said = post(player, "actions/say", text="Meanwhile").json()["id"]
        assert any(said in news["entries"] for news in events(stream))
        assert not asked.done()
        finish.set()
        assert asked.result().status_code == 200
