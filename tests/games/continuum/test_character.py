from random import Random

import pytest

from elsewhen.engine import Refusal
from elsewhen.engine.building import Builder
from elsewhen.games.continuum import GAME
from elsewhen.games.continuum.rules.character import ARCHETYPES, Character, Flaw, Trait, derived
from elsewhen.games.continuum.rules.rulings import Rulings


def problems(severity, rulings=None, **sheet):
    found = GAME.check(Character(name="Bruce", **sheet), GAME.starter(), rulings or Rulings())
    return [problem.message for problem in found if problem.severity == severity]


def built(rulings=None, **answers):
    return Builder(GAME, GAME.starter, rulings or Rulings(), {"concept": {"name": "Bruce"}} | answers)


@pytest.mark.parametrize(
    ("sheet", "resistance", "heal_rate", "awakened"),
    [
        ({"archetype": "awakened"}, 2, 2, True),
        ({"archetype": "focus"}, 3, 3, False),
        ({"archetype": "focus", "mage": "Imre"}, 3, 3, True),
        ({"archetype": "mage"}, 0, 2, True),
        ({"archetype": "other"}, 1, 2, True),
        ({"archetype": "refuge"}, 1, 2, False),
        ({"archetype": "servant"}, 1, 2, True),
        ({"ordinary": True}, 1, 1, False),
    ],
)
def test_an_archetype_gives_resistance_healing_and_awakening(sheet, resistance, heal_rate, awakened):
    numbers = derived(Character(**sheet), None)
    assert (numbers["resistance"], numbers["heal_rate"], numbers["awakened"]) == (resistance, heal_rate, awakened)


@pytest.mark.parametrize(
    ("kind", "dice", "cost"), [("normal", 3, 3), ("bland", 4, 2), ("bland", 5, 3), ("exceptional", 5, 10)]
)
def test_a_traits_kind_sets_its_price(kind, dice, cost):
    assert Character(traits=[Trait(name="It", dice=dice, kind=kind)]).dice_spent == cost


@pytest.mark.parametrize(
    ("roles", "fewer", "dice"),
    [
        ((), {}, (2, 2, 2)),
        (("combat",), {}, (4, 4, 4)),
        (("attack",), {}, (2, 4, 2)),
        (("attack", "defence"), {}, (2, 2, 4)),
        ((), {"defence": 3}, (2, 2, 3)),
    ],
)
def test_marks_give_the_combat_dice(roles, fewer, dice):
    sheet = Character(traits=[Trait(name="It", dice=4, roles=roles, fewer=fewer)])
    assert tuple(sheet.use(role).dice for role in ("initiative", "attack", "defence")) == dice


def test_written_numbers_stand_with_a_note():
    sheet = {"archetype": "mage", "resistance": 2, "heal_rate": 1, "attack_dice": 4}
    numbers = derived(Character(**sheet), None)
    assert (numbers["resistance"], numbers["heal_rate"], numbers["attack_dice"]) == (2, 1, 4)
    assert [note.split(" stands")[0] for note in problems("note", **sheet) if " stands" in note] == [
        "Resistance",
        "Heal Rate",
        "Attack Dice",
    ]
    assert problems("error", **sheet) == []


def test_every_broken_rule_is_listed_at_once():
    traits = [
        Trait(name="Parkour"),
        Trait(name="Flight", dice=6, kind="exceptional"),
        Trait(name="Origami", dice=4, kind="bland", roles=("attack",)),
        Trait(name="origami", dice=2),
    ]
    errors = problems("error", traits=traits, flaws=[Flaw(name="Temper", dice=4)], fate=-1)
    wanted = ["Parkour has no", "Flight has 6", "Origami is bland", "2 times", "cost 16", "Temper has 4", "Fate"]
    assert [words in error for words, error in zip(wanted, errors, strict=True)] == [True] * 7


def test_a_flaw_in_words_needs_an_exceptional_trait():
    flaws = [Flaw(name="Sunlight")]
    assert problems("error", flaws=flaws, traits=[Trait(name="Vampire", dice=2, kind="exceptional")]) == []
    assert problems("error", flaws=flaws) == ["The flaw Sunlight has no dice; give it 1 to 3."]


def test_the_trait_budget_is_a_ruling():
    traits = [Trait(name=name, dice=5) for name in "abcd"]
    assert problems("error", Rulings(trait_dice=20), traits=traits) == []
    assert "leaving 1" in problems("note", Rulings(trait_dice=21), traits=traits)[0]


def test_the_builder_makes_a_whole_sheet():
    builder = built(
        traits={"normal": "Brawling 3, Tough 2, Thursday Night Judo 4", "bland": "Origami 3"},
        marks={"health": "Brawling, Tough", "healing": "Tough"},
        flaws={"flaws": "Temper 2"},
        gear={"weapons": "knife", "armour": "jacket"},
        health={"total": "23"},
    )
    sheet = builder.character
    assert builder.step is None
    assert (sheet.dice_spent, sheet.health, sheet.heal_rate, sheet.attack_dice, sheet.fate) == (11, 23, 4, 4, 5)
    assert (sheet.weapons[0].bonus, sheet.armour_points, sheet.flaws[0].dice) == (2, 1, 2)


def test_the_builder_turns_down_an_overspend():
    with pytest.raises(Refusal, match="cost 16 dice"):
        built(traits={"normal": "Chess 2", "exceptional": "Flight 5, Hypnosis 2"})


def test_a_health_roll_left_to_the_builder_survives_a_replay():
    answers = {"traits": {"normal": "Almost Went Pro 5"}, "marks": {}, "flaws": {}, "gear": {}, "health": {}}
    healths = {built(Rulings(health="12-plus-roll"), **answers).character.health for _ in range(3)}
    assert len(healths) == 1
    assert healths.pop() >= 17


def test_random_characters_are_legal_and_ready_to_play(many):
    random, seen = Random(1), set()
    for _ in range(many):
        builder = Builder(GAME, GAME.starter, Rulings(), {})
        sheet = builder.finish(random)
        assert [p for p in builder.problems if p.severity == "error" or " stands" in p.message] == []
        assert sheet.dice_spent == 15
        assert sheet.flaws
        assert sheet.archetype != "mage" or sheet.best_for("magic").dice >= 4
        seen.add(sheet.archetype)
    assert seen == set(ARCHETYPES)


def test_a_rolled_step_can_be_typed_back():
    for seed in range(30):
        builder, random = Builder(GAME, GAME.starter, Rulings(), {}), Random(seed)
        while builder.step:
            builder.answer(builder.roll(random))
        assert builder.character == Builder(GAME, GAME.starter, Rulings(), {}).finish(Random(seed))
