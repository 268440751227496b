"""A button acts on the roll or goal that it was offered for, and a roll finishes as it began."""

import pytest
from msgspec.structs import replace

from elsewhen.chance.live import Script
from elsewhen.refusal import Refusal
from elsewhen.table import action_form
from tests.sessions import playing


def test_a_raise_offered_for_one_roll_does_not_raise_a_later_one(evening):
    e = evening(boosts=3)
    old = e.offers(e.ada_does("act", 4, verb="move"))["raise"]
    e.ada_does("act", 6, verb="coax")
    with pytest.raises(Refusal):
        e.ada_does("raise", **old.values)
    assert (e.world.reached(e.ada).step, e.sheet.boosts) == ("II", 3)


def test_a_raise_to_one_step_does_not_go_on_to_the_next(evening):
    e = evening(boosts=3)
    to_ii = e.offers(e.ada_does("act", 4, verb="move"))["raise"]
    to_iii = e.offers(e.ada_does("raise", **to_ii.values))["raise"]
    with pytest.raises(Refusal):
        e.ada_does("raise", **to_ii.values)
    e.ada_does("raise", **to_iii.values)
    assert (e.world.reached(e.ada).step, e.sheet.boosts) == ("III", 1)


@pytest.mark.parametrize("action", ["raise", "blossom"])
def test_last_evenings_roll_cannot_be_followed_up(evening, action):
    e = evening(drain=1)
    e.do("begin")
    assert action in e.offers(e.ada_does("act", 6, verb="link"))
    e.do("end")
    e.do("begin")
    with pytest.raises(Refusal):
        e.ada_does(action)


def test_the_goal_is_reached_does_not_end_a_newer_goal_of_the_same_name(evening):
    e = evening()
    old = e.offers(e.ada_does("act", 6, verb="move", goal="Get in"))["done"]
    e.ada_does("done")
    e.ada_does("goal", text="Get in")
    with pytest.raises(Refusal):
        e.ada_does("done", **old.values)
    assert e.ada in e.world.goals


def test_the_gm_raises_a_secret_success_and_not_the_roll_before(evening):
    e = evening()
    e.ada_does("act", 4, verb="move")
    e.ada_does("act", 6, verb="detect", order={"secret": True})
    assert "step II to III" in str(e.ada_does("raise").parts)
    assert "III" not in str(e.player.log())


def test_a_player_can_blossom_after_their_own_secret_use_of_the_spark(evening):
    e = evening(drain=1, clutches=0)
    e.do("act", 6, by=e.player.viewer, verb="link", order={"secret": True})
    e.do("blossom", by=e.player.viewer)
    assert e.sinks == (0, 1)


def test_without_a_named_goal_only_the_same_verb_is_a_second_try(evening):
    e = evening(contracts=["empyrean-turbine"])
    e.ada_does("use", ability="Empyrean Turbine", verb="link")
    e.ada_does("act", 1, verb="coax")
    assert (e.plan("detect").retry, e.plan("coax").retry) == (False, True)


def test_trying_again_keeps_the_block_of_a_snag(evening):
    e = evening(clutches=0)
    e.do("snag", target="Ada", text="Ice", block="d6")
    again = e.offers(e.ada_does("act", "4,2", verb="move", block="2", snag="Ice"))["act"]
    assert e.ada_does("act", "6,1", **again.values).facts["block"] == 2 + 1


def test_a_snag_in_a_call_on_everyone_blocks_each_of_them(evening):
    e = evening(clutches=0)
    e.do("snag", target="Ada", text="Ice")
    assert "Ice" in str(e.do("act", verb="move", snag="Ice", order={"call": True}).parts)
    assert [e.do("act", 6, who=who).facts["block"] for who in ("Ada", "Ben")] == [2, 2]
    assert e.world.snags == {}


def test_an_opponent_who_is_down_does_not_strike_back(evening):
    e = evening(clutches=0)
    e.do("opponent", name="Tick", dots=0, harm=2)
    e.do("summon", opponent="Tick")
    assert e.offers(e.ada_does("act", 1, verb="coax", target="Tick"))["hurt"].label == "Tick strikes back at Ada"
    e.do("hurt", target="Tick", harm=1)
    assert "hurt" not in e.offers(e.ada_does("act", 1, verb="coax", target="Tick"))


def test_an_action_with_only_a_context_is_against_the_first_such_opponent_still_standing(evening):
    e = evening()
    for name, context in (("Ghost", "ancient"), ("Tick", "machine"), ("Tock", "machine")):
        e.do("opponent", name=name, context=context, dots=1, harm=2)
        e.do("summon", opponent=name)
    assert e.offers(e.ada_does("act", 6, verb="fight", context="machine"))["hurt"].label == "2 Harm to Tick"
    e.do("hurt", target="Tick", harm=2)
    assert e.offers(e.ada_does("act", 1, verb="move", context="machine"))["hurt"].label == "Tock strikes back at Ada"
    assert "hurt" not in e.offers(e.ada_does("act", 6, verb="fight", context="alien"))
    assert "hurt" not in e.offers(e.ada_does("act", 6, verb="fight"))


def test_a_clutch_that_came_with_the_action_stays_free_if_its_effect_ends_meanwhile(evening):
    e = evening(contracts=["star-wings"])
    e.ada_does("use", ability="Star Wings")
    asked = e.do("act", 2, by=e.player.viewer, verb="move", order={"wait": True})
    e.do("hurt", target="Ada", harm=1)
    asked = e.player.answer(asked, Script(answers=("exploit",), dice=(7,)))
    e.player.answer(asked, Script(answers=("stand",)))
    assert (e.world.active, e.sheet.clutches) == ({}, 1)


