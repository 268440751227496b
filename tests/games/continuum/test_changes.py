"""Rolls that wait while the world moves, and undoing what later actions may rely on."""

import pytest

from elsewhen.engine import Refusal
from elsewhen.table import Entry
from tests.games.continuum.playing import DILYS, IMRE, TAM, answer, send, sheet, words, world


@pytest.fixture
def battle(table):
    send(table, "battle", None, "5,5,5,5,2,2,2,2", fighter="Dilys, Tam")
    return table


@pytest.mark.parametrize(
    ("action", "who", "values", "damage"),
    [
        ("set", None, {"character": "Dilys", "path": "weapons", "value": "[]"}, 14),
        ("hurt", None, {"target": "Dilys", "points": 21, "kind": "soft"}, 14),
        ("hurt", None, {"target": "Tam", "points": 30, "kind": "soft"}, 14),
        ("hurt", None, {"target": "Tam", "points": 3}, 17),
        ("wear", TAM, {"armour": "riot-gear"}, 14),
        ("end-battle", None, {}, 14),
    ],
)
def test_an_attack_finishes_on_the_numbers_that_it_began_with(battle, action, who, values, damage):
    asked = send(battle, "attack", DILYS, "5,5,5,5", target="Tam")
    send(battle, action, who, **values)
    assert "Hit, for 14 Hard" in words(answer(battle, asked, dice="2,2,2,2"))
    assert sheet(battle, TAM).damage.hard == damage


def test_a_spell_whose_target_has_gone_is_still_paid_for(table):
    send(table, "summon", opponent="thug")
    asked = send(table, "spell", IMRE, "2,2", difficulty=8, target="Thug", split="The station clock's key 6")
    send(table, "remove", character="Thug")
    done = answer(table, asked, dice="2,2,2,2")
    assert isinstance(done, Entry)
    assert (sheet(table, IMRE).damage.magic, world(table).stores["station-clock"].left) == (2, 4)


def test_a_payer_who_is_wounded_while_deciding_is_asked_again(table):
    asked = send(table, "spell", IMRE, difficulty=5, payer="Dilys")
    send(table, "hurt", target="Dilys", points=17)
    assert "would kill Dilys" in answer(table, asked, "yes").question.text


def test_the_last_attack_of_a_round_cannot_be_undone_after_one_in_the_next(battle):
    send(battle, "pass", DILYS)
    last = send(battle, "attack", TAM, "2,2,2,2,5,5,5,5", target="Dilys")
    send(battle, "attack", DILYS, "2,2,2,2,5,5,5,5", target="Tam")
    with pytest.raises(Refusal, match="Attack on Tam"):
        battle.undo(last.id)


def test_free_health_cannot_be_undone_once_it_is_spent(table):
    way = answer(table, send(table, "way", IMRE, way="pain", focus="Tam"), "yes")
    send(table, "spell", IMRE, "2,2,2,2,2", difficulty=5, payer="Tam")
    with pytest.raises(Refusal, match="Spell"):
        table.undo(way.id)


def test_an_earlier_weapon_or_blip_can_be_undone_alone(table):
    earlier = [send(table, "arm", TAM, weapon="knife"), send(table, "grant", target="Tam", blip="Hail")]
    send(table, "arm", TAM, weapon="axe")
    send(table, "grant", target="Imre", blip="Snow")
    for entry in earlier:
        table.undo(entry.id)
    assert [weapon.name for weapon in sheet(table, TAM).weapons] == ["Axe"]
    assert [blip.text for blip in world(table).blips.values()] == ["Snow"]


def test_a_yes_to_one_question_is_never_taken_for_a_yes_to_another(table):
    send(table, "battle", None, "5,5,5,2,2,2,2", fighter="Imre, Dilys")
    send(table, "pass", IMRE)
    asked = answer(table, send(table, "spell", IMRE, difficulty=5, payer="Dilys"), "yes")
    send(table, "next-round")
    again = answer(table, asked, "yes")
    assert "Does Dilys Pym give" in again.question.text
    assert "has not agreed" in words(answer(table, again, "no"))
    assert sheet(table, DILYS).damage.magic == 0


@pytest.mark.parametrize("reply", ["yes", "no"])
def test_a_warning_that_no_longer_applies_can_still_be_answered(battle, reply):
    send(battle, "pass", DILYS)
    asked = send(battle, "attack", DILYS, target="Tam")
    send(battle, "next-round")
    answer(battle, asked, reply)
    assert battle.view().prompts == []
