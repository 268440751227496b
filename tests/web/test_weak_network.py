"""Forms on a network that drops or stalls, and in a dialog that is closed too soon."""

import pytest
from playwright.sync_api import expect

from tests.databases import on_sqlite

pytestmark = on_sqlite
ROLL = "**/actions/roll"


@pytest.fixture
def demo(server):
    return server.demo("lantern")


@pytest.fixture
def page(demo, visitor):
    """A player's screen, with 3d6 typed into the form for any dice."""
    page = visitor(demo.link_for(demo.party[0]), phone=False)
    open_form(page).fill("3d6")
    return page


def open_form(page):
    page.get_by_role("button", name="Roll any dice").press("Enter")
    return page.locator("dialog [name=expression]")


def roll(page):
    page.locator("dialog .primary").click()


def rolls(demo):
    return sum(entry.action == "roll" for entry in demo.table.log())


def stall(page):
    """Holds each roll on its way to the server."""
    held = []
    page.route(ROLL, lambda route: held.append(route) if route.request.method == "POST" else route.continue_())
    return held


def test_a_roll_that_was_cancelled_offline_is_not_sent_when_the_network_is_back(demo, page):
    page.context.set_offline(True)
    roll(page)
    expect(page.locator(".sending")).to_contain_text("again…")
    page.keyboard.press("Escape")
    expect(page.locator(".sending")).to_contain_text("Checking whether it arrived")
    page.context.set_offline(False)
    expect(page.locator(".sending")).to_contain_text("was not done")
    page.wait_for_timeout(1500)
    assert rolls(demo) == 0
    expect(open_form(page)).to_have_value("3d6")


def test_a_roll_that_is_left_to_retry_lands_once_the_network_is_back(demo, page):
    page.context.set_offline(True)
    roll(page)
    expect(page.locator(".sending")).to_contain_text("again…")
    page.context.set_offline(False)
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(".sending")).to_be_empty()
    assert rolls(demo) == 1
    expect(open_form(page)).to_have_value("")


def test_a_stalled_roll_shows_at_once_and_rolling_again_does_not_land_both(demo, page):
    held = stall(page)
    roll(page)
    expect(page.locator(".sending")).to_contain_text("Sending", timeout=4000)
    page.keyboard.press("Escape")
    open_form(page)
    page.wait_for_timeout(300)
    roll(page)
    expect(page.locator(".sending")).to_contain_text("Sending")
    first, second = held
    assert page.request.fetch(first.request).ok
    second.continue_()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert rolls(demo) == 1


@pytest.mark.parametrize(
    "give_up", [lambda page: page.get_by_role("button", name="Cancel").click(), lambda page: page.reload()]
)
def test_a_roll_whose_answer_was_lost_is_said_to_have_been_done(demo, page, give_up):
    held = stall(page)
    roll(page)
    expect(page.locator(".sending")).to_contain_text("Sending")
    held[0].fetch()
    give_up(page)
    expect(page.locator(".sending")).to_contain_text("had already arrived")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert rolls(demo) == 1


def test_escape_and_reloading_keep_what_was_typed_until_it_is_thrown_away(page):
    page.keyboard.press("Escape")
    box = open_form(page)
    expect(box).to_have_value("3d6")
    page.reload()
    expect(box).to_have_value("3d6")
    page.get_by_role("button", name="Start afresh").click()
    expect(box).to_have_value("")


def test_a_double_tap_acts_once_even_where_every_tap_counts_as_a_first_click(demo, visitor):
    page = visitor(demo.gm_link, phone=False)
    for _ in range(2):
        open_form(page).fill("d6")
        roll(page)
        expect(page.get_by_role("dialog")).to_be_hidden()
    undo = page.locator("#log").get_by_role("button", name="Undo").first
    undo.hover()
    page.evaluate("addEventListener('click', () => (window.clicks = (window.clicks ?? 0) + 1))")
    for _ in range(2):
        page.mouse.down(click_count=1)
        page.mouse.up(click_count=1)
    expect(page.locator("#log [data-undone]")).to_have_count(1)
    assert page.evaluate("clicks") == 1


def test_a_simulated_fights_figure_goes_when_the_form_changes(server, visitor):
    page = visitor(server.demo("continuum").gm_link, phone=False)
    page.get_by_role("button", name="More", exact=True).click()
    simulate = page.locator("[data-open*='/actions/simulate']")
    page.locator("#pane-more details").filter(has=simulate).locator("summary").click()
    page.locator("#pane-more").locator(simulate).click()
    page.get_by_role("dialog").get_by_text("More options").click()
    more = page.get_by_role("dialog").get_by_role("button", name="More:").first
    more.click()
    roll(page)
    expect(page.get_by_role("dialog")).to_contain_text("The opponents: ", timeout=40_000)
    more.click()
    expect(page.get_by_role("dialog")).not_to_contain_text("The party wins")
