import asyncio
import os
import time
from fractions import Fraction

import pytest

from elsewhen.refusal import Refusal, TooCostly, Unavailable
from elsewhen.table import ActionRequest
from elsewhen.table.access.views import View
from elsewhen.table.worker_pool import WorkerPool
from tests.databases import on_sqlite

pytestmark = on_sqlite


def reckon(work, **limits):
    workers = WorkerPool(workers=1, **limits)
    try:
        return asyncio.run(work(workers))
    finally:
        workers.close()


def test_a_view_answers_and_refuses_in_another_process_as_it_does_here(campaigns):
    view = campaigns.create("Dusk", "lantern").view()

    async def work(workers):
        assert await workers.run(os.getpid) != os.getpid()
        odds = await workers.on_view(view, View.odds, ActionRequest("venture", {"dark": 6}))
        assert odds.exact["success"] == Fraction(2, 6)
        with pytest.raises(Refusal, match="'99' will not do") as refused:
            await workers.on_view(view, View.odds, ActionRequest("venture", {"dark": 99}))
        assert refused.value.field == "dark"

    reckon(work)


def test_work_past_the_time_limit_is_refused():
    with pytest.raises(TooCostly, match=r"over 0\.2 seconds"):
        reckon(lambda workers: workers.run(time.sleep, 60), seconds=0.2)


def test_a_full_queue_refuses_lets_quick_odds_by_and_a_cancelled_job_loses_its_process(campaigns):
    view = campaigns.create("Dusk", "lantern").view()

    async def work(workers):
        worker = await workers.run(os.getpid)
        hog = asyncio.create_task(workers.run(time.sleep, 60))
        await asyncio.sleep(0.3)
        with pytest.raises(Unavailable):
            await workers.run(os.getpid)
        assert (await workers.odds(view, ActionRequest("venture"))).exact["success"] == Fraction(2, 6)
        hog.cancel()
        await asyncio.wait([hog])
        assert await workers.run(os.getpid) != worker

    reckon(work, most_waiting=1)
