from pathlib import Path

import pytest

from tests.databases import database, postgres  # noqa: F401

AGNES = "---\r\naliases: [Aggie]\r\n---\r\nAt the café. [[Quay]] [[Nowhere]]\r\n\r\n> [!secret]\r\n> A spy.\r\n"


@pytest.fixture
def players(cli):
    cli("new Canals --game continuum --demo")
    Path("vault/People").mkdir(parents=True)
    Path("vault/People/Agnes.md").write_bytes(AGNES.encode())
    Path("vault/Quay.md").write_text("[[aggie]]")
    Path("vault/theme.mp3").write_text("")
    imported = cli("pages import vault")
    assert (imported["added"], [each["file"] for each in imported["left_out"]]) == (2, ["theme.mp3"])
    return [f'"{sheet["name"]}"' for sheet in cli("show")["characters"][:2]]


def test_a_page_is_shared_and_its_secret_revealed_to_one_player(cli, players):
    first, second = players
    assert cli.refusal(f"pages show Agnes --as {first}").startswith("There is no page 'Agnes'.")
    cli(f"pages share Agnes --to {first}")
    assert cli(f"pages show people/agnes --as {first}") == {
        "problems": [],
        "title": "Agnes",
        "folder": "People",
        "text": "At the café. [[Quay]] [[Nowhere]]\n",
        "links": [],
        "missing": ["Quay", "Nowhere"],
        "backlinks": [],
    }
    assert "Agnes" not in [page["title"] for page in cli(f"pages list --as {second}")["pages"]]
    cli("pages share Agnes")
    cli(f"pages reveal Agnes 1 --to {second}")
    assert [len(cli(f"pages search CAFE spy --as {who}")["found"]) for who in players] == [0, 1]


def test_a_page_is_written_renamed_and_exported(cli, players):
    Path("inn.md").write_text("Near the [[Quay]].")
    cli("pages write Places/Inn --file inn.md")
    cli("pages rename Quay Harbour")
    assert cli("pages show Harbour")["backlinks"] == ["Agnes", "Inn"]
    cli("undo")
    cli("pages export out")
    assert Path("out/People/Agnes.md").read_bytes() == AGNES.encode()
    assert Path("out/Places/Inn.md").read_text() == "Near the [[Quay]]."
    cli("pages delete Inn")
    Path("long.md").write_text("x" * 500_001)
    assert "long.md: It has 500,001 characters" in cli.refusal("pages write Long --file long.md")


def test_the_recap_a_handout_and_the_book_are_made(cli, players):
    cli('say "The tide turns"')
    assert "The tide turns" in cli("pages recap")["text"]
    cli("pages handout Agnes agnes.pdf --style dossier")
    cli("pages book book.pdf --secrets")
    assert [Path(name).read_bytes()[:4] for name in ("agnes.pdf", "book.pdf")] == [b"%PDF"] * 2
