"""A Shifting Task is shown by its cost. Of 1326 pairs of cards, 28 lower the level and 380 raise it."""

import pytest

from elsewhen.games.shifter.actions.shifting import Shift
from elsewhen.table import ActionRequest, Script, report_text, summarize


def shift(difficulty):
    return ActionRequest("shift", {"skill": "hosting", "difficulty": difficulty}, "Kettle")


def bars(geneva, request):
    found = summarize(geneva.table.view().odds(request), Shift)
    return {bar.label: round(1326 * bar.chance) for bar in found.bars}


def test_the_odds_are_of_less_than_the_usual_cost_of_that_cost_and_of_more(geneva):
    assert bars(geneva, shift(4)) == {"Costs 5 to 15": 380, "Costs 20": 918, "Costs 25 to 40": 28}


def test_a_cost_that_would_delete_is_counted_as_deletion(geneva):
    geneva("award --stability -75 --to Kettle")
    assert bars(geneva, shift(4)) == {"Costs 5 to 15": 380, "Costs 20": 918, "Deleted": 28}


def test_a_task_that_is_usually_free_has_one_bar_for_that(geneva):
    assert bars(geneva, ActionRequest("shift", {"level": 3}, "Kettle")) == {"Free": 1298, "Costs 5 to 15": 28}


@pytest.mark.parametrize(("loss", "label"), [(1, "costs ~20"), (75, "97.9%")])
def test_a_button_gives_the_usual_cost_unless_the_task_could_delete(geneva, loss, label):
    geneva(f"award --stability -{loss} --to Kettle")
    assert geneva.table.view().chance_label(shift(4)) == label


def test_the_cost_does_not_give_away_a_hidden_difficulty(geneva):
    geneva.act("shift", "Kettle", how={"call": True, "hidden": True}, skill="hosting", difficulty=4)
    view = geneva.seat("Kettle").view()
    (call,) = view.calls
    assert view.chance_label(call.request) is None


def test_each_travellers_cards_bear_their_name(geneva):
    entry = geneva.act("travel", variant="Zama", traveller="Pim, Kettle")
    assert [part.label for part in entry.parts if hasattr(part, "cards")] == ["Pim", "Kettle"]


def test_the_log_does_not_boast_of_a_certain_success_that_has_a_price(geneva):
    entry = geneva.table.act(ActionRequest("shift", {"level": 0, "difficulty": 4}, "Kettle", Script(seed=1)))
    assert entry.chance == 1
    assert "100%" not in report_text(entry.parts)
