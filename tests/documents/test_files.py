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


BOX = rb"{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt \pard Grit: 3\par}}{\shprslt{\*\do{\dptxbxtext Grit: 3\par}}}}"
RTF = {
    "tracked changes": rb"Name: Ada\par Grit: {\deleted 1\emdash 2}{\revised 3}",
    "a deleted line break": rb"Name: A{\deleted\par}da\par Grit: 3",
    "hidden text": rb"Name: Ada{\v  the spy}\par Grit: \v 1\u233?\v0 3",
    "hidden text ended by plain": rb"Name: Ada\par Grit: \v\strike 1\strike0 2\plain 3",
    "a text box in mid-line": rb"Name: A" + BOX + rb"da\par",
    "an old text box": rb"{\*\do\dptxbx{\dptxbxtext Grit: 3\par}}Name: Ada",
    "a picture": rb"Name: Ada{\pict\bin3 }{\}\par Grit: 3",
    "TextEdit's line ends": b"Name: Ada\\\nGrit: 3\\\r\n",
}


@pytest.mark.parametrize("body", RTF.values(), ids=RTF)
def test_rtf_is_read_as_a_word_processor_shows_it(body):
    assert read(rb"{\rtf1\ansi " + body + b"}") == (Hero("Ada", grit=3), [])


@pytest.mark.parametrize(
    ("head", "typed", "name"),
    [
        (rb"\ansicpg1251", "Иван".encode("cp1251"), "Иван"),
        (rb"\ansicpg1251{\fonttbl{\f0\fcharset1 A;}}\f0", "Иван".encode("cp1251"), "Иван"),
        (rb"\ansicpg932", rb"\'83e\'83c", "テツ"),
        (rb"\ansicpg1252{\fonttbl{\f1\fcharset204 A;}}", rb"{\f1 \'df} Zo\'eb", "Я Zoë"),
        (b"", "Zoë’s".encode("cp1252"), "Zoë’s"),
    ],
)
def test_rtf_bytes_are_read_in_the_code_page_of_their_font_or_file(head, typed, name):
    assert read(rb"{\rtf1\ansi" + head + b" Name: " + typed + b"}")[0].name == name


def test_a_line_break_in_a_textedit_cell_stays_in_the_cell():
    typed = b"{\\rtf1 \\intbl Name\\cell Gear\\cell\\row\\intbl Ada\\cell Rope\\\nLamp\\cell\\row}"
    assert files.text_of(typed)[0] == "Name\tGear\t\nAda\tRope\vLamp\t\n"


def run(text, formats=""):
    return f"<w:r><w:rPr>{formats}</w:rPr><w:t>{text}</w:t></w:r>"


def control(content, properties="<w:showingPlcHdr/>"):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


WORD = {
    "hidden text": run("Ada") + run("spy", "<w:vanish/>"),
    "a hidden style": run("Ada", '<w:rStyle w:val="Aside"/><w:vanish w:val="0"/>')
    + run("spy", '<w:rStyle w:val="Aside"/>'),
    "an unfilled control": control(run("Ada"), "") + control(run("Click to enter text")),
    "an unfilled paragraph": run("Ada") + "</w:p>" + control(f"<w:p>{run('Click to enter text')}</w:p>") + "<w:p>",
    "a deleted line break": "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>" + run("A") + "</w:p><w:p>" + run("da"),
    "a text box in mid-line": f"{run('A')}<w:r><w:txbxContent><w:p>{run('Grit: 1')}</w:p></w:txbxContent></w:r>"
    + run("da"),
}


@pytest.mark.parametrize("xml", WORD.values(), ids=WORD)
def test_word_is_read_as_word_prints_it(xml):
    document = docx.Document()
    document.styles.add_style("Aside", docx.enum.style.WD_STYLE_TYPE.CHARACTER).font.hidden = True
    body = f"<w:body {docx.oxml.ns.nsdecls('w')}><w:p>{run('Name: ')}{xml}</w:p></w:body>"
    document.element.body.extend(docx.oxml.parse_xml(body))
    assert read(saved(document)) == (Hero("Ada"), [])


def test_json_copied_from_a_chat_loses_its_fence():
    assert files.text_of(b'```json\n{"version": 1}\n```\n') == ('{"version": 1}\n', [])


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
        (lambda: b'// Ada\n{"format": "elsewhen-sheet"}', "remove the comment"),
        (lambda: b"%PDF-1.7", "for printing"),
        (lambda: rb"{\rtf1 \u99999999?}", "damaged RTF"),
        (lambda: bytes(range(256)) * 9, "not text"),
    ],
)
def test_a_file_that_cannot_be_a_sheet_is_refused_with_the_cause(make, says):
    with pytest.raises(Refusal, match=says):
        read(make())
