"""Play in a bound channel."""

from elsewhen.chance.live import Script
from elsewhen.table import ActionRequest
from tests.sessions import playing


def oil(table):
    return table.view().sheets()[0]["oil"]


def test_a_question_waits_through_a_restart_for_its_owner(service, table, ann, bob):
    asked = ann("/lantern venture", dark=8, dice_or_cards="2")
    [question], [notice] = asked.private, asked.public
    assert [*question.buttons] == ["Save it · 0%", "Burn it · 50%", "Answer and describe it…"]
    assert "Waiting for Wren" in notice.text and "Burn" not in notice.text
    service.restart()
    assert "for someone else" in bob.press(notice, "Answer").said
    assert "for someone else" in service.person(4).press(notice, "Answer").said
    [again] = ann.press(notice, "Answer").private
    ann.press(again, "Burn it")
    assert "answered already" in ann.press(question, "Save it").said
    done = ann.submit(ann.press(again, "Type the dice").form, reply="4")
    assert "The Dark of 8 gives way" in done.shown and "typed in" in done.shown
    assert notice not in service.channel() and not again.buttons and oil(table) == 1


def test_the_gm_can_answer_or_drop_anyones_question(service, table, gm, ann):
    [notice] = ann("/lantern venture", dice_or_cards="1").public
    [question] = gm.press(notice, "Answer").private
    assert "closes in" in gm.press(question, "Save it").shown
    ann("/lantern venture")
    [question] = gm("/waiting").private
    assert "Wren's unfinished venture is dropped" in gm.press(question, "Drop").shown
    assert not any("Waiting" in message.text for message in service.channel())


def test_a_question_from_the_page_can_be_answered_here_and_the_other_way_round(service, table, ann):
    page = playing(table, "Wren")
    page.act(ActionRequest("venture", wait=True))
    [question] = ann.press(service.channel()[-1], "Answer").private
    ann.press(question, "Burn it")
    assert page.log()[-1].action == "venture" and oil(table) == 1
    ann("/lantern venture")
    page.answer(page.view().prompts[0], Script(answers=("burn",)))
    assert "Flame" in service.channel()[-1].text and oil(table) == 0


def test_a_call_is_rolled_or_declined_by_those_it_names(service, table, gm, ann, bob):
    [call] = gm("/lantern venture", dark=7, call="the cellar").public
    assert "calls on Wren and Tallow" in call.text
    service.restart()
    odds = bob.press(call, "Odds").said
    assert "Chance of success: 33.3%" in odds
    assert "Dark 7: 50% at 6" in odds
    assert [[*each.buttons] for each in gm.press(call, "Roll").private] == [["Roll", "Odds", "Withdraw"]] * 2
    assert "The Dark of 7" in bob.press(call, "Roll").shown
    assert "no longer open" in bob.press(call, "Roll").said
    assert "Wren backs out" in ann.press(call, "Decline").shown
    assert not table.view().play.state.calls


def test_a_sheets_button_opens_a_form_with_what_the_player_may_give(table, ann, bob):
    assert not ann("/sheet", character="Tallow").private[0].buttons
    [sheet] = bob("/sheet").private
    assert "Oil 0/3" in sheet.text
    form = bob.press(sheet, "Venture d6+2").form
    assert [box["label"] for box in form["components"]] == ["Dark"]
    [refusal] = bob.submit(form, dark="deep").private
    assert "'deep' will not do" in refusal.text
    assert "The Dark of 20 closes in" in bob.submit(bob.press(refusal, "Fill it in").form, dark="20").shown
    assert "Tallow fills the flask" in bob.press(sheet, "Refill").shown


def test_the_table_says_who_may_do_what(table, gm, ann):
    assert "Only the GM or their own player" in ann("/lantern refill", who="Tallow").said
    assert "Only the GM can set Nerve" in ann("/lantern venture", nerve=3).said
    assert "Only the GM can use" in ann("/gm begin").said
    assert "use /lantern" in ann("/shifter task", level=3).said
    assert "give `who:`" in gm("/lantern refill").said
    assert [*ann.suggestions("/lantern refill", "who")] == ["Wren"]
    assert [*gm.suggestions("/lantern refill", "who", "al")] == ["Tallow"]
    assert [*gm.suggestions("/whisper", "to", "Wren, t")] == ["Wren, Tallow"]


def test_undo_and_redo_are_told_to_the_channel(table, gm, ann):
    ann("/lantern refill")
    assert "Undid: Wren fills the flask" in ann("/undo").shown and oil(table) == 2
    [entry] = gm.suggestions("/redo", "entry").values()
    assert "Redid" in gm("/redo", entry=entry).shown and oil(table) == 3


def test_an_interaction_that_comes_twice_is_done_once(table, bob):
    assert len(bob("/lantern venture", key=77).public) == 1
    assert bob("/lantern venture", key=77).public == []
    assert [entry.action for entry in table.log()].count("venture") == 1


def test_the_gms_button_withdraws_the_call_that_it_is_under(table, gm, ann):
    first, second = (gm("/lantern venture", who="Wren", call=why).public[0] for why in ("the cellar", "the attic"))
    withdrawn = gm.press(first, "Decline or withdraw").shown
    assert "The GM withdraws" in withdrawn and "the cellar" in withdrawn
    assert "no longer open" in ann.press(first, "Roll").said
    assert "Wren backs out" in ann.press(second, "Decline").shown


def test_a_warning_is_asked_and_a_no_changes_nothing(service, table, gm):
    before = table.log()
    [warning] = gm("/lantern refill", who="Wren", secret=True).private
    assert "cannot be kept secret" in warning.text
    assert "Nothing was done" in gm.press(warning, "No").said and table.log() == before
    gm.press(gm("/lantern refill", who="Wren", secret=True).private[0], "Go ahead")
    assert oil(table) == 3
