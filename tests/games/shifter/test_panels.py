from elsewhen.engine import Button
from elsewhen.games.shifter import GAME
from elsewhen.games.shifter.actions.travel import Travel
from elsewhen.games.shifter.rules.world import Variant, World
from elsewhen.games.shifter.ui import drawings
from elsewhen.table import ActionRequest


def buttons(panels):
    return [item for panel in panels for item in panel.items if isinstance(item, Button)]


def test_the_demo_shifters_are_legal_and_spend_every_point(geneva):
    play = geneva.table.view().play
    for shifter in play.party.values():
        assert [*GAME.check(shifter, play.pack, play.rulings)] == []
        assert play.pack.tree.spent(shifter.skills) == 600


def test_the_best_skills_come_first_and_the_families_are_folded(geneva):
    panels = [*GAME.sheet_panels(geneva.seat("brisket").view().play)]
    assert {button.label for button in panels[0].items[:2]} == {"Sniper", "Armed Combat"}
    assert len(buttons(panel for panel in panels if not panel.folded)) <= 12
    assert panels[2].title == "COMBAT 3 · two cards"


def test_a_player_can_use_every_button_on_the_sheet_and_reach_every_skill(geneva):
    geneva("task --who Pim --skill Stealth")
    view = geneva.seat("pim").view()
    offered = buttons([*GAME.sheet_panels(view.play), *GAME.world_panels(view.play)])
    assert all(button.action.role != "gm" for button in offered)
    skills = {button.values["skill"]: button for button in offered if "skill" in button.values}
    assert len(skills) == 60  # and Focusing and Lashing, which have actions of their own
    for button in skills.values():
        assert sum(view.odds(ActionRequest(button.action.command(), button.values), quick=True).exact.values()) == 1


def test_a_shifting_button_says_what_it_is_likely_to_cost(geneva):
    texts = {button.label: button.text for button in buttons(GAME.sheet_panels(geneva.seat("kettle").view().play))}
    # Splicing 3 loses something only on two red court cards or Aces: 8 x 7 of 52 x 51 draws.
    assert texts["Something that might have been in the drawer"] == "No loss 97.9% of the time"
    assert texts["Something centuries early"] == "Costs about 12 Stability"


def test_the_gm_sees_an_opponent_in_one_line(geneva):
    play = geneva.table.view().play
    (inspector,) = play.on_stage.keys() - play.party.keys()
    assert [*map(str, GAME.glance(play.acting(inspector)))] == [
        "Levels: Bureaucracy 4, Investigation 4, Empathy 3, otherwise 2"
    ]


def test_the_destinations_say_which_need_no_journey_and_which_lie_forward(geneva):
    options = Travel.parameters()["variant"].field.options(geneva.table.view().play)
    remarks = [options[key].detail.split(", ")[-1] for key in ("zama", "geneva", "the-paper-age", "nexus")]
    assert remarks == ["natural", "the team is here", "forward in time", "for free"]


def test_wares_show_their_prices_and_only_the_affordable_can_be_tapped(geneva):
    geneva("award --privileges 4 --to Pim")
    *_, shop = GAME.sheet_panels(geneva.seat("pim").view().play)
    assert [button.detail for button in buttons([shop])] == ["1", "1", "4"]
    assert "costs 20" in str(shop.items[-1])
    geneva.seat("pim").act(ActionRequest("buy", buttons([shop])[-1].values))
    assert geneva["pim"].privileges == 0


def test_on_the_map_time_runs_down_and_branches_that_overlap_get_their_own_lanes():
    world = World()
    world.variants |= {
        "root": Variant(name="Root", year=0, natural=True),
        "late": Variant(name="Late", year=20, branches_from="root"),
        "early": Variant(name="Early", year=10, branches_from="root"),
    }
    root, early, late, nexus = drawings.matrix(world).context["stops"]
    assert [stop.label for stop in (root, early, late, nexus)] == ["Root", "Early", "Late", "Nexus"]
    assert root.x == nexus.x < early.x < late.x
