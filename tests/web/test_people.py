"""People on the page: their names, characters, devices and roles."""

# ruff: noqa: F811

import pytest
from lantern import Lamplighter
from playwright.sync_api import expect

from elsewhen.campaign.db.schema import access_keys
from elsewhen.table import ActionRequest, key_in
from elsewhen.web.server.devices import device_label
from tests.sessions import selects
from tests.web.scripts import lamps, post, refusal, server, words  # noqa: F401

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/124.0.0.0 Mobile Safari/537.36"


def names(served):
    return [each.name for each in served.table.view().play.party.values()]


def people(served):
    return {each.name: each for each in served.table.view().players}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def join(visitor, served, character, name="", **options):
    page = visitor(served.players_link, **options)
    page.get_by_label("Your own name").press_sequentially(name)
    button(page, character).click()
    return page


def seated(visitor, served, character, name, **options):
    page = join(visitor, served, character, name, **options)
    expect(page.locator("html")).to_have_attribute("data-live", "true")
    return page


def details_of(gm, name):
    """Open one person on the GM's Players screen."""
    gm.keyboard.press("Escape")
    button(gm, "Players").click()
    person = gm.locator("dialog .person", has=gm.get_by_role("heading", name=name, exact=True))
    person.locator("summary").click()
    return person


@pytest.mark.parametrize(("header", "label"), [(IPHONE, "iPhone"), (ANDROID, "Android"), ("", "Browser")])
def test_a_device_is_named_in_a_word(header, label):
    assert device_label(header) == label


def test_a_player_has_their_own_name_and_switches_between_characters_in_one_tap(lamps, visitor, check_axe):
    first, second, *_ = names(lamps)
    page = seated(visitor, lamps, first, "Ada")
    page.locator("[data-show=more]").click()
    page.get_by_role("link", name="Another character").click()
    button(page, second).click()
    expect(page.locator(".portrait h2")).to_have_text(second)
    check_axe(page)
    button(page, first).click()
    expect(page.locator(".portrait h2")).to_have_text(first)
    page.locator("[data-show=log]").click()
    page.get_by_label("Say something").fill("It is me")
    button(page, "Say").click()
    expect(page.locator("#log .teller b").first).to_have_text(first)
    assert people(lamps)["Ada"].characters == tuple(lamps.party[:2])


def test_enter_in_the_name_takes_no_character_and_the_name_lasts_through_bringing_a_sheet(lamps, visitor):
    page = visitor(lamps.players_link)
    page.get_by_label("Your own name").press_sequentially("Zoë; B\n")
    page.get_by_role("link", name="Bring a sheet").click()
    page.locator("textarea").fill("Name: Wick\nNerve: 2\nOil: 1")
    page.get_by_role("button", name="Read the sheet").click()
    page.get_by_role("button", name="Bring them in").click()
    expect(page.locator(".portrait h2")).to_have_text("Wick")
    assert people(lamps)["Zoë; B"].characters == (lamps.party[-1],)


def test_a_player_whose_character_dies_or_is_removed_takes_another_and_keeps_their_whispers(server, visitor):
    served = server.demo("continuum", "A death")
    (who, *_), (first, second, *_) = served.party, names(served)
    page = seated(visitor, served, first, "Ada")
    served.table.act(ActionRequest("whisper", {"text": "Mind the step", "to": who}))
    served.table.act(ActionRequest("hurt", {"target": who, "points": "900"}))
    expect(page.get_by_role("link", name="Take or make another character")).to_be_visible()
    served.table.act(ActionRequest("remove", {"character": who}))
    page.get_by_role("link", name="Take or make a character").click()
    button(page, second).click()
    expect(page.locator(".portrait h2")).to_have_text(second)
    expect(page.locator("#log")).to_contain_text("Mind the step")


