"""Answering a call takes two taps, and a roll can carry its story."""

import pytest
from lantern import Lamplighter
from playwright.sync_api import expect

from elsewhen.table import ActionRequest, Script
from tests.sessions import playing, watching
from tests.web.scripts import parsed, post, words

# The roll, its number to beat, what a call may name, and that choice's button.
CALLS = {
    "continuum": ("check", {"difficulty": "10"}, {"trait": "familiar"}, "Something familiar"),
    "shifter": ("task", {"difficulty": "3"}, {"skill": "Sniper"}, "Sniper"),
    "specter": ("act", {"difficulty": "5"}, {"verb": "prowl"}, "PROWL"),
}


@pytest.mark.parametrize("named", [True, False], ids=["named", "left to the player"])
@pytest.mark.parametrize("game", CALLS)
def test_a_call_is_answered_in_two_taps(server, visitor, game, named):
    served, (action, values, choice, label) = server.demo(game), CALLS[game]
    who = served.party[0]
    page = visitor(served.link_for(who))
    served.table.act(ActionRequest(action, values | (choice if named else {}), who, call=True, about="The wall"))
    card = page.locator(".question", has_text="The wall")
    first = card.locator(".primary") if named else card.get_by_role("button", name=label)
    expect(first).to_contain_text("%")
    first.tap()
    expect(page.locator("#dialog-title")).to_contain_text(label.split()[-1], ignore_case=True)
    page.locator("dialog footer .primary").tap()
    expect(page.locator(".dock .throw").first).to_be_visible()
    [*_, rolled] = [*served.table.log(), *served.table.view().prompts]
    assert rolled.heading.endswith("(The wall)")
    assert label.split()[-1].lower() in rolled.heading.lower()


def test_a_roll_carries_the_attempt_a_description_and_the_gms_narration(server, visitor):
    served = server.serving(server.campaigns.create("Lamps", "lantern"))
    who = served.table.add(Lamplighter(name="Wren")).made[0]
    player, gm = visitor(served.link_for(who)), visitor(served.gm_link, phone=False)
    player.get_by_role("button", name="Venture").first.tap()
    player.get_by_label("What do you try?").fill("I edge along the <b>gutter</b>")
    player.locator("dialog footer .primary").tap()
    player.get_by_label("Describe it").fill("I tip the flask")
    player.get_by_role("button", name="Burn it").tap()
    gm.get_by_role("button", name="Narrate", exact=True).click()
    gm.get_by_label("What happens").fill("The slates hold")
    gm.locator("dialog footer .primary").click()
    for _ in ("as it arrives", "after a reload"):
        words = ["I edge along the <b>gutter</b>", "I tip the flask", "The slates hold"]
        expect(player.locator("#pane-log .speech")).to_have_text(words)
        player.reload()


def test_trying_a_secret_roll_again_is_secret_too(server, visitor):
    served = server.demo("specter")
    who = served.party[0]
    player, everyone = playing(served.table, who), watching(served.table)
    before = everyone.log()
    player.act(ActionRequest("act", {"verb": "move"}, script=Script.parse("1"), secret=True))
    page = visitor(served.link_for(who), phone=False)
    page.get_by_role("button", name="Try again, for a Snag").click()
    page.get_by_role("button", name="Roll, in secret").click()
    expect(page.get_by_text("second try").first).to_be_visible()
    assert (everyone.log(), everyone.view().prompts) == (before, [])


def previewed(gm, action, **values):
    """The rows under the GM's form for a call."""
    reply = post(gm, f"actions/{action}/odds", call="yes", _form="yes", **values)
    return [" ".join(row.text_content().split()) for row in parsed(reply).xpath("//li")]


def test_the_preview_of_a_call_on_everyone_lists_those_whom_it_will_reach(server, client):
    served = server.demo("specter")
    gm, (played, spare, *_) = client(served.gm_link), served.party
    names = {who: sheet.name for who, sheet in served.table.view().play.party.items()}

    def listed(**values):
        return [row.rpartition(" ")[0] for row in previewed(gm, "act", verb="run", **values)]

    assert listed() == [*names.values()]
    playing(served.table, played)
    assert (listed(), listed(who=spare)) == ([names[played]], [names[spare]])
    post(gm, "actions/act", call="yes", _form="yes", verb="run").raise_for_status()
    assert [each.name for each in served.table.view().calls] == [names[played]]


def test_a_call_and_a_lash_that_cannot_fail_show_their_price(server, client):
    served = server.serving(server.campaigns.create("Ours", "shifter"))
    who = served.table.add(served.table.game.character(name="Wren", skills={"shifting": 2})).made[0]
    gm, player = client(served.gm_link), client(served.link_for(who))
    # Most cards leave the level as it is. Level 2 costs 5 Stability, and level 0 costs 10.
    assert previewed(gm, "shift", difficulty="2") == ["Wren costs ~10"]
    served.table.act(ActionRequest("shift", {"difficulty": "2"}, who, Script(seed=1)))
    preview = post(player, "actions/lash/odds", _form="yes")
    assert "Costs 5" in words(preview)
    assert "100%" not in preview.text
    assert served.table.view().chance_label(ActionRequest("lash", {}, who)) == "costs ~5"


def test_a_roll_with_nothing_to_beat_shows_only_its_chance_of_a_botch(server, client):
    served = server.demo("continuum")
    preview = post(client(served.link_for(served.party[0])), "actions/check/odds", trait="familiar")
    # Both of two dice show 1 once in 36 throws.
    assert [row.text_content().split() for row in parsed(preview).xpath("//li")] == [["Botch", "2.8%"]]
    assert "Nothing to beat" in words(preview)


def test_a_lash_that_can_fail_shows_its_outcomes_since_failing_has_its_price_too(server, client):
    served = server.serving(server.campaigns.create("Ours", "shifter"))
    who = served.table.add(served.table.game.character(name="Wren")).made[0]
    served.table.act(ActionRequest("task", {"skill": "Sniper", "difficulty": "3"}, who))
    preview = post(client(served.link_for(who)), "actions/lash/odds", _form="yes")
    assert parsed(preview).xpath("//li/span/text()") == ["Success", "Failure"]
