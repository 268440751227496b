import pytest

BEGIN = "battle --fighter Bill --fighter Mrrow --dice 1,6,2,1,1,2,3,3,4"


def test_the_printed_fight(group):
    assert "Round 1: Bill (13), then Mrrow (10)." in group(BEGIN)
    assert "18 against 21. Missed." in group("attack --who Bill --target Mrrow --dice 2,3,5,4,5,6,3,2,5,5")
    assert "Round 2." in group("attack --who Mrrow --target Bill --dice 2,3,2,2,2,2,2")
    group("stance --who Mrrow --attack Agile")
    assert "Hit, for 9 Hard" in group("attack --who Bill --target Mrrow --dice 4,5,1,2,1,2,3")
    assert group.damage("Mrrow") == (0, 9, 0)
    assert "Hit, for 4 Soft" in group("attack --who Mrrow --target Bill --dice 5,4,3,3,2,2,2,2,2")


def test_a_trait_that_is_no_combat_trait_serves_one_side_a_round(group):
    group(BEGIN)
    group("attack --who Bill --target Mrrow --dice 2,2,2,2,2,5,5,5,5")
    assert "defended this round" in group.refusal("attack --who Mrrow --target Bill --trait Agile")
    assert "From the next round" in group("stance --who Mrrow --attack Agile")
    assert "Attack 2d6" in group("attack --who Mrrow --target Bill --dice 2,2,5,5,5,5,5")
    assert "Attack 4d6" in group("attack --who Mrrow --target Bill --dice 2,2,2,2,5,5,5,5,5")
    group("stance --who Mrrow --defence Agile")
    assert "Defence 2d6" in group("attack --who Bill --target Mrrow --dice 2,2,2,2,2,5,5")
    assert "not both" in group.refusal("stance --who Mrrow --attack Agile --defence Agile")


def test_an_unmarked_sheet_gives_up_its_defence_when_that_trait_attacks(group):
    group.add("Cat", "Traits:\nAgile (4)\nReflexes (3)\nAttack Dice: 2\nDefence Dice: 4")
    assert "Agile 4d6 (bare hands) and defends with 2d6" in group("stance --who Cat --attack Agile")


def test_the_sheet_says_whose_turn_it_is_and_offers_to_swap_a_trait(group):
    group(BEGIN)
    sheet = group.cli.text("show Mrrow")
    assert "Bill acts now. You are next." in sheet
    assert "Attack with Agile instead 4d6" in sheet
    group("stance --who Mrrow --attack Agile")
    assert "Defend with Agile instead" in group.cli.text("show Mrrow")


def test_a_choice_of_weapon_sticks(group):
    group("attack --who Bill --target Tam --weapon bare-hands --dice 2,2,2,2,2,3,3")
    group("attack --who Bill --target Tam --dice 2,2,2,2,2,3,3")
    assert group.damage("Tam") == (6, 0, 0)


def test_a_martial_art_hits_hard(group):
    group("attack --who Tam --target Imre --dice 5,2,2,2")
    assert group.damage("Imre") == (0, 3, 0)


def test_a_gun_is_fired_untrained_with_one_die_and_met_with_cover(group):
    group("arm --who Imre --weapon gun")
    shot = group("attack --who Imre --target Mrrow --dice 5,2,2,2,2")
    assert "Attack d6" in shot
    assert "Give Mrrow cover" in shot
    group("cover --target Mrrow")
    assert "Hit, for 4 Hard" in group("attack --who Imre --target Mrrow --dice 5,1,2")
    assert "Defence 4d6" in group("attack --who Imre --target Mrrow --weapon bare-hands --dice 2,2,3,3,3,3")


@pytest.mark.parametrize(("natural", "total"), [("", 7), ("--on-top", 6), ("--natural", 9)])
def test_only_worn_armour_hampers_an_attack(group, natural, total):
    group(f"wear --who Bill --armour riot-gear {natural}")
    assert f"{total} against 10" in group("attack --who Bill --target Imre --dice 2,2,2,2,2,5,5")


