"""The actions that every campaign has."""

import lantern
import msgspec
import pytest
from lantern import Lamplighter
from markdown_it import MarkdownIt

from elsewhen import report
from elsewhen.chance.live import Script
from elsewhen.engine import Fact
from elsewhen.engine import game as registry
from elsewhen.refusal import Refusal
from elsewhen.table import ActionRequest
from elsewhen.table.log.chronicle import chronicle
from tests.sessions import playing, store

RUMOURS = 'game = "lantern"\nsource = "Ours"\n[tables.rumours]\nname = "Rumours"\nrows = ["Owls", "Debts", "Fog"]'


def do(table, action, /, who=None, **values):
    return report.text(table.act(ActionRequest(action, values, who)).parts)


def test_a_call_on_everyone_waits_for_each_and_rolling_accepts_it(gm, wren, moth):
    gm.act(ActionRequest("venture", {"dark": 7}, call=True, about="the cellar"))
    assert (wren.odds(ActionRequest("venture")).odds["success"], len(gm.view().play.state.calls)) == (
        pytest.approx(13 / 18),
        2,
    )
    assert "The Dark of 7" in do(wren, "venture")
    assert "Moth backs out of “the cellar” (Venture: Dark 7)" in do(moth, "decline")
    assert gm.view().play.state.calls == {}


def test_a_call_on_everyone_leaves_out_those_who_cannot_act(shifter):
    do(shifter, "set", path="stability", value="0", character="Pim")
    shifter.act(ActionRequest("task", call=True))
    assert {call.who for call in shifter.view().play.state.calls.values()} == {"brisket", "ottoline-vex", "kettle"}


def test_a_roll_of_another_skill_leaves_the_call_open(shifter, pim):
    shifter.act(ActionRequest("task", {"skill": "sniper", "difficulty": 3}, "Pim", call=True))
    assert pim.act(ActionRequest("task", {"skill": "telepathy"})).outcome == "performance"
    assert pim.act(ActionRequest("task")).outcome in ("success", "failure")


def test_the_gm_can_wave_a_called_roll_through(gm):
    gm.act(ActionRequest("venture", who="Wren", call=True))
    assert do(gm, "wave", character="Wren", result="failure") == "Wren fails without a roll: Venture"
    assert gm.view().play.state.calls == {}


def test_a_whisper_reaches_its_hearers_and_the_gm(gm, wren, moth):
    do(wren, "whisper", text="Alone")
    do(wren, "whisper", text="Psst", to="Moth")
    assert [len(table.log()) for table in (gm, wren, moth)] == [4, 4, 3]


def test_any_value_can_be_set_by_hand_and_the_log_says_so(gm):
    assert do(gm, "set", path="Oil", value="9", character="Wren") == "By hand, the GM sets Wren's Oil from 3 to 9."
    assert gm.view().sheets()[0]["oil"] == 9


@pytest.mark.parametrize(
    ("path", "value", "says"),
    [
        ("oill", "1", "did you mean oil?"),
        ("oil", "lots", "'lots' will not do"),
        ("oil", "9" * 30, "too large"),
        ("name", "moth", "already"),
        ("name", "", "needs a name"),
    ],
)
def test_a_value_that_does_not_fit_is_refused(gm, path, value, says):
    with pytest.raises(Refusal) as refusal:
        do(gm, "set", path=path, value=value, character="Wren")
    assert says in str(refusal.value)


def test_a_value_that_would_break_the_screens_is_refused(gm, monkeypatch):
    monkeypatch.setattr(lantern, "Fact", lambda label, nerve: Fact(label, ["None", "Some", "Much"][int(nerve)]))
    with pytest.raises(Refusal, match="can make no sense of '7'"):
        do(gm, "set", path="nerve", value="7", character="Wren")


def test_an_ambiguous_name_lists_the_candidates(shifter):
    do(shifter, "summon", opponent="soldier", count=2)
    with pytest.raises(Refusal, match="could be Soldier 1 or Soldier 2"):
        do(shifter, "remove", character="soldier")


