"""Shifter's buttons, forms, calls, waiting rolls and undo, as people meet them at a table."""

import pytest

from elsewhen.chance.live import Script
from elsewhen.engine import Button, Refusal
from elsewhen.games.shifter import GAME
from elsewhen.table import ActionRequest, action_form

FORM, WAIT, CALL = {"from_form": True}, {"wait": True}, {"call": True}
IN_PERSON = {"wait": True, "warnings": True}


def offers(session):
    return [each.label for each in session.view().follow_ups.values()]


def button(geneva, label):
    items = (item for panel in GAME.world_panels(geneva.table.view().play) for item in panel.items)
    return next(item for item in items if isinstance(item, Button) and item.label == label)


def test_an_offer_to_lash_goes_when_its_task_is_no_longer_the_last(geneva):
    pim = geneva.seat("pim")
    geneva.act("task", "Pim", "2H", skill="Stealth", difficulty=3)
    geneva.act("task", "Pim", "2H", {"secret": True}, skill="Dodging")
    assert offers(pim) == ["Lash, and try again"]
    assert "again: Stealth" in str(pim.act(ActionRequest("lash", script=Script.parse(cards="2H,3H,4H"))).parts)
    assert offers(pim) == ["Lash, and try again"]
    geneva.act("task", "Pim", "2H", skill="Dodging")
    assert offers(pim) == []


def test_an_offer_of_a_host_goes_with_the_need_for_one(geneva):
    pim, kettle = geneva.seat("pim"), geneva.seat("kettle")
    geneva.act("travel", variant="Carthage")
    geneva.act("travel", variant="Zama")
    geneva.act("host", "Kettle")
    assert (offers(pim), offers(kettle)) == (["A host body for Pim"], [])
    geneva.act("home")
    assert offers(pim) == []


def test_the_debrief_button_names_its_mission_and_those_who_will_be_paid(geneva):
    geneva.act("debrief")
    geneva.act("brief", name="Scouting", goal="Look")
    geneva.act("travel", variant="Zama", traveller="Pim, Kettle")
    debrief = button(geneva, "Debrief")
    assert debrief.text == "Pays Pim and Kettle"
    geneva.act("debrief", **debrief.values)
    geneva.act("brief", name="Filing", goal="Tidy")
    with pytest.raises(Refusal, match="Mission"):
        geneva.act("debrief", **debrief.values)


def test_a_destabilising_whose_effect_has_changed_is_confirmed_again(geneva):
    geneva.act("award", stability=-20, to="Kettle")
    asked = geneva.act("destabilise", how=WAIT, variant="Nexus", amount=70)
    geneva.act("award", stability=-20, to="Kettle")
    again = geneva.table.answer(asked, Script(answers=("yes",)))
    assert "Kettle (home) 60 → 0, DELETED" in again.question.text
    assert geneva.stabilities == [100, 100, 100, 60]


@pytest.mark.parametrize(
    ("action", "values"),
    [("chart", {"name": "long glow", "year": 1}), ("price", {"ware": "A long weekend", "price": 9})],
)
def test_a_form_adds_nothing_under_a_name_in_use(geneva, action, values):
    with pytest.raises(Refusal, match="in use"):
        geneva.act(action, how=FORM, **values)


def test_editing_a_secret_variant_shows_its_values_and_can_rename_it_and_clear_its_notes(geneva):
    form = action_form(geneva.table.view(), ActionRequest("chart", button(geneva, "Edit The Long Glow").values))
    shown = {field.name: field.text for field in form.fields}
    assert (shown["year"], shown["branches_from"], shown["grey_epoch"], shown["known"]) == (
        "1987",
        "Geneva",
        "yes",
        "no",
    )
    geneva.act("chart", how=FORM, **shown | form.request.values | {"name": "Afterglow", "gm_notes": ""})
    edited = geneva.world.variants["the-long-glow"]
    assert (edited.name, edited.gm_notes, edited.known, len(geneva.world.variants)) == ("Afterglow", "", False, 6)


def test_a_command_that_finds_a_variant_by_name_changes_only_what_it_gives(geneva):
    geneva.act("chart", name="long glow", year=1990)
    edited = geneva.world.variants["the-long-glow"]
    assert (edited.name, edited.year, edited.known, edited.grey_epoch) == ("The Long Glow", 1990, False, True)