def test_soft_damage_knocks_out_and_hard_with_magic_kills(group):
    group("hurt --target Mrrow --points 13 --kind soft")
    assert " is " not in group("hurt --target Mrrow --points 13")
    assert "Mrrow is unconscious" in group("hurt --target Mrrow --points 1 --kind soft")
    assert "unconscious" in group.refusal("attack --who Mrrow --target Bill")
    assert "Mrrow is dead" in group("hurt --target Mrrow --points 1 --kind magic")


def test_experience_soaks_six_at_most_in_a_battle(group):
    group(BEGIN)
    assert "soak up to 4" in group("hurt --target Bill --points 4")
    group("soak --who Bill")
    group("hurt --target Bill --points 20")
    assert "2 at most" in group.refusal("soak --who Bill --points 3")
    assert "alive after all" in group("soak --who Bill")
    assert (group["Bill"]["experience"], group.damage("Bill")) == (34, (0, 18, 0))
    assert "the most" in group.refusal("soak --who Bill")
    group("end-battle")
    assert "no fresh hit" in group.refusal("soak --who Bill")
    assert "soak up to 6" in group("hurt --target Bill --points 7 --kind soft")


def test_turns_skip_the_fallen_and_newcomers_join_the_order(group):
    group(BEGIN)
    told = group("battle --fighter Imre --dice 5,5,1,2,3,4,5")
    assert "Bill has the initiative.\nRound 1: Bill (13), then Imre (10), then Mrrow (10)." in told
    assert "Rolled again to break a tie: Imre (9) and Mrrow (6)." in told
    group("hurt --target Imre --points 12 --kind soft")
    assert "Next: Mrrow" in group("pass --who Bill")
    assert "Round 2" in group("next-round")
    assert "Down: Imre (unconscious)" in group("end-battle")


def test_a_waved_roll_throws_no_dice(group):
    assert group.cli("wave Bill --result failure")["text"] == "Bill fails without a roll."


def test_a_waved_attack_does_its_damage_and_takes_its_turn(group):
    group(BEGIN)
    assert "Hit, for 5 Hard" in group("attack --who Bill --target Mrrow --waved success --margin 3")
    assert "Round 2" in group("attack --who Mrrow --target Bill --waved failure")
    assert (group.damage("Mrrow"), group.damage("Bill")) == ((0, 5, 0), (0, 0, 0))
    assert "--waved" in group.refusal("attack --who Bill --target Mrrow --margin 3")


def test_a_waved_spell_is_still_paid_for_and_resisted(group):
    group("spell --who Imre --target Mrrow --difficulty 5 --waved success --dice 4")
    assert (group.damage("Imre"), group.damage("Mrrow")) == ((0, 0, 5), (0, 0, 6))


def test_natural_armour_stays_under_whatever_is_worn(group):
    group("wear --who Mrrow --armour scales")
    group("wear --who Mrrow --armour chain-mail")
    assert "Hit, for 4 Hard" in group("attack --who Bill --target Mrrow --waved success --margin 5")
    assert "Armour 3 → 1" in group("wear --who Mrrow --armour none")


def test_a_check_takes_its_dice_and_flaw_from_the_sheet(group):
    assert "9 against Average (5)" in group(
        "check --who Bill --trait Investigate --weakness Temper --difficulty 5 --dice 4,5"
    )
    assert "Total 4" in group("check --who Bill --trait unfamiliar --dice 4")
    assert "Total 7" in group("check --who Bill --trait familiar --dice 4,3")
    assert "4 against 6" in group(
        "check --who Bill --trait unfamiliar --target Mrrow --target-trait Grooming --dice 4,2,2,2"
    )
    assert "Say which trait" in group.refusal("check --who Bill")


def test_someone_who_leaves_is_out_of_the_battle(group):
    group(BEGIN)
    group.cli("remove Mrrow")
    assert "Round 2" in group("pass --who Bill")


def test_dice_set_by_hand_past_the_limit_are_refused(group):
    group.cli("set defence_dice 5000 --character Bill")
    assert "5000" in group.refusal("attack --who Tam --target Bill")
