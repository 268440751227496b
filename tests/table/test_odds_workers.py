import asyncio
import os
import time
from fractions import Fraction

import pytest

from elsewhen.refusal import Refusal, TooCostly, Unavailable
from elsewhen.table import ActionRequest
from elsewhen.table.access.views import View
from elsewhen.table.odds.workers import OddsWorkers
from tests.databases import on_sqlite

pytestmark = on_sqlite


def reckon(work, **limits):
    reckoner = OddsWorkers(workers=1, **limits)
    try:
        return asyncio.run(work(reckoner))
    finally:
        reckoner.close()


def test_a_view_answers_and_refuses_in_another_process_as_it_does_here(campaigns):
    position = campaigns.create("Dusk", "lantern").snapshot()

    async def work(reckoner):
        assert await reckoner.run(os.getpid) != os.getpid()
        odds = await reckoner.on_view(view, View.odds, ActionRequest("venture", {"dark": 6}))
        assert odds.exact["success"] == Fraction(2, 6)
        with pytest.raises(Refusal, match="'99' will not do") as refused:
            await reckoner.on_view(view, View.odds, ActionRequest("venture", {"dark": 99}))
        assert refused.value.field == "dark"

    reckon(work)


def test_work_past_the_time_limit_is_refused():
    with pytest.raises(TooCostly, match=r"over 0\.2 seconds"):
        reckon(lambda reckoner: reckoner.run(time.sleep, 60), seconds=0.2)


def test_a_full_queue_refuses_lets_quick_odds_by_and_a_cancelled_job_loses_its_process(campaigns):
    position = campaigns.create("Dusk", "lantern").snapshot()

    async def work(reckoner):
        worker = await reckoner.run(os.getpid)
        hog = asyncio.create_task(reckoner.run(time.sleep, 60))
        await asyncio.sleep(0.3)
        with pytest.raises(Unavailable):
            await reckoner.run(os.getpid)
        assert (await reckoner.odds(view, ActionRequest("venture"))).exact["success"] == Fraction(2, 6)
        hog.cancel()
        await asyncio.wait([hog])
        assert await reckoner.run(os.getpid) != worker

    reckon(work, most_waiting=1)
