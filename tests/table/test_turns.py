"""Turns that overlap, and positions that are shared."""

import pytest

from elsewhen.chance.live import Script
from elsewhen.chance.odds import giving_way
from elsewhen.refusal import Refusal
from elsewhen.table import ActionRequest
from elsewhen.table.campaigns import Campaigns
from tests.sessions import snapshot


def set_for_wren(table, path, value):
    table.act(ActionRequest("set", {"character": "Wren", "path": path, "value": value}))


def test_a_turn_that_another_got_into_is_run_again_without_giving_way(gm, wren):
    """A write while the second run held the lock would never return."""

    def get_in_between():
        with giving_way(None):
            set_for_wren(gm, "nerve", "0")

    with giving_way(get_in_between):
        prompt = wren.act(ActionRequest("venture", {"dark": 8}, script=Script(dice=(3,)), wait=True))
    # With Nerve 0, and not the 1 that it began with, the flame must show 5 or 6.
    assert prompt.chances == {"no": 0, "burn": pytest.approx(2 / 6)}


def test_a_position_that_is_held_never_changes_and_never_hides_a_change(gm, wren, database):
    held, who = snapshot(gm), wren.viewer.character
    with pytest.raises(Refusal, match="too many dice"):
        wren.act(ActionRequest("venture", script=Script(dice=(3, 4, 5), answers=("burn",))))
    wren.act(ActionRequest("say", {"text": "Nothing moves"}))
    assert snapshot(gm) is held

    prompt = wren.act(ActionRequest("venture", wait=True))
    assert [*snapshot(gm).prompts] == [prompt.id]
    elsewhere = Campaigns(database)
    set_for_wren(elsewhere.open("Lamps"), "oil", "1")
    elsewhere.close()
    assert gm.view().play[who].oil == 1
    assert (held.prompts, held.truth[who].oil, held.draft()[who].oil) == ({}, 3, 3)
