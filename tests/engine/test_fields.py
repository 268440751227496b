"""Each kind of parameter reads what people type, and reads back what it writes."""

import pytest

from elsewhen.engine import Flag, Levels, Many, Number, Pick, Refusal, Text

DIFFICULTY = Number("", 1, 50, {"Very Hard": 30})
SKILL = Pick("", {"sniper": "Sniper", "armed": "Armed Combat", "unarmed": "Unarmed Combat", "odd": "Café, Late"})


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        (DIFFICULTY, " +7 ", 7),
        (DIFFICULTY, "very-hard", 30),
        (Number("", -9, 9), "−6", -6),
        (Flag(""), "On", True),
        (Flag(""), False, False),
        (Text(""), " two\x1b  words\n", "two words"),
        (Text("", long=True), "two\r\nlines", "two\nlines"),
        (SKILL, "ARMED combat", "armed"),
        (SKILL, "cafe, late", "odd"),
        (Pick("", ["sword"], open=True), "Big Sword", "Big Sword"),
        (Many(Number("")), ["3, 2", 2], (3, 2, 2)),
        (Many(SKILL), ["Café, Late", "sniper"], ("odd", "sniper")),
        (Levels(SKILL), "Sniper 3, armed combat (2), unarmed: 0", {"sniper": 3, "armed": 2}),
        (Levels(Pick("", open=True)), {"Catch 22": "3"}, {"Catch 22": 3}),
    ],
)
def test_a_value_is_read_and_its_text_form_reads_back(field, typed, value):
    assert field.read(typed, None) == value
    assert field.read(field.write(value, None), None) == value


@pytest.mark.parametrize(
    ("field", "typed", "says"),
    [
        (DIFFICULTY, "51", "from 1 to 50"),
        (DIFFICULTY, "2.5", "whole number"),
        (DIFFICULTY, "9" * 5000, "whole number"),
        (DIFFICULTY, "vary hard", "did you mean Very Hard?"),
        (Flag(""), "perhaps", "yes or no"),
        (Text(""), "x" * 201, "200 characters"),
        (SKILL, "combat", "could be Armed Combat or Unarmed Combat"),
        (Many(Number(""), 2), "1,2,3", "2 at most"),
        (Levels(SKILL), "Sniper", "needs a number"),
        (Levels(SKILL), "Sniper 1, sniper 2", "comes twice"),
    ],
)
def test_a_bad_value_is_refused_with_what_would_work(field, typed, says):
    with pytest.raises(Refusal) as refusal:
        field.read(typed, None)
    assert says in str(refusal.value)
    assert len(str(refusal.value)) < 200
