"""A channel with no campaign."""

import re

from elsewhen.discord.client import responder
from tests.discord.stand_in import COMMAND, PRESS


def test_rolls_and_odds_work_at_once_even_in_a_direct_message(ann):
    alone = ann.elsewhere(server=None)
    assert "Total: 10" in alone("/roll", expression="2d6+1", dice="4 5").shown
    assert "K♠" in alone("/shifter task", level=4, dice_or_cards="ks").shown
    assert "Chance of success: 33.3%" in alone("/lantern venture", dark=6, odds=True).shown
    assert "channel in a server" in alone("/campaign start", name="Dusk", game="lantern").said
    assert "`/lantern`" in alone("/help").said
    assert "Chris Bateman" in alone("/rules", game="shifter").said


def test_a_secret_roll_and_a_refusal_are_for_the_roller_alone(service, ann):
    assert "Total: 4" in ann("/roll", expression="d6", dice="4", secret=True).said
    question = ann("/lantern venture", oil=1, dice_or_cards="5", secret=True).private[0]
    assert "gives way" in ann.press(question, "Save it").said
    assert "has no '7'" in ann("/roll", expression="d6", dice="7").said
    assert "leave out `hidden:`" in ann("/lantern venture", hidden=True).said
    assert "/campaign start" in ann("/lantern refill").said
    assert service.stand_in.broadcast == []


def test_a_question_shows_each_chance_outlives_a_restart_and_is_its_rollers_alone(service, ann, bob):
    [question] = ann("/lantern venture", dark=7, oil=1, rule="flame=4", dice_or_cards="3").public
    assert [*question.buttons] == ["Save it · 0%", "Burn it · 50%"]
    service.restart()
    assert "for someone else" in bob.press(question, "Burn it").said
    stale = type(question)(question.id, question.channel, None, question.body)
    assert "Roll 1d4 for Flame" in ann.press(question, "Burn it").shown
    assert "answered already" in ann.press(stale, "Save it").said
    form = ann.press(question, "Type the dice").form
    assert "has no '5'" in ann.submit(form, reply="5").said
    assert "The Dark of 7 gives way" in ann.submit(form, reply="3").shown
    assert service.channel() == [question] and not question.buttons
    assert "no longer open" in ann.press(stale, "Save it").said


def test_a_long_roll_is_shortened_and_keeps_its_total(ann):
    [pool] = ann("/roll", expression="1000d6", dice="2 " * 1000).public
    assert "980 more = 2000" in pool.text and "Total: 2000" in pool.text
    [terms] = ann("/roll", expression="+".join(["40d1000"] * 25), dice="1000 " * 1000).public
    assert "Shortened" in terms.text and "Total: 1000000" in terms.text


def test_a_comment_pings_nobody(ann):
    assert r"\@everyone \*\*run\*\*" in ann("/roll", expression="d20 # @everyone **run**").shown


def test_a_slow_reply_is_deferred_in_private_and_reaches_the_same_readers(service, monkeypatch, gm):
    monkeypatch.setattr(responder, "PATIENCE", 0)
    rolled = gm("/lantern venture", oil=1, dice_or_cards="5")
    assert "Burn a measure" in rolled.shown and not rolled.private
    assert "gives way" in gm.press(rolled.public[0], "Save it").shown
    secret = gm("/roll", expression="d6", dice="4", secret=True)
    assert "Total: 4" in secret.said and not secret.public
    assert "You are the GM" in gm("/campaign start", name="Dusk", game="lantern").said
    said = gm("/say", text="Hello")
    assert "Hello" in said.shown and not said.private


def test_costly_odds_hold_up_nobody_and_can_be_stopped(service, monkeypatch, ann, bob):
    monkeypatch.setattr(responder, "PATIENCE", 0)
    stand_in = service.stand_in
    costly = ann.command("/odds", {"expression": "300d100kh150"})
    waiting = service.run(stand_in.interact(COMMAND, costly, ann))
    rolled = service.run(stand_in.interact(COMMAND, bob.command("/roll", {"expression": "7"}), bob))
    service.until(lambda: len(rolled.messages) == 2 and waiting.messages)
    [notice] = waiting.messages
    assert "Total: 7" in rolled.messages[-1].text and "Working on it" in notice.text
    service.run(stand_in.interact(PRESS, {"custom_id": notice.buttons["Stop"], "component_type": 2}, ann, notice))
    service.settle()
    assert (notice.text, notice.buttons) == ("Stopped.", {})
    shown = ann("/odds", expression="2d6", at_least=10).shown
    assert "70%" in ann("/specter-gm boosts", boost=2).shown
    assert "At least 10: 16.7%" in shown and "2.8%` 12" in shown


def test_a_roll_with_ten_clutches_shows_its_chance_and_that_of_each_answer(ann):
    [question] = ann("/specter act", die="d8", difficulty=9, block="d8", clutch=10, dice_or_cards="2 8").public
    assert "99.6%" in question.text
    assert all("%" in label for label in question.buttons if label.startswith(("Stand", "Exploit", "Advance")))
    assert len([label for label in question.buttons if "%" in label]) == 3


def test_repeated_rolls_and_hints_show_in_rolls_and_in_odds(ann):
    rolled = ann("/roll", expression="3x2d6kh1", dice="1 2 3 4 6 5").shown
    assert re.findall(r"= (\d)", rolled) == ["2", "4", "6"]
    assert "odds take one roll; try '4d6kh3'" in ann("/odds", expression="6x4d6kh3").said
    for command in ("/roll", "/odds"):
        assert r"d6\*10+d6" in ann(command, expression="d66").shown
