import io
import zipfile

import docx
import pytest

from elsewhen.documents import files
from elsewhen.refusal import Refusal
from tests.documents.toy import Hero, Wounds, read

SHEET = "Name: Søren “Zoë”\nGrit: 3\n"
SOREN = Hero("Søren “Zoë”", grit=3)


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_read_without_a_note(encoding):
    assert read(SHEET.encode(encoding)) == (SOREN, [])


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_its_byte_order_mark(encoding):
    assert read(f"\ufeff{SHEET}".encode(encoding)) == (SOREN, [])
    with pytest.raises(Refusal, match="UTF-16 without a byte order mark"):
        read(SHEET.encode(encoding))


@pytest.mark.parametrize("name", ["é日o", "}🎲مΕ", "Ãا🎲", "Zoë"])
def test_utf_8_is_never_taken_for_anything_else(name):
    assert files.text_of(f"Name: {name}".encode()) == (f"Name: {name}", [])


def test_windows_1252_is_assumed_with_a_note():
    hero, [note] = read(SHEET.encode("cp1252"))
    assert hero == SOREN
    assert "Windows-1252" in note.message


def test_word_tables_are_read_across_and_down():
    document = docx.Document()
    for rows in ([("Name", "Ada", "Grit:", "3")], [("Soft", "Hard"), ("1", "2")], [("Gear", "Rope\nLamp")]):
        table = document.add_table(0, len(rows[0]))
        for row in rows:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = text
    assert read(saved(document)) == (Hero("Ada", grit=3, wounds=Wounds(1, 2), gear=["Rope", "Lamp"]), [])


def test_tracked_changes_in_word_count_as_accepted():
    document = docx.Document()
    paragraph = document.add_paragraph("Name: ")
    for change, text in (("w:del", "Bob"), ("w:ins", "Ada")):
        paragraph._p.append(wrapper := docx.oxml.OxmlElement(change))
        wrapper.append(paragraph.add_run(text)._r)
    assert read(saved(document))[0].name == "Ada"


def test_rtf_tables_and_emoji_are_read():
    typed = rb"{\rtf1\ansi Name\cell Ada | \u-10179?\u-8704?\cell\row Grit\cell 3\cell\row}"
    assert read(typed) == (Hero("Ada | 😀", grit=3), [])


def test_markdown_keeps_its_words_and_its_line_numbers():
    typed = "**Name**: *Ada*\n\n| Soft | Hard |\n|---|---|\n| 1 | 2 |\n\nSee [this](http://example.com)\n"
    hero, [note] = read(typed, "ada.md")
    assert hero == Hero("Ada", ["See this (http://example.com)"], wounds=Wounds(1, 2))
    assert note.place == "line 7"


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: b"x" * 5_300_000, "over 5 MB"),
        (lambda: zipped("word/document.xml", b" " * 53_000_000), "50 MB at most"),
        (lambda: zipped("mimetype", "something else"), "no Word document"),
        (lambda: saved(docx.Document())[:2000], "damaged"),
        (lambda: b"%PDF-1.7", "for printing"),
        (lambda: rb"{\rtf1 \u99999999?}", "damaged RTF"),
        (lambda: bytes(range(256)) * 9, "not text"),
    ],
)
def test_a_file_that_cannot_be_a_sheet_is_refused_with_the_cause(make, says):
    with pytest.raises(Refusal, match=says):
        read(make())
