"""Each game's colours, fonts and moment of the roll, as the page gets them."""

import re
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from elsewhen.table import ActionRequest, Script, find_game
from tests.web.scripts import parsed

GAMES = ("shifter", "continuum", "specter")
ROLLS = {
    "shifter": ("task", {"level": "4", "difficulty": "5"}, Script(cards=("KS",))),
    "continuum": ("check", {"pool": "3", "difficulty": "12"}, Script(dice=(6, 3, 2, 5))),
    "specter": ("act", {"verb": "move", "die": "d10", "difficulty": "5", "block": "d6"}, Script(dice=(10, 3))),
    "lantern": ("roll", {"expression": "2d6"}, Script(dice=(6, 3))),
}
LARGEST_TEXT_IS_IN_THE_RESULT = """() => {
  const size = (e) => Math.max(...[null, "::before"].map((part) => parseFloat(getComputedStyle(e, part).fontSize)));
  const texts = [...document.querySelectorAll("h1, h2, h3, p, b, a, button, .parts")].filter((e) => e.offsetParent);
  return texts.sort((a, b) => size(b) - size(a))[0].matches(".latest .result, .latest .result *");
}"""


def roll(served, game):
    action, values, script = ROLLS[game]
    return served.table.act(ActionRequest(action, values, served.party[0], script))


def opened(visitor, link, **options):
    page = visitor(link, **options)
    expect(page.locator("html")).to_have_attribute("data-live", "true")
    return page


