"""Contracts, Qualities and Upgrades apply themselves, and end on time."""

import pytest

from elsewhen.games.specter import GAME
from elsewhen.refusal import Refusal

PACK = GAME.starter()


def test_empyrean_turbine_is_a_d10_in_one_verb_for_one_goal(evening):
    e = evening(contracts=["empyrean-turbine"])
    e.ada_does("use", ability="Empyrean Turbine", verb="shoot", goal="Clear the dock")
    e.ada_does("act", 10, verb="shoot")
    assert (e.sheet.drain, e.die("shoot"), e.die("fight")) == (1, "d10", "d6")
    assert e.die("shoot", aside=True) == e.die("shoot", goal="Something else") == "d6"
    e.ada_does("done")
    assert e.die("shoot") == "d6"


def test_a_new_goal_ends_what_lasted_for_the_old_but_naming_a_goal_does_not(evening):
    e = evening(contracts=["empyrean-turbine"])
    e.ada_does("use", ability="Empyrean Turbine", verb="shoot")
    e.ada_does("goal", text="Clear the dock")
    assert e.die("shoot") == "d10"
    e.ada_does("goal", text="Climb the stair")
    assert e.die("shoot") == "d6"


@pytest.mark.parametrize("ending", [("hurt", {"target": "Ada", "harm": 1}), ("rest", {})])
def test_the_turbines_power_is_a_d12_in_a_spark_verb_until_harm_or_rest(evening, ending):
    e = evening(contracts=["empyrean-turbine"], charged=True)
    with pytest.raises(Refusal, match="run, link, debug or form"):
        e.ada_does("power", contract="Empyrean Turbine", verb="move")
    e.ada_does("power", contract="Empyrean Turbine", verb="link")
    e.do("hurt", target="Ada", drain=1)
    assert (e.die("link"), e.die("run")) == ("d12", "d6")
    e.ada_does(ending[0], **ending[1])
    assert e.die("link") == "d6"


def test_a_power_needs_a_stardive_and_uses_it_up(evening):
    e = evening(contracts=["star-wings"])
    e.do("stardive")
    assert "nearby station" in str(e.ada_does("power", contract="Star Wings").parts)
    with pytest.raises(Refusal, match="not charged"):
        e.ada_does("power", contract="Star Wings")
    assert e.play[e.ben].charged


def test_celestial_core_removes_drain_and_overflows_into_harm(evening):
    e = evening(contracts=["celestial-core"], drain=3, points={"celestial-core": 8})
    e.ada_does("use", ability="Celestial Core")
    assert (e.sinks, e.sheet.points) == ((2, 0), {"celestial-core": 10})
    e.ada_does("use", ability="Celestial Core")
    assert (e.sinks, e.sheet.points) == ((1, 5), {})


def test_the_cores_power_buys_a_random_upgrade_that_applies_itself(evening):
    e = evening(contracts=["celestial-core"], charged=True)
    e.ada_does("power", 2, contract="Celestial Core")
    assert (e.sinks, e.sheet.upgrades, e.die("fight")) == ((5, 5), ["monofilament-sinews"], "d10")


def test_star_wings_give_a_clutch_to_each_move_before_ones_own(evening):
    e = evening(contracts=["star-wings"])
    e.ada_does("use", ability="Star Wings")
    e.ada_does("act", "1,8", "exploit", verb="move")
    assert (e.sheet.clutches, e.plan("move").clutch, e.plan("prowl").clutch) == (1, 2, 1)
    e.ada_does("act", "1,2,3", "exploit,exploit", verb="move")
    assert e.sheet.clutches == 0


def test_thought_cell_gives_a_clutch_and_overflows_into_drain(evening):
    e = evening(contracts=["thought-cell"], points={"thought-cell": 9}, clutches=0)
    e.ada_does("use", ability="Thought Cell", verb="debug")
    assert (e.plan("debug").clutch, e.plan("run").clutch, e.sheet.drain, e.sheet.points) == (1, 0, 3, {})


