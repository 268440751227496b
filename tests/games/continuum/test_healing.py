import pytest


@pytest.mark.parametrize(
    ("who", "pace", "healed"),
    [
        ("Bill", "rest", 2),
        ("Bill", "exertion", 1),
        ("Bill", "reckless", 0),
        ("Tam", "rest", 5),
        ("Tam", "exertion", 4),
        ("Tam", "reckless", 0),
        ("Thug", "rest", 1),
        ("Thug", "exertion", 0),
    ],
)
def test_hard_damage_heals_daily_by_the_pace(group, who, pace, healed):
    group.cli("summon thug")
    group(f"hurt --target {who} --points 11")
    group(f"pace {pace} --who {who}")
    group.cli("clock --days 2")
    assert group.damage(who) == (0, 11 - 2 * healed, 0)


def test_soft_damage_heals_by_the_hour_however_the_hour_is_cut(group):
    group("hurt --target Mrrow --points 15 --kind soft")
    group.cli("clock --minutes 40")
    assert group.damage("Mrrow") == (15, 0, 0)
    assert "Mrrow comes round" in group.cli("clock --minutes 20")["text"]
    group("rest --hours 3")
    assert group.damage("Mrrow") == (7, 0, 0)


def test_magic_damage_heals_after_hard_but_a_focus_clears(group):
    for who in ("Bill", "Tam"):
        group(f"hurt --target {who} --points 3")
        group(f"hurt --target {who} --points 9 --kind magic")
    group("rest --days 1 --pace reckless")
    assert (group.damage("Bill"), group.damage("Tam")) == ((0, 3, 9), (0, 3, 0))
    group("rest --days 2")
    assert group.damage("Bill") == (0, 0, 8)


def test_the_dead_do_not_heal_unless_the_gm_says_so(group):
    group("hurt --target Imre --points 12")
    group("rest --days 9")
    assert group.damage("Imre") == (0, 12, 0)
    assert "alive after all" in group("heal --target Imre --points 1")


def test_a_thousand_years_pass_with_a_spell_kept_up(group):
    group("spell --who Imre --difficulty 3 --target Imre --dice 2,2")
    group("hurt --target Bill --points 18")
    group.cli("clock --years 1000")
    assert (group.damage("Imre"), group.damage("Bill")) == ((0, 0, 1), (0, 0, 0))
