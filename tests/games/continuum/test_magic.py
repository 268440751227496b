import pytest

CAST = "spell --who Imre --difficulty"


def test_a_spell_costs_health_even_when_it_fails_and_experience_cannot_pay(group):
    assert "costs 5 Health all the same" in group(f"{CAST} 5 --dice 1,2")
    assert group.damage("Imre") == (0, 0, 5)
    assert "cannot be soaked" in group.refusal("soak --who Imre")


def test_an_attack_spell_meets_resistance_and_ignores_armour(group):
    group(f"{CAST} 5 --target Bill --eye-contact --dice 2,2,2,1,2")
    assert group.damage("Bill") == (0, 0, 7)


def test_a_target_must_be_within_the_casters_senses(group):
    group.cli("scene Cellar")
    group.cli("summon thug --scene Cellar")
    assert "senses" in group.refusal(f"{CAST} 5 --target Thug")


def test_the_cost_can_be_split_among_caster_focus_store_and_friend(group):
    group("store --name Well --health 6")
    assert "Well: 6 → 2" in group(f"{CAST} 10 --split 'Tam 3, Well 4, Bill 2' --choose yes --dice 5,5")
    assert [group.damage(who)[2] for who in ("Imre", "Tam", "Bill")] == [1, 3, 2]
    assert "holds 2" in group.refusal(f"{CAST} 3 --payer Well")
    assert "3 at most" in group.refusal(f"{CAST} 3 --split 'Tam 4'")


def test_without_consent_nothing_is_cast_or_spent(group):
    assert "Bill has not agreed" in group(f"{CAST} 5 --payer Bill")
    assert group.damage("Bill") == group.damage("Imre") == (0, 0, 0)


def test_a_payment_that_would_kill_is_warned_of(group):
    assert "would kill Imre" in group(f"{CAST} 12")
    assert group.damage("Imre") == (0, 0, 0)
    assert "Imre is dead" in group(f"{CAST} 12 --choose yes --dice 2,2")


@pytest.mark.parametrize("way", ["pleasure", "pain"])
def test_a_consenting_focus_yields_half_their_health_once_a_day(group, way):
    assert "does not consent" in group(f"way {way} --who Imre --focus Tam")
    assert "yields 10 free Health" in group(f"way {way} --who Imre --focus Tam --choose yes")
    group(f"{CAST} 12 --payer Tam --dice 2,2")
    assert group.damage("Tam") == (0, 0, 2)
    group("rest --hours 23")
    assert "in 1 h" in group.refusal(f"way {way} --who Imre --focus Tam --choose yes")
    group("rest --hours 1")
    assert "yields 10" in group(f"way {way} --who Imre --focus Tam --choose yes")


def test_a_helpful_spell_has_a_side_effect_and_daily_upkeep(group):
    assert "side effect" in group(f"{CAST} 2 --target Bill --helpful --effect Gills --dice 2,2")
    assert group.damage("Bill") == (0, 0, 0)
    group("upkeep --spell Gills --health 5 --side-effect 'Smells of the sea'")
    assert "5 Health a day from Imre; side effect: Smells of the sea" in group.cli("begin")["text"]
    group("rest --days 2")
    assert group.damage("Imre") == (0, 0, 8)
    group("release --who Imre --spell Gills")
    group("rest --days 1")
    assert group.damage("Imre") == (0, 0, 6)


def test_a_spell_lapses_rather_than_kill_its_payer(group):
    group(f"{CAST} 2 --target Imre --effect Wings --dice 2,2")
    group("upkeep --spell Wings --health 7")
    assert "Wings lapses" in group("rest --days 2")
    assert group.damage("Imre") == (0, 0, 5)


def test_a_permanent_spell_lowers_health_for_good_if_it_works(group):
    group(f"{CAST} 5 --permanent --dice 1,2")
    assert (group["Imre"]["health"], group.damage("Imre")) == (12, (0, 0, 5))
    group(f"{CAST} 5 --permanent --payer Tam --choose yes --dice 3,2")
    group("rest --days 30")
    assert (group["Tam"]["health"], group.damage("Tam")) == (16, (0, 0, 0))


def test_a_pact_is_paid_at_the_gms_price(group):
    group(f"{CAST} 10 --cost 3 --dice 5,5")
    assert group.damage("Imre") == (0, 0, 3)


def test_a_store_refills_only_if_the_gm_made_it_so(group):
    group("store --name Well --health 6 --refills")
    group("store --name Ring --health 6")
    group(f"{CAST} 10 --split 'Well 5, Ring 5' --dice 5,5")
    group("rest --days 1")
    paid = group(f"{CAST} 2 --split 'Well 1, Ring 1' --dice 5,5")
    assert "Well: 6 → 5" in paid
    assert "Ring: 1 → 0" in paid
