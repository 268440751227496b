"""Answering a call takes two taps, and a roll can carry its story."""

import pytest
from lantern import Lamplighter
from playwright.sync_api import expect

from elsewhen.table import ActionRequest, Script
from tests.sessions import playing, watching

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
