"""A newcomer learns a game from the page: the welcome, a guided roll, terms, and the reasons for a chance."""

import pytest
from playwright.sync_api import expect

from elsewhen.table import ActionRequest

# A demo's first character, words from their welcome, a roll on their sheet, and what is rolled for.
NEWCOMERS = {
    "specter": ("Ilse Parallax", ["The Dark Dock", "To see one thing that Specter has no record of"], "DETECT"),
    "shifter": ("Brisket", ["Geneva", "lamp makers sign their pact"], "Sniper"),
    "continuum": ("Dilys Pym", ["canals", "last passenger safely home"], "Knows Every Street"),
    "lantern": ("", ["Nerve", "The GM will set the first scene"], "Venture"),
}
WORD_BOX = """(element, word) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (walker.nextNode() && !walker.currentNode.data.includes(word));
  const at = walker.currentNode.data.indexOf(word);
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + word.length);
  return range.getClientRects()[0].toJSON();
}"""
UNDERLINED = """selector => [...CSS.highlights.get("term") ?? []]
  .filter((range) => range.startContainer.parentElement?.closest(selector))
  .map((range) => range.startContainer.data.slice(range.startOffset, range.endOffset))"""


def wait_for_underline(page, word, within):
    for _ in range(300):
        if word in page.evaluate(UNDERLINED, within):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"{word} is not underlined in {within}")


def tap_word(place, word):
    """A finger comes down on one word of an element, once the element has stopped moving."""
    place.scroll_into_view_if_needed()
    box, whole = place.evaluate(WORD_BOX, word), place.bounding_box()
    place.tap(position={"x": box["x"] + box["width"] / 2 - whole["x"], "y": box["y"] + box["height"] / 2 - whole["y"]})


def open_roll(page, name):
    page.locator("#pane-sheet .rolls", has_text=name).first.tap()
    expect(page.locator("#dialog [data-preview-result] > *")).to_be_attached()


@pytest.fixture
def ilse(server, visitor):
    served = server.demo("specter")
    page = visitor(served.link_for(served.party[0]))
    wait_for_underline(page, "Harm", "#pane-sheet")
    return served, page


@pytest.mark.parametrize("game", NEWCOMERS)
def test_a_newcomer_is_welcomed_in_a_screenful_and_guided_through_a_real_roll(server, visitor, check_axe, game):
    served, (name, words, roll) = server.demo(game), NEWCOMERS[game]
    page = visitor(served.link_for(served.party[0]), newcomer=True)
    welcome, guide = page.get_by_role("dialog", name=f"You are {name}"), page.get_by_role("group", name="Guide")
    for each in words:
        expect(welcome).to_contain_text(each)
    assert welcome.evaluate("dialog => dialog.scrollHeight <= dialog.clientHeight")
    check_axe(page)

    welcome.get_by_role("button", name="Guide my first roll").tap()
    expect(guide).to_be_in_viewport()
    open_roll(page, roll)
    expect(guide).to_contain_text("1 of ")
    check_axe(page)
    while guide.get_by_role("button", name="Next").count():
        guide.get_by_role("button", name="Next").tap()
        expect(guide).to_be_in_viewport(ratio=0.9)
    page.locator("#dialog footer > .primary").tap()
    done, answer = guide.get_by_role("button", name="Done"), page.locator(".dock .answers button").first
    expect(done.or_(answer)).to_be_visible()
    while not done.count():
        expect(guide).to_contain_text("chance of success")
        asked = answer.element_handle()
        answer.tap()
        asked.wait_for_element_state("hidden")
        expect(done.or_(answer)).to_be_visible()
    done.tap()
    expect(guide).to_have_count(0)
    assert served.table.log()[-1].who == served.party[0]


def test_the_welcome_comes_once_and_can_be_opened_again_and_the_guide_can_be_skipped(server, visitor):
    served = server.demo("shifter")
    page = visitor(served.link_for(served.party[0]), newcomer=True)
    page.get_by_role("button", name="Skip").tap()
    page.reload()
    page.get_by_role("button", name="Help").tap()
    page.get_by_role("button", name="Who you are, and a guided roll").tap()
    page.get_by_role("button", name="Guide my first roll").tap()
    expect(page.get_by_role("group", name="Guide")).to_be_visible()
    open_roll(page, "Sniper")
    page.get_by_role("button", name="Skip the guide").tap()
    page.locator("#dialog footer > .primary").tap()
    expect(page.locator(".dock .throw")).to_be_visible()
    expect(page.get_by_role("group", name="Guide")).to_have_count(0)


