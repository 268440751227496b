"""Who is here, and how far each has read."""

from contextlib import closing

import pytest

from elsewhen.table import ActionRequest, Campaigns, Forbidden, find_game
from tests.databases import database, postgres  # noqa: F401
from tests.sessions import playing


@pytest.fixture
def clock():
    return ["2001-02-03T04:00:00+00:00"]


@pytest.fixture
def gm(database, clock):  # noqa: F811
    with closing(Campaigns(database, now=lambda: clock[0])) as campaigns:
        yield campaigns.start_demo(find_game("lantern"))


def test_the_mark_never_goes_back_nor_onto_an_entry_that_is_hidden(gm):
    wren = playing(gm, "wren")
    first, second = (gm.act(ActionRequest("say", {"text": text})).id for text in ("One", "Two"))
    other = next(who for who in gm.view().play.party if who != "wren")
    hidden = gm.act(ActionRequest("whisper", {"to": other, "text": "Psst"})).id
    wren.attendance.report(hidden)
    gm.seen_as("wren").attendance.report(second)
    assert wren.attendance.last_read() is None
    wren.attendance.report(second)
    wren.attendance.report(first)
    assert wren.attendance.last_read() == second
    gm.act(ActionRequest("retract", {"entry": second}))
    assert wren.attendance.last_read() == first


def test_someone_whose_page_falls_silent_is_no_longer_here_and_only_the_gm_is_told(gm, clock):
    wren = playing(gm, "wren")
    wren.attendance.report()
    for now, here in (("2001-02-03T04:05:00+00:00", True), ("2001-02-03T04:07:00+00:00", False)):
        clock[0] = now
        assert [(each.here, each.last_seen) for each in gm.attendance.others()] == [(here, "2001-02-03T04:00:00+00:00")]
    with pytest.raises(Forbidden):
        wren.attendance.others()