def test_a_watcher_is_let_in_sees_the_table_and_can_do_nothing_until_made_a_player(lamps, visitor):
    gm, page = visitor(lamps.gm_link, phone=False), visitor(lamps.players_link, phone=False)
    page.get_by_label("Your own name").fill("Gran")
    button(page, "Ask to watch instead").click()
    expect(gm.locator(".question")).to_contain_text("Gran (Linux PC) asks to watch")
    button(gm, "Let them in").click()
    expect(page.locator(".status")).to_contain_text("Watching")
    lamps.table.act(ActionRequest("say", {"text": "Welcome"}))
    expect(page.locator("#log")).to_contain_text("Welcome")
    expect(page.locator("form.talk, .item.rolls")).to_have_count(0)
    assert page.request.post(f"{page.url}actions/say", form={"text": "Hi"}).status == 403
    details_of(gm, "Gran").get_by_role("button", name="Make a player").click()
    expect(page.get_by_role("link", name="Take or make a character")).to_be_visible()


def test_the_gm_lends_a_character_ends_the_loan_and_gives_it(lamps, visitor, check_axe):
    first, second, *_ = names(lamps)
    gm, ada = visitor(lamps.gm_link), seated(visitor, lamps, first, "Ada")
    lamps.link_for(second)
    person = details_of(gm, "Ada")
    person.get_by_label("Another character").select_option(label=second)
    button(person, "Lend for this evening").click()
    button(ada, second).click()
    expect(ada.locator(".portrait h2")).to_have_text(second)
    check_axe(gm)
    person.get_by_role("button", name="End the loan").click()
    expect(ada.locator(".portrait h2")).to_have_text(first)
    expect(person.get_by_text("borrowed")).to_have_count(0)
    person.get_by_label("Another character").select_option(label=second)
    button(person, "Give for good").click()
    expect(button(ada, second)).to_be_visible()
    assert (people(lamps)["Ada"].characters, people(lamps)[second].characters) == (tuple(lamps.party[:2]), ())


def test_a_second_gm_gets_the_gms_screen_with_the_cookie_that_they_have_and_loses_it_again(lamps, visitor):
    gm, ada = visitor(lamps.gm_link), seated(visitor, lamps, names(lamps)[0], "Ada")
    lamps.table.act(ActionRequest("roll", {"expression": "777"}, secret=True))
    person = details_of(gm, "Ada")
    person.get_by_role("button", name="Make a second GM").click()
    expect(person).to_contain_text("will see every secret")
    assert people(lamps)["Ada"].role == "player"
    person.get_by_role("button", name="Yes, make a second GM").click()
    expect(ada.locator("#log")).to_contain_text("777")
    expect(ada.locator("html")).to_have_attribute("data-live", "true")
    ada.locator("[data-show=table]").click()
    expect(button(ada, "Call for a roll")).to_be_visible()
    ada.locator(".member a").nth(1).click()
    ada.get_by_role("link", name="See it as this player").click()
    ada.get_by_role("link", name="Back to the GM's screen").click()
    expect(ada.locator("html")).to_have_attribute("data-live", "true")
    person.get_by_role("button", name="Make a player").click()
    expect(ada.locator("[data-show=story]")).to_have_count(0)
    expect(ada.locator("#log")).not_to_contain_text("777")


def test_letting_a_new_phone_in_can_sign_the_old_one_out(lamps, visitor):
    name, gm = names(lamps)[0], visitor(lamps.gm_link)
    old = seated(visitor, lamps, name, "Ada", user_agent=IPHONE)
    new = join(visitor, lamps, name, user_agent=ANDROID)
    button(gm, "Let in, and sign out the other devices").click()
    expect(new.locator(".portrait h2")).to_have_text(name)
    expect(old.get_by_role("heading", name="You are no longer at this table")).to_be_visible()
    person = details_of(gm, "Ada")
    expect(person.get_by_role("button", name="Sign out")).to_have_accessible_name("Sign out: Android")
    person.get_by_role("button", name="Sign out").click()
    expect(new.get_by_role("heading", name="You are no longer at this table")).to_be_visible()


