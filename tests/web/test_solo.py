"""The solo adventures in a browser, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.web.harness import Host

FIRST_PAGES = {"Shifter": "Probation", "Continuum": "The shop", "Specter": "Wake up"}


def tap(page, button):
    with page.expect_navigation():
        button.tap()


def choices(page):
    return page.locator(".solo-choices button:enabled")


@pytest.mark.parametrize("game", FIRST_PAGES)
def test_one_tap_begins_a_solo_adventure_and_tapping_plays_it_to_an_ending(server, visitor, check_axe, game):
    page = visitor(server.host_link)
    tap(page, page.get_by_role("button", name=f"Play alone, 10 minutes: {game}"))
    title = page.locator(".page-title")
    expect(title).to_have_text(FIRST_PAGES[game])
    check_axe(page)
    results = 0
    while choices(page).count():
        # The last choice is never one that repeats for ever, and most often a roll.
        tap(page, choices(page).last)
        assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 360]
        if page.locator(".latest .throw").count():
            expect(page.locator(".latest .throw").first).to_be_in_viewport(ratio=1)
            results += 1
            if results == 1:
                check_axe(page)
    assert results >= 2
    expect(page.get_by_role("heading", name="The end")).to_be_visible()
    check_axe(page)
    ending = title.inner_text()
    tap(page, page.get_by_role("link", name="Leave for now"))
    expect(page.get_by_role("heading", name="Your campaigns")).to_have_count(0)
    tap(page, page.get_by_role("button", name=f"Go on alone: {game}"))
    assert title.inner_text() == ending
    tap(page, page.get_by_role("button", name="Play again"))
    expect(title).to_have_text(FIRST_PAGES[game])


def test_a_choice_can_be_undone_and_the_ending_starts_the_adventure_for_friends(server, visitor):
    page = visitor(f"{server.host_link}?solo=specter")
    tap(page, choices(page).first)
    page.get_by_text("Pages that you have read").tap()
    tap(page, page.get_by_role("link", name="Wake up"))
    expect(choices(page)).to_have_count(0)
    tap(page, page.get_by_role("link", name="Back to where you are"))
    tap(page, page.get_by_role("button", name="Undo my last choice"))
    expect(page.locator(".page-title")).to_have_text("Wake up")
    while choices(page).count():
        tap(page, choices(page).first)
    tap(page, page.get_by_role("button", name="Run the full adventure with friends"))
    assert "/gm/" in page.url
    assert "What Follows" in [each.name for each in server.campaigns.all()]


def test_a_visitor_has_their_own_solo_adventure_and_is_not_its_gm(database, tmp_path, client):
    with Host(database, tmp_path, visitors=True) as server:
        ann, bob = client(f"{server.url}/"), client(f"{server.url}/")
        first, again, other = (each.post("/solo", data={"game": "shifter"}).url for each in (ann, ann, bob))
        assert first == again != other
        assert ann.get(first.join(".")).url == first
        assert ann.get(str(first.join(".")).replace("/play/", "/gm/")).status_code == 403
        assert bob.get(first).status_code == 403
        assert ann.post(first, data={"choice": "x"}).status_code == 422
        assert ann.post(first.join("actions/award"), data={"stability": "50"}).status_code == 403


def test_a_player_who_is_shown_a_gms_own_gamebook_plays_on_by_keyboard(server, visitor):
    served = server.serving(server.campaigns.create("Ours", "shifter"))
    served.table.add(served.table.game.character(name="Wren"))
    door = served.table.pages.create("Door", "---\nelsewhen-choices: [Hall]\n---\nA door.")
    served.table.pages.create("Hall", "A hall.")
    page = visitor(served.link_for("Wren"), phone=False)
    expect(page.locator("html")).to_have_attribute("data-live", "true")
    served.table.pages.show(door.id)
    page.get_by_role("link", name="Play on from here, alone").click()
    page.get_by_role("button", name="Go on").press("Enter")
    expect(page.locator(".page-text")).to_have_text("A hall.")
    expect(page.get_by_role("link", name="The table")).to_be_visible()
