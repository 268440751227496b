"""The page shows a chance however many Clutches are in hand."""

from playwright.sync_api import expect

from elsewhen.table import ActionRequest
from tests.web.test_teaching import open_roll


def test_ten_clutches_have_a_chance_on_the_form_and_on_each_answer(server, visitor):
    served = server.demo("specter")
    who = served.party[0]
    served.table.act(ActionRequest("award", {"target": who, "clutch": "10"}))
    page = visitor(served.link_for(who))
    open_roll(page, "MOVE")
    page.get_by_label("Difficulty", exact=True).fill("9")
    roll = page.locator("#dialog footer > .primary")
    expect(roll).to_contain_text("%", timeout=60_000)
    roll.tap()
    for answer in ("Stand on", "Exploit: a", "Advance: a"):
        expect(page.get_by_role("button", name=answer)).to_contain_text("%")


def test_a_form_whose_whole_odds_take_too_long_still_gets_its_chance(server, client):
    gm = client(server.demo("specter").gm_link)
    preview = gm.post("actions/act/odds", data={"clutch": "10", "difficulty": "9", "block": ",".join(["d10"] * 8)}).text
    assert "other outcomes would take too long" in preview
    assert "data-success" in preview
