import io

import pytest
from pypdf import PdfReader

from elsewhen.documents import pdf
from elsewhen.table.sheets import read_sheet
from tests.documents.toy import LAYOUT, Hero


def printed(hero, paper="a4"):
    content, notes = pdf.write(LAYOUT, hero, paper)
    return PdfReader(io.BytesIO(content)).pages, notes


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_blank_sheet_is_one_page_of_the_paper_asked_for_with_the_rules(paper, size):
    [page], _ = printed(None, paper)
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    assert "Roll under your Grit." in page.extract_text()


def test_a_name_that_looks_like_typst_stays_text():
    name = r'#panic("x") $y$ {\z} *w*'
    [page], notes = printed(Hero(name))
    assert name in page.extract_text()
    assert notes == []


def test_a_long_story_runs_over_pages_to_its_end():
    pages, _ = printed(Hero("Ada", notes="She walked on.\n" * 150 + "The end."))
    assert len(pages) > 1
    assert "The end." in "".join(page.extract_text() for page in pages[-2:])


def test_a_long_armour_line_is_printed_in_full():
    armour = "1 (an old leather jacket of her father), 2 (natural, thick scales), 1 (a helmet with stickers)"
    sheet = read_sheet(f"Continuum PC Sheet\nPC Name: Ada\nArmour: {armour}".encode())
    content, _ = pdf.write(sheet.game.sheet(sheet.pack), sheet.character, "a4")
    assert armour in PdfReader(io.BytesIO(content)).pages[0].extract_text()


@pytest.mark.parametrize("letter", "WЖΩé")
def test_a_word_longer_than_the_page_is_wrapped(letter):
    [page], _ = printed(Hero("Ada", notes=letter * 300))
    assert sum(letter * 5 in line for line in page.extract_text().replace("\u200b", "").splitlines()) > 2


def test_a_letter_that_no_font_has_is_reported():
    _, [note] = printed(Hero("Ωmega \u0378"))  # a code that Unicode has not assigned
    assert "U+0378" in note.message
    assert "Ω" not in note.message
