"""A scene of each game, from its demo, through the real client."""

from hashlib import sha256

import pytest

from elsewhen.table import Entry, FollowUp, Line
from tests.sessions import store


@pytest.fixture
def demo(campaigns, gm, ann):
    def start(game, character):
        assert character in gm("/campaign start", name="Trial", game=game, demo=True).shown
        ann("/character claim", character=character)
        return lambda: next(sheet for sheet in campaigns.open("Trial").view().sheets() if character in sheet["name"])

    return start


def test_a_scene_of_shifter(demo, gm, ann):
    sheet = demo("shifter", "Brisket")
    assert "Room 31" in gm("/gm reveal", what=gm.suggestions("/gm reveal", "what", "room").popitem()[1]).shown
    [(label, skill)] = ann.suggestions("/shifter task", "skill", "snip").items()
    assert "Chance of success" in ann("/shifter task", skill=label, difficulty="6", odds=True).said
    [call] = gm("/shifter task", who="Brisket", difficulty="12", hidden=True, call="the far window").public
    assert "12" not in call.text and "secret" in ann("/shifter task", skill=skill, odds=True).said
    [shot] = ann("/shifter task", skill=skill, dice_or_cards="2H 3H").public
    assert "3♥" in shot.text and "Difficulty 12" not in shot.text and "12" in gm.press(shot, "My view").said
    [missed] = ann("/shifter task", skill=skill, difficulty="12", dice_or_cards="2D 3D").public
    assert "Lash" in ann.press(missed, "Lash").shown
    before = sheet()["stability"]
    ann("/shifter shift", modifier="-4", dice_or_cards="3C 3S")
    # Level 2 less 4 costs 10, and 5 for each level below zero.
    assert sheet()["stability"] == before - 20 and f"Stability {before - 20}/100" in ann("/sheet").said
    assert "Brisket" in gm("/shifter-gm risk").said
    assert "No loss" in gm("/shifter-gm travel", variant="Zama", odds=True).said
    assert "Etiquette 2" in ann("/sheet", part="know").private[-1].buttons


def test_a_sheets_button_answers_only_the_call_that_names_it(demo, campaigns, gm, ann):
    demo("continuum", "Dilys")
    gm("/continuum check", who="Dilys", trait="Knows Every Street", difficulty=9, call="the way home")
    sheet = ann("/sheet").private[-1]
    checks = [label for label in sheet.buttons if label.endswith("d6")]
    other, named = sorted(checks, key=lambda label: "Knows Every Street" in label)[:: len(checks) - 1]
    for label, open_calls in ((other, 1), (named, 0)):
        assert ann.submit(ann.press(sheet, label).form).public
        assert len(campaigns.open("Trial").view().calls) == open_calls


def test_a_follow_up_button_that_release_0_1_posted_still_works_once(service, demo, campaigns, ann):
    sheet = demo("continuum", "Dilys")
    gm, who = campaigns.open("Trial"), sheet()["id"]
    offer = FollowUp("Pace", "pace", who, {"pace": "exertion"}, to="all")
    with store(campaigns).writing(gm.campaign.id) as transaction:
        transaction.append(Entry(id="old", by="gm", name="GM", action="rest", parts=(Line("Dusk."), offer)))
    posted = service.channel()[-1]
    # As that release worked it out: a digest of the follow-up's repr, which had no id.
    shown = f"(FollowUp(label='Pace', action='pace', who='{who}', values={{'pace': 'exertion'}}, to='all'),)"
    assert posted.buttons == {"Pace": f"take:offer:old:{sha256(shown.encode()).hexdigest()[:12]}"}
    for _ in range(2):
        ann.press(posted, "Pace")
    assert [entry.action for entry in gm.log()].count("pace") == 1


def test_a_scene_of_continuum(service, demo, gm, ann, bob):
    sheet = demo("continuum", "Dilys")
    bob("/character claim", character="Imre")
    assert not any("Proofreader" in name for name in ann.suggestions("/continuum attack", "target"))
    gm("/gm reveal", what="The towpath")
    assert "Proofreader 1" in ann.suggestions("/continuum attack", "target", "proof")
    assert "= 14" in ann("/continuum check", trait="Knows Every Street", dice_or_cards="2 3 4 5").shown
    blow = {"who": "Proofreader 1", "target": "Dilys", "attack": 3, "defence": 2, "dice_or_cards": "5 5 4 2 3"}
    [hit] = gm("/continuum attack", **blow).public
    wounds = sum(sheet()["damage"].values())
    assert wounds > 0 and "for someone else" in bob.press(hit, "Dilys Pym can soak").said
    service.restart()
    assert ann.press(hit, "Dilys Pym can soak").public
    soaked = sheet()
    assert sum(soaked["damage"].values()) < wounds and soaked["experience"] < 3
    assert "has been used" in ann.press(hit, "Dilys Pym can soak").said and sheet() == soaked
    gm("/undo")
    assert sum(sheet()["damage"].values()) == wounds


def test_a_roll_carries_its_story(demo, gm, ann):
    demo("specter", "Ilse")
    [question] = ann("/specter act", verb="move", dice_or_cards="6", more_options="attempt=I leap").private
    done = ann.submit(ann.press(question, "Answer and describe it").form, reply="1", say="I land it")
    assert "I leap" in done.shown and "I land it" in done.shown
    assert "The gantry sways" in gm("/gm narrate", text="The gantry sways").public[0].text


def test_a_scene_of_specter(demo, gm, ann):
    sheet = demo("specter", "Ilse")
    [call] = gm("/specter act", who="Ilse", verb="move", difficulty=5, call="the gantry").public
    assert "Chance of success" in ann.press(call, "Odds").said
    [question] = ann("/specter act", dice_or_cards="2", more_options="policy=best").private
    # A d8 in its place must exceed 5.
    assert next(label for label in question.buttons if label.startswith("Exploit")).endswith("37.5%")
    ann.press(question, "Exploit")
    done = ann.submit(ann.press(question, "Type the dice").form, reply="7")
    assert "Success at step II" in done.shown and sheet()["clutches"] == 0
    assert "no longer open" in ann.press(call, "Roll").said
    assert "II to III" in ann.press(done.public[0], "↑ Raise").shown and sheet()["boosts"] == 1
    [blow] = gm("/specter act", who="Ilse", verb="fight", target="Customs Drone", dice_or_cards="6 1").public
    assert not any("Harm" in label for label in blow.buttons)
    gm.press(gm.press(blow, "My view").private[0], "1 Harm to Customs Drone")
    assert "**Customs Drone** · Harm 1/3" in gm("/party").said and "1/3" not in ann("/party").said