def test_a_second_private_link_offers_to_sign_the_first_out(lamps, visitor, client):
    name, gm = names(lamps)[0], visitor(lamps.gm_link)
    old = client(lamps.link_for(name))
    details_of(gm, name).get_by_role("button", name="Private link for another device").click()
    expect(gm.get_by_role("dialog")).to_contain_text("still work")
    assert old.get("").is_success
    button(gm, "New link, and sign the others out").click()
    expect(gm.get_by_role("dialog")).to_contain_text("are signed out")
    new = client(gm.get_by_role("textbox", name="The private link").input_value())
    assert (old.get("").status_code, new.get("").status_code) == (403, 200)


def test_someone_who_is_sent_away_sees_nothing_and_comes_back_only_with_the_gms_leave(lamps, visitor):
    name, gm = names(lamps)[0], visitor(lamps.gm_link)
    ada = seated(visitor, lamps, name, "Ada")
    lamps.table.people.send_away("Ada")
    expect(button(ada, "Ask to come back")).to_be_visible()
    ada.goto(lamps.players_link)
    assert [each for each in (*names(lamps), lamps.table.campaign.name) if each in ada.content()] == []
    for route in ("log", "events", "rules", "chronicle.md", "players", f"characters/{lamps.party[0]}/sheet.txt"):
        assert ada.request.get(ada.url + route).status == 403
    assert ada.request.post(f"{ada.url}seat", form={"character": name}).status == 403
    button(ada, "Ask to come back").click()
    button(gm, "Turn away").click()
    expect(ada.get_by_role("heading", name="The GM did not let you back in")).to_be_visible()
    button(ada, "Ask to come back").click()
    expect(gm.locator(".question")).to_contain_text("asks to come back")
    button(gm, "Let them in").click()
    expect(ada.locator(".portrait h2")).to_have_text(name)


def test_a_player_looks_after_only_their_own_name_and_devices(lamps, client):
    (mine, theirs, *_), (name, other, *_) = lamps.party, names(lamps)
    player, _ = client(lamps.link_for(mine)), client(lamps.link_for(theirs))
    [device] = lamps.table.people.devices()[theirs]
    assert other not in words(player.get("players"))
    for change in ("rename", "role", "give", "end-loan", "release", "sign-out", "send-away"):
        sent = {"player": theirs, "character": theirs, "device": device.id, "name": "Mud", "role": "gm"}
        assert "Only the GM" in refusal(post(player, f"players/{change}", **sent), 403)[0]
    assert refusal(post(player, "players/role", player=mine, role="gm"), 403)
    assert refusal(post(player, "seats/link", player="gm"), 403)
    assert refusal(post(player, "players/rename", player=mine, name=other))[1] == "name"
    post(player, "players/rename", player=mine, name="Ada")
    assert ("Ada" in people(lamps), name in people(lamps)) == (True, False)


def test_a_players_name_stays_text(lamps, visitor):
    markup = "<img src=x onerror=alert(1)>\"'"
    lamps.table.add(Lamplighter(name="Wick"))
    seated(visitor, lamps, "Wick", markup)
    gm = visitor(lamps.gm_link)
    expect(details_of(gm, markup).get_by_label("Name", exact=True)).to_have_value(markup)
    expect(gm.locator("img[src=x]")).to_have_count(0)


def test_checking_a_key_takes_one_statement_and_reads_no_state(server, lamps, client):
    player = client(lamps.link_for(lamps.party[0]))
    with selects(server.campaigns) as statements:
        assert player.get("seat").json() == {"waiting": False}
    [checked] = statements
    assert (access_keys.name in checked, "state" in checked) == (True, False)


def test_an_unknown_key_gets_a_page_that_says_what_to_do(lamps, client):
    stranger = client(lamps.url)
    stranger.cookies.set("seat", key_in(lamps.players_link)[::-1])
    reply = stranger.get(f"play/{lamps.table.campaign.id}/")
    assert (reply.status_code, "Open the link that the GM gave you" in reply.text) == (403, True)
