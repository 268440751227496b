"""What the table does for every game: secrets, follow-ups, edits, calls, warnings and rolls that wait."""

import pytest
from lantern import Lamplighter, Refill, Venture

from elsewhen.report import FollowUp, text
from elsewhen.table import ActionRequest, Entry, Prompt, Refusal, Script, action_form
from elsewhen.table.actions.characters import distinct

YES, NO = Script(answers=("yes",)), Script(answers=("no",))


def burn(session, **more):
    return session.act(ActionRequest("venture", script=Script(dice=(1, 1), answers=("burn",)), **more))


def oil(session, name="Wren"):
    return next(sheet["oil"] for sheet in session.view().sheets() if sheet["name"] == name)


def test_the_gm_is_asked_before_a_secret_action_shows_and_a_no_leaves_no_trace(gm, wren):
    request = ActionRequest(
        "set", {"path": "oil", "value": "1", "character": "Wren"}, secret=True, wait=True, warnings=True
    )
    before = gm.export()
    asked = gm.act(request)
    assert "will see a change to Wren" in asked.question.text
    assert wren.view().prompts == []
    assert (gm.answer(asked, NO).action, gm.export()) == ("cancelled", before)
    gm.answer(gm.act(request), YES)
    assert oil(wren) == 1


def test_a_script_is_not_asked_and_is_told_what_shows(gm):
    assert "players can see the change to Wren" in text(burn(gm, who="Wren", secret=True).parts)


def test_a_retracted_entry_and_its_undo_leave_the_players_log_live(gm, wren):
    said = gm.act(ActionRequest("say", {"text": "The mayor is dead."}))
    undone, cursor = gm.undo(), wren.changes_since(0).cursor
    gm.act(ActionRequest("retract", {"entry": said.id}))
    assert "mayor" not in repr(wren.log())
    assert (wren.changes_since(cursor).retracted, wren.changes_since(cursor).entries) == ([said.id, undone.id], {})
    gm.undo()
    assert "mayor" in repr(wren.log())


def test_a_secret_is_disclosed_once_says_whose_it_was_and_counts_for_luck(gm, wren):
    secret = gm.act(ActionRequest("venture", {"oil": 0}, "Wren", Script(dice=(2,)), secret=True))
    assert wren.luck()[0] == []
    assert gm.act(ActionRequest("disclose", {"entry": secret.id})).heading == "Now it can be told: Wren · Venture"
    assert [len(each.run.attempts) for each in wren.luck()[0]] == [1]
    with pytest.raises(Refusal, match="seen all"):
        gm.act(ActionRequest("disclose", {"entry": secret.id}))


@pytest.fixture
def offering(monkeypatch):
    apply = Venture.apply

    def apply_and_offer(self, play, result):
        apply(self, play, result)
        play.offer("Refill", Refill, play.who)

    monkeypatch.setattr(Venture, "apply", apply_and_offer)


def offered(entry):
    return next(part.id for part in entry.parts if isinstance(part, FollowUp))


def test_a_follow_up_works_once_for_its_own_player_and_comes_back_with_undo(offering, gm, wren, moth):
    key = offered(burn(wren))
    assert ([*wren.view().follow_ups], moth.view().follow_ups) == ([key], {})
    wren.act(wren.view().follow_up_request(key))
    with pytest.raises(Refusal, match="no longer open"):
        wren.act(ActionRequest("refill", follow_up=key))
    gm.undo()
    assert [*wren.view().follow_ups] == [key]
    gm.undo()
    assert wren.view().follow_ups == {}


@pytest.mark.parametrize("then", [["refill"], ["end", "begin"]], ids=["done by command", "a later evening"])
def test_a_follow_up_goes_when_it_is_stale(offering, gm, wren, then):
    burn(wren)
    for action in then:
        gm.act(ActionRequest(action, who="Wren" if action == "refill" else None))
    assert wren.view().follow_ups == {}


def test_waving_settles_the_call_that_it_names(gm):
    for about in ("the cellar", "the attic"):
        gm.act(ActionRequest("venture", who="Wren", call=True, about=about))
    first = gm.view().calls[0]
    assert "the cellar" in text(gm.act(ActionRequest("wave", {"character": "Wren", "offer": first.id})).parts)
    assert [each.call.about for each in gm.view().calls] == ["the attic"]


def test_a_withdrawn_call_is_the_gms_doing_and_an_answered_one_keeps_its_purpose(gm, wren):
    gm.act(ActionRequest("venture", call=True, about="the cellar"))
    assert text(gm.act(ActionRequest("withdraw")).parts).startswith("The GM withdraws the call on Moth")
    assert wren.act(wren.view().calls[0].request).heading == "Venture (the cellar)"


def test_a_button_answers_only_the_call_that_names_its_skill(shifter, pim):
    def accepted(skill):
        return action_form(pim.view(), ActionRequest("task", {"skill": skill})).request.accept

    shifter.act(ActionRequest("task", {"difficulty": "difficult"}, "Pim", call=True))
    assert accepted("sniper") is None
    shifter.act(ActionRequest("task", {"skill": "sniper"}, "Pim", call=True))
    assert accepted("sniper") == pim.view().calls[1].id


