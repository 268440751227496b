"""Whatever a secret is, and whether there is one, a player gets identical bytes."""

import msgspec
import pytest

from elsewhen.chance.live import Script
from elsewhen.engine.game import find_game
from elsewhen.refusal import Refusal
from elsewhen.table import ActionRequest
from elsewhen.table.log.chronicle import chronicle
from tests.sessions import playing


def everything_seen(player):
    """All that a player can get out of a campaign, after a roll and some tries at guessing."""
    seen = []
    for deed in (
        lambda: player.odds(ActionRequest("task", {"skill": "telepathy"})),
        lambda: player.act(ActionRequest("task", {"skill": "telepathy"}, script=Script(cards=("KS", "2H")), id="roll")),
        lambda: player.act(ActionRequest("whisper", {"text": "Hm", "to": "Guard"}, id="guess")),
        lambda: player.act(ActionRequest("task", who="Soldier", id="guess")),
        lambda: player.log(after="2"),
        lambda: player.undo("3", "guess"),
    ):
        try:
            seen.append(deed())
        except Refusal as refusal:
            seen.append(str(refusal))
    view = player.view()
    panels = [*view.play.game.world_panels(view.play), *view.play.game.sheet_panels(view.play)]
    return msgspec.json.encode(
        [seen, player.log()[1:], view.sheets(), view.surroundings(), view.prompts, repr(panels)], enc_hook=str
    )


def hidden_call(difficulty):
    return [ActionRequest("task", {"difficulty": difficulty}, "Pim", hidden=True, call=True)]


SECRETS = {
    "a hidden Difficulty": (hidden_call(1), hidden_call(8)),
    "whether there is a Difficulty": (hidden_call(None), hidden_call(3)),
    "a secret note": ([], [ActionRequest("note", {"subject": "Pim", "text": "Is a clone."})]),
    "a secret roll": ([], [ActionRequest("roll", {"expression": "3d6"}, secret=True)]),
    "someone else's whisper": ([], [ActionRequest("whisper", {"text": "Watch Pim.", "to": "Kettle"})]),
    "a hidden scene": (
        [],
        [ActionRequest("scene", {"name": "Roof"}), ActionRequest("summon", {"opponent": "soldier", "scene": "Roof"})],
    ),
    "a hidden opponent's roll": ([], [ActionRequest("task", {"skill": "sniper"}, "Watchman 1")]),
    "an opponent's sheet": ([], [ActionRequest("set", {"path": "stability", "value": "40", "character": "Inspector"})]),
    "a saved opponent": ([], [ActionRequest("opponent", {"name": "Guard"})]),
    "the GM's own question": ([], [ActionRequest("destabilise", {"variant": "Nexus", "amount": 10}, wait=True)]),
}


@pytest.mark.parametrize(("one", "other"), SECRETS.values(), ids=SECRETS)
def test_a_player_cannot_tell(campaigns, one, other):
    seen, exports = [], []
    for name, secret in (("One", one), ("Other", other)):
        gm = campaigns.start_demo(find_game("shifter"), name)
        for at, order in enumerate([*secret, ActionRequest("summon", {"opponent": "soldier", "count": 2})]):
            public = order.action == "summon" and "scene" not in order.values
            gm.act(msgspec.structs.replace(order, id="public" if public else f"secret {at}"))
        seen.append(everything_seen(playing(gm, "pim")))
        exports.append(msgspec.json.decode(gm.export()) | {"name": ""})
    assert exports[0] != exports[1]
    assert seen[0] == seen[1]


def test_undoing_a_secret_is_a_secret(shifter, pim):
    before = pim.log()
    shifter.act(ActionRequest("note", {"subject": "Pim", "text": "Is a clone."}))
    shifter.undo()
    assert pim.log() == before


def test_a_player_cannot_replace_a_hidden_number(gm, wren):
    gm.act(ActionRequest("venture", {"dark": 20}, "Wren", hidden=True, call=True))
    seen = wren.act(ActionRequest("venture", {"dark": 1}, script=Script(dice=(6,))))
    assert (seen.outcome, seen.facts, seen.chance, gm.log()[-1].outcome) == (None, {}, None, "failure")


def test_advice_on_a_question_is_withheld_while_it_depends_on_a_secret(gm, wren):
    gm.act(ActionRequest("venture", {"dark": 9}, "Wren", hidden=True, call=True))
    assert wren.act(ActionRequest("venture", wait=True)).chances == {}
    assert set(gm.view().prompts[0].chances) == {"no", "burn"}


def test_the_gm_can_tell_a_secret_later(gm, wren):
    roll = gm.act(ActionRequest("venture", {"dark": 17}, "Wren", Script(dice=(2,)), hidden=True))
    assert "17" not in chronicle(gm.campaign, wren.log())
    gm.act(ActionRequest("disclose", {"entry": roll.number}))
    assert "The Dark of 17 closes in." in chronicle(gm.campaign, wren.log())


def test_a_revealed_scene_brings_its_opponents_but_not_its_notes_or_their_sheets(shifter, pim):
    shifter.act(ActionRequest("summon", {"opponent": "watchman", "count": 2}))
    shifter.act(ActionRequest("reveal", {"what": "The demonstration"}))
    seen = pim.view().surroundings()
    assert sorted(each["name"] for each in seen["opponents"]) == ["Inspector", *(f"Watchman {n}" for n in range(1, 5))]
    assert [scene["notes"] for scene in seen["scenes"].values()] == ["", ""]
    assert len(pim.view().sheets()) == 4
    shifter.act(ActionRequest("reveal", {"what": "Watchman 3"}))
    assert len(pim.view().sheets()) == 5


def test_a_cursor_skips_what_a_player_may_not_read(gm, wren):
    cursor = wren.log()[-1].id
    for secret, text in ((True, "a"), (False, "b"), (True, "c"), (False, "d")):
        gm.act(ActionRequest("say", {"text": text}, secret=secret))
    assert [entry.parts[0].text for entry in wren.log(after=cursor)] == ["b", "d"]
    assert [entry.parts[0].text for entry in wren.log(before=wren.log()[-1].id, most=1)] == ["b"]
    assert {entry.number for entry in wren.log()} == {0}
