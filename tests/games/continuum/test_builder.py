"""The builder keeps what the player chose, and refuses what the dice cannot have given."""

import pytest

from elsewhen.engine import Refusal
from elsewhen.engine.building import Builder
from elsewhen.games.continuum import GAME
from elsewhen.games.continuum.sheet.builder import Concept


def built(traits="Tough 5", flaws="", **health):
    answers = {"concept": {"name": "Ada"}, "traits": {"normal": traits}, "marks": {"health": traits[:-2]}}
    answers |= {"flaws": {"flaws": flaws}, "gear": {}, "health": health}
    return Builder(GAME, GAME.starter, GAME.rulings(), answers).character


def test_a_typed_trait_or_flaw_is_never_taken_for_the_stock_one_with_that_id():
    pack = GAME.starter()
    key = next(key for key, flaw in pack.flaws.items() if flaw.dice and "-" not in key and key != flaw.name.lower())
    sheet = built("Boxing 3", f"{key} 1", total=12)
    assert "boxing" in pack.traits
    assert (sheet.traits[0].name, sheet.traits[0].notes, sheet.flaws[0].name) == ("Boxing", "", key)


@pytest.mark.parametrize("total", [5, 60])
def test_any_likely_health_total_is_taken(total):
    assert built(total=total).health == max(12, total)


@pytest.mark.parametrize(("total", "why"), [(4, "cannot come to"), (999, "once in a billion")])
def test_a_health_total_that_the_dice_cannot_give_is_refused(total, why):
    with pytest.raises(Refusal, match=why):
        built(total=total)


def test_a_health_roll_does_not_outlast_a_change_of_its_dice():
    with pytest.raises(Refusal, match="rolled on 5 dice, and your traits now give 2"):
        built("Tough 2", total=20, dice=5)


def test_no_archetype_is_picked_for_the_player_but_awakened_is_the_fallback():
    assert Concept.parameters()["archetype"].default is None
    assert built(total=12).archetype == "awakened"