def test_a_rank_that_is_set_by_hand_must_be_one_of_the_packs(geneva):
    geneva.act("set", path="rank", value="Fixture", character="Pim")
    assert geneva["pim"].rank == "fixture"
    with pytest.raises(Refusal, match="Admiral"):
        geneva.act("set", path="rank", value="Admiral", character="Pim")


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (("focus", "Pim", "AS,KS", {"bonus": 2}), ("task", "Pim", "2H", {"skill": "Stealth"})),
        (("task", "Pim", "2H", {"skill": "Stealth"}), ("lash", "Pim", "2H,3H,4H", {})),
        (("link", "Pim", "AS,KS", {}), ("think", "Kettle", None, {"words": "Hello"})),
        (("travel", None, "AS,KS", {"variant": "Zama", "traveller": "Pim"}), ("host", "Pim", None, {})),
    ],
)
def test_what_a_later_action_relied_on_cannot_be_undone(geneva, first, then):
    relied_on, _ = (geneva.act(*deed, **values) for *deed, values in (first, then))
    with pytest.raises(Refusal, match="Later entries depend"):
        geneva.table.undo(relied_on.id)


@pytest.mark.parametrize(("meanwhile", "left"), [(-50, 45), (-95, 0), (-100, 0)])
def test_a_waiting_shifting_task_takes_its_cost_from_the_stability_that_is_left(geneva, meanwhile, left):
    waiting = geneva.act("shift", "Pim", "", WAIT)
    geneva.act("award", stability=meanwhile, to="Pim")
    done = geneva.table.answer(waiting, Script.parse(cards="2H,3H"))
    assert (done.facts["loss"], geneva["pim"].stability) == (5, left)


@pytest.mark.parametrize("meanwhile", [("home", {}), ("travel", {"variant": "Zama"})])
def test_a_waiting_lash_redraws_its_own_task_and_keeps_its_difficulty_hidden(geneva, meanwhile):
    pim = geneva.seat("pim")
    geneva.act("task", "Pim", "2H", {"hidden": True}, skill="Stealth", difficulty=3)
    waiting = pim.act(ActionRequest("lash", script=Script(cards=()), wait=True))
    geneva.act(meanwhile[0], **meanwhile[1])
    pim.answer(waiting, Script.parse(cards="2H,3H,4H"))
    seen, truth = pim.log()[-1], geneva.table.log()[-1]
    assert "Red 2: Competent." in map(str, seen.parts)
    assert (seen.outcome, seen.chance, seen.facts) == (None, None, {})
    assert (truth.outcome, truth.chance) == ("failure", pytest.approx(8 / 52))


def test_a_waved_roll_has_its_effect_and_its_likeliest_cost_but_never_deletes(geneva):
    for action, result, values in [
        ("link", "success", {"modifier": -20}),
        ("shift", "success", {}),
        ("shift", "failure", {"difficulty": 30}),
    ]:
        geneva.act(action, "Pim", how=CALL, **values)
        geneva.act("wave", character="Pim", result=result)
    assert (geneva.world.link, geneva["pim"].stability) == ("pim", 95)


def test_a_deleted_shifter_draws_only_at_the_gms_word(geneva):
    asked = geneva.act("award", how=IN_PERSON, stability=-100, to="Pim")
    assert "deletes Pim" in asked.question.text
    geneva.table.answer(asked, Script(answers=("yes",)))
    with pytest.raises(Refusal, match="deleted"):
        geneva.seat("pim").act(ActionRequest("task", {"skill": "Stealth"}, **IN_PERSON))
    asked = geneva.act("task", "Pim", how=IN_PERSON, skill="Stealth")
    assert geneva.table.answer(asked, Script(answers=("yes",))).outcome == "performance"


def test_a_journey_that_leaves_part_of_a_split_team_behind_says_so_first(geneva):
    geneva.act("travel", variant="Carthage", traveller="Pim")
    assert "moves Pim, and not Brisket" in geneva.act("travel", how=IN_PERSON, variant="Zama").question.text
    geneva.act("travel", **button(geneva, "Regroup in Long Carthage").values)
    assert geneva.world.whereabouts.occupied == {"long-carthage"}


def test_each_card_to_choose_from_shows_what_it_would_cost(geneva):
    geneva.act("rule", ruling="speciality-card", value="choose")
    asked = geneva.act("shift", "Pim", "2H,KH", WAIT)
    assert asked.details == {"best": "Stability lost 5", "other": "Stability lost 15"}


def test_a_call_for_any_task_can_be_answered_with_a_shifting_skill(geneva):
    geneva.act("task", "Pim", how=CALL, difficulty=3)
    (call,) = geneva.table.view().play.state.calls
    answer = ActionRequest("task", {"skill": "Splicing"}, script=Script.parse(cards="2H,3H"), accept=call)
    assert geneva.seat("pim").act(answer).facts["loss"] == 15
    assert geneva.table.view().play.state.calls == {}
