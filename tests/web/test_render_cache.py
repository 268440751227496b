"""What is remembered from one drawing to the next changes nothing that anyone sees."""

from contextlib import closing, suppress
from random import Random

import pytest
from msgspec.json import encode

from elsewhen.table import ActionRequest, Campaigns, Refusal, Session, find_game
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
    return regions.surroundings(Screen(view.viewer, "/table"), view, [], drawn, reachable=True, pictures={}, links={})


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
