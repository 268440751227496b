def dice(sheet):
    return {trait["name"]: trait["dice"] for trait in sheet["traits"]}


def test_experience_comes_for_turning_up_and_as_the_gm_likes(group):
    group("award --target Tam --reason 'a clever idea'")
    group("award --fate 2")
    group.cli("end --absent Mrrow")
    assert [(group[who]["experience"], group[who]["fate"]) for who in ("Tam", "Mrrow")] == [(2, 7), (0, 7)]


def test_a_die_costs_six_for_each_that_the_trait_will_have(group):
    group("raise --who Bill --trait 'Go Without Sleep'")
    assert (dice(group["Bill"])["Go Without Sleep"], group["Bill"]["experience"]) == (3, 22)
    assert "costs 24" in group.refusal("raise --who Bill --trait 'Go Without Sleep'")


def test_raising_a_trait_raises_its_combat_dice_and_health_past_the_starting_cap(group):
    group("raise --who Bill --trait 'Police Brutality' --dice 6,2")
    bill = group["Bill"]
    assert [bill[key] for key in ("initiative_dice", "attack_dice", "defence_dice", "health")] == [6, 6, 6, 27]
    assert (bill["experience"], bill["dice_spent"]) == (4, 14)


def test_a_written_number_that_differs_still_rises_with_its_trait(group):
    group.add(
        "Bruce", "Traits:\nStunts (1) - healing\nBoxing (4) - attack\nHeal Rate: 9\nAttack Dice: 3\nExperience: 42"
    )
    group("raise --who Bruce --trait Stunts")
    group("raise --who Bruce --trait Boxing")
    assert (group["Bruce"]["heal_rate"], group["Bruce"]["attack_dice"]) == (10, 4)


def test_a_new_trait_costs_six_and_an_exceptional_one_needs_leave(group):
    assert "GM's leave" in group("learn --who Bill --trait Flight --kind exceptional")
    group("learn --who Bill --trait Flight --kind exceptional --choose yes")
    group("learn --who Bill --trait Yoga --good-for health --dice 4")
    bill = group["Bill"]
    assert (dice(bill)["Flight"], dice(bill)["Yoga"], bill["experience"], bill["health"]) == (1, 1, 28, 23)


def test_combat_dice_follow_the_marks_and_the_gms_count(group):
    group("mark --who Bill --combat none --attack 'Police Brutality'")
    group("count --target Bill --trait Investigate --good-for defence --worth 3")
    assert [group["Bill"][f"{role}_dice"] for role in ("initiative", "attack", "defence")] == [3, 5, 3]


def test_health_is_one_exploding_roll_of_the_marked_dice(group):
    group("mark --who Mrrow --health Agile --health Reflexes")
    group("roll-health --target Mrrow --dice 6,1,2,3,1,2,3,4")
    assert group["Mrrow"]["health"] == 22


def test_the_gm_can_veto_a_trait(group):
    group("veto --target Bill --trait 'Police Brutality' --instead Paperwork")
    assert (dice(group["Bill"])["Paperwork"], group["Bill"]["attack_dice"]) == (5, 2)


def test_a_flaw_can_be_replaced(group):
    group("replace-flaw --target Bill --flaw temper --instead Overprotective")
    assert [(flaw["name"], flaw["dice"]) for flaw in group["Bill"]["flaws"]] == [("Overprotective", 2)]


def test_weapons_come_and_go(group):
    assert "--bonus" in group.refusal("arm --who Bill --weapon Anvil")
    group("arm --who Bill --weapon Anvil --bonus 5")
    group("disarm --who Bill --weapon night-stick")
    assert group["Bill"]["weapons"] == [{"name": "Anvil", "bonus": 5, "multiplier": 1, "notes": ""}]


def test_a_combat_line_rises_with_the_trait_whose_dice_it_gives(group):
    group.add("Cop", "Traits:\nDraw (3) - initiative\nBrawl (4) - combat\nInitiative Dice: 3\nExperience: 60")
    assert "Initiative" not in group("raise --who Cop --trait Brawl")
    assert "Initiative Dice 3 → 4" in group("raise --who Cop --trait Draw")
