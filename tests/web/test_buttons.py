"""The table's screen as people use it: each button acts on what it names, and nothing is missed or left over."""

# ruff: noqa: F811

import re

import pytest
from playwright.sync_api import expect

from elsewhen.table import ActionRequest, Script
from tests.sessions import playing
from tests.web.scripts import lamps, parsed, server  # noqa: F401


def opened(visitor, link, **options):
    page = visitor(link, **options)
    expect(page.locator("html")).to_have_attribute("data-live", "true")
    return page


def in_log(page, entry):
    return page.locator(f"#log [data-entry='{entry.id}']")


def send(page):
    page.locator("dialog footer button").click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_retracted_entry_leaves_the_players_open_pages_and_comes_back_if_that_is_undone(lamps, visitor):
    gm, player = opened(visitor, lamps.gm_link, phone=False), opened(visitor, lamps.link_for(lamps.party[0]))
    slip = lamps.table.act(ActionRequest("say", {"text": "The mayor did it"}))
    expect(player.locator("#latest")).to_contain_text("The mayor did it")
    in_log(gm, slip).get_by_role("button", name="Retract").click()
    expect(player.locator("body")).not_to_contain_text("The mayor did it")
    expect(in_log(gm, slip)).to_contain_text("retracted")
    expect(in_log(gm, slip).get_by_role("button", name="Retract")).to_have_count(0)
    retraction = in_log(gm, lamps.table.log()[-1])
    retraction.get_by_role("button", name="Undo").click()
    expect(in_log(player, slip)).to_have_count(1)
    retraction.get_by_role("button", name="Redo").click()
    expect(in_log(player, slip)).to_have_count(0)


def test_tell_the_players_goes_from_every_page_of_the_gms_once_it_is_used(lamps, visitor):
    secret = lamps.table.act(ActionRequest("roll", {"expression": "2d6"}, secret=True))
    laptop, tablet = (opened(visitor, lamps.gm_link, phone=False) for _ in range(2))
    in_log(laptop, secret).get_by_role("button", name="Tell the players").click()
    for page in (laptop, tablet):
        expect(page.locator("#log")).to_contain_text("Now it can be told")
        expect(page.get_by_role("button", name="Tell the players")).to_have_count(0)


def test_a_picker_marks_what_the_players_do_not_know(server, client):
    served = server.demo("shifter", "Secret places")
    served.table.act(ActionRequest("chart", {"name": "Mu", "year": "-900", "known": "no"}))
    field = parsed(client(served.gm_link).get("actions/travel")).xpath("//*[@data-field='variant']")[0]
    options = [each.text_content() for each in field.xpath(".//option | .//label[input]")]
    assert ["secret" in each for name in ("Mu", "Nexus") for each in options if each.startswith(name)] == [True, False]


def test_a_follow_up_works_once_and_its_button_goes_from_every_page_until_it_is_undone(server, visitor):
    served = server.demo("shifter", "A Lash")
    who = served.party[0]
    player, gm = opened(visitor, served.link_for(who), phone=False), opened(visitor, served.gm_link, phone=False)
    failed = served.table.act(ActionRequest("task", {"level": 1, "difficulty": 7}, who, Script(cards=("2H",))))
    lash = [in_log(page, failed).get_by_role("button", name="Lash") for page in (player, gm)]
    lash[1].click()
    lash[0].click()
    send(player)
    gm.locator("dialog footer button").click()
    expect(gm.locator("dialog .refusal")).to_contain_text("no longer open")
    player.reload()
    for button in lash:
        expect(button).to_have_count(0)
    served.table.undo()
    expect(lash[0]).to_be_visible()


