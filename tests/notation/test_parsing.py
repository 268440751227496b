import random

import pytest

from elsewhen.chance.live import Live, Script
from elsewhen.notation import parse
from elsewhen.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("D%", "1d100"),
        ("4df", "4dF"),
        ("4d6k3", "4d6, keeping the highest 3"),
        ("4d6 DL", "4d6, dropping the lowest"),
        ("4d6 kh3dl1", "4d6, keeping the highest 3, then dropping the lowest"),
        ("2d6ro < 3min2", "2d6, rerolling dice that show less than 3 once, then counting anything below 2 as 2"),
        ("d6rr1!", "1d6, rerolling dice that show 1 until none do, then rolling again on each 6 as another die"),
        ("d8!!", "1d8, rolling again on each 8 and adding to that die"),
        ("5d10cs >= 7", "5d10, counting the dice that show 7 or more"),
        ("4dFcs=-1", "4dF, counting the dice that show -1"),
        ("2+3×1d4", "2 plus (3 times 1d4)"),
        ("(2+3)*1d4", "(2 plus 3) times 1d4"),
        ("\ufeff 1d20\u00a0–\t2\r\n", "1d20 minus 2"),
        ("--1d4/2", "1d4 divided by 2 (rounded down)"),
        ("2d20kh-1", "(2d20, keeping the highest) minus 1"),
        ("1D8 [Fire]+2[STR]", "1d8 [Fire] plus 2 [STR]"),
        ("d20>10", "1 if 1d20 is more than 10, otherwise 0"),
        ("2d20kh>=15", "1 if (2d20, keeping the highest) is at least 15, otherwise 0"),
    ],
)
def test_an_expression_says_how_it_was_read(text, reading):
    assert parse(text).reading == reading


@pytest.mark.parametrize(
    "comment",
    ["kick the door", "dex save", "max damage", "rolls", "Dhampir", "2nd attack", "(stealth)", "with a +1 sword", "🎲"],
)
def test_words_after_a_space_are_a_comment(comment):
    expression = parse(f"1d20 {comment}")
    assert (expression.reading, expression.text, expression.comment) == ("1d20", "1d20", comment)


def test_a_comment_cannot_steer_a_terminal():
    assert parse("d6 # a\x1b[2J\udcffb").comment == "a [2J b"


@pytest.mark.parametrize(
    ("text", "place", "says"),
    [
        ("5d10>7", ">7", ["5d10cs>7", "(5d10)>7"]),
        ("5d10 >= 7 to hit", ">=", ["5d10cs>=7", "(5d10)>=7"]),
        ("1+4d6kh3>9", ">9", ["4d6kh3cs>9", "(1+4d6kh3)>9"]),
        ("d6!>4", ">4", ["explode", "(d6!)>4"]),
        ("2d6r<3", "r<3", ["ro<3", "rr<3"]),
        ("2d6 r1", "r1", ["ro1", "rr1"]),
        ("4d6d1", "d1", ["dl1"]),
        ("3d6x", "x", ["!"]),
        ("3d6 x 2", "x 2", ["*2"]),
        ("3d6fire", "fire", ["not known"]),
        ("3d6 min 2", "min", ["min2"]),
        ("1d20 5", "5", ["operator"]),
        ("1d8 1d6", "1d6", ["operator"]),
        ("2(1d6)", "(", ["operator"]),
        ("2d6 fire + 1d4 cold", "fire", ["1d8[fire]+1d6"]),
        ("1d6*1.5", ".5", ["whole number"]),
        ("2d", "d", ["sides"]),
        ("1+(2d6", "(", ["never closes"]),
        ("2d6)", ")", ["never opened"]),
        ("1d8[fire", "[", ["label"]),
        ("(2d6)kh1", "kh1", ["must follow dice"]),
        ("1<d6<4", "<4", ["second comparison"]),
        ("5d10cs>7!", "!", ["cs last"]),
        ("d6!!!", "!", ["second time"]),
        ("d6ro-1", "ro", ["below zero"]),
        ("d1!", "!", ["never end"]),
        ("d2rr<3", "rr", ["never end"]),
        ("d1000000rr>1", "rr", ["100,000 throws"]),
        ("1+3d0", "3d0", ["no sides"]),
        ("1d6/0", "0", ["division by zero"]),
        ("d1000001", "d1", ["1,000,000"]),
        ("5000d6+5001d6", "5001", ["10,000"]),
        ("(" * 51 + "1" + ")" * 51, "(1", ["50 levels"]),
    ],
)
def test_a_refusal_points_to_the_place_and_says_what_would_work(text, place, says):
    with pytest.raises(Refusal) as refused:
        parse(text)
    sentence, shown, pointer = str(refused.value).splitlines()
    assert shown[pointer.index("^") :].startswith(place)
    assert [words for words in says if words not in sentence] == []


@pytest.mark.parametrize(
    ("text", "total"),
    [("(" * 50 + "1" + ")" * 50, 1), ("1+" * 499 + "10", 509), ("-" * 999 + "1", -1), ("10000d1", 10000)],
    ids=["brackets", "characters", "signs", "dice"],
)
def test_an_expression_at_a_limit_rolls_and_has_odds(text, total):
    assert parse(text).roll(Live(Script())).total == total
    assert parse(text).odds().chances == {total: 1}


@pytest.mark.parametrize(("text", "says"), [("1+" * 500 + "1", "1,001 characters"), (" ", "no expression")])
def test_too_much_or_nothing_is_refused(text, says):
    with pytest.raises(Refusal, match=says):
        parse(text)


def test_any_text_is_rolled_or_cleanly_refused(many):
    pieces = [*"d!k+-*/()<>=[]# 0129%F.,x−×İ٣\n\0\ud800", "d6", "2d4", "3d6", "dF", "kh", "dl", "ro", "rr", "cs", "min"]
    rng, rolled = random.Random(1), 0
    for _ in range(20 * many):
        text = rng.choice(["", "4d6", "(d8"]) + "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        try:
            said = str(parse(text).roll(Live(Script(seed=1))))
            rolled += 1
        except Refusal as refusal:
            said = str(refusal)
        assert said.encode()
    assert rolled > many
