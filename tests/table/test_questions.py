"""Questions in mid-roll, retries, and who may do what."""

import pytest

from elsewhen.campaign.records import Entry, Prompt
from elsewhen.chance.live import Script
from elsewhen.refusal import Refusal
from elsewhen.table import ActionRequest
from elsewhen.table.campaigns import Campaigns
from tests.sessions import watching

BURN = Script(answers=("burn",))


def venture(*dice, **order):
    return ActionRequest("venture", {"dark": 8}, script=Script(dice=dice or None), wait=True, **order)


def oil(table, name="Wren"):
    return next(sheet["oil"] for sheet in table.view().sheets() if sheet["name"] == name)


def test_a_question_shows_the_chance_that_each_answer_leaves(wren):
    assert wren.act(venture(3)).chances == {"no": 0, "burn": 0.5}


def test_a_waiting_question_survives_a_restart_and_the_gm_can_answer_it(wren, database):
    wren.act(venture(3))
    restarted = Campaigns(database)
    gm = restarted.open("Lamps")
    (prompt,) = gm.view().prompts
    entry = gm.answer(prompt, Script(answers=("burn",), dice=(4,)))
    assert (entry.outcome, entry.facts, oil(gm), gm.view().prompts) == ("success", {"light": 8, "burnt": 1}, 2, [])
    restarted.close()


def test_a_question_keeps_the_rulings_that_it_began_with(gm, wren):
    prompt = wren.act(venture(3))
    gm.act(ActionRequest("rule", {"ruling": "flame", "value": "12"}))
    with pytest.raises(Refusal, match="d6 for Flame has no '12'"):
        wren.answer(prompt, Script(answers=("burn",), dice=(12,)))
    wren.answer(prompt, Script(answers=("burn",), dice=(6,)))
    assert gm.view().play.rulings.flame == 12


def test_typed_dice_that_run_out_are_asked_for_or_left_to_chance(wren):
    wanting = wren.answer(wren.act(venture(3)), BURN)
    assert (wanting.wants, wanting.question.text) == ("dice", "Roll 1d6 for Flame")
    entry = wren.answer(wanting, Script())
    assert entry.typed and 5 <= entry.facts["light"] <= 10


def test_walking_away_buys_no_second_roll(gm, wren):
    prompt = wren.act(venture())
    with pytest.raises(Refusal, match="in the middle of venture"):
        wren.act(venture())
    with pytest.raises(Refusal, match="Only the GM can drop"):
        wren.drop(prompt.id)
    dropped = gm.drop(prompt.id)
    assert dropped.parts[0] == prompt.parts[1]
    assert isinstance(wren.act(venture()), Prompt)


def test_an_order_that_comes_twice_is_done_once(gm, wren):
    order = venture(id="tap")
    prompt = wren.act(order)
    assert wren.act(order) == prompt
    entry = wren.answer(prompt, BURN)
    assert isinstance(entry, Entry)
    assert wren.answer(prompt, BURN) == wren.act(order) == entry
    assert (oil(gm), len(gm.log())) == (2, 3)


def test_a_late_second_tap_does_not_answer_the_next_question(wren):
    prompt = wren.act(venture(3))
    wanting = wren.answer(prompt, BURN)
    assert wren.answer(prompt, Script()) == wanting


def test_two_players_can_use_the_same_request_id(wren, moth):
    assert wren.act(venture(id="1")).id != moth.act(venture(id="1")).id


def test_only_its_owner_sees_or_answers_a_question(wren, moth):
    prompt = wren.act(venture(3))
    (seen,) = moth.view().prompts
    assert (seen.question.answers, seen.chances, seen.parts) == ({}, {}, prompt.parts)
    with pytest.raises(Refusal, match="for someone else"):
        moth.answer(prompt, BURN)


@pytest.mark.parametrize(
    ("order", "says"),
    [
        (ActionRequest("venture", who="Moth"), "act for Moth"),
        (ActionRequest("venture", {"nerve": 3}), "Only the GM can set Nerve"),
        (ActionRequest("venture", script=Script(seed=1)), "give a seed"),
        (ActionRequest("venture", script=BURN), "answer each as it comes"),
        (ActionRequest("venture", call=True), "call for a roll"),
        (ActionRequest("venture", hidden=True), "hide a number"),
        (ActionRequest("set", {"path": "oil", "value": "3"}), "Only the GM can use set"),
        (ActionRequest("add"), "no action 'add'"),
        (ActionRequest("refill"), "flask is full"),
        (ActionRequest("venture", {"drak": 3}), "did you mean dark?"),
    ],
)
def test_a_refused_order_changes_nothing(gm, wren, order, says):
    before = gm.export()
    with pytest.raises(Refusal) as refusal:
        wren.act(order)
    assert says in str(refusal.value)
    assert gm.export() == before


def test_someone_who_only_watches_cannot_act_or_export(gm):
    watcher = watching(gm)
    for deed in (lambda: watcher.act(ActionRequest("say", {"text": "Hi"})), watcher.export, watcher.undo):
        with pytest.raises(Refusal):
            deed()


def test_an_archived_campaign_can_be_read_and_not_played(campaigns, gm, wren):
    gm.archive()
    for order in (venture(), ActionRequest("say", {"text": "Hi"})):
        with pytest.raises(Refusal, match="archived"):
            wren.act(order)
    assert len(wren.log()) == 2
