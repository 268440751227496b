"""Variants' pages, and our reading of entropy and plunder."""

import pytest

from elsewhen.engine import Picture, Refusal
from elsewhen.games.shifter import GAME
from elsewhen.table import ActionRequest, Script

BULBS = "Bulbs.\n\n> [!timeline] The Long Glow\n> They last for ever.\n"


def destroy(geneva, variant):
    values = {"variant": variant, "amount": 0, "destroy": "yes"}
    geneva.table.act(ActionRequest("destabilise", values, script=Script(answers=("yes",))))


def test_a_variants_passages_are_read_once_it_is_known_and_struck_out_when_it_collapses(geneva):
    pages, pim = geneva.table.pages, geneva.seat("pim").pages
    pages.share(page := pages.create("Bulbs", BULBS).id)
    assert (pim.read(page).text, pim.search("ever", only_pages=True)) == ("Bulbs.\n", [])
    preview = geneva.table.seen_as("Pim", after="Glow").pages.read(page).text
    geneva("declassify 'The Long Glow'")
    assert pim.read(page).text == preview == BULBS.replace("timeline", "parallel")
    destroy(geneva, "The Long Glow")
    assert pim.read(page).text == BULBS.replace("timeline", "collapsed")
    geneva.table.undo()
    assert pim.read(page).text == preview


def test_a_variants_own_page_comes_and_goes_with_it(geneva):
    pages, pim = geneva.table.pages, geneva.seat("pim")
    before = pim.log(), pim.pages.all()
    page = pages.write(pages.create_for_timeline("The Long Glow").id, "Nothing wears out.", base=None)
    assert (pim.log(), pim.pages.all()) == before
    geneva("declassify 'The Long Glow'")
    assert pim.pages.read(pim.pages.find("The Long Glow").id).text == "Nothing wears out."
    destroy(geneva, "The Long Glow")
    assert pim.pages.read(page.id).text.startswith("> [!collapsed] The Long Glow\n")
    geneva("unchart 'The Long Glow'")
    assert pim.pages.lookup("The Long Glow") is None


def test_a_page_stays_shared_with_its_variant_through_a_vault_and_an_export(geneva, campaigns, tmp_path):
    page = geneva.table.pages.create_for_timeline("Zama")
    geneva.table.pages.export_vault(tmp_path / "vault")
    fresh = campaigns.start_demo(GAME, "Fresh")
    fresh.pages.import_vault(tmp_path / "vault")
    assert fresh.pages.find("Zama").audience == page.audience == ("timeline:zama",)
    geneva.common("export geneva.json")
    geneva.cli("import geneva.json --name Copy")
    assert geneva.cli("pages show Zama --as Pim -c Copy")["title"] == "Zama"


@pytest.fixture
def tracked(geneva):
    geneva.common("rule entropy tracked")
    return geneva


def entropies(geneva, *keys):
    return [geneva.world.variants[key].entropy for key in keys]


def matrix(session):
    panels = GAME.world_panels(session.view().play)
    return next(item.text for panel in panels for item in panel.items if isinstance(item, Picture))


def test_entropy_is_left_to_the_story_unless_the_table_rules_otherwise(geneva):
    assert "entropy" not in matrix(geneva.table)
    assert "ruling entropy" in geneva.refusal("plunder Radio")
    assert "entropy" not in geneva("debrief")["text"]


def test_each_variant_takes_a_step_along_its_trend_at_a_debriefing(tracked):
    tracked("destabilise 'Long Carthage' --amount 0 --choose yes")
    tracked("strengthen Geneva --amount 0 --choose yes")
    tracked("entropy Zama --level 10 --trend rising")
    tracked("entropy 'The Long Glow' --level 1 --trend falling")
    tracked("chart Geneva --notes Snow")
    tracked("debrief")
    assert entropies(tracked, "long-carthage", "geneva", "zama", "nexus", "the-long-glow") == [4, 6, 10, 5, 0]
    pim = tracked.seat("pim")
    assert "entropy 4 of 10, falling" in matrix(pim)
    assert "Long Glow" not in matrix(pim) + repr(pim.log())
    assert "The Long Glow has run down: destroy it" in [each.label for each in tracked.table.view().follow_ups.values()]


def test_plunder_moves_its_worth_from_a_variant_to_nexus(tracked):
    tracked("plunder 'The short-lived bulb' --worth 2")
    assert entropies(tracked, "geneva", "nexus") == [3, 5]
    assert "Nobody is at Nexus" in tracked.refusal("deliver 'The short-lived bulb'")
    tracked("debrief")
    (offer,) = (key for key, each in tracked.table.view().follow_ups.items() if each.action == "deliver")
    tracked.table.act(tracked.table.view().follow_up_request(offer))
    assert entropies(tracked, "geneva", "nexus") == [3, 7]
    with pytest.raises(Refusal):
        tracked.act("deliver", technology="The short-lived bulb")
    assert "does not plunder" in tracked.refusal("plunder Lamp")
