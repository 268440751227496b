import io

import pytest
from pypdf import PdfReader

from elsewhen.documents import pdf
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


def test_a_letter_that_no_font_has_is_reported():
    _, [note] = printed(Hero("Ωmega \u0378"))  # a code that Unicode has not assigned
    assert "U+0378" in note.message
    assert "Ω" not in note.message