def test_two_characters_cannot_share_a_name(gm):
    with pytest.raises(Refusal, match="already"):
        gm.add(Lamplighter(name="wren"))


def test_discarding_a_scene_takes_its_opponents_along(shifter):
    do(shifter, "discard", what="The demonstration")
    assert "Watchman 1" not in [sheet["name"] for sheet in shifter.view().sheets()]


def test_the_clock_moves_by_minutes_hours_and_days(gm):
    assert do(gm, "clock", days=2, hours=25, minutes=5) == "It is now day 4, 01:05."


def test_ending_an_evening_writes_a_backup_and_the_next_begins_with_a_recap(campaigns, gm):
    do(gm, "begin")
    gm.act(ActionRequest("venture", {"dark": 2}, "Wren"))
    gm.act(ActionRequest("venture", {"dark": 19}, "Moth", hidden=True))
    do(gm, "end", recap="The lamp is lit.")
    (backup,) = store(campaigns).database.backups.glob(f"{gm.campaign.id}/*")
    assert backup.read_bytes() == gm.export()
    recap = do(gm, "begin")
    assert "The Dark of 2 gives way" in recap and "The lamp is lit." in recap and "19" not in recap


def test_the_recap_has_each_scene_and_only_its_last_result(gm):
    do(gm, "begin")
    for scene, darks in {"Docks": (2, 3, 4), "Cellar": (5, 6, 7)}.items():
        do(gm, "scene", name=scene)
        do(gm, "reveal", what=scene)
        for dark in darks:
            gm.act(ActionRequest("venture", {"dark": dark}, "Wren", Script.parse("6")))
    do(gm, "end")
    docks, first, cellar, second = do(gm, "begin").splitlines()[1:5]
    assert (docks, cellar) == ("Last time: Docks", "Then: Cellar")
    assert "Dark of 4" in first and "Dark of 7" in second


def test_a_form_that_calls_on_everyone_leaves_out_characters_whom_nobody_plays(gm):
    def called(**how):
        return report.text(gm.act(ActionRequest("venture", call=True, **how)).parts)

    assert "calls on Wren and Moth for" in called(from_form=True)
    playing(gm, "Moth")
    assert "calls on Moth for" in called(from_form=True)
    assert "calls on Wren for" in called(from_form=True, who="Wren")
    assert "calls on Wren and Moth for" in called()


def test_a_campaign_keeps_its_own_packs_and_a_change_can_be_undone(gm):
    gm.use_packs({"rumours.toml": RUMOURS})
    assert report.text(gm.act(ActionRequest("draw", {"table": "rumours"}, script=Script(dice=(2,)))).parts).endswith(
        "Debts (Ours)"
    )
    gm.undo()
    gm.undo()
    with pytest.raises(Refusal, match="none to choose from"):
        do(gm, "draw", table="rumours")


def test_a_free_roll_is_logged(wren, moth):
    wren.act(ActionRequest("roll", {"expression": "4d6kh3"}, script=Script(dice=(1, 5, 3, 6))))
    assert "(1) 5 3 6 = 14" in report.text(moth.log()[-1].parts)


def test_words_stay_text_in_the_chronicle(gm, wren):
    words = "# <b>x</b> *y* [z](u) `w` &amp; ~~v~~"
    do(wren, "say", text=words)
    tokens = MarkdownIt().enable("strikethrough").parse(chronicle(gm.campaign, gm.log()))
    assert [(child.type, child.content) for child in tokens[-4].children] == [("text", f"“{words}”")]


def test_a_campaign_whose_game_is_gone_can_be_read_and_exported(campaigns, gm, wren, monkeypatch):
    do(wren, "venture")
    exported, log = gm.export(), wren.log()
    monkeypatch.setattr(registry, "_installed", dict)
    copy = campaigns.import_(exported, "Copy")
    assert playing(copy, "Wren").log() == log
    assert [sheet["name"] for sheet in copy.view().sheets()] == ["Wren", "Moth"]
    assert msgspec.json.decode(copy.export())["state"] == msgspec.json.decode(exported)["state"]
    with pytest.raises(Refusal, match="no installed game 'lantern'"):
        do(copy, "say", text="Hello")
