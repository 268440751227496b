import io

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.web.scripts import AS_THE_PAGE, parsed, refusal


def guide_links(reply):
    return [href.rpartition("/")[2] for href in parsed(reply).xpath("//a/@href") if "/guides/" in href]


@pytest.mark.parametrize("game", ["shifter", "continuum", "specter"])
def test_a_player_reads_the_guide_on_a_phone_and_prints_it(game, server, visitor, check_axe):
    served = server.demo(game)
    page = visitor(served.link_for(served.party[0]))
    page.goto(f"{page.url}rules")
    page.get_by_role("link", name="For the GM").tap()
    expect(page.get_by_role("heading", name="Picking a Difficulty")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    check_axe(page)
    page.get_by_role("link", name="For the players").tap()
    with page.expect_download() as download:
        page.get_by_role("link", name="Print on Letter").tap()
    [sheet] = PdfReader(io.BytesIO(download.value.path().read_bytes())).pages
    assert (download.value.suggested_filename, sheet.mediabox.width) == (f"Playing {game.title()}.pdf", 612)


def test_the_table_and_the_list_of_games_lead_to_the_guides_that_there_are(server, client):
    served, without = server.demo("shifter"), client(server.demo("lantern").gm_link)
    gm, player = client(served.gm_link), client(served.link_for(served.party[0]))
    assert ({*guide_links(gm.get(""))}, {*guide_links(player.get(""))}) == ({"player", "gm"}, {"player"})
    assert guide_links(gm.get(f"{server.url}/games")) == ["player", "gm"] * 3
    assert guide_links(without.get("")) == guide_links(without.get("rules")) == []
    assert "no guides" in refusal(without.get("guides/gm", headers=AS_THE_PAGE))[0]
    assert "guide" in refusal(gm.get("guides/cook", headers=AS_THE_PAGE))[0]
