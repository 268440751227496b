"""The rules that last from one action to the next."""

import pytest

from elsewhen.chance.live import Script
from elsewhen.games.specter.rules.recent import ACTIONS_KEPT
from elsewhen.games.specter.rules.world import YEAR
from elsewhen.refusal import Refusal


def test_a_talent_is_a_d8_and_a_second_means(evening):
    e = evening(talents=["link"])
    assert (e.die("link"), e.die("run")) == ("d8", "d6")
    assert [e.plan(verb, risky=True).situation for verb in ("link", "run")] == ["solid", "risky"]


def test_the_gm_adds_or_removes_means_and_has_the_last_word(evening):
    e = evening(talents=["link"])
    assert [e.plan(verb, risky=True, means=-1).situation for verb in ("link", "run")] == ["risky", "futile"]
    assert e.plan("run", risky=True, means=1).situation == "solid"
    assert e.plan("link", situation="risky").situation == "risky"


def test_a_quality_can_be_limited_to_a_context(evening):
    e = evening(qualities=["ant-manners"])
    e.do("summon", opponent="customs-drone")
    assert (e.die("coax"), e.die("coax", context="alien"), e.die("fight", context="machine")) == ("d6",) * 3
    assert e.die("coax", context="machine") == e.die("coax", target="Customs Drone") == "d10"


def test_the_golds_of_several_qualities_compound(evening):
    e = evening(qualities=["scrapyard-duellist", "built-for-heavy-worlds", "youngest-of-forty"])
    assert e.ada_does("act", 6, verb="fight", context="machine").facts["effort"] == 6 + 3 + 1


def test_an_offer_can_be_declined_at_no_cost(evening):
    e = evening()
    before = e.sheet
    e.ada_does("act", verb="move", risky=True, difficulty=7, order={"call": True})
    e.do("decline", by=e.player.viewer)
    assert (e.sheet, e.play.state.calls, e.world.snags) == (before, {}, {})


def test_rolling_accepts_the_offer(evening):
    e = evening(clutches=0)
    e.ada_does("act", verb="move", block="d8", difficulty=5, order={"call": True, "hidden": True})
    rolled = e.do("act", "6,1", by=e.player.viewer)
    assert (rolled.outcome, rolled.facts["block"], e.play.state.calls) == ("got-by", 1, {})


def test_boosts_and_clutches_are_spent_from_the_sheet(evening):
    e = evening(boosts=3, clutches=2)
    e.ada_does("act", "1,9", "exploit", verb="move", risky=True, boost=1, boost_block=1)
    assert (e.sheet.boosts, e.sheet.clutches) == (1, 1)
    with pytest.raises(Refusal, match="has 1 Boost for this, and cannot spend 2"):
        e.ada_does("act", verb="move", boost=2)


def test_an_unrolled_action_spends_nothing(evening):
    e = evening()
    assert e.ada_does("act", verb="move", means=-1, boost=1).outcome == "futile"
    assert (e.sheet.boosts, e.sheet.clutches) == (1, 1)


def test_a_boost_raises_a_success_as_far_as_iv(evening):
    e = evening(talents=["move"], boosts=5)
    assert "raise" in e.offers(e.ada_does("act", 6, verb="move"))
    e.ada_does("raise")
    e.ada_does("raise")
    assert (e.world.reached(e.ada).step, e.sheet.boosts) == ("IV", 3)
    with pytest.raises(Refusal, match="no higher than IV"):
        e.ada_does("raise")
    e.ada_does("act", 4, verb="move", difficulty=5)
    with pytest.raises(Refusal, match="no success"):
        e.ada_does("raise")


def test_an_evening_starts_with_at_least_one_boost_and_one_clutch(evening):
    e = evening(boosts=0, clutches=0)
    e.do("award", target="Ada", clutch=3)
    e.do("begin")
    assert (e.sheet.boosts, e.sheet.clutches, e.play[e.ben].clutches) == (1, 3, 1)