def test_the_cells_power_empties_cores_and_cells(evening):
    points = {"thought-cell": 9, "celestial-core": 4}
    e = evening(contracts=[*points], points=points, charged=True)
    e.ada_does("power", contract="Thought Cell", empty="Celestial Core")
    assert e.sheet.points == {"thought-cell": 9}
    e.do("stardive")
    e.ada_does("power", contract="Thought Cell")
    assert e.sheet.points == {}


def test_divine_archive_is_a_means_in_every_verb(evening):
    e = evening(contracts=["divine-archive"])
    e.ada_does("use", ability="Divine Archive", goal="Open the tomb")
    assert (e.plan("coax", risky=True).situation, e.plan("form", means=-1, risky=True).situation) == ("solid", "risky")


def test_the_archives_power_is_a_boost_on_each_spark_action_until_rest(evening):
    e = evening(contracts=["divine-archive"], charged=True, boosts=0, clutches=0)
    e.ada_does("power", contract="Divine Archive")
    e.do("hurt", target="Ada", harm=1)
    assert e.ada_does("act", 8, verb="run").facts["effort"] == 8
    assert e.ada_does("act", 6, verb="form", risky=True, boost_block=1).facts["block"] == 0
    e.ada_does("act", 4, verb="link", boost=0)
    e.ada_does("raise")
    assert (e.world.reached(e.ada).step, e.plan("move").boost) == ("II", 0)
    e.ada_does("rest")
    assert e.plan("run").boost == 0


def test_an_effect_for_one_action_waits_for_one_that_it_covers(evening):
    e = evening(qualities=["second-wind"])
    e.ada_does("use", ability="Second Wind")
    assert [e.ada_does("act", 5, verb=verb).facts["effort"] for verb in ("coax", "move", "move")] == [5, 8, 5]


def test_a_shared_effect_can_go_to_another(evening):
    e = evening(contracts=["keystone-lattice"])
    e.ada_does("use", ability="Keystone Lattice", verb="form", target="Ben")
    assert (e.sheet.drain, e.plan("form").gold, e.plan("form", who="Ben").gold) == (1, (), (2,))


def test_nobody_pays_for_nothing(evening):
    e = evening(contracts=["star-wings", "celestial-core"])
    with pytest.raises(Refusal, match="would do nothing"):
        e.ada_does("use", ability="Celestial Core")
    e.ada_does("use", ability="Star Wings")
    with pytest.raises(Refusal, match="in force already"):
        e.ada_does("use", ability="Star Wings")


def test_a_cost_that_would_overflow_is_asked_about_first(evening):
    e = evening(contracts=["star-wings"], drain=10)
    e.ada_does("use", ability="Star Wings")
    assert (e.sheet.drain, e.world.active) == (10, {})
    e.ada_does("use", 2, "yes", ability="Star Wings")
    assert (e.sheet.drain, e.sheet.condition()) == (11, "unconscious")


def test_everything_in_the_starter_pack_that_has_to_be_used_can_be(evening):
    points = {"thought-cell": 1}
    e = evening(
        contracts=[*PACK.contracts], qualities=[*PACK.qualities], upgrades=["tame-singularity", "mending-tide"],
        drain=3, harm=2, points=points, charged=True,
    )  # fmt: skip
    before = e.sheet
    uses = [("use", "ability", key, each.effect) for key, each in PACK.abilities_of(before).items()]
    uses += [("power", "contract", key, each.power) for key, each in PACK.contracts.items()]
    for action, parameter, key, effect in uses:
        if not effect.passive:
            e.ada_does(action, **{parameter: key}, verb=effect.every_verb[0] if effect.pick else None)
            assert e.sheet != before, key
            assert bool(e.world.active) == bool(effect.grant.lasting), key
            e.table.undo()