def test_a_form_adds_no_opponent_under_a_name_in_use_and_edits_by_id(shifter):
    shifter.act(ActionRequest("opponent", {"name": "Clerk", "text": "Inky."}))
    with pytest.raises(Refusal, match="is in use"):
        shifter.act(ActionRequest("opponent", {"name": "clerk"}, from_form=True))
    form = action_form(shifter.view(), ActionRequest("opponent", {"editing": "clerk"}))
    assert [field.text for field in form.fields[:2]] == ["Clerk", "Inky."]
    shifter.act(ActionRequest("opponent", {**form.request.values, "name": "Notary", "text": ""}, from_form=True))
    assert [(each["name"], each["text"]) for each in shifter.view().play.state.bestiary.values()] == [("Notary", "")]


def test_a_removed_character_comes_back_in_their_place(gm):
    gm.act(ActionRequest("remove", {"character": "Wren"}))
    gm.undo()
    assert [sheet["name"] for sheet in gm.view().sheets()] == ["Wren", "Moth"]


def test_a_waiting_roll_finishes_on_the_numbers_that_it_began_with(gm, wren):
    asked = wren.act(ActionRequest("venture", {"dark": 6}, script=Script(dice=(3,)), wait=True))
    gm.act(ActionRequest("set", {"path": "nerve", "value": "3", "character": "Wren"}))
    assert wren.answer(asked, NO).facts["light"] == 4


def test_a_roll_whose_roller_has_gone_is_finished_and_says_what_is_left_out(gm, wren):
    asked = wren.act(ActionRequest("venture", script=Script(dice=(3,)), wait=True))
    gm.act(ActionRequest("remove", {"character": "Wren"}))
    entry = gm.answer(gm.answer(asked, Script(answers=("burn",))), Script(dice=(6,)))
    assert (entry.outcome, entry.changes) == ("success", ())
    assert "its effect on Wren is left out" in text(entry.parts)


def test_a_confirmation_whose_facts_have_changed_asks_again(gm, monkeypatch):
    monkeypatch.setattr(Refill, "perform", lambda self, play: play.confirm(f"Top up from {play.actor.oil}?"))
    asked = gm.act(ActionRequest("refill", who="Wren", wait=True))
    gm.act(ActionRequest("set", {"path": "oil", "value": "1", "character": "Wren"}))
    again = gm.answer(asked, YES)
    assert (type(again), again.question.text) == (Prompt, "Top up from 1?")
    assert isinstance(gm.answer(again, YES), Entry)


def test_someone_who_is_down_acts_only_at_the_gms_word(gm, wren, monkeypatch):
    monkeypatch.setattr(Lamplighter, "condition", lambda self: "asleep" if self.name == "Wren" else "")
    with pytest.raises(Refusal, match="Wren is asleep"):
        wren.act(ActionRequest("venture"))
    asked = gm.act(ActionRequest("venture", who="Wren", wait=True, warnings=True))
    assert asked.question.text == "Wren is asleep. Let them act all the same?"
    gm.answer(asked, NO)
    gm.act(ActionRequest("venture", who="Wren", call=True))
    assert wren.act(ActionRequest("venture")).outcome


def test_a_player_with_real_dice_is_not_asked_for_the_gms(gm, wren, monkeypatch):
    monkeypatch.setattr(Venture, "gm_dice", ("Flame",))
    asked = wren.act(ActionRequest("venture", script=Script(dice=()), wait=True))
    assert (asked.wants, asked.sides) == ("dice", 6)
    assert isinstance(wren.answer(wren.answer(asked, Script(dice=(1,))), Script(answers=("burn",))), Entry)


def test_luck_does_not_blame_the_dice_for_oil_that_was_saved(wren):
    """A 2 and Nerve 1 need 3 more against a Dark of 6, which another d6 gives four times in six."""
    asked = wren.act(ActionRequest("venture", script=Script(dice=(2,)), wait=True))
    wren.answer(asked, NO)
    [run] = [each.run for each in wren.luck()[0]]
    assert (run.successes, run.attempts[0].forgone, run.deserved) == (0, pytest.approx(4 / 6), 1)


@pytest.mark.parametrize(
    ("taken", "numbered", "name"),
    [((), False, "Thug"), (("thug",), False, "Thug 2"), (("thug-1", "thug-3"), False, "Thug 4"), ((), True, "Thug 1")],
)
def test_one_more_opponent_gets_the_next_number(taken, numbered, name):
    assert distinct("Thug", {*taken}, numbered=numbered) == name


def test_a_yes_to_one_question_is_never_taken_for_a_yes_to_another(gm, monkeypatch):
    def perform(self, play):
        play.confirm("Waste it?" if play.actor.oil == 3 else "Does Moth consent?")
        play.confirm("Really?")

    monkeypatch.setattr(Refill, "perform", perform)
    second = gm.answer(gm.act(ActionRequest("refill", who="Wren", wait=True)), YES)
    gm.act(ActionRequest("set", {"path": "oil", "value": "1", "character": "Wren"}))
    assert gm.answer(second, YES).question.text == "Does Moth consent?"
