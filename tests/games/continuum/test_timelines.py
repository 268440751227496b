def test_a_fate_point_is_spent_whatever_comes_of_it(group):
    group("fate --who Bill --blip 'An open door' --dice 4,3")
    group("fate --who Bill --blip 'A taxi' --dice 2,3")
    group("grant --target Bill --blip 'Rain'")
    assert group["Bill"]["fate"] == 2
    assert [blip["text"] for blip in group.cli("show")["world"]["blips"].values()] == ["An open door", "Rain"]
    group.cli("set fate 0 --character Bill")
    assert "no Fate points" in group.refusal("fate --who Bill")


def test_a_one_on_fate_is_owed_until_the_gm_brings_it(group):
    group("fate --who Bill --blip 'A taxi' --dice 1,3")
    assert "nasty is owed to Bill for “A taxi”" in group.cli("begin")["text"]
    assert group.cli("show --as Bill")["world"]["owed"] == {}
    assert "catches up with Bill" in group("nasty --owed Bill --what 'It is driven by his father'")
    assert group.cli("show")["world"]["owed"] == {}


def test_a_shift_records_who_stays_and_when_the_awakened_learn_it(group):
    group("rest --days 1")
    shift = group("shift --name Canals")
    assert (
        "Still themselves: Bill, Mrrow and Imre.\nChanged with it: Tam.\nWill know the new history by day 9: Bill."
        in shift
    )
    assert "Canals" not in group("rest --days 6")
    assert "Bill can find their way around Canals" in group("rest --days 1")


def test_binding_awakens_a_focus_and_the_gm_has_the_last_word(group):
    assert "awakens" in group("bind --who Tam --mage Imre")
    group("awaken --target Mrrow --sleep")
    assert (group["Tam"]["mage"], group["Tam"]["awakened"], group["Mrrow"]["awakened"]) == ("Imre", True, False)


def test_blips_are_listed_under_their_timeline(group):
    group("grant --target Bill --blip Rain")
    assert "The Long Armistice" in group("shift --dice 1")
    group("grant --target Imre --blip Snow")
    shown = group.cli.text("show")
    marks = ["The Long Armistice (now)", "Blip: Snow", "The world as it was", "Blip: Rain"]
    assert sorted(marks, key=shown.index) == marks
