"""A game's adventure in the GM's browser: starting it, and every page, link and button in it."""

import pytest
from playwright.sync_api import expect

from elsewhen.table import ActionRequest, find_game


def test_the_host_starts_an_adventure_that_is_kept_and_reads_its_first_page(server, visitor):
    gm = visitor(server.host_link, phone=False)
    expect(gm.get_by_role("button", name="Run the adventure: Lantern")).to_have_count(0)
    gm.get_by_role("button", name="Run the adventure: Specter").click()
    gm.wait_for_url("**/gm/**")
    assert [each.name for each in server.campaigns.all()] == ["What Follows"]
    gm.get_by_role("link", name="Notebook").or_(gm.get_by_role("button", name="Notebook")).first.click()
    gm.get_by_role("link", name="Start here").first.click()
    gm.get_by_role("link", name="The ice").first.click()
    expect(gm.get_by_text("Over the rings").first).to_be_visible()


def test_the_gms_story_opens_with_the_guide_and_lists_scenes_in_its_order(server, visitor):
    served = server.serving(server.campaigns.start_adventure(find_game("shifter")))
    titles = visitor(served.gm_link, phone=False).locator(".story-page h3 a").all_inner_texts()
    assert titles[:5] == ["Start here", "The briefing", "The tip", "The town hall", "The night shift"]


def test_a_player_reads_the_scene_that_was_revealed_last(server, visitor):
    served = server.serving(server.campaigns.start_adventure(find_game("shifter")))
    player = visitor(served.link_for("Osk"), phone=False)
    for scene, words in (("The tip", "six gulls"), ("The night shift", "neat cube")):
        served.table.act(ActionRequest("reveal", {"what": scene}))
        expect(player.locator("details.panel .page-text")).to_contain_text(words)


def press(gm, button):
    """The reply, which must be no refusal."""
    with gm.expect_response(lambda reply: "/notebook/pages/" in reply.url or "/actions/" in reply.url) as replied:
        button.click()
    assert replied.value.ok, (replied.value.url, replied.value.text())
    return replied.value


def press_every_button(gm, text, table):
    """Returns how many there were. Calls are undone, or hundreds would be waiting by the end."""
    openers, senders = text.locator("button[data-open]").all(), text.locator("button[form]:not([name])").all()
    for button in openers:
        press(gm, button)
        gm.locator("#dialog").get_by_role("button", name="Close").click()
    for button in senders:
        table.undo(press(gm, button).json()["id"])
    reveals = text.locator("button[value=everyone]")
    for left in reversed(range(hidden := reveals.count())):
        press(gm, reveals.first)
        expect(reveals).to_have_count(left)
    return len(openers) + len(senders) + hidden


@pytest.mark.parametrize("game", ["shifter", "continuum", "specter"])
def test_every_page_opens_every_link_leads_to_its_page_and_every_button_works(server, visitor, game):
    served = server.serving(server.campaigns.start_adventure(find_game(game)))
    titles = {f"#notebook/pages/{page.id}": page.title for page in served.table.pages.all()}
    gm = visitor(served.gm_link, phone=False)
    expect(gm.locator("html")).to_have_attribute("data-live", "true")
    screen, title, text = gm.url, gm.locator("#leaf .page-title"), gm.locator("#leaf .page-text")
    followed, pressed = set(), 0
    for address, name in titles.items():
        gm.goto(screen + address)
        expect(title).to_have_text(name)
        expect(text.locator(".link-missing, .mistake")).to_have_count(0)
        for picture in text.locator("img").all():
            picture.scroll_into_view_if_needed()
            expect(picture).not_to_have_js_property("naturalWidth", 0)
        # A link is clicked the first time that its address comes up.
        for link in text.locator("a.link-page").all():
            if (href := link.get_attribute("href")) not in followed:
                followed.add(href)
                link.click()
                expect(title).to_have_text(titles["/".join(href.split("#at-")[0].split("?")[0].split("/")[:3])])
                gm.goto(screen + address)
                expect(title).to_have_text(name)
        pressed += press_every_button(gm, text, served.table)
    assert len(followed) >= len(titles) - 1
    assert pressed > 100
