from playwright.sync_api import expect

from elsewhen.chance.live import Script
from elsewhen.table.requests.request import ActionRequest


def test_the_rules_can_be_searched_and_show_our_readings_and_the_rulings(server, visitor, check_axe):
    demo = server.demo("shifter")
    demo.table.act(ActionRequest("rule", {"ruling": "deck", "value": "running"}))
    page = visitor(demo.players_link)
    page.goto(f"{server.url}/play/{demo.table.campaign.id}/rules#tasks")
    expect(page.locator(":target")).to_contain_text("Our reading")
    expect(page.locator("#rulings-in-force")).to_contain_text("Deck: running Switched from reshuffle")
    check_axe(page)
    page.get_by_role("searchbox").fill("JOKERS card")
    expect(page.get_by_role("heading", level=2)).to_have_text(["Tasks"])


def test_the_luck_page_counts_the_rolls_that_stand(server, visitor, check_axe):
    demo = server.demo("continuum")
    who = next(iter(demo.table.view().play.party))
    for face in (5, 2, 4, 5):
        demo.table.act(ActionRequest("check", {"pool": 1, "difficulty": 4}, who=who, script=Script(dice=(face,))))
    demo.table.undo()
    page = visitor(demo.gm_link)
    page.goto(f"{server.url}/gm/{demo.table.campaign.id}/luck")
    expect(page.get_by_role("heading", level=2)).to_have_text(["Typed in"])
    expect(page.get_by_role("article")).to_contain_text("2 of 3 came off; chance expected 1.5")
    expect(page.get_by_role("article")).to_contain_text("Too soon to say")
    check_axe(page)
