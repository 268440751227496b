from pathlib import Path

import pytest


@pytest.fixture
def lamps(cli):
    Path("wren.txt").write_text("Name: Wren\nNerve: 2\nOil: 3\n")
    cli("new Lamps --game lantern")
    cli("add wren.txt")
    return cli


def oil(cli, flags=""):
    return cli(f"show {flags}")["characters"][0]["oil"]


def test_a_roll_takes_its_numbers_from_the_sheet_and_is_applied_logged_and_undone(lamps):
    assert lamps("lantern venture --who wren --dice 1,1 --choose burn")["facts"]["light"] == 4
    assert lamps("lantern venture --who wren --nerve 0 --dice 1")["facts"]["light"] == 1
    assert [entry["action"] for entry in lamps("log")["entries"]] == ["add", "venture", "venture"]
    assert oil(lamps) == 2
    lamps("undo 2")
    assert oil(lamps) == 3
    assert "#2 Wren · Venture (undone, typed in" in lamps.text("log")


def test_a_roll_without_a_character_or_a_campaign_is_not_logged(lamps):
    lamps("lantern venture")
    assert len(lamps("log")["entries"]) == 1


def test_a_question_can_be_left_open_and_answered_later(lamps):
    assert lamps("lantern venture --who Wren --dice 1 --wait")["chances"] == {"no": 0, "burn": pytest.approx(4 / 6)}
    assert "Burn a measure" in lamps.text("show")
    assert lamps("answer burn --dice 3")["outcome"] == "success"
    assert "No question" in lamps.refusal("answer")


def test_as_shows_what_a_player_would_see(lamps):
    lamps("lantern venture --who Wren --dark 17 --hidden --dice 1")
    assert "17" in lamps.text("log") and "17" not in lamps.text("log --as Wren")
    assert lamps("log --as Wren")["entries"][-1]["outcome"] is None


def test_a_sheet_that_breaks_the_rules_needs_the_gms_leave(lamps):
    Path("bold.txt").write_text("Name: Bold\nNerve: 9\nOil: 3\n")
    assert not lamps("add bold.txt", status=1)["valid"]
    assert len(lamps("show")["characters"]) == 1
    assert "accepts the sheet" in lamps("add bold.txt --accept")["text"]


def test_a_character_is_taken_out_as_a_sheet_and_no_file_is_overwritten_unasked(lamps):
    lamps("set oil 1 --character Wren")
    assert "--force" in lamps.refusal("take Wren wren.txt")
    lamps("take Wren wren.txt --force")
    assert lamps("sheet check wren.txt")["character"]["oil"] == 1


def test_an_import_never_replaces_a_campaign(lamps):
    lamps("export lamps.json")
    lamps("set oil 1 --character Wren")
    assert "already" in lamps.refusal("import lamps.json")
    lamps("import lamps.json --name Before")
    assert (oil(lamps), oil(lamps, "-c lamps")) == (3, 1)


def test_campaigns_are_listed_renamed_archived_and_chosen(lamps):
    lamps("new Fog --game specter --rule sink-blocks=off")
    assert lamps("show")["rulings"]["sink_blocks"] == "off"
    assert "a campaign of specter" in lamps.refusal("lantern refill --who Wren")
    lamps("rename Mist")
    lamps("archive -c mist")
    lamps("use Lamps")
    assert [each["name"] for each in lamps("campaigns")["campaigns"]] == ["Lamps"]
    assert lamps.text("campaigns --all").splitlines()[1:] == [
        "Lamps     lantern  current",
        "Mist      specter  archived",
    ]
    assert "did you mean Lamps?" in lamps.refusal("show -c lumps")


def test_a_ruling_is_switched_in_either_spelling(lamps):
    for line, sides in (("rule flame 8", 8), ("rule flame=10", 10)):
        lamps(line)
        assert lamps("show")["rulings"] == {"flame": sides}


def test_a_ruling_can_be_switched_for_one_roll(lamps):
    roll = "lantern venture --who Wren --dark 15 --rule flame=12"
    assert lamps(f"{roll} --odds")["exact"]["success"] == "7/24"
    assert lamps(f"{roll} --dice 1 --wait")["chances"]["burn"] == pytest.approx(1 / 12)
    assert "ruling flame=12" in lamps("answer burn --dice 12")["text"]
    assert lamps("show")["rulings"] == {"flame": 6}


def test_words_cannot_steer_the_terminal(lamps):
    lamps("say '\x1b]0;title\x07hello' --who Wren")
    assert "hello" in lamps.text("log") and "\x1b" not in lamps.text("log")


@pytest.mark.parametrize("game", ["shifter", "continuum", "specter"])
def test_a_demo_can_be_shown_whole_and_sheet_by_sheet(cli, game):
    cli(f"new Demo --game {game} --demo")
    first = cli("show")["characters"][0]["name"]
    assert "(hidden)" in cli.text("show") and "(hidden)" not in cli.text(f'show --as "{first}"')
    assert cli.text(f'show "{first}"').count("\n") > 10
