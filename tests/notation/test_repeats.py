"""Several rolls in one expression, and hints for spellings that other rollers read differently."""

from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import pytest

from elsewhen.chance.live import Live, Script
from elsewhen.notation import chart, parse
from elsewhen.refusal import Refusal


def rolled(text, *dice):
    result = parse(text).roll(live := Live(Script(dice=dice)))
    live.finish()
    return result


@pytest.mark.parametrize(
    ("text", "dice", "totals"),
    [
        ("2x4d6kh3", [1, 5, 3, 6, 2, 2, 2, 1], [14, 6]),
        ("2#4d6kh3", [1, 5, 3, 6, 2, 2, 2, 1], [14, 6]),
        ("3 X d6+1", [1, 2, 3], [2, 3, 4]),
        ("2x(1d4+1)*2", [1, 4], [4, 10]),
        ("2x1d6!", [6, 1, 2], [7, 2]),
        ("1d20+5; 2d6", [10, 3, 4], [15, 7]),
        ("1d20+5 ; 2d6", [10, 3, 4], [15, 7]),
        ("1d20 to hit; 2x1d6 damage;3", [10, 3, 4], [10, 3, 4]),
        ("1d20;3", [10], [10, 3]),
        ("3x1d20>=11", [10, 11, 20], [0, 1, 1]),
        ("2×1d6", [4], [8]),
        ("6 # six", [], [6]),
        ("1d8[a;b]", [8], [8]),
        ("1d20 hide; then run", [7], [7]),
        ("1d20 # hit; 2d6", [7], [7]),
        ("/r 1d20+1", [7], [8]),
        ("!roll 2x1d4", [1, 2], [1, 2]),
        ("/ROLL d6", [5], [5]),
    ],
)
def test_each_roll_has_its_own_dice_and_total(text, dice, totals):
    result = rolled(text, *dice)
    assert (result.totals, result.total) == (totals, sum(totals))


def test_several_rolls_show_their_working():
    assert str(rolled("2x1d20+5 to hit; 2d6", 10, 3, 1, 2)).splitlines() == [
        "“to hit”",
        "Read as: 2 rolls of 1d20 plus 5",
        "d20: 10",
        "10 + 5 = 15",
        "d20: 3",
        "3 + 5 = 8",
        "Read as: 2d6",
        "2d6: 1 2 = 3",
        "Totals: 15, 8, 3 (26 in all)",
    ]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("101x1d6", "1 to 100"),
        ("100x1d6; 1d6", "1 to 100"),
        ("0x1d6", "no rolls"),
        ("100x101d6", "10,000"),
        ("100x100d100rr<100", "100,000 throws"),
        ("1d6;", "ends too soon"),
        ("1d20, 2d6", "write ;"),
        ("4d6 x6", "6x before the dice"),
        ("1d20adv", "2d20kh1"),
        ("/r", "no expression"),
    ],
)
def test_limits_hold_for_all_the_rolls_together_and_slips_get_a_hint(text, says):
    with pytest.raises(Refusal, match=says):
        parse(text)


def test_a_hundred_rolls_are_allowed():
    assert parse("100x100d1").roll(Live(Script())).totals == [100] * 100


@pytest.mark.parametrize("text", ["6x4d6kh3", "4d6kh3; 1d6"])
def test_odds_take_one_roll(text):
    with pytest.raises(Refusal, match="odds take one roll; try '4d6kh3'"):
        parse(text).odds()


@pytest.mark.parametrize(
    ("text", "mean", "offers"),
    [
        ("1d20 adv", 10.5, "2d20kh1"),
        ("d20+5 with Advantage", 15.5, "2d20kh1+5"),
        ("1d20 dis", 10.5, "2d20kl1"),
        ("d66", 33.5, "d6*10+d6"),
        ("1D666", 333.5, "d6*100+d6*10+d6"),
        ("4d6 drop lowest", 14, "4d6dl1"),
        ("3d6 exploding", 10.5, "3d6!"),
        ("2d6 reroll 1s", 7, "2d6ro1"),
        ("5d10 t7", 27.5, "cs>=7"),
        ("1d20 and 2d6", 10.5, "put ;"),
        ("1d20 # hit; 2d6", 10.5, "leave out the #"),
    ],
)
def test_a_spelling_that_others_read_differently_keeps_its_meaning_with_a_hint(text, mean, offers):
    assert parse(text).odds().mean == mean
    assert offers in str(parse(text).roll(Live(Script())))
    assert offers in chart.chart(chart.compare([text])).notes[0]


@pytest.mark.parametrize("text", ["1d20 # adv", "1d20 adventure", "1d20 disarm", "d660", "66d6", "1d20 keep watch"])
def test_a_plain_roll_gets_no_hint(text):
    assert parse(text).hints == []


@pytest.mark.parametrize(("text", "middle"), [("3d6", 10.5), ("3d6*2", Fraction(41, 2)), ("3d6-21", Decimal("-10.5"))])
def test_no_total_equals_a_fraction_and_half_lie_on_each_side_of_the_middle(text, middle):
    odds = parse(text).odds()
    assert (odds.at_most(middle), odds.exactly(middle), odds.at_least(middle)) == (0.5, 0, 0.5)
    assert odds.exact_at_least(middle) == Fraction(1, 2)


def test_a_total_may_be_any_number_and_nothing_else():
    odds = parse("3d6").odds()
    assert (odds.exactly(10.0), odds.at_most(inf), odds.at_least(-inf), odds.exactly(inf)) == (27 / 216, 1, 1, 0)
    assert parse("1d6!").odds().exact_at_least(6.5) == Fraction(1, 6)
    for ask in (odds.exactly, odds.at_least, odds.at_most, odds.exact_at_least):
        for total in ("10", None, nan, [10]):
            with pytest.raises(Refusal, match="not a number"):
                ask(total)
