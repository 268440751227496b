"""Whole evenings in a real browser, with a GM and three players on phones."""

import pytest
from playwright.sync_api import expect

from elsewhen.campaign.records import GM
from elsewhen.chance.live import Script
from elsewhen.table.requests.request import ActionRequest
from tests.sessions import playing


def tab(page, name):
    page.locator(f"[data-show={name}]").click()


def live(page):
    expect(page.locator("html")).to_have_attribute("data-live", "true")


def join(visitor, link, name):
    page = visitor(link)
    page.get_by_role("button", name=name, exact=True).click()
    live(page)
    return page


def fill(page, values):
    for name, value in values.items():
        field = page.locator(f"dialog [data-field={name}]")
        field.wait_for()
        if field.locator("select").count():
            field.locator("select").select_option(value)
        elif field.locator("[type=radio]").count():
            field.locator(f"[value='{value}']").check()
        else:
            field.locator("input").fill(value)


def see_through(page, table):
    """Take the first answer to each question, and leave any further dice to chance."""
    expect(page.locator("#dialog")).to_be_hidden()
    while prompts := table.view().prompts:
        if (prompts[0].owner == GM) != ("/gm/" in page.url):
            # The dice have brought up a question for the other side of the table.
            table.answer(prompts[0], Script(), wait=False)
            continue
        question = page.locator(f"[data-key='{prompts[0].id}-{prompts[0].turn}']")
        question.locator(".answers button, [name=_by_chance]").first.click()
        expect(question).to_have_count(0)


def ids(page):
    return page.locator("#log > li").evaluate_all("all => all.map(each => each.dataset.entry).reverse()")


def do(page, table, pane, button, values):
    page.locator(f"#pane-{pane} button", has_text=button).first.click()
    fill(page, values)
    page.locator("dialog footer button").click()
    see_through(page, table)


def chart_a_variant(gm, player, table):
    do(gm, table, "table", "Chart a variant", {"name": "Dry Venice", "year": "1500", "known": "yes"})
    expect(player.locator("#pane-table .matrix")).to_contain_text("Dry Venice")


def fight(gm, player, table):
    do(gm, table, "table", "Roll initiative", {})
    expect(player.locator(".battle-order").first).to_contain_text("Proofreader 2")
    do(player, table, "sheet", "Attack Proofreader 1", {})
    assert table.log()[-1].action == "attack"


def take_harm(gm, player, table):
    do(gm, table, "table", "Deal Harm or Drain", {"target": [*table.view().play.party][2], "harm": "2"})
    expect(player.locator(".portrait .meter", has_text="Harm")).to_contain_text("2/")


EVENINGS = {
    # The called roll's values, the keys pressed for the real dice or cards of a later one, and the game's own scene.
    "shifter": ({"skill": "sniper", "difficulty": "3"}, ["K", "♠"], chart_a_variant),
    "continuum": ({"trait": "familiar", "difficulty": "10"}, ["3"], fight),
    "specter": ({"verb": "move", "difficulty": "5"}, ["3"], take_harm),
}


