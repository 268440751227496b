"""Commands made from actions, shown with the example game, which has no command-line code of its own."""

import os
import subprocess
import sys

import click
import pexpect
import pytest
from click.testing import CliRunner

from elsewhen.cli import main


def commands(group=main, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield " ".join((*path, name))
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))


def process(line, **environment):
    command = [sys.executable, *line.split()]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True, check=True)


def terminal(line, **environment):
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | environment
    return pexpect.spawn(sys.executable, ["-m", "elsewhen", *line.split()], env=environment, encoding="utf-8")


def test_a_roll_is_printed_under_its_chance(cli):
    assert cli.text("lantern venture --oil 1 --dark 8 --dice 3,4 --choose burn").splitlines() == [
        "Venture",
        "Chance of success: 58.3%",
        "Wick d6: 3",
        "Flame d6: 4",
        "Light 8, with Nerve 1.",
        "The Dark of 8 gives way.",
    ]


def test_odds_are_exact_and_assume_best_play(cli):
    odds = cli("lantern venture --oil 1 --dark 7 --odds")
    assert (odds["exact"], odds["error"]) == ({"success": "13/18", "failure": "5/18"}, 0)
    assert odds["means"]["burnt"] == pytest.approx(5 / 6)
    assert cli("lantern venture --dark 1 --odds")["exact"] == {"success": "1/1"}


def test_odds_are_drawn_as_bars(cli):
    assert cli.text("lantern venture --dark 5 --odds").splitlines()[0] == f"Success  {'█' * 16:32}    50%  1/2"


def test_a_seed_repeats_a_roll(cli):
    rolls = [cli(f"lantern venture --seed {seed}")["facts"]["light"] for seed in [*range(12)] * 2]
    assert rolls[:12] == rolls[12:] and len(set(rolls)) > 2


def test_a_table_varies_two_parameters(cli):
    table = cli("lantern venture --vary dark=4,7 --vary nerve=0..1")["table"]
    assert table == [["Dark \\ Nerve", "0", "1"], ["4", 3 / 6, 4 / 6], ["7", 0, 1 / 6]]


@pytest.mark.parametrize(("wanted", "dark"), [("60%", 4), ("0.5", 5), ("100", 2), ("1%", 8)])
def test_the_target_number_nearest_to_a_chance_is_found(cli, wanted, dark):
    assert cli(f"lantern venture --aim {wanted}")["means"] == {"dark": dark}


def test_a_target_number_that_helps_as_it_rises_is_found_too(cli):
    assert cli("shifter shift --level 2 --stability 15 --no-speciality --aim 85")["means"] == {"modifier": -2}


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("lanturn", "did you mean lantern?"),
        ("lantern ventur", "did you mean venture?"),
        ("lantern venture --drak 3", "--dark"),
        ("lantern venture --dark 21", "from 1 to 20"),
        ("lantern venture --rule flame", "needs a name and a value"),
        ("lantern venture --rule flam=8", "did you mean flame?"),
        ("lantern venture --rule flame=", "from 4 to 12"),
        ("lantern venture --odds --dice 3", "--odds rolls nothing"),
        ("lantern venture --dice 3 --dice 4", "too many dice"),
        ("lantern venture --vary dark=1..999", "400 cells"),
        ("lantern venture --aim often", "'often' is not a chance"),
        ("lantern venture --pack missing.toml", "missing.toml"),
        ("lantern refill --who Wren", "no campaign yet"),
        ("--nonsense", "--nonsense"),
    ],
)
def test_bad_input_gets_one_line_that_says_what_would_work(cli, line, says):
    said = cli.refusal(line)
    assert says in said and said.count("\n") == 1


def test_every_help_has_an_example(cli):
    assert [line for line in ["", *commands()] if f"  elsewhen {line}" not in cli.text(f"{line} --help")] == []


def test_the_tour_plays_each_game_through_its_commands(cli):
    tour = cli.text("tour")
    assert all(words in tour for words in ("Black 7", "= 21", "37.5%"))


def test_the_version_is_told(cli):
    assert cli.text("--version").startswith("elsewhen, version 0.")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("lant", "lantern"),
        ("lantern ven", "venture"),
        ("lantern venture --da", "--dark"),
        ("specter act --die d10", "d10"),
    ],
)
def test_the_shell_can_complete(cli, monkeypatch, typed, offered):
    assert "_ELSEWHEN_COMPLETE" in cli.text("completion zsh")
    monkeypatch.setenv("_ELSEWHEN_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"elsewhen {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert cli.text("").splitlines() == [f"plain,{offered}"]


def test_a_plain_roll_loads_no_heavy_library_and_no_other_game():
    loaded = process("-X importtime -m elsewhen continuum check --pool 3 --difficulty 9").stderr
    assert "games.continuum" in loaded
    assert [
        name for name in ("numpy", "sqlalchemy", "jinja2", "games.shifter", "games.specter") if name in loaded
    ] == []


def test_a_stream_that_lacks_a_character_does_not_crash():
    assert "K? +3" in process("-m elsewhen shifter task --level 1 --cards KS", PYTHONIOENCODING="cp1252").stdout


def test_a_terminal_asks_for_answers_and_missing_dice():
    child = terminal("lantern venture --oil 1 --dark 8 --dice 3")
    for expected, typed in (
        ("Burn it +50%", "what"),
        ("no answer 'what'", "b"),
        ("1d6 for Flame", "7"),
        ("no '7'", "4"),
    ):
        child.expect(expected)
        child.sendline(typed)
    child.expect_exact("\x1b[32m\x1b[1mThe Dark of 8 gives way.")


def test_no_color_is_respected_on_a_terminal():
    shown = terminal("lantern venture --odds", NO_COLOR="1").read()
    assert "Success" in shown and "\x1b" not in shown


def test_a_terminal_is_warned_and_a_script_is_not(cli):
    cli("new Lamps --game continuum --demo")
    hurt = "continuum hurt --target Dilys --points 1 --secret"
    before = cli("log")["entries"]
    child = terminal(hurt)
    child.expect("cannot be kept secret")
    child.sendline("no")
    child.expect("Nothing was done")
    assert cli("log")["entries"] == before
    assert cli(hurt)["action"] == "hurt"


def test_a_question_shows_what_tells_its_answers_apart(cli):
    cli("new Fog --game specter --demo")
    shown = cli.text("specter act --who Ilse --verb move --difficulty 5 --dice 2 --wait")
    assert "Clutches spent 1" in next(line for line in shown.splitlines() if " exploit " in line)


def test_words_after_a_colon_describe_an_answer(monkeypatch):
    monkeypatch.setattr("elsewhen.cli.options.may_ask", lambda as_json: True)
    line = ["lantern", "venture", "--oil", "1", "--dice", "2,5", "--attempt", "I climb"]
    said = CliRunner().invoke(main, line, input="b: Oil: All of it\n").stdout
    assert said.index("“I climb”") < said.index("Wick") < said.index("“Oil: All of it”") < said.index("Flame")