def test_snags_are_listed_described_and_become_blocks(evening):
    e = evening()
    describe = e.offers(e.ada_does("act", "4,1", "exploit", verb="move"))["snag"]
    e.do("snag", text="A torn glove", block="d6", **describe.values)
    assert "A torn glove" in " ".join(map(str, e.do("begin").parts))
    assert e.ada_does("act", "6,1", verb="move", snag="A torn glove").facts["block"] == 1
    assert e.world.snags == {}


def test_the_gm_gives_and_strikes_off_snags(evening):
    e = evening()
    e.do("snag", target="Ada")
    e.do("snag", target="Ada")
    e.do("unsnag", which="Bad luck")
    assert [str(snag) for snag in e.world.snags.values()] == ["Bad luck (2)"]


def test_trying_again_after_a_failure_costs_a_snag(evening):
    e = evening()
    snags = []
    for face, values in [(1, {"goal": "In"}), (1, {"aside": True}), (4, {}), (1, {}), (6, {"goal": "Out"})]:
        e.ada_does("act", face, verb="prowl", **values)
        snags.append(len(e.world.snags))
    assert snags == [0, 0, 1, 1, 1]


def test_a_failure_without_a_goal_offers_the_same_try_again(evening):
    e = evening(clutches=0)
    again = e.offers(e.ada_does("act", "2,1", verb="move", difficulty=5, block="d6"))["act"]
    assert e.do("act", "6,1", by=e.player.viewer, **again.values).outcome == "got-by"
    assert len(e.world.snags) == 1


def test_harm_blocks_physical_verbs_and_drain_blocks_spark_verbs(evening):
    e = evening(harm=1, drain=2)
    assert [e.ada_does("act", 6, verb=verb).facts["block"] for verb in ("shoot", "form", "coax")] == [1, 2, 0]
    e = evening("Off", {"sink-blocks": "off"}, harm=1)
    assert e.ada_does("act", 6, verb="shoot").facts["block"] == 0


@pytest.mark.parametrize(("overflow", "most"), [("dots", 7), ("ten", 10)])
def test_a_sink_overflows_only_past_its_dots(evening, overflow, most):
    e = evening(rulings={"overflow": overflow}, harm_dots=7)
    e.do("hurt", target="Ada", harm=most)
    assert e.sheet.condition() == ""
    e.do("hurt", target="Ada", harm=1)
    with pytest.raises(Refusal, match="unconscious"):
        e.ada_does("act", verb="move")


def test_drain_overflow_is_hours_unconscious_and_a_harm_for_each(evening):
    e = evening(harm=1)
    e.do("hurt", 3, target="Ada", drain=11)
    e.do("clock", minutes=179)
    assert e.sheet.condition() == "unconscious"
    e.do("clock", days=1)
    assert (e.sheet.condition(), e.sinks) == ("", (0, 4))


@pytest.mark.parametrize(("face", "condition"), [(5, ""), (6, "Bottomed Out")])
def test_harm_overflow_is_an_hour_and_a_d8_of_drain_that_can_bottom_out(evening, face, condition):
    e = evening(drain=5)
    e.do("hurt", target="Ada", harm=11)
    e.do("clock", face, hours=1)
    assert (e.sheet.condition(), e.sinks) == (condition, (5 + face, 0))


def test_only_specter_brings_back_the_bottomed_out(evening):
    e = evening(drain=11, status="bottomed-out")
    e.do("clock", days=30)
    assert e.sheet.condition() == "Bottomed Out"
    e.do("revive", target="Ada")
    assert (e.sheet.condition(), e.sinks) == ("", (0, 0))


def test_one_overflow_can_lead_to_the_other(evening):
    e = evening(harm=8)
    e.do("hurt", 4, target="Ada", drain=11)
    e.do("clock", 2, hours=5)
    assert (e.sheet.condition(), e.sinks) == ("", (2, 0))