def test_each_calls_card_says_what_it_is_for_and_acts_on_that_call(lamps, visitor):
    who, table = lamps.party[0], lamps.table
    for about in ("The stairs", "The roof", "The cellar", "The well"):
        table.act(ActionRequest("venture", {"dark": "1"}, who, call=True, about=about))
    gm, player = opened(visitor, lamps.gm_link), opened(visitor, lamps.link_for(who))
    cards = player.locator(".question h2")
    gm.get_by_text("Waiting for 4 rolls").click()
    gm.locator(".called", has_text="The stairs").get_by_role("button", name="Wave through").click()
    send(gm)
    expect(cards).to_have_text(["The roof", "The cellar", "The well"])
    gm.locator(".called", has_text="The roof").get_by_role("button", name="Withdraw").click()
    expect(cards).to_have_text(["The cellar", "The well"])
    assert "The GM withdraws" in table.log()[-1].parts[0].text
    player.locator(".question", has_text="The cellar").get_by_role("button", name="Venture").click()
    expect(player.locator("dialog header")).to_contain_text("The cellar")
    send(player)
    for prompt in table.view().prompts:
        table.answer(prompt, Script(), wait=False)
    expect(cards).to_have_text(["The well"])


def test_an_unrelated_trait_leaves_a_call_open(server, visitor):
    served = server.demo("continuum", "Unrelated")
    served.table.act(ActionRequest("check", {"trait": "Patter", "difficulty": "12"}, "Imre", call=True))
    page = opened(visitor, served.link_for("Imre"))
    page.locator("#pane-sheet .item.rolls", has_not_text="Patter").first.click()
    expect(page.locator("dialog header")).not_to_contain_text("The GM calls")
    page.get_by_label("Difficulty", exact=True).fill("1")
    send(page)
    assert len(served.table.view().calls) == 1


def test_add_refuses_a_name_in_use_and_edit_renames_and_clears(server, visitor):
    served = server.demo("continuum", "Saved")
    served.table.act(ActionRequest("opponent", {"name": "Bouncer", "health": "90", "text": "Wide"}))
    gm = opened(visitor, served.gm_link)
    gm.locator("#pane-table").get_by_role("button", name="Make an opponent").click()
    name = gm.locator("dialog").get_by_label("Name", exact=True)
    name.fill("bouncer")
    gm.locator("dialog footer button").click()
    expect(gm.locator("[data-field=name] .refusal")).to_contain_text("is in use")
    gm.keyboard.press("Escape")
    gm.get_by_text("Saved opponents").click()
    gm.get_by_role("button", name="Edit: Bouncer").click()
    expect(gm.locator("dialog [name=health]")).to_have_value("90")
    name.fill("Doorman")
    gm.locator("dialog [name=text]").clear()
    send(gm)
    [saved] = served.table.view().play.state.bestiary.values()
    assert (saved["name"], saved["health"], saved.get("text", "")) == ("Doorman", 90, "")


def test_a_form_opens_on_its_buttons_figure_and_remembers_only_real_dice(server, visitor):
    served = server.demo("specter", "Figures")
    page = opened(visitor, served.link_for(served.party[0]))
    verb = page.locator("#pane-sheet .item.rolls:has(.chance)").first
    verb.click()
    page.get_by_label("Difficulty", exact=True).fill("9")
    page.get_by_text("More options").click()
    page.get_by_label("Use real dice or cards").check()
    send(page)
    page.get_by_role("button", name="Drop it").click()
    expect(page.locator(".question")).to_have_count(0)
    verb.click()
    expect(page.locator("dialog [data-chance]")).to_contain_text(verb.locator(".chance").inner_text())
    expect(page.get_by_label("Use real dice or cards")).to_be_checked()


def test_answers_show_what_tells_them_apart(server, visitor):
    served = server.demo("specter", "Details")
    player, asked = playing(served.table, served.party[0]), {"verb": "link", "difficulty": "9", "block": "d6"}
    prompt = player.act(ActionRequest("act", asked, script=Script.parse("1"), wait=True))
    while prompt.wants != "choose":
        prompt = player.answer(prompt, Script.parse("3"))
    assert prompt.details
    page = opened(visitor, served.link_for(served.party[0]))
    expect(page.locator(".answers small")).to_have_text([*prompt.details.values()])


INSIDES = re.compile(r"Not given|\{\}|‹ ›|\b[0-9a-f]{8}\b|--[a-z]|\b[a-z]+_[a-z]+\b")


