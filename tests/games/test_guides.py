"""The guides fit one sheet, and their figures, examples and buttons are the product's own."""

import io
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import elsewhen
from elsewhen.table import find_game, plain_text, read_guide

GAMES = ("shifter", "continuum", "specter")
each_guide = pytest.mark.parametrize(("game", "reader"), [(g, r) for g in GAMES for r in ("gm", "player")])


def guide(game, reader):
    return read_guide(find_game(game), reader)


def cells(game, reader, corner):
    """Each cell of the table with this first heading, after the labels of its row and column."""
    tables = (node for node in guide(game, reader).page.walk() if node.kind == "table")
    texts = ([[plain_text(cell).replace("−", "-") for cell in row.children] for row in t.children] for t in tables)
    [(head, *rows)] = [each for each in texts if each[0][0] == corner]
    return [(row[0], column, cell) for row in rows for column, cell in zip(head[1:], row[1:], strict=True)]


def in_percent(cli, roll):
    return str(int(100 * cli(f"{roll} --odds")["chance"] + 0.5))


@each_guide
@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_a_guide_is_one_sheet_from_its_title_to_its_credit(game, reader, paper, size):
    found = guide(game, reader)
    [page] = PdfReader(io.BytesIO(found.pdf(paper))).pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    printed = re.sub(r"\W", "", page.extract_text()).casefold()
    for words in (found.title, plain_text(found.page)[-30:], find_game(game).credit):
        assert re.sub(r"\W", "", words).casefold() in printed


def test_shifters_tables_are_our_odds_and_results(cli):
    for cards, above, cell in cells("shifter", "gm", "Above their level by"):
        speciality = "--speciality" * (cards == "Two cards")
        assert cell == in_percent(cli, f"shifter task --level 3 --difficulty {3 + int(above)} {speciality}")
    for _, margin, cell in cells("shifter", "gm", "Level less Difficulty"):
        odds = cli(f"shifter shift --level 3 --difficulty {3 - int(margin)} --stability 100 --odds")
        assert int(cell) == round(odds["means"]["loss"])
    for colour, rank, cell in cells("shifter", "player", "Card"):
        card = rank.removeprefix("2–") + {"Black": "S", "Red": "H"}[colour]
        assert cli(f"shifter task --level 0 --cards {card}")["facts"]["level"] == int(cell)
    for _, level, cell in cells("shifter", "player", "Final level"):
        difficulty = 3 - int(re.match(r"-?\d", level)[0])
        result = cli(f"shifter shift --level 3 --difficulty {difficulty} --stability 100 --cards 2S,3S")
        assert result["facts"]["loss"] == int(cell)


def test_continuums_table_is_our_odds(cli):
    for dice, difficulty, cell in cells("continuum", "gm", "Difficulty"):
        whole = in_percent(cli, f"continuum check --pool {dice[0]} --difficulty {difficulty}")
        assert cell == {"0": "<1", "100": ">99"}.get(whole, whole)


def test_specters_table_is_our_odds(cli):
    for dice, difficulty, cell in cells("specter", "gm", "Difficulty"):
        roll = f"specter act --die {dice.replace(', Block', ' --block')}"
        roll += f" --difficulty {difficulty}" * (difficulty != "None")
        assert cell == " / ".join(in_percent(cli, f"{roll} --clutch {clutches}") for clutches in (0, 1))


@pytest.mark.parametrize(
    ("roll", "words"),
    [
        ("shifter task --level 3 --difficulty 4 --cards QS", "“Black {level}”"),
        ("continuum check --pool 3 --difficulty 10 --dice 6,1,2,4", "That makes {total},"),
        (
            "specter act --die d8 --difficulty 5 --block 2 --clutch 1 --dice 6,3 --choose advance",
            "Effort {effort}, less {block}, leaves {net}:",
        ),
    ],
)
def test_the_worked_examples_come_out_as_they_say(cli, roll, words):
    result = cli(roll)
    assert result["outcome"] == "success"
    assert all(words.format(**result["facts"]) in guide(roll.split()[0], reader).text for reader in ("gm", "player"))


@each_guide
def test_whatever_a_guide_says_to_tap_is_a_label_in_the_source(game, reader):
    source = Path(elsewhen.__file__).parent
    files = [*(source / "web").rglob("*.html"), *(source / "games" / game).rglob("*.py"), source / "engine/actions.py"]
    written = "\n".join(file.read_text("utf-8") for file in files).casefold()
    labels = [plain_text(node) for node in guide(game, reader).page.children[-1].walk() if node.kind == "strong"]
    assert labels
    assert [label for label in labels if not re.search(rf'[">]\W*{re.escape(label.casefold())}["<]', written)] == []


def test_the_terminal_shows_a_guide_or_writes_its_pdf(cli):
    assert cli.text("guide specter").startswith("Playing Specter\n")
    assert cli("guide shifter --gm -o run.pdf --paper letter")["file"] == "run.pdf"
    assert "Running Shifter" in PdfReader("run.pdf").pages[0].extract_text()
    assert "ends in .pdf" in cli.refusal("guide shifter -o run.docx")
    assert "Lantern comes with no guides." in cli.refusal("guide lantern")