def test_waking_someone_early_counts_only_the_hours_slept(evening):
    e = evening()
    e.do("hurt", 6, target="Ada", drain=11)
    e.do("clock", hours=2)
    e.do("revive", target="Ada")
    assert (e.sheet.condition(), e.sinks) == ("", (0, 2))


def test_rest_takes_time_and_removes_one_harm_once_in_twelve_hours(evening):
    e = evening(harm=5)
    e.ada_does("rest", 7)
    assert (e.play.state.clock, e.sheet.harm) == (35, 4)
    e.do("clock", hours=11, minutes=59)
    with pytest.raises(Refusal, match="1 minute"):
        e.ada_does("rest")
    e.do("clock", minutes=1)
    e.ada_does("rest")
    e.ada_does("rest", anyway=True)
    assert e.sheet.harm == 2


def test_rests_in_a_row_are_taken_together(evening):
    e = evening()
    e.ada_does("rest", 2)
    e.do("rest", 8, who="Ben")
    assert e.play.state.clock == 40


def test_blossom_trades_harm_for_drain_once_after_the_spark_is_used(evening):
    e = evening(drain=4)
    assert "blossom" not in e.offers(e.ada_does("act", 6, verb="move"))
    assert {"blossom", "notice"} <= e.offers(e.ada_does("act", 6, verb="link")).keys()
    e.ada_does("blossom", harm=3)
    assert e.sinks == (1, 3)
    with pytest.raises(Refusal, match="no pulse"):
        e.ada_does("blossom")


def test_only_the_gm_reads_what_notices_a_blossom(evening):
    e = evening()
    assert "Psi-snake" in str(e.do("notice", 9).parts)
    assert "Psi-snake" not in str(e.player.log())


def test_a_hyperion_drops_a_seed_on_dying(evening):
    e = evening(heritage="hyperion")
    e.do("death", target="Ben")
    e.do("death", target="Ada")
    assert [(each.kind, each.parent) for each in e.world.offspring.values()] == [("seed", "Ada")]


def test_a_shadow_copy_fades_unless_realised_within_a_century(evening):
    e = evening(heritage="asterian")
    e.ada_does("shadow", name="Kept")
    e.ada_does("shadow", name="Lost")
    e.do("realise", shadow="Kept")
    e.do("clock", years=99)
    assert len(e.world.offspring) == 2
    e.do("clock", years=1)
    assert ([each.name for each in e.world.offspring.values()], e.play.state.clock) == (["Kept"], 100 * YEAR)


def test_each_vestian_fire_burns_a_drain_dot(evening):
    e = evening(heritage="hestian", drain=9)
    e.ada_does("kindle", name="Kettle")
    assert (e.sheet.drain_dots, e.sheet.condition()) == (9, "")
    e.ada_does("kindle", name="Pot")
    assert (e.sheet.drain_dots, e.sheet.fires, e.sheet.condition()) == (8, 2, "unconscious")
    with pytest.raises(Refusal, match="not Hestian"):
        e.do("kindle", who="Ben", name="Pan")


def test_an_opponent_is_a_block_that_strikes_back_and_goes_down(evening):
    e = evening(talents=["fight"], clutches=0)
    e.do("opponent", name="Tick", block="d6", dots=2, harm=4)
    foe = e.do("summon", opponent="Tick").made[0]
    e.do("hurt", **e.offers(e.ada_does("act", "3,2", verb="coax", target="Tick"))["hurt"].values)
    assert e.sheet.harm == 4
    e.do("hurt", target="Ada", harm=-4)
    e.do("hurt", **e.offers(e.ada_does("act", "10,2", verb="fight", target="Tick", boost=1))["hurt"].values)
    assert (e.play[foe].harm, e.play[foe].condition(), e.world.sleeps) == (3, "down", {})


