import subprocess
import sys

import pytest

from elsewhen.chance.live import Live, Script
from elsewhen.notation import parse
from elsewhen.refusal import Refusal
from elsewhen.report import Dice, Verdict


def rolled(text, *dice):
    live = Live(Script(dice=dice))
    roll = parse(text).roll(live)
    live.finish()
    return roll


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("2d6!!kh1", (6, 6, 6, 2, 1), 13),  # Extra dice come a handful at a time: 6+6+1 and 6+2.
        ("2d6!cs=6", (6, 1, 6, 3), 2),
        ("2d6!!cs=6", (6, 1, 6, 3), 0),
        ("2d6kl1!", (6, 2), 2),
        ("2d6!kl1", (6, 2, 1), 1),
        ("3d6kh2ro<4", (1, 2, 5, 1), 6),
        ("3d6ro<4kh2", (1, 2, 5, 1, 3), 8),
        ("d6min6!", (2, 3), 9),
        ("d6!min6", (2,), 6),
        ("d6!!max8", (6, 5), 8),
        ("2d6rr<3", (1, 2, 2, 5, 4), 9),
        ("2dF!", (1, 0, 1, -1), 1),
        ("2d6kh5", (1, 2), 3),
        ("2d6dl5", (1, 2), 0),
        ("0d6+1", (), 1),
        ("d6!+d4", (6, 5, 4), 15),
        ("-d8/2", (7,), -4),
        ("10-d4-3", (2,), 5),
        ("(d20+5>=15)*2d6", (10, 3, 4), 7),
    ],
)
def test_modifiers_apply_from_left_to_right_and_dice_come_term_by_term(text, dice, total):
    assert rolled(text, *dice).total == total


@pytest.mark.parametrize(
    ("text", "dice", "shown"),
    [
        ("4d6kh3", (1, 5, 3, 6), "4d6: (1) 5 3 6 = 14"),
        ("2d6ro1[fire]", (1, 4, 2), "fire 2d6: (1) 4, +2 = 6"),
        ("2d6!!kl1", (6, 3, 2), "2d6: (6) 3, +(2) = 3"),
        ("2d6min2", (1, 4), "2d6: 1 4 = 6"),
        ("3d10cs>7", (8, 2, 10), "3d10: 8 2 10 = 2"),
    ],
)
def test_a_roll_shows_every_face_and_which_do_not_count(text, dice, shown):
    assert [str(part) for part in rolled(text, *dice).parts if isinstance(part, Dice)] == [shown]


def test_a_roll_shows_its_comment_reading_and_working():
    roll = rolled("(1d8[fire]+2)*2 >= 12 # burn it", 4)
    assert str(roll).splitlines() == [
        "“burn it”",
        "Read as: 1 if ((1d8 [fire] plus 2) times 2) is at least 12, otherwise 0",
        "fire d8: 4",
        "(4 [fire] + 2) × 2 ≥ 12",
        "Yes: 1",
    ]
    assert roll.parts[-1] == Verdict("Yes: 1", "good")


def test_dice_that_come_to_a_division_by_zero_are_refused():
    with pytest.raises(Refusal, match="division by zero"):
        rolled("d6/(d2-1)", 3, 1)


def test_rolling_loads_none_of_the_arithmetic_for_odds():
    program = "import sys, elsewhen; elsewhen.roll('4d6!kh3').text; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "sqlalchemy", "elsewhen.notation.odds", "elsewhen.chance.series"} & set(loaded)