@pytest.mark.parametrize("game", EVENINGS)
def test_an_evening_survives_a_mistake_a_reload_a_double_tap_and_a_restart(game, server, visitor, check_axe):
    served, (called, keys, own_scene) = server.demo(game), EVENINGS[game]
    table, party = served.table, served.table.view().play.party
    gm = visitor(served.gm_link, color_scheme="dark")
    first, second, third = players = [join(visitor, served.players_link, c.name) for c in [*party.values()][:3]]
    check_axe(gm)

    scene = next(each for each in table.view().play.state.scenes.values() if not each.revealed)
    assert scene.name not in first.content()
    tab(gm, "story")
    gm.get_by_role("button", name=f"Reveal: {scene.name}").click()
    expect(first.locator("#latest")).to_contain_text(scene.name)

    tab(gm, "table")
    gm.get_by_role("button", name="Call for a roll").click()
    fill(gm, called)
    expect(gm.locator("dialog .bars li")).to_have_count(len(players))
    gm.get_by_role("button", name="Call for it").click()

    tab(third, "log")
    third.get_by_label("Say something").fill("Wait, what about")
    first.locator(".question .primary").click()
    expect(first.locator("dialog [data-chance]")).to_contain_text("%")
    check_axe(first)
    first.locator("dialog footer button").dblclick()
    see_through(first, table)
    [roll] = [entry for entry in table.log() if entry.outcome]
    expect(third.locator(f"#log [data-entry='{roll.id}'] .verdict").first).to_be_visible()
    expect(third.get_by_label("Say something")).to_have_value("Wait, what about")
    expect(third.get_by_label("Say something")).to_be_focused()
    expect(third.locator("#announcer")).to_contain_text(roll.heading)

    tab(gm, "log")
    gm.locator(f"#log [data-entry='{roll.id}']").get_by_role("button", name="Undo").click()
    expect(third.locator(f"#log [data-entry='{roll.id}']")).to_have_attribute("data-undone", "")
    expect(first.locator(".question")).to_contain_text("calls for a roll")
    first.get_by_role("button", name="Decline").click()
    expect(first.locator(".question")).to_have_count(0)

    second.locator(".question .primary").click()
    second.get_by_text("More options").click()
    second.get_by_label("Use real dice or cards").check()
    second.locator("dialog footer button").click()
    asked = second.locator(".question h2 label").inner_text()
    second.reload()
    expect(second.locator(".question h2 label")).to_have_text(asked)

    server.stop()
    expect(third.locator("#connection")).to_contain_text("Connection lost")
    table.act(ActionRequest("say", {"text": "Said while the server was away"}))
    server.start()
    expect(third.locator("#log")).to_contain_text("Said while the server was away")
    for key in keys:
        second.locator(".keys").get_by_role("button", name=key, exact=True).click()
    waiting = second.locator(f"[data-key='{table.view().prompts[0].id}-0']")
    second.get_by_role("button", name="Enter").click()
    expect(waiting).to_have_count(0)
    see_through(second, table)
    assert table.log()[-1].who == [*party][1]

    tab(gm, "table")
    tab(third, "sheet")
    third.get_by_role("button", name="Decline").click()
    own_scene(gm, third, table)

    tab(gm, "story")
    gm.get_by_role("button", name="End the evening").click()
    gm.locator("dialog footer button").click()
    see_through(gm, table)
    for who, page in zip(party, players, strict=False):
        expect(page.locator(".status")).to_contain_text("Between evenings")
        assert ids(page) == [entry.id for entry in playing(table, who).log()]


def test_the_example_game_is_played_from_the_front_door_with_no_web_code_of_its_own(server, visitor, check_axe):
    gm = visitor(server.host_link, phone=False)
    check_axe(gm)
    gm.get_by_role("button", name="Play the demo: Lantern").click()
    gm.get_by_role("button", name="Invite players").click()
    link = gm.get_by_role("link", name="try a player's seat").get_attribute("href")
    gm.keyboard.press("Escape")
    assert server.campaigns.all() == []
    table = server.site.demos.open(server.site.demos.all()[0].id)
    who, lamplighter = next(iter(table.view().play.party.items()))
    table.act(ActionRequest("set", {"path": "nerve", "value": "1", "character": who}))
    table.act(ActionRequest("set", {"path": "oil", "value": "1", "character": who}))

    player = join(visitor, link, lamplighter.name)
    # Only a 1 and a 1, a 1 and a 2, and so on up to a sum of 4, leave 2d6 + 1 under 6: 6 of 36.
    expect(player.locator(".item.rolls .chance")).to_have_text("83.3%")
    player.locator(".item.rolls").click()
    fill(player, {"dark": "12"})
    expect(player.locator("dialog [data-chance]")).to_contain_text("8.3%")
    player.locator("dialog footer button").click()
    expect(player.locator(".answers .chance")).to_have_count(2)
    player.reload()
    check_axe(player)
    player.get_by_role("button", name="Burn it").dblclick()
    expect(player.locator(".portrait .meter")).to_contain_text("0/3")
    on_the_button = player.locator(".item.rolls .chance").inner_text()
    player.locator(".item.rolls").click()
    expect(player.locator("dialog [data-chance]")).to_contain_text(on_the_button)
    fill(player, {"dark": "99"})
    player.locator("dialog footer button").click()
    expect(player.locator("[data-field=dark] .refusal")).to_contain_text("1 to 20")
    expect(player.get_by_label("Dark", exact=True)).to_have_value("99")

    new_phone = visitor(link)
    new_phone.get_by_role("button", name=lamplighter.name, exact=True).click()
    expect(new_phone.get_by_text("Waiting for the GM")).to_be_visible()
    gm.get_by_role("button", name="Let them in").click()
    expect(new_phone.locator(".portrait")).to_contain_text(lamplighter.name)

    gm.get_by_role("button", name="Players", exact=True).click()
    gm.locator("dialog summary", has_text=lamplighter.name).click()
    gm.get_by_role("button", name="Send away").click()
    gm.get_by_role("button", name="Yes, send away").click()
    expect(new_phone.get_by_text("You are no longer at this table")).to_be_visible()
    gm.keyboard.press("Escape")
    gm.get_by_role("link", name="Keep this demo").click()
    check_axe(gm)
    gm.get_by_role("button", name="Keep it").click()
    expect(gm.locator("#log .verdict")).to_contain_text("The Dark of 12")
    assert [each.game for each in server.campaigns.all()] == ["lantern"]