def luminance(colour):
    """As WCAG 2 defines it."""
    shares = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    red, green, blue = (share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4 for share in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("game", ROLLS)
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_of_text_has_a_contrast_of_4_and_a_half(game, scheme):
    """Axe cannot judge text that lies on a pattern or a picture."""
    palette = getattr(find_game(game).look, scheme)
    pairs = [(text, ground) for text in ("ink", "faint", "accent", "second") for ground in ("paper", "card")]
    for pair in [*pairs, ("on_accent", "accent"), ("on_accent", "second")]:
        darker, lighter = sorted(luminance(getattr(palette, name)) for name in pair)
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


@pytest.mark.parametrize("game", GAMES)
def test_a_games_fonts_are_served_with_accents_and_their_licence_and_without_other_scripts(server, client, game):
    browser = client(server.url)
    faces = re.findall(r"@font-face \{(.*?)\}", browser.get(f"games/{game}/style.css").text)
    assert {re.search(r'font-family: "(.*?)"', face)[1] for face in faces} == {*find_game(game).look.fonts}
    for face in faces:
        assert "font-display: swap" in face
        font = TTFont(BytesIO(browser.get(re.search(r'url\("(.*?)"', face)[1]).raise_for_status().content))
        letters = {*map(chr, font.getBestCmap())}
        assert {*"Az09éñłš’—×"} <= letters and "ж" not in letters
        assert "Open Font License" in font["name"].getDebugName(13)


def test_a_font_that_a_game_does_not_name_is_not_found(server, client):
    assert client(server.url).get("games/lantern/fonts/barlow-1.408-400-normal.woff2").status_code == 404


def test_a_sheet_can_be_read_while_its_fonts_have_not_arrived(server, visitor):
    served, page, held = server.demo("continuum"), visitor(), []
    page.route("**/*.woff2", lambda route: held.append(route))
    page.goto(served.link_for(served.party[0]), wait_until="domcontentloaded")
    expect(page.locator("html")).to_have_attribute("data-live", "true")
    expect(page.locator(".portrait h2")).to_be_visible()
    assert page.evaluate("[...new Set([...document.fonts].map((face) => face.display))]") == ["swap"]
    assert held and page.evaluate("document.fonts.status") == "loading"
    for route in held:
        route.abort()


@pytest.mark.parametrize("game", ROLLS)
def test_the_latest_result_is_the_largest_text_even_after_a_remark_and_axe_passes(game, server, visitor, check_axe):
    served = server.demo(game)
    pages = opened(visitor, served.link_for(served.party[0])), opened(visitor, served.gm_link, phone=False)
    roll(served, game)
    entry = roll(served, game)
    served.table.act(ActionRequest("say", {"text": "Well thrown"}))
    for page, scheme in zip(pages, ("light", "dark"), strict=True):
        expect(page.locator(".entry:visible", has_text="Well thrown")).to_have_count(1)
        expect(page.locator(".latest .result:visible")).to_have_count(1)
        expect(page.locator(f'[data-entry="{entry.id}"]:visible .result')).to_be_in_viewport()
        assert page.evaluate(LARGEST_TEXT_IS_IN_THE_RESULT)
        page.emulate_media(color_scheme=scheme)
        check_axe(page)


def test_undoing_the_latest_result_gives_its_place_to_the_one_before(server, visitor):
    served = server.demo("continuum")
    first, second = roll(served, "continuum"), roll(served, "continuum")
    page = opened(visitor, served.gm_link, phone=False)
    expect(page.locator("#log .latest")).to_have_attribute("data-entry", second.id)
    served.table.undo(second.id)
    expect(page.locator("#log .latest")).to_have_attribute("data-entry", first.id)


@pytest.mark.parametrize("game", GAMES)
def test_only_a_result_that_has_just_arrived_moves_and_only_for_those_who_allow_motion(game, server, visitor):
    served = server.demo(game)
    roll(served, game)
    page = visitor(phone=False, reduced_motion="no-preference")
    page.add_init_script("moves = 0; addEventListener('animationstart', () => moves++)")
    page.goto(served.gm_link)
    expect(page.locator("html")).to_have_attribute("data-live", "true")
    assert page.evaluate("moves") == 0

    def moves_at_a_roll():
        page.evaluate("moves = 0")
        expect(page.locator("#log .latest")).to_have_attribute("data-entry", roll(served, game).id)
        expect(page.locator(".new")).to_have_count(0)
        return page.evaluate("moves")

    assert moves_at_a_roll() > 0
    page.emulate_media(reduced_motion="reduce")
    assert moves_at_a_roll() == 0


def test_a_shifters_photograph_fades_as_stability_is_lost(server, visitor):
    served = server.demo("shifter")
    face = opened(visitor, served.link_for(served.party[0])).locator(".portrait .face")
    expect(face).to_have_css("opacity", "1")
    for stability, opacity in (("50", "0.6"), ("25", "0.4")):
        served.table.act(ActionRequest("set", {"path": "stability", "value": stability, "character": served.party[0]}))
        expect(face).to_have_css("opacity", opacity)


def test_a_results_numbers_reach_the_stylesheet(server, visitor):
    served = server.demo("specter")
    result = opened(visitor, served.link_for(served.party[0])).locator("#latest .result")
    roll(served, "specter")
    expect(result).to_have_css("--effort", "10")
    expect(result).to_have_css("--net", "7")


def test_a_roll_against_a_hidden_number_gives_players_no_outcome_or_numbers_to_draw(server, client):
    served = server.demo("continuum")
    action, values, script = ROLLS["continuum"]
    served.table.act(ActionRequest(action, values, served.party[0], script, hidden=True))
    gms, players = (
        parsed(client(link).get("")).find_class("result")[0]
        for link in (served.gm_link, served.link_for(served.party[0]))
    )
    assert gms.get("data-outcome") == "Success" and "total=16" in gms.get("data-numbers")
    assert (players.get("data-outcome"), players.get("data-numbers")) == (None, "")


def test_the_first_screen_shows_each_game_in_its_own_look(server, visitor, check_axe):
    page = visitor(server.host_link, phone=False)
    for game in map(find_game, GAMES):
        card = page.locator(".game", has=page.get_by_role("heading", name=game.title))
        expect(card.get_by_role("heading")).to_have_css("font-family", re.compile(game.look.heading_font))
        expect(card.locator("img")).not_to_have_js_property("naturalWidth", 0)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        check_axe(page)
