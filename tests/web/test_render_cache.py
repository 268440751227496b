"""What is remembered from one drawing to the next changes nothing that anyone sees."""

from contextlib import closing, suppress
from random import Random

import pytest
from msgspec.json import encode

from elsewhen.table import ActionRequest, Campaigns, Refusal, Script, Session, find_game
from elsewhen.web.notebook.regions import surroundings_with_pages
from elsewhen.web.render import regions
from elsewhen.web.render.cache import RenderCache
from elsewhen.web.render.regions import Screen
from tests.sessions import any_request, playing


@pytest.fixture
def demo(tmp_path):
    with closing(Campaigns(str(tmp_path / "campaigns.db"))) as campaigns:
        yield lambda game: campaigns.start_demo(find_game(game))


def sessions_of(gm):
    return [gm, *(playing(gm, who) for who in gm.view().play.party)]


def surroundings(session, drawn=None):
    view = session.view()
    return surroundings_with_pages(Screen(view.viewer, "/table"), session, view, [], drawn)


@pytest.mark.parametrize("game", ["continuum", "lantern", "shifter", "specter"])
def test_a_page_that_is_sent_only_what_changed_looks_like_one_that_is_drawn_afresh(demo, game):
    gm, random, done = demo(game), Random(0), 0
    pages = [(session, RenderCache(), {}) for session in sessions_of(gm)[:3]]
    while done < 15:
        with suppress(Refusal):
            gm.act(any_request(gm.view().play, random))
            done += 1
            for session, drawn, page in pages:
                page |= surroundings(session, drawn)
                assert page == surroundings(session)


@pytest.mark.parametrize("game", ["continuum", "lantern", "shifter", "specter"])
def test_a_state_that_shares_fields_with_earlier_ones_is_what_another_process_reads(demo, game, tmp_path):
    gm, random, seen = demo(game), Random(1), []
    while len(seen) < 12:
        with suppress(Refusal), closing(Campaigns(str(tmp_path / "campaigns.db"))) as other:
            gm.undo() if len(seen) % 5 == 4 else gm.act(any_request(gm.view().play, random))
            seen.append((view := gm.view(), encode(other.open(gm.campaign.name).view().play.state)))
            assert encode(view.play.state) == seen[-1][1]
    assert len({text for _, text in seen}) > 3
    assert all(encode(view.play.state) == text for view, text in seen), "a later action changed an earlier state"


def test_work_is_done_again_only_when_the_state_that_it_read_has_changed(demo):
    gm, drawn, runs = demo("lantern"), RenderCache(), []

    def scenes_and_calls(view):
        play = view.play
        runs.append(play.state.on_stage("wren"))
        return len(play.state.calls)

    steps = [("clock", {"minutes": "5"}, False), ("clock", {"minutes": "5"}, False), ("venture", {}, True)]
    found = []
    for action, values, call in steps:
        gm.act(ActionRequest(action, values, "wren", call=call))
        found.append((drawn.follow("place", gm.view(), scenes_and_calls), len(runs)))
    assert found == [(0, 1), (0, 1), (1, 2)]


def test_work_that_only_compares_the_clock_is_done_again_when_the_answer_changes(demo):
    gm, drawn, runs = demo("lantern"), RenderCache(), []
    deadline, found = gm.view().play.state.clock + 10, []

    def is_late(view):
        runs.append(view.play.state.has_reached(deadline))
        return runs[-1]

    for minutes in (1, 8, 1, 1):
        gm.act(ActionRequest("clock", {"minutes": str(minutes)}))
        found.append((drawn.follow("place", gm.view(), is_late), len(runs)))
    assert found == [(False, 1), (False, 1), (True, 2), (True, 2)]


def test_a_page_shows_a_timeline_as_learnt_when_the_clock_gets_there_and_not_before(demo):
    gm, drawn = demo("continuum"), RenderCache()
    gm.act(ActionRequest("shift", {"name": "Sunken London", "days": "1"}))
    player = sessions_of(gm)[1]
    gm.act(ActionRequest("clock", {"minutes": str(24 * 60 - 2)}))
    assert "Will know the new history" in surroundings(player, drawn)["world"]
    gm.act(ActionRequest("clock", {"minutes": "1"}))
    assert surroundings(player, drawn) == {}
    gm.act(ActionRequest("clock", {"minutes": "1"}))
    assert "Knowing both histories" in surroundings(player, drawn)["world"]


def test_a_call_leaves_the_page_while_its_roll_waits_and_is_back_if_that_is_dropped(demo):
    gm, drawn = demo("lantern"), RenderCache()
    player = playing(gm, "wren")
    gm.act(ActionRequest("venture", {}, "wren", call=True))
    assert "for a roll" in surroundings(player, drawn)["calls"]
    waiting = player.act(ActionRequest("venture", script=Script(dice=()), wait=True))
    assert "for a roll" not in surroundings(player, drawn)["calls"]
    gm.drop(waiting.id)
    assert "for a roll" in surroundings(player, drawn)["calls"]


def test_what_was_worked_out_for_one_viewer_is_never_given_to_another(demo):
    gm, drawn = demo("lantern"), RenderCache()
    viewers = [drawn.follow("place", each.view(), lambda view: view.viewer) for each in sessions_of(gm)]
    assert viewers == [each.viewer for each in sessions_of(gm)]


@pytest.mark.parametrize("order", [1, -1])
def test_viewers_who_share_a_drawing_of_an_entry_get_only_their_own_copy_of_it(demo, order):
    gm, drawn = demo("continuum"), RenderCache()
    sessions = sessions_of(gm)[::order]
    cursor, who = gm.cursor_after(gm.log(most=1)[0].id), next(iter(gm.view().play.party))
    gm.act(ActionRequest("check", {"pool": "3", "difficulty": "987"}, who, hidden=True))
    for changes in Session.changes_for([(session, cursor) for session in sessions]):
        viewer, (entry,) = changes.view.viewer, changes.entries.values()
        html = regions.entry(Screen(viewer, "/table"), entry, drawn)
        assert ("Difficulty 987" in html) == viewer.gm
