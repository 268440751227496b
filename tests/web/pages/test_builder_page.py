import re

import pytest
from playwright.sync_api import expect

from elsewhen.engine.game import find_game, game_names
from elsewhen.table.sheets import read_sheet

NAME = "Wren <b>Ash</b>"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def reach(page, heading):
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)


def builder_at(server, visitor, demo):
    page = visitor(demo.players_link)
    page.goto(f"{server.url}/play/{demo.table.campaign.id}/build")
    return page


@pytest.mark.parametrize("game", game_names())
def test_a_newcomer_names_a_character_has_the_rest_rolled_and_takes_their_seat(server, visitor, game):
    demo = server.demo(game)
    page = builder_at(server, visitor, demo)
    page.get_by_label("Name", exact=True).fill(NAME)
    press(page, "Roll the rest")
    reach(page, NAME)
    page.get_by_label("Your own name").fill("Ann")
    press(page, "Join the table")
    page.wait_for_url(f"**/play/{demo.table.campaign.id}/")
    view = demo.table.view()
    assert [(each.name, view.play[each.playing].name) for each in view.players if each.playing] == [("Ann", NAME)]


def test_the_review_reads_like_a_sheet_and_not_like_its_file(server, visitor, check_axe):
    page = visitor(f"{server.url}/games/specter/build")
    page.get_by_label("Name", exact=True).fill("Ada")
    press(page, "Roll the rest")
    reach(page, "Ada")
    labels = page.locator(".sheet-lines dt").all_text_contents()
    assert {"Heritage", "Qualities", "Harm"} <= {*labels}
    assert not {"Pack Content", "Harm Dots"} & {*labels}
    expect(page.locator(".sheet-lines").get_by_text(re.compile(r"^no$", re.IGNORECASE))).to_have_count(0)
    expect(page.locator(".sheet-lines dt:text-is('Harm') + dd")).to_have_text(re.compile(r"^0 of \d+$"))
    expect(page.locator(".sheet-sources")).to_contain_text("Elsewhen's own")
    check_axe(page)


def test_a_name_that_is_taken_leads_back_to_its_step(server, visitor):
    demo = server.demo("lantern")
    taken = next(iter(demo.table.view().play.party.values())).name
    page = builder_at(server, visitor, demo)
    page.get_by_label("Name", exact=True).fill(taken)
    press(page, "Roll the rest")
    press(page, "Join the table")
    expect(page.locator(".refusal")).to_contain_text(taken)
    expect(page.get_by_label("Name", exact=True)).to_have_value(taken)


def test_the_budget_follows_each_tap_and_answers_outlast_going_back_and_reloading(server, visitor, check_axe):
    page = visitor(f"{server.url}/games/continuum/build")
    page.get_by_label("Name", exact=True).fill("Odile")
    page.keyboard.press("Enter")
    reach(page, "Traits")
    page.get_by_label("Traits: one of your own", exact=True).fill("Juggling knives 4")
    page.keyboard.press("Enter")
    expect(page.locator(".budget")).to_contain_text("4 of 15 dice")
    press(page, "More: Juggling knives")
    expect(page.locator(".budget")).to_contain_text("5 of 15 dice")
    check_axe(page)
    page.go_back()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Odile")
    press(page, "Next")
    reach(page, "Traits")
    page.reload()
    expect(page.get_by_role("textbox", name="Juggling knives")).to_have_value("5")
    press(page, "Roll the rest")
    reach(page, "Odile")
    check_axe(page)
    with page.expect_download() as download:
        press(page, "RTF")
    sheet = read_sheet(download.value.path().read_bytes(), download.value.suggested_filename)
    assert sheet.valid
    assert ("Juggling knives", 5) in [(trait.name, trait.dice) for trait in sheet.character.traits]


def test_a_tree_of_skills_can_be_searched_and_shows_what_is_inherited(server, visitor, check_axe):
    page = visitor(f"{server.url}/games/shifter/build")
    page.get_by_label("Name", exact=True).fill("Eleven")
    press(page, "Next")
    page.get_by_role("radio", name="Psyker").check()
    press(page, "Next")
    page.get_by_role("textbox", name="PSI").fill("2")
    page.get_by_role("searchbox").fill("levit")
    expect(page.get_by_role("textbox", name="COMBAT").first).to_be_hidden()
    press(page, "More: Levitation")
    expect(page.get_by_role("textbox", name="Levitation")).to_have_value("3")
    check_axe(page)
    page.get_by_role("textbox", name="PSI").fill("9")
    expect(page.locator(".step-footer")).to_contain_text("give up")


def test_a_blank_sheet_needs_no_key(server, client):
    assert client(f"{server.url}/games").get("games/lantern/sheet.pdf?paper=letter").content.startswith(b"%PDF")


def test_unticked_weapons_stay_unticked(server, visitor):
    page = visitor(f"{server.url}/games/continuum/build")
    page.get_by_label("Name", exact=True).fill("Odile")
    press(page, "Next")
    armed = next(
        each for each in find_game("continuum").starter().traits.values() if each.weapon and each.kind == "normal"
    )
    page.get_by_label("Traits: one of your own", exact=True).fill(f"{armed.name} 3")
    page.keyboard.press("Enter")
    expect(page.locator(".budget")).to_contain_text("3 of 15 dice")
    press(page, "Roll the rest")
    press(page, "Gear")
    reach(page, "Gear")
    ticked = page.locator("[data-field=weapons]").get_by_role("checkbox", checked=True)
    expect(ticked).to_have_count(1)
    ticked.click()
    page.reload()
    reach(page, "Gear")
    expect(ticked).to_have_count(0)
    press(page, "Roll the rest")
    reach(page, "Odile")
    expect(page.locator(".sheet-lines")).not_to_contain_text("Weapons")


def test_the_draft_is_kept_until_joining_is_answered(server, visitor):
    demo = server.demo("lantern")
    page = builder_at(server, visitor, demo)
    address = page.url
    page.get_by_label("Name", exact=True).fill("Wick")
    press(page, "Roll the rest")
    reach(page, "Wick")
    page.context.set_offline(True)
    press(page, "Join the table")
    press(page, "Cancel")
    page.context.set_offline(False)
    page.reload()
    reach(page, "Wick")
    press(page, "Join the table")
    page.wait_for_url(f"**/play/{demo.table.campaign.id}/")
    page.goto(address)
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
