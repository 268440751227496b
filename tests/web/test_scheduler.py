"""Who goes next in a busy server. Jobs wait on events, so nothing here hangs on the machine's speed."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import pytest

from elsewhen.chance.odds import spread
from elsewhen.table import Session
from elsewhen.web.server.scheduler import Scheduler
from tests.web.scripts import events, post

PATIENT = 3600


@pytest.fixture
def no_overtaking(monkeypatch):
    monkeypatch.setattr("elsewhen.web.server.scheduler.LOOK", PATIENT)


def with_a_scheduler(test):
    """Run a test while a first job holds the scheduler, until the test lets that finish."""

    async def run():
        scheduler, finish = Scheduler(), Event()
        first = await queued(scheduler, finish.wait)
        try:
            async with asyncio.timeout(30):
                await test(scheduler, finish)
        finally:
            finish.set()
            await first

    def plainly():
        asyncio.run(run())

    return plainly


async def queued(scheduler, job, patience=PATIENT):
    task = asyncio.create_task(scheduler.run(job, patience))
    await asyncio.sleep(0)
    return task


@pytest.mark.usefixtures("no_overtaking")
@with_a_scheduler
async def test_jobs_go_one_at_a_time_and_the_least_patient_first(scheduler, finish):
    steps = []

    def job(name):
        steps.append(name)
        time.sleep(0.01)
        steps.append(name)

    patience = {"sheet": 2 * PATIENT, "tap": PATIENT, "later tap": PATIENT, "news": 0}
    jobs = [await queued(scheduler, partial(job, name), seconds) for name, seconds in patience.items()]
    await asyncio.sleep(0.05)
    assert steps == []
    finish.set()
    await asyncio.gather(*jobs)
    assert steps == ["news", "news", "tap", "tap", "later tap", "later tap", "sheet", "sheet"]


@with_a_scheduler
async def test_a_job_that_blocks_or_takes_long_is_overtaken(scheduler, finish):
    def spin():
        while not finish.is_set():
            pass

    spinning = await queued(scheduler, spin)
    assert await scheduler.run(lambda: "past both", PATIENT) == "past both"
    assert not spinning.done()


@pytest.mark.usefixtures("no_overtaking")
@with_a_scheduler
async def test_a_job_that_fails_or_is_given_up_makes_way(scheduler, finish):
    done = []
    given_up = await queued(scheduler, partial(done.append, "given up"))
    failing = await queued(scheduler, lambda: 1 / 0)
    last = await queued(scheduler, partial(done.append, "last"))
    given_up.cancel()
    finish.set()
    await last
    assert done == ["last"]
    assert isinstance(failing.exception(), ZeroDivisionError)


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

    async def test(scheduler, finish):
        odds, tapped = await queued(scheduler, long_odds(faces.append)), await queued(scheduler, tap)
        finish.set()
        before, after = await tapped
        assert before == after < 1000
        assert (await odds).weights == [(face, 1) for face in range(1, 1001)]

    with_a_scheduler(test)()


@pytest.mark.usefixtures("no_overtaking")
@with_a_scheduler
async def test_odds_that_nobody_wants_any_more_stop(scheduler, finish):
    faces, ended = [], Event()

    def job():
        try:
            long_odds(faces.append)()
        finally:
            ended.set()

    odds = await queued(scheduler, job)
    finish.set()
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
