import pytest

from elsewhen.games.shifter.rules.character import Shifter
from elsewhen.refusal import Refusal
from elsewhen.table import ActionRequest


def test_a_debriefing_brings_the_team_home_and_pays_those_who_went(geneva):
    assert "debrief it first" in geneva.refusal("brief Another --goal Anything")
    geneva("debrief --outcome failure")
    geneva("brief Scouting --goal Anything --privileges 3 --stability 10")
    geneva("travel Zama --modifier -4 --traveller Pim --cards 2H,3H")
    geneva("debrief")
    assert (geneva.world.at, geneva.world.mission) == ("nexus", None)
    assert (geneva["pim"].privileges, geneva["pim"].stability, geneva["kettle"].privileges) == (3, 90, 0)


@pytest.mark.parametrize(("flags", "privileges"), [("--outcome failure", 0), ("--outcome failure --privileges 1", 1)])
def test_a_failed_mission_pays_only_what_the_gm_names(geneva, flags, privileges):
    geneva(f"debrief {flags}")
    assert geneva["pim"].privileges == privileges


def test_there_are_four_ranks_from_neo_up(geneva):
    ranks = [geneva["pim"].rank]
    for _ in range(3):
        geneva("promote Pim")
        ranks.append(geneva["pim"].rank)
    assert ranks == ["neo", "regular", "fixture", "constant"]
    assert "highest Rank" in geneva.refusal("promote Pim")


def test_privileges_buy_things_at_the_gms_prices(geneva):
    geneva("award --privileges 5 --to Pim")
    geneva("price 'The Bronze Age' --price 2 --kind real-estate")
    pim = geneva.seat("pim")
    pim.act(ActionRequest("buy", {"ware": "the bronze age"}))
    pim.act(ActionRequest("buy", {"ware": "A long weekend"}))
    geneva("buy 'A hat' --price 1 --who Pim")
    geneva("lose 'A jar of sea from home' --who Pim")
    geneva("keep 'A bulb' --who Pim")
    sheet = geneva["pim"]
    assert (sheet.privileges, sheet.real_estate, sheet.possessions) == (1, ["The Bronze Age"], ["A hat", "A bulb"])
    for values, says in [
        ({"ware": "A moon"}, "no price"),
        ({"ware": "Bronze", "price": 0}, "Only the GM"),
        ({"ware": "The Bronze Age"}, "costs 2"),
    ]:
        with pytest.raises(Refusal, match=says):
            pim.act(ActionRequest("buy", values))


def test_awarded_points_buy_levels_at_the_capped_price(geneva):
    assert "has 0" in geneva.refusal("train Sailing --who Brisket")
    geneva("award --points 100 --to Brisket")
    geneva("train Sidearms --who Brisket")
    geneva("train Sailing --levels 4 --who Brisket")
    assert geneva["brisket"].points_unspent == 100 - 20 - (5 + 5 + 5 + 10)


def test_the_same_levels_can_be_bought_again_for_less(geneva):
    geneva.table.add(Shifter(name="Hob", speciality="Gaunt", skills={"wildfire": 2, "sniper": 3, "sidearms": 2}))
    geneva("rebuy --who Hob")
    assert (geneva["hob"].skills, geneva["hob"].points_unspent) == ({"guns": 2, "sniper": 1}, 10)
    assert "as cheaply as they can be" in geneva.refusal("rebuy --who Hob")


def test_buying_again_pays_off_an_overspend_first(geneva):
    geneva.table.add(Shifter(name="Hob", speciality="Gaunt", skills={"wildfire": 2, "sniper": 2, "sidearms": 2}))
    geneva.common("rule skill-points 74")
    geneva("rebuy --who Hob")
    assert geneva["hob"].points_unspent == 4


def test_staying_behind_on_one_outing_costs_nothing_on_the_next_mission(geneva):
    geneva("debrief --outcome failure")
    geneva("travel Zama --traveller Pim")
    geneva("home")
    geneva("brief Filing --goal 'Stay in and tidy up' --privileges 1")
    geneva("debrief")
    assert geneva["kettle"].privileges == 1


def test_an_opponent_is_made_from_a_level_and_a_few_skills(geneva):
    geneva("opponent --name Guard --level 1 --skills 'Armed Combat 3'")
    geneva.common("summon Guard")
    skills = ["'Armed Combat'", "Etiquette"]
    assert [geneva(f"task --who Guard --skill {skill} --cards 2H")["facts"]["level"] for skill in skills] == [3, 1]
