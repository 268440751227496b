"""What a person is told or asked before an action, and what its form offers."""

import pytest

from elsewhen.chance.live import Script
from elsewhen.refusal import Refusal
from elsewhen.table import ActionRequest, action_form
from tests.sessions import playing

YES, NO = Script(answers=("yes",)), Script(answers=("no",))


def test_blossom_warns_that_it_ends_a_power(evening):
    e = evening(contracts=["empyrean-turbine"], charged=True, drain=1)
    e.ada_does("power", contract="Empyrean Turbine", verb="link")
    asked = e.ada_taps("blossom")
    assert "ends Empyrean Turbine (Power)" in asked.question.text
    e.player.answer(asked, NO)
    assert (e.sinks, e.die("link")) == ((1, 0), "d12")


@pytest.mark.parametrize(
    ("action", "values", "warning"),
    [
        ("goal", {"text": "Get out"}, "“Get in” ends Divine Archive"),
        ("act", {"verb": "move", "goal": "Get out"}, "“Get in” ends Divine Archive"),
        ("act", {"verb": "detect"}, "costs a Snag"),
        ("rest", {}, "Resting ends Star Wings"),
        ("use", {"ability": "Celestial Core"}, "at 11 of 10, which costs 5 Harm"),
        ("kindle", {"name": "Pot"}, "at 2 of 1, and leave Ada unconscious"),
    ],
)
def test_a_cost_that_is_easy_to_miss_is_announced_first(evening, action, values, warning):
    contracts = ["divine-archive", "star-wings", "celestial-core"]
    e = evening(heritage="hestian", contracts=contracts, points={"celestial-core": 9}, drain_dots=2)
    e.ada_does("use", ability="Divine Archive", goal="Get in")
    e.ada_does("use", ability="Star Wings")
    e.ada_does("act", 1, verb="coax")
    before = e.play.state
    asked = e.ada_taps(action, **values)
    assert warning in asked.question.text
    e.player.answer(asked, NO)
    assert e.play.state == before


@pytest.mark.parametrize(("reply", "goal", "drain"), [(YES, "Build", 1), (NO, "Flee", 0)])
def test_a_shared_contract_replaces_anothers_goal_only_with_their_consent(evening, reply, goal, drain):
    e = evening(contracts=["keystone-lattice"])
    e.do("goal", who="Ben", text="Flee")
    asked = e.ada_taps("use", ability="Keystone Lattice", verb="form", target="Ben", goal="Build")
    with pytest.raises(Refusal, match="someone else"):
        e.player.answer(asked, YES)
    playing(e.table, e.ben).answer(asked, reply)
    assert (e.world.goals[e.ben].text, e.sheet.drain) == (goal, drain)


def test_the_unconscious_act_only_at_the_gms_word(evening):
    e = evening(clutches=0)
    e.do("hurt", target="Ada", harm=11)
    with pytest.raises(Refusal, match="unconscious"):
        e.ada_taps("act", 6, verb="link")
    asked = e.ada_does("act", verb="link", order={"wait": True, "warnings": True})
    assert e.table.answer(asked, Script(answers=("yes",), dice=(6,))).outcome == "success"


def test_a_player_with_real_dice_is_not_asked_for_an_opponents_or_the_gms(evening):
    e = evening(clutches=0)
    e.do("opponent", name="Tick", block="d6")
    e.do("summon", opponent="Tick")
    rolled = e.ada_taps("act", 1, verb="move", target="Tick", risky=True)
    assert [dice.label for dice in rolled.thrown] == ["Effort", "Block", "GM"]


def test_answers_that_all_succeed_show_what_tells_them_apart(evening):
    asked = evening().ada_taps("act", 6, verb="move")
    assert set(asked.chances.values()) == {1}
    # An Exploit's d8 is under 6 five times in eight, and adds 3/8 on average. An Advance's d6 always adds.
    assert asked.details == {
        "stand": "Net Effort 6",
        "exploit": "Net Effort about 6.4, Snags about 0.6, Clutches spent 1",
        "advance": "Net Effort about 9.5, Clutches spent 1",
    }


@pytest.mark.parametrize(
    ("ability", "verbs", "cost"),
    [("thought-cell", ["run", "link", "debug", "form"], "3 on the Cell"), ("star-wings", None, "1 Drain")],
)
def test_the_form_of_an_ability_offers_only_its_verbs_and_shows_its_cost(evening, ability, verbs, cost):
    e = evening(contracts=["thought-cell", "star-wings", "keystone-lattice"])
    form = action_form(e.player.view(), ActionRequest("use", {"ability": ability}))
    fields = {field.name: field for field in form.fields}
    assert ("verb" in fields and [*fields["verb"].choices]) == (verbs or False)
    assert "target" not in fields
    assert cost in fields["ability"].chosen_detail


def test_a_contract_set_by_hand_goes_by_its_name_and_must_exist(evening):
    e = evening()
    e.do("set", path="contracts", value="Star Wings", character="Ada")
    with pytest.raises(Refusal, match="Tide Cell"):
        e.do("set", path="contracts", value="Tide Cell", character="Ada")
    assert e.sheet.contracts == ["star-wings"]
