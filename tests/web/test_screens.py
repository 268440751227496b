"""How the screens look and behave, whatever is being played."""

import pytest
from playwright.sync_api import expect

from elsewhen.table.requests.request import ActionRequest

GAMES = ["shifter", "continuum", "specter"]
SPILLS = "[document.documentElement, ...document.querySelectorAll('.pane')].filter(e => e.scrollWidth > e.clientWidth)"


@pytest.mark.parametrize("game", GAMES)
def test_the_gms_screen_fits_a_phone_and_a_desktop_and_axe_finds_nothing_serious(game, server, visitor, check_axe):
    served = server.demo(game)
    served.table.act(ActionRequest("roll", {"expression": "4d6kh3 + d20"}))
    gm = visitor(served.gm_link, phone=False)
    gm.locator(".member a").first.click()
    expect(gm.locator(".pane:visible")).to_have_count(3)
    assert min(pane.bounding_box()["width"] for pane in gm.locator(".pane:visible").all()) > 400
    for scheme in ("light", "dark"):
        gm.emulate_media(color_scheme=scheme)
        check_axe(gm)
    gm.set_viewport_size({"width": 360, "height": 740})
    for tab in gm.locator("[data-show]").all():
        tab.click()
        expect(gm.locator(".pane:visible")).to_have_count(1)
        assert gm.evaluate(f"{SPILLS}.map(each => each.id)") == []


@pytest.mark.parametrize("game", GAMES)
def test_a_first_visit_to_a_live_sheet_is_under_300_kb_with_its_fonts_and_all_from_the_server(
    game, server, visitor, check_axe
):
    served, page, sizes, asked = server.demo(game), visitor(), [], []
    page.on("request", lambda request: asked.append(request.url))
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda loaded: sizes.append(loaded["encodedDataLength"]))
    page.goto(served.players_link)
    check_axe(page)
    page.locator(".member button").first.click()
    expect(page.locator("html")).to_have_attribute("data-live", "true")
    page.evaluate("document.fonts.ready")
    assert any(url.endswith(".woff2") for url in asked)
    assert [url for url in asked if not url.startswith(f"{server.url}/")] == []
    print(f"A first visit: {sum(sizes):,.0f} bytes in {len(sizes)} requests")
    assert 10_000 < sum(sizes) < 300_000


def test_an_update_keeps_what_is_folded_focused_and_typed(server, visitor):
    served = server.demo("continuum")
    who = served.party[0]
    page = visitor(served.link_for(who))
    traits, about = (
        page.locator("#pane-sheet .panel", has=page.locator("h3", has_text=t)) for t in ("Traits", "About")
    )
    about.locator("summary").click()
    traits.locator("summary").press("Enter")
    served.table.act(ActionRequest("set", {"path": "fate", "value": "2", "character": who}))
    expect(page.locator(".portrait")).to_contain_text("2/5")
    expect(traits.locator("summary")).to_be_focused()
    assert (traits.get_attribute("open"), about.get_attribute("open")) == (None, "")

    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.get_by_label("Difficulty", exact=True).fill("17")
    served.table.act(ActionRequest("set", {"path": "fate", "value": "1", "character": who}))
    expect(page.locator(".portrait")).to_contain_text("1/5")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator("#latest .verdict")).to_contain_text("18")


def test_the_trait_that_a_call_names_takes_it_up_and_a_hidden_number_withholds_the_odds(server, visitor):
    served = server.demo("continuum")
    served.table.act(ActionRequest("check", {"trait": "Patter", "difficulty": "977"}, "Imre", call=True, hidden=True))
    page = visitor(served.link_for("Imre"))
    page.locator("#pane-sheet .item.rolls", has_text="Patter").click()
    expect(page.locator("dialog .preview")).to_contain_text("keeps hidden")
    expect(page.locator("dialog [name=difficulty]")).to_have_count(0)
    assert "977" not in page.locator("body").text_content()


def test_the_gm_sets_a_value_by_picking_it(server, visitor):
    served = server.demo("continuum")
    gm = visitor(served.gm_link)
    gm.locator(".member a").nth(1).click()
    expect(gm.locator(".portrait h2")).to_have_text(served.table.view().play[served.party[1]].name)
    gm.locator("#pane-sheet").get_by_role("button", name="Set by hand").click()
    gm.get_by_label("What", exact=True).select_option("fate")
    expect(gm.get_by_label("Value")).to_have_value("5")
    gm.get_by_label("Value").fill("3")
    gm.locator("dialog footer button").click()
    expect(gm.locator(".portrait")).to_contain_text("3/5")