def test_each_answer_shows_the_chance_that_it_leaves(evening):
    e = evening()
    asked = e.do("act", 2, by=e.player.viewer, verb="move", order={"wait": True})
    # Exploit needs 4 or more on a d8. Advance makes 4 by any face but a 1.
    assert asked.chances == pytest.approx({"stand": 0, "exploit": 5 / 8, "advance": 5 / 6})
    assert e.player.answer(asked, Script(answers=("exploit",), dice=(7,))).facts["effort"] == 7


def test_someone_who_leaves_takes_their_loose_ends_along(evening):
    e = evening(contracts=["divine-archive"])
    e.ada_does("use", ability="Divine Archive")
    e.ada_does("act", "4,1", "exploit", verb="link")
    e.ada_does("rest")
    e.do("remove", character="Ada")
    assert e.world == type(e.world)()


def test_an_earlier_action_can_be_undone_without_the_later_ones(evening):
    e = evening()
    first = e.ada_does("act", 4, verb="link")
    e.ada_does("act", 6, verb="run")
    e.ada_does("rest", 1)
    e.table.undo(first.id)
    e.ada_does("raise")
    assert e.world.reached(e.ada).step == "III"


def test_the_world_does_not_grow_with_the_number_of_actions(evening):
    e = evening()
    for face in [6] * ACTIONS_KEPT + [4]:
        e.ada_does("act", face, verb="move")
    assert (len(e.world.moments), e.world.reached(e.ada).step) == (ACTIONS_KEPT, "I")


@pytest.mark.parametrize("between", [("rest", {}), ("act", {"verb": "move"})])
def test_a_pulse_passes_with_the_next_action_or_rest(evening, between):
    e = evening(drain=2)
    e.ada_does("act", 6, verb="link")
    e.ada_does(between[0], 6, **between[1])
    with pytest.raises(Refusal, match="no pulse"):
        e.ada_does("blossom")


def test_a_second_try_is_never_offered_on_easier_terms_than_the_first(evening):
    e = evening(talents=["link"])
    assert "act" not in e.offers(e.ada_does("act", "1,1", "exceed", verb="move", means=-1))
    assert "act" not in e.offers(e.ada_does("act", "1,1", verb="link", situation="risky"))
    again = e.offers(e.ada_does("act", "1,1", verb="move", situation="risky"))["act"]
    assert e.plan(**again.values).situation == "risky"


def test_a_disaster_and_a_foul_each_give_the_gm_a_follow_up(evening):
    e = evening(clutches=0)
    assert e.offers(e.ada_does("act", "3,6", verb="move", risky=True))["hurt"].values == {"target": e.ada}
    assert e.offers(e.ada_does("act", "4,6", verb="move", block="d6"))["snag"].values == {"target": e.ada}


def test_raising_a_blow_offers_one_more_harm(evening):
    e = evening(clutches=0)
    foe = e.do("summon", opponent="hull-tick").made[0]
    assert e.offers(e.ada_does("act", 6, verb="fight", target=foe))["hurt"].values["harm"] == "1"
    assert e.offers(e.ada_does("raise"))["hurt"].values == {"target": foe, "harm": "1"}


def test_the_context_that_a_quality_depends_on_is_said_openly(evening):
    e = evening(qualities=["ant-manners"], clutches=0)
    e.do("summon", opponent="customs-drone")
    rolled = e.do("act", 9, by=e.player.viewer, verb="coax", target="Customs Drone")
    assert rolled.heading == "COAX against Customs Drone (Machine): Solid"


def test_what_a_step_achieves_is_marked_as_our_own(evening):
    e = evening()
    for entry in (e.ada_does("act", 4, verb="move", difficulty="getting-by"), e.ada_does("raise")):
        assert any(str(part).endswith("(Elsewhen's own)") for part in entry.parts)


def test_the_gms_offer_leaves_the_boosts_to_the_player(evening):
    e = evening(clutches=0)
    e.ada_does("act", verb="move", risky=True, boost=0, boost_block=0, order={"call": True})
    assert e.do("act", 4, by=e.player.viewer, boost_block=1).facts["block"] == 0
