"""Each game's colours and fonts, as the page gets them."""

import re
from io import BytesIO

import pytest
from fontTools.ttLib import TTFont

from elsewhen.table import find_game

GAMES = ("shifter", "continuum", "specter")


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