@pytest.mark.parametrize("game", ["shifter", "continuum", "specter"])
def test_no_form_on_the_gms_screen_shows_the_insides(server, client, game):
    served = server.demo(game, f"Insides of {game}")
    gm, found = client(served.gm_link), {}
    for url in set(parsed(gm.get("")).xpath("//@data-open[contains(., '/actions/')]")):
        form = parsed(gm.get(served.url + url))
        found[url] = INSIDES.findall(" ".join(form.itertext()))
        found[url] += {form.findtext(".//footer/button")} & {"Note", "Clock", "Scene", "Opponent"}
    assert len(found) > 20
    assert {url: each for url, each in found.items() if each} == {}


@pytest.mark.parametrize("width", [900, 1280])
def test_the_say_box_takes_a_click_on_a_laptop(lamps, visitor, width):
    page = opened(visitor, lamps.link_for(lamps.party[0]), phone=False, viewport={"width": width, "height": 800})
    for text in ("With nothing waiting", "Under a call"):
        box = page.get_by_label("Say something").bounding_box()
        page.mouse.click(box["x"] + 20, box["y"] + 5)
        page.keyboard.type(f"{text}\n")
        expect(page.locator("#log")).to_contain_text(text)
        lamps.table.act(ActionRequest("venture", call=True))
        expect(page.locator(".question").first).to_be_visible()


def test_a_whisper_stays_unread_until_it_has_been_on_the_screen(lamps, visitor):
    who, table = lamps.party[0], lamps.table
    page = opened(visitor, lamps.link_for(who))
    tab = page.locator("[data-show=log]")
    playing(table, who).act(ActionRequest("whisper", {"text": "My own"}))
    table.act(ActionRequest("whisper", {"text": "Followed", "to": who}))
    table.act(ActionRequest("say", {"text": "Something else"}))
    expect(tab).to_contain_text("1 unread whisper")
    tab.click()
    expect(tab).not_to_have_accessible_name(re.compile("unread"))
    page.goto("about:blank")
    missed = table.act(ActionRequest("whisper", {"text": "While away", "to": who}))
    for n in range(40):
        table.act(ActionRequest("say", {"text": f"Chatter {n}"}))
    page.goto(lamps.link_for(who))
    expect(tab).to_contain_text("1 unread whisper")
    tab.click()
    page.get_by_role("button", name="Go to 1 unread whisper").click()
    expect(in_log(page, missed)).to_be_in_viewport()
    expect(tab).not_to_have_accessible_name(re.compile("unread"))


def test_by_keyboard_each_question_takes_the_focus_and_the_last_gives_it_back(lamps, visitor):
    who = lamps.party[0]
    page = opened(visitor, lamps.link_for(who), phone=False)
    roll = page.locator(".item.rolls")
    for _ in range(5):
        lamps.table.act(ActionRequest("set", {"path": "oil", "value": "1", "character": who}))
        lamps.table.act(ActionRequest("set", {"path": "nerve", "value": "1", "character": who}))
        roll.press("Enter")
        page.get_by_label("Dark", exact=True).fill("12")
        page.keyboard.press("Enter")
        expect(page.locator(".question")).to_be_focused()
        while not page.locator(".answers button:focus").count():
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(roll).to_be_focused()


def test_a_rule_link_takes_a_thumb_and_the_way_back_stays_in_sight(server, visitor):
    served = server.demo("shifter", "A rule")
    served.table.act(ActionRequest("task", {"level": 1, "difficulty": 7}, served.party[0], Script(cards=("2H",))))
    page = opened(visitor, served.link_for(served.party[0]))
    page.locator("[data-show=log]").tap()
    link = page.locator("#log .rule").first
    assert min(link.bounding_box()["width"], link.bounding_box()["height"]) >= 32
    link.tap()
    back = page.get_by_role("link", name="A rule")
    expect(back).to_be_in_viewport()
    expect(page.locator("#tasks")).to_be_in_viewport()
    assert page.evaluate("scrollY") > 100
    back.tap()
    expect(page.locator("#log")).to_be_visible()
