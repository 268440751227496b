from pathlib import Path

import pytest

BRUCE = "PC Name: Bruce\nTraits:\nParkour ({})\nChess (2) - exceptional\nHealth: 12\n"


@pytest.fixture
def bruce(cli):
    Path("bruce.txt").write_text(BRUCE.format(3))


def test_check_gives_the_game_the_character_and_what_follows_from_it(cli, bruce):
    expect = {"game": "continuum", "valid": True, "character": {"name": "Bruce", "dice_spent": 7, "heal_rate": 2}}
    cli.check({"run": "sheet check bruce.txt", "expect": expect})


def test_a_broken_rule_is_status_1_with_its_line(cli):
    Path("six.txt").write_text(BRUCE.format(6))
    assert "Error (line 3): Parkour" in cli.text("sheet check six.txt", status=1)


def test_a_ruling_changes_the_verdict(cli, bruce):
    assert not cli("sheet check bruce.txt --rule trait-dice=6", status=1)["valid"]


def test_a_seed_repeats_a_character_and_the_printed_sheet_can_be_read(cli):
    made = cli("sheet new specter --random --seed 4 --name Ada")["character"]
    Path("ada.txt").write_text(cli.text("sheet new specter --random --seed 4 --name Ada"), "utf-8")
    assert cli("sheet check ada.txt")["character"] == made
    assert made["name"] == "Ada"


def test_converting_through_every_format_changes_nothing(cli, bruce):
    for old, new in (("bruce.txt", "b.RTF"), ("b.RTF", "b.md"), ("b.md", "b.json"), ("b.json", "b.txt")):
        cli(f"sheet convert {old} {new}")
    assert cli("sheet show b.txt")["character"] == cli("sheet check bruce.txt")["character"]


@pytest.mark.parametrize(
    "command",
    ["sheet new lantern --random -o mine.txt", "sheet convert bruce.txt mine.txt", "sheet blank lantern -o mine.txt"],
)
def test_no_file_is_overwritten_without_leave(cli, bruce, command):
    Path("mine.txt").write_text("mine")
    assert "--force" in cli.refusal(command)
    assert Path("mine.txt").read_text() == "mine"
    cli(f"{command} --force")
    assert "Name:" in Path("mine.txt").read_text()


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("sheet check missing.txt", "missing.txt"),
        ("sheet check bruce.txt --game chess", "'chess'"),
        ("sheet convert bruce.txt bruce.docx", ".rtf"),
        ("sheet new shifter", "--random"),
    ],
)
def test_refusals_say_what_would_work(cli, bruce, command, says):
    assert says in cli.refusal(command)
