"""Each game's PDFs are in its own fonts, and still print whatever people write."""

import io
import re

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from elsewhen.table import find_game, write_sheet

FONTS = {"shifter": "ChakraPetch", "continuum": "DMSerifDisplay", "specter": "Jost"}
AWKWARD = r'#panic("x") $y$ *w* Жанна Ωμέγα'
each_game = pytest.mark.parametrize("game", FONTS)


def pages_of(content):
    return PdfReader(io.BytesIO(content)).pages


def letters(text):
    return re.sub(r"[\s\u200b\xad-]", "", text).casefold()


@each_game
def test_sheets_handouts_and_books_have_their_games_type_and_keep_long_awkward_text(game, campaigns):
    name = f"{AWKWARD} {'W' * 60} {'of the long name ' * 5}the last"
    table = campaigns.start_demo(find_game(game), name)
    hero = replace(next(iter(table.view().play.party.values())), name=name, player=f"{'a long line ' * 15}ends here")
    page = table.pages.create(title := f"Жанна $y$ {'a long title ' * 8}ends", f"`{AWKWARD}` and so on.").id
    sheet = write_sheet(table.game, hero, "pdf")
    assert not sheet.notes
    for content, wanted in (
        (sheet.content, [name, hero.player]),
        (table.pages.handout(page), [title, AWKWARD]),
        (table.pages.book(), [name, title, AWKWARD]),
    ):
        pages = pages_of(content)
        assert any(FONTS[game] in font["/BaseFont"] for font in pages[0]["/Resources"]["/Font"].values())
        printed = letters("".join(each.extract_text() for each in pages))
        assert [words for words in wanted if letters(words) not in printed] == []


@each_game
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_blank_sheet_and_a_ready_character_take_one_page(game, paper, campaigns):
    table = campaigns.start_demo(find_game(game))
    for hero in (None, next(iter(table.view().play.party.values()))):
        assert len(pages_of(write_sheet(table.game, hero, "pdf", paper=paper).content)) == 1