def test_the_recap_does_not_call_someone_unconscious_who_has_woken(evening):
    e = evening()
    e.do("hurt", 1, target="Ada", drain=11)
    e.do("clock", hours=1)
    e.do("end")
    assert "unconscious" not in str(e.do("begin").parts)


def test_the_buttons_under_a_roll_go_with_the_next_one(evening):
    e = evening(drain=1, clutches=0)
    e.ada_does("act", 6, verb="link")
    assert e.buttons(e.player) == ["↑ Raise it to step II", "Blossom: turn Drain into Harm"]
    e.ada_does("act", 1, verb="move")
    assert e.buttons(e.player) == ["Try again, for a Snag"]
    e.ada_does("act", 4, verb="move", difficulty=5)
    assert e.buttons(e.player) == []


def test_a_blow_is_dealt_once_and_not_to_an_opponent_who_is_down(evening):
    e = evening(boosts=0)
    e.do("opponent", name="Tick", dots=2)
    foe = e.do("summon", opponent="Tick").made[0]
    blows = [e.offers(e.ada_does("act", 6, verb="fight", target=foe))["hurt"] for _ in range(3)]
    e.table.act(e.table.view().follow_up_request(blows[0].id))
    assert (e.play[foe].harm, e.buttons()) == (2, ["2 Harm to Tick"] * 2)
    e.table.act(e.table.view().follow_up_request(blows[1].id))
    assert e.buttons() == []


def test_a_player_can_raise_their_own_secret_success_without_telling_the_table(evening):
    e = evening(clutches=0)
    offer = e.offers(e.do("act", 4, by=e.player.viewer, verb="prowl", order={"secret": True}))["raise"]
    e.player.act(e.player.view().follow_up_request(offer.id))
    assert e.world.reached(e.ada).step == "II"
    assert "step" not in str(playing(e.table, e.ben).log())


@pytest.mark.parametrize(("result", "step"), [("success", "III"), ("failure", None)])
def test_a_waved_action_ends_effects_for_one_action_and_spends_no_clutch(evening, result, step):
    e = evening(qualities=["second-wind"])
    e.ada_does("use", ability="Second Wind")
    e.ada_does("act", verb="move", difficulty=7, risky=True, order={"call": True})
    e.do("wave", character="Ada", result=result)
    assert (e.world.active, e.sheet.clutches, e.world.reached(e.ada).step) == ({}, 1, step)


def test_a_waved_blow_offers_its_harm(evening):
    e = evening()
    e.do("summon", opponent="hull-tick")
    e.ada_does("act", verb="fight", target="Hull Tick", order={"call": True})
    assert e.offers(e.do("wave", character="Ada"))["hurt"].label == "1 Harm to Hull Tick"


@pytest.mark.parametrize(
    ("action", "values"),
    [("remove", {"character": "Tick"}), ("hurt", {"target": "Ada", "harm": 11}), ("unsnag", {"which": "Ice"})],
)
def test_a_waiting_roll_finishes_on_the_numbers_that_it_began_with(evening, action, values):
    e = evening()
    e.do("opponent", name="Tick", block="2")
    e.do("summon", opponent="Tick")
    e.do("snag", target="Ada", text="Ice")
    e.ada_does("act", verb="fight", target="Tick", snag="Ice", order={"call": True})
    asked = e.ada_taps("act", 4)
    e.do(action, **values)
    rolled = e.player.answer(asked, Script(answers=("exploit",), dice=(8,)))
    assert (rolled.outcome, rolled.facts["net"], e.sheet.clutches, e.world.snags) == ("success", 8 - 2 - 2, 0, {})


def test_a_contract_cannot_be_undone_from_under_the_roll_that_used_it(evening):
    e = evening(contracts=["empyrean-turbine"], clutches=0)
    used = e.ada_does("use", ability="Empyrean Turbine", verb="move")
    e.ada_does("act", 5, verb="move")
    with pytest.raises(Refusal, match="MOVE"):
        e.table.undo(used.id)


@pytest.mark.parametrize("face", [1, 6])
def test_someone_who_falls_unconscious_loses_their_buttons(evening, face):
    e = evening()
    e.ada_does("act", face, verb="move")
    assert e.buttons(e.player)
    e.do("hurt", target="Ada", harm=11)
    assert e.buttons(e.player) == []


def test_a_goal_stored_without_an_id_has_a_button_that_ends_it(evening):
    e = evening()
    e.ada_does("goal", text="Get in")
    e.do("set", path=f"goals.{e.ada}.id")
    assert e.world.goals[e.ada].id == ""
    offer = e.offers(e.ada_does("act", 6, verb="move"))["done"]
    e.player.act(e.player.view().follow_up_request(offer.id))
    assert e.world.goals == {}


def test_the_follow_up_of_a_secret_roll_is_secret_and_its_form_says_so(evening):
    game = evening(clutches=0)
    failed = game.do("act", 1, verb="move", by=game.player.viewer, order={"secret": True})
    view, ben = game.player.view(), playing(game.table, game.ben)
    offer = view.follow_up_request(game.offers(failed)["act"].id)
    form, before = action_form(view, offer), ben.log()
    assert (form.button, "secret" in form.options) == ("Roll, in secret", False)
    sent = replace(
        form.request,
        values={each.name: each.text for each in form.fields} | form.request.values,
        secret=False,
        wait=False,
    )
    assert view.chance(sent) == 0.5
    again = game.player.act(sent)
    assert "second try" in again.heading
    assert ben.log() == before


def test_a_snags_description_can_be_cleared(evening):
    game = evening()
    game.do("snag", target="Ada", text="A cracked visor", block="d6")
    game.do("snag", which="A cracked visor", clear="yes")
    assert [(snag.text, snag.block) for snag in game.world.snags.values()] == [("", "d6")]
