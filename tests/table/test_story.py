"""People's own words in a roll reach just those who can read the roll, and the recap and the chronicle."""

import pytest

from elsewhen.chance.live import Script
from elsewhen.refusal import Forbidden, Refusal
from elsewhen.table import ActionRequest, report_text
from elsewhen.table.pages.recap import story
from elsewhen.table.viewer import ANYONE

ATTEMPT, STUNT, NARRATION = "I edge along the gutter", "I tip the flask", "The slates hold"


def venture(session, gm, **how):
    """A roll with all three kinds of words, and somebody talking before the GM narrates."""
    asked = session.act(ActionRequest("venture", script=Script.parse("2"), wait=True, attempt=ATTEMPT, **how))
    roll = session.answer(asked, Script(answers=("burn",), dice=(5,)), said=STUNT)
    gm.act(ActionRequest("say", {"text": "Meanwhile"}))
    gm.act(ActionRequest("narrate", {"text": NARRATION}))
    return roll


def heard(session):
    return [words for words in (ATTEMPT, STUNT, NARRATION) if words in session.chronicle()]


def test_words_stand_where_they_were_said(gm, wren):
    lines = [line for line in report_text(venture(wren, gm).parts).splitlines() if line.startswith(("“", "Wick", "Fl"))]
    assert lines == [f"“{ATTEMPT}”", "Wick d6: 2", f"“{STUNT}”", "Flame d6: 5"]


def test_the_chronicle_has_the_narration_under_its_roll(gm, wren, moth):
    venture(wren, gm)
    text = moth.chronicle()
    assert text.index(ATTEMPT) < text.index(STUNT) < text.index(NARRATION) < text.index("Meanwhile")


def test_recaps_retell_a_roll_in_its_own_words(gm, wren):
    gm.act(ActionRequest("begin"))
    venture(wren, gm)
    [line] = [line for line in story(gm.log(), ANYONE).splitlines() if ATTEMPT in line]
    assert line.startswith(f"**Wren:** “{ATTEMPT}” “{STUNT}” Venture")
    assert line.endswith(f"“{NARRATION}”")
    gm.act(ActionRequest("end"))
    assert NARRATION in report_text(gm.act(ActionRequest("begin")).parts)


def test_a_call_that_nobody_answers_ends_with_the_evening(gm, wren):
    gm.act(ActionRequest("venture", who="Wren", call=True))
    assert len(wren.view().calls) == 1
    gm.act(ActionRequest("end"))
    assert not wren.view().calls


def test_a_secret_roll_keeps_its_words_between_its_player_and_the_gm(gm, wren, moth):
    venture(wren, gm, secret=True)
    assert (heard(wren), heard(moth)) == ([ATTEMPT, STUNT, NARRATION], [])
    assert ATTEMPT not in story(gm.log(), ANYONE)


@pytest.mark.parametrize("how", ["hidden", "secret"])
def test_the_gms_words_about_their_own_hidden_roll_are_hidden(gm, wren, how):
    venture(gm, gm, who="Wren", **{how: True})
    assert (heard(gm), heard(wren)) == ([ATTEMPT, STUNT, NARRATION], [])


def test_a_players_words_against_a_hidden_number_are_as_open_as_their_dice(gm, wren, moth):
    gm.act(ActionRequest("venture", {"dark": "7"}, who="Wren", call=True, hidden=True))
    venture(wren, gm)
    assert heard(moth) == [ATTEMPT, STUNT, NARRATION]


def test_retracting_a_roll_takes_its_narration_too(gm, wren, moth):
    gm.act(ActionRequest("retract", {"entry": venture(wren, gm).id}))
    assert heard(moth) == []


def test_only_the_gm_narrates_and_only_a_roll(gm, wren):
    said = wren.act(ActionRequest("say", {"text": "Hello"}))
    with pytest.raises(Forbidden):
        wren.act(ActionRequest("narrate", {"text": NARRATION}))
    with pytest.raises(Refusal, match="no recent roll"):
        gm.act(ActionRequest("narrate", {"text": NARRATION}))
    with pytest.raises(Refusal, match="not a roll"):
        gm.act(ActionRequest("narrate", {"text": NARRATION, "entry": said.id}))
