import csv

import pytest

from elsewhen.notation.chart import as_csv, chart, compare
from elsewhen.refusal import Refusal


@pytest.mark.parametrize(
    ("view", "labels", "two", "three"),
    [
        ("exactly", ("1", "2", "3", "4"), (0.5, 0.5, 0, 0), (0, 0.25, 0.5, 0.25)),
        ("at-least", ("≥ 1", "≥ 2", "≥ 3", "≥ 4"), (1, 0.5, 0, 0), (1, 1, 0.75, 0.25)),
        ("at-most", ("≤ 1", "≤ 2", "≤ 3", "≤ 4"), (0.5, 1, 1, 1), (0, 0.25, 0.75, 1)),
    ],
)
def test_expressions_share_one_axis(view, labels, two, three):
    columns = compare(["d2", "2d2 # pair"])
    drawn = chart(columns, view)
    assert (drawn.labels, drawn.notes) == (labels, ())
    assert [(bars.name, bars.chances) for bars in drawn.series] == [("d2", two), ("pair", three)]
    heading, *rows = csv.reader(as_csv(columns, view).splitlines())
    assert heading == [view.replace("-", " "), "d2", "pair"]
    assert [tuple(map(float, row)) for row in rows] == list(zip((1, 2, 3, 4), two, three, strict=True))


def test_many_totals_share_bars_and_the_chart_says_so():
    drawn = chart(compare(["d100"]), most_bars=12)
    assert drawn.labels[:2] + drawn.labels[-1:] == ("1 to 9", "10 to 19", "100")
    assert drawn.series[0].chances == pytest.approx([0.09, *[0.1] * 9, 0.01])
    assert drawn.notes == ("Each bar covers up to 10 totals.",)


def test_a_bar_for_at_least_counts_the_tail_that_is_not_drawn():
    drawn = chart(compare(["d6!"]), "at-least")
    assert dict(zip(drawn.labels, drawn.series[0].chances, strict=True))["≥ 19"] == pytest.approx(1 / 216)
    assert drawn.notes == ("Not drawn: totals above 27 (<0.1%).",)


@pytest.mark.parametrize("text", ["1000d6", "d100*d100", "50d6!-50d6!", "d6*1000000+d100"])
def test_thousands_of_totals_fit_and_little_is_left_out(text):
    drawn = chart(compare([text]))
    assert len(drawn.labels) <= 40
    assert 0.999 <= sum(drawn.series[0].chances) <= 1 + 1e-12


def test_totals_far_apart_get_a_bar_each():
    assert chart(compare(["d3*1000"])).labels == ("1000", "2000", "3000")


def test_no_heading_is_a_formula_in_a_spreadsheet():
    columns = compare(["-d4", "+d4", 'd4 # =SUM(1,"2")', "d4 # @a"])
    assert next(csv.reader(as_csv(columns).splitlines()))[1:] == ["'-d4", "'+d4", '\'=SUM(1,"2")', "'@a"]


@pytest.mark.parametrize("count", [0, 9])
def test_a_chart_takes_one_to_eight_expressions(count):
    with pytest.raises(Refusal, match="1 to 8"):
        compare(["d6"] * count)