def test_a_call_binds_the_roller_only_to_what_the_gm_set(server, visitor):
    served = server.demo("specter")
    gm = visitor(served.gm_link)
    gm.get_by_role("button", name="Call for a roll").click()
    gm.get_by_label("Verb").select_option("move")
    gm.get_by_role("button", name="Call for it").click()
    expect(gm.locator(".waiting")).to_contain_text("4 rolls")
    assert {frozenset(call.values) for call in served.table.view().play.state.calls.values()} == {
        frozenset({"verb", "difficulty"})
    }


def test_the_odds_of_a_new_call_owe_nothing_to_one_that_is_open(server, visitor):
    served = server.demo("continuum")
    served.table.act(ActionRequest("check", {"trait": "unfamiliar", "difficulty": "30"}, call=True))
    gm = visitor(served.gm_link)
    gm.get_by_role("button", name="Call for a roll").click()
    gm.get_by_label("Unfamiliar").check()
    expect(gm.locator("dialog .preview")).to_contain_text("Settle more of the roll")
    gm.get_by_label("Difficulty", exact=True).fill("4")
    expect(gm.locator("dialog .bars li")).to_contain_text(["50%"] * 4)


def test_a_study_is_worked_out_and_shown_in_its_form(server, visitor):
    served = server.demo("shifter")
    gm = visitor(served.gm_link)
    gm.get_by_role("button", name="Weigh the risk").click()
    gm.get_by_role("button", name="Work it out").click()
    expect(gm.locator("dialog form [data-result]")).to_contain_text("Brisket", timeout=60_000)


def test_a_journeys_form_shows_each_travellers_odds_as_it_is_filled_in(server, visitor):
    gm = visitor(server.demo("shifter").gm_link)
    gm.get_by_role("button", name="Travel").first.click()
    gm.locator("dialog").get_by_label("Zama").check()
    # At level 2 nothing is lost if either of two cards is one of the eight black court cards and aces.
    expect(gm.locator("dialog .preview tr", has_text="Pim")).to_contain_text("28.7%", timeout=60_000)
    gm.get_by_label("Difficulty", exact=True).fill("3")
    expect(gm.locator("dialog .preview tr", has_text="Pim")).to_contain_text("7.6%")
    expect(gm.locator("dialog button.primary")).to_be_in_viewport(ratio=1)


def test_a_page_that_a_replaced_host_key_opened_is_told_nothing_more(server, visitor):
    table = server.demo("lantern").table
    page = visitor(f"{server.host_link}?campaign={table.campaign.id}")
    table.act(ActionRequest("say", {"text": "Before"}))
    expect(page.locator("#log")).to_contain_text("Before")
    server.campaigns.host_key(alone=True)
    table.act(ActionRequest("say", {"text": "After"}))
    expect(page.get_by_text("You have no seat")).to_be_visible()


def test_on_a_phone_a_remark_goes_under_the_last_roll_and_a_new_scene_takes_its_place(server, visitor):
    served = server.demo("shifter")
    table, who = served.table, served.party[0]
    latest = visitor(served.link_for(who)).locator("#latest")
    quay = table.pages.create("The quay", "Fog lies on the water.", kind="scene")
    table.act(ActionRequest("task", {"skill": "Sniper"}, who))
    table.act(ActionRequest("say", {"text": "Well shot."}))
    expect(latest).to_contain_text("Well shot.")
    expect(latest.locator(".result")).to_have_count(1)
    table.act(ActionRequest("reveal", {"what": quay.id}))
    expect(latest).to_contain_text("Fog lies on the water.")
    expect(latest.locator(".entry")).to_have_count(1)


def test_a_scrolled_log_turns_to_a_new_roll_unless_its_reader_is_further_back_and_did_not_roll(server, visitor):
    served = server.demo("shifter")
    table, gm = served.table, visitor(served.gm_link, phone=False)
    pane, newest = gm.locator("#pane-log"), gm.locator("#log .latest")

    def roll(about):
        table.act(ActionRequest("task", {"skill": "Sniper"}, served.party[0], attempt=about))
        expect(newest).to_contain_text(about)

    for shot in range(12):
        roll(f"Shot {shot}")
    newest.locator(".deeds").evaluate("deeds => deeds.scrollIntoView()")
    roll("The next")
    expect(newest).to_be_in_viewport(ratio=0.99)
    pane.evaluate("pane => pane.scrollTo(0, pane.scrollHeight)")
    roll("Another")
    expect(newest).not_to_be_in_viewport()
    gm.locator(".member a").first.click()
    gm.locator("#pane-sheet .rolls").first.click()
    gm.get_by_label("What do you try?").fill("The GM's own")
    gm.locator("#dialog footer > .primary").click()
    expect(newest).to_contain_text("The GM's own")
    expect(newest).to_be_in_viewport(ratio=0.99)
