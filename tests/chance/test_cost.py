"""Work that would take too long is refused near its start. The clock here is one that the steps move."""

import pytest

from elsewhen.chance.cost import CostLimit
from elsewhen.refusal import TooCostly


@pytest.fixture
def work(monkeypatch):
    """Run steps of the given costs under a limit of ten seconds. Gives whether they finished, and the time spent."""
    spent = []
    monkeypatch.setattr("elsewhen.chance.cost.thread_time", lambda: sum(spent))

    def run(costs, **pace):
        try:
            for cost in CostLimit(10).paced(costs, **pace):
                spent.append(cost)
        except TooCostly:
            return False, sum(spent)
        return True, sum(spent)

    return run


@pytest.mark.parametrize(
    ("costs", "pace"),
    [
        ([0.11] * 100, {}),
        ([step / 400 for step in range(100)], {"rising": True}),
        ([0.01] * 100, {"rounds": 20}),
    ],
)
def test_work_that_is_past_the_limit_is_refused_within_a_second(work, costs, pace):
    finished, seconds = work(costs, **pace)
    assert not finished and seconds < 1


def test_steady_work_within_the_limit_is_not_taken_for_rising(work):
    assert work([0.09] * 100, rising=True)[0]


def test_work_that_turns_out_a_little_too_long_is_finished(work):
    assert work([0.09] * 50 + [0.15] * 50) == (True, pytest.approx(12))


def test_many_long_steps_are_refused_during_the_first(monkeypatch):
    spent = []
    monkeypatch.setattr("elsewhen.chance.cost.thread_time", lambda: sum(spent))
    limit = CostLimit(10)
    with pytest.raises(TooCostly):
        for _ in limit.paced(range(10), alike=True):
            for cost in limit.paced([0.05] * 100):
                spent.append(cost)
    assert sum(spent) < 1