def test_a_term_in_a_form_gives_this_characters_numbers_and_keeps_what_was_typed(ilse, check_axe):
    _, page = ilse
    open_roll(page, "DETECT")
    page.get_by_label("What do you try?").fill("Read the clipb")
    tap_word(page.locator("#dialog label", has_text="Boost die"), "Boost")
    told = page.get_by_role("dialog", name="Boost")
    expect(told).to_contain_text("For Ilse Parallax")
    expect(told).to_contain_text("You hold 2 Boosts.")
    check_axe(page)
    told.get_by_role("button", name="Block").tap()
    expect(page.get_by_role("dialog", name="Block")).to_contain_text("comes off your Effort")
    page.locator("#lesson").get_by_role("button", name="Close").tap()
    expect(page.get_by_label("What do you try?")).to_have_value("Read the clipb")


def test_a_term_on_a_button_leaves_the_tap_to_the_button_and_is_reached_by_keyboard(ilse):
    _, page = ilse
    open_roll(page, "MOVE")
    page.locator("#dialog footer > .primary").tap()
    exploit = page.get_by_role("button", name="Exploit: a d8")
    expect(page.locator(".dock .stakes")).to_contain_text("Snag")
    expect(page.locator("#dialog")).to_be_hidden()
    exploit.focus()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="The game's words here")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Exploit")).to_contain_text("You hold 1 Clutch.")
    page.keyboard.press("Escape")
    expect(exploit).to_be_focused()
    tap_word(exploit, "Exploit")
    expect(page.locator(".dock")).to_contain_text("↻ Exploit")
    expect(page.locator("#lesson")).to_be_hidden()


def test_terms_are_underlined_once_and_follow_live_changes(ilse):
    served, page = ilse
    page.get_by_role("button", name="Log").tap()
    for _ in range(2):
        served.table.act(ActionRequest("award", {"target": served.party[0], "clutch": "1"}))
        served.table.act(ActionRequest("say", {"text": "Mind the Foul"}))
    expect(page.locator("#log .entry", has_text="Mind the Foul")).to_have_count(2)
    wait_for_underline(page, "Foul", "#log .entry:first-child")
    assert page.evaluate(UNDERLINED, "#log").count("Foul") == 1
    tap_word(page.locator("#log").get_by_text("Mind the Foul").last, "Foul")
    page.get_by_role("dialog", name="Foul").get_by_role("button", name="Close").tap()
    page.get_by_role("button", name="Sheet", exact=True).tap()
    tap_word(page.locator(".portrait .fact b", has_text="Clutch"), "Clutch")
    expect(page.get_by_role("dialog", name="Clutch")).to_contain_text("You hold 3 Clutches.")


def test_everyday_words_are_terms_only_in_the_games_own_phrases(server, visitor):
    served = server.demo("shifter")
    page = visitor(served.link_for(served.party[0]), phone=False)
    said = "Our host sent a link and a birthday card. Draw a card for the telepathic link."
    served.table.act(ActionRequest("say", {"text": said}))
    wait_for_underline(page, "telepathic link", "#log .entry:first-child")
    assert sorted(page.evaluate(UNDERLINED, "#log .entry:first-child")) == ["Draw a card", "telepathic link"]


def test_a_term_on_another_characters_sheet_gives_their_numbers(ilse):
    _, page = ilse
    page.get_by_role("button", name="Table", exact=True).tap()
    page.get_by_role("link", name="Tamsin Kiln").tap()
    tap_word(page.locator(".portrait", has_text="Tamsin Kiln").locator(".fact b", has_text="Clutch"), "Clutch")
    expect(page.get_by_role("dialog", name="Clutch")).to_contain_text("You hold 2 Clutches.")


def test_the_welcome_leads_to_the_briefing_whose_terms_explain_themselves(server, visitor):
    served = server.demo("specter")
    page = visitor(served.link_for(served.party[0]), newcomer=True)
    page.locator("#lesson").get_by_role("link", name="Briefing").tap()
    wait_for_underline(page, "Spark", "#pane-notebook")
    tap_word(page.locator("#pane-notebook p", has_text="bonded to a Spark"), "Spark")
    expect(page.get_by_role("dialog", name="Spark")).to_contain_text("frost that writes equations")


def test_the_rules_explain_their_terms_with_no_campaign(server, visitor):
    page = visitor(f"{server.url}/games/continuum/rules")
    wait_for_underline(page, "Botches", "#botches")
    tap_word(page.locator("#botches p").first, "botched")
    expect(page.get_by_role("dialog", name="Botch")).to_contain_text("More dice make it rarer")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Help").tap()
    expect(page.get_by_role("group", name="Terms")).to_contain_text("botch")


def test_the_reasons_for_a_chance_follow_the_form(server, visitor, check_axe):
    served = server.demo("continuum")
    page = visitor(served.link_for(served.party[0]))
    open_roll(page, "Something familiar")
    page.get_by_text("Why this chance?").tap()
    page.get_by_label("Difficulty", exact=True).fill("5")
    # One die reaches 5 on a 5 or a 6.
    expect(page.locator(".reason", has_text="2d6")).to_contain_text("33.3% on 1d6")
    check_axe(page)
