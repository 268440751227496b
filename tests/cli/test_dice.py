import pytest
from click.testing import CliRunner

from elsewhen.cli import main


def test_an_expression_may_be_several_words_and_begin_with_a_minus(cli):
    assert cli("roll -4d6kh3 + 20 to dodge --dice 1,2,3,4")["total"] == 11
    assert cli("roll -2dF --dice -1,-1")["total"] == 2
    assert cli("odds -d4 --at-least -1")["exact"] == "1/4"


def test_several_rolls_give_their_totals_and_their_sum_in_a_campaign_too(cli):
    cli("new Night --game lantern --demo")
    for where in ("", "-c Night"):
        rolled = cli(f"roll '/r 2#2d6kh1; 1d4+1' --dice 1,5,6,2,3 {where}")
        assert (rolled["totals"], rolled["total"]) == ([5, 6, 4], 15)


def test_rolls_and_odds_both_show_a_hint(cli):
    assert "2d20kh1" in cli.text("roll 1d20 adv")
    assert "d6*10+d6" in cli.text("odds d66")
    assert "d6*10+d6" in cli("odds d66")["hints"][0]


def test_a_seed_repeats_a_roll(cli):
    assert cli("roll 20d20 --seed 7") == cli("roll 20d20 --seed 7") != cli("roll 20d20 --seed 8")


def test_a_comparison_is_rolled_under_its_chance(cli):
    lines = cli.text("roll 'd20+5 >= 15' --dice 9").splitlines()
    assert (lines[0], lines[-1]) == ("Chance of success: 55%", "No: 0")


def test_a_roll_does_not_wait_for_a_costly_chance(cli):
    assert "Chance" not in cli.text("roll '(100d1000000) > 5'")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("roll 3d6 --dice 1,2", "add 1d6 for 3d6"),
        ("roll 2d6! --dice 6,2", "add 1d6 for the explosions of 2d6"),
        ("roll d6 --dice 1,2", "too many"),
        ("roll d6[fire] --dice 7", "d6 for fire has no '7'"),
        ("roll d6 --dice 1 --odds", "--odds rolls nothing"),
        ("odds d6 --csv --json", "--csv cannot go with --json"),
        ("odds d6 10000d1000000", "'10000d1000000' would take"),
    ],
)
def test_a_refusal_says_what_is_wrong(cli, line, says):
    assert says in cli.refusal(line)


def test_a_terminal_asks_for_missing_dice_until_it_has_them(monkeypatch):
    monkeypatch.setattr("elsewhen.cli.options.may_ask", lambda as_json: True)
    result = CliRunner().invoke(main, ["roll", "2d6!", "--dice", "6,2"], input="six\n9\n6\n4 4\n4\n")
    assert result.exit_code == 0, result.output
    assert result.stdout.endswith("2d6: 6 2, +6 +4 = 18\nTotal: 18\n")


def test_a_roll_in_a_campaign_is_logged_and_a_secret_one_is_kept_from_players(cli):
    cli("new Night --game lantern --demo")
    name = cli("show -c Night")["characters"][0]["name"]
    assert cli(f"roll 4d6kh3 --dice 1,5,3,6 -c Night --who '{name}'")["total"] == 14
    cli("roll 'd100 # ambush' -c Night --secret")
    assert "ambush" in cli.text("log -c Night")
    seen = cli.text(f"log -c Night --as '{name}'")
    assert "(1) 5 3 6 = 14" in seen
    assert "ambush" not in seen


def test_odds_in_json_keep_the_distribution_whatever_the_view(cli):
    odds = cli("odds 2d2 --view at-most --at-least 3")
    assert odds["distribution"] == {"2": 0.25, "3": 0.5, "4": 0.25}
    assert odds["cumulative"] == {"2": 0.25, "3": 0.75, "4": 1}
    assert (odds["mean"], odds["error"], odds["chance"], odds["exact"]) == (3, 0, 0.75, "3/4")
    assert cli("roll 2d2 --odds") == cli("odds 2d2")


def test_several_expressions_stand_side_by_side(cli):
    assert [each["mean"] for each in cli("odds d4 2d2")["expressions"]] == [2.5, 3]
    row = next(line for line in cli.text("odds d4 2d2").splitlines() if line.startswith("3"))
    _, quarter, first, half, second = row.split()
    assert (first, second) == ("25%", "50%")
    assert len(half) == pytest.approx(2 * len(quarter), abs=1)


def test_charts_fit_a_narrow_terminal(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "50")
    rows = [line for line in cli.text("odds 100d6 50d12 35d20 7d100").splitlines() if " to " in line and "%" in line]
    assert rows
    assert max(map(len, rows)) <= 50


def test_a_chance_in_the_far_tail_does_not_read_as_impossible(cli):
    assert cli.text("odds d6!+d6! --at-least 1000").endswith("at least 1000: <0.1%\n")


def test_csv_has_a_row_for_every_total(cli):
    assert cli.text("odds d2 --csv --view at-least") == "at least,d2\n1,1.0\n2,0.5\n"
