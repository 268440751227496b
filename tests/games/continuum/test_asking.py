"""What people are asked before a rule applies, and what their buttons and forms offer."""

import pytest

from elsewhen.campaign.records import GM
from elsewhen.engine import Refusal
from elsewhen.table import ActionRequest, Entry, Script, action_form
from tests.games.continuum.playing import DILYS, IMRE, TAM, answer, button, items, send, sheet, words, world
from tests.sessions import playing

FIVE_TWOS = "2,2,2,2,2"


@pytest.fixture
def battle(table):
    """Dilys, Imre and Tam, in that order."""
    send(table, "battle", None, "5,5,5,5,5,5,5,2,2,2,2", fighter="Dilys, Imre, Tam")
    return table


def offers(session):
    return [each.label for each in session.view().follow_ups.values()]


def form(session, tapped):
    shown = action_form(session.view(), ActionRequest(tapped.action.command(), tapped.values))
    return {field.name: field for field in shown.fields}


@pytest.mark.parametrize(
    ("action", "values"),
    [("attack", {"target": "Tam"}), ("pass", {}), ("way", {"way": "pain", "focus": "Tam"})],
)
def test_a_second_turn_warns_of_who_would_lose_theirs(battle, action, values):
    send(battle, "pass", DILYS)
    asked = send(playing(battle, DILYS), action, **values)
    assert "Imre Voss and Tam Okonkwo will lose a turn" in asked.question.text
    answer(playing(battle, DILYS), asked, "no")
    assert world(battle).battle.round == 1


@pytest.mark.parametrize(("meant", "damage", "kept"), [("help", 0, 1), ("attack", 6, 0)])
def test_a_spell_on_a_friend_asks_whether_it_helps(table, meant, damage, kept):
    asked = send(table, "spell", IMRE, FIVE_TWOS, difficulty=5, target="Dilys")
    asked = answer(table, asked, meant, dice=FIVE_TWOS + ",2,2" * (meant == "attack"))
    assert isinstance(asked, Entry)
    assert (sheet(table, DILYS).damage.magic, len(world(table).spells)) == (damage, kept)


@pytest.mark.parametrize(
    ("payer", "answers", "keeper"),
    [
        ("Tam", [TAM], TAM),
        ("Tam", [IMRE], IMRE),
        ("Dilys", ["yes", DILYS, "yes"], DILYS),
        ("Dilys", ["yes", DILYS, "no"], IMRE),
    ],
)
def test_the_caster_picks_who_keeps_a_spell_up_and_a_friend_must_agree(table, payer, answers, keeper):
    asked = send(table, "spell", IMRE, "", difficulty=2, helpful="yes", effect="Gills", payer=payer)
    answer(table, asked, *answers, dice=FIVE_TWOS)
    assert f"Upkeep of Gills for 30 days: 1 Health a day from {sheet(table, keeper).name}" in words(
        send(table, "clock", days=30)
    )


def test_in_a_script_the_focus_who_paid_keeps_the_spell_up(table):
    table.act(
        ActionRequest("spell", {"difficulty": 2, "helpful": "yes", "payer": "Tam"}, IMRE, Script.parse(FIVE_TWOS))
    )
    assert [spell.payer for spell in world(table).spells.values()] == [TAM]


def test_a_waved_call_for_an_attack_deals_damage_and_takes_the_turn(battle):
    send(battle, "attack", DILYS, target="Tam", call=True)
    send(battle, "wave", character="Dilys")
    assert (sheet(battle, TAM).damage.hard, world(battle).battle.acted) == (2, {DILYS: 1})


@pytest.mark.parametrize(("result", "kept"), [("success", 1), ("failure", 0)])
def test_a_waved_call_for_a_spell_is_paid_for(table, result, kept):
    send(table, "spell", IMRE, difficulty=4, helpful="yes", call=True)
    send(table, "wave", character="Imre", result=result)
    assert (sheet(table, IMRE).damage.magic, len(world(table).spells)) == (4, kept)


def test_a_waved_call_for_fate_spends_the_point(table):
    send(table, "fate", TAM, blip="Hail", call=True)
    send(table, "wave", character="Tam")
    assert (sheet(table, TAM).fate, len(world(table).blips), world(table).owed) == (4, 1, {})


def test_the_unconscious_can_soak_and_do_the_rest_only_at_the_gms_word(table):
    send(table, "hurt", target="Dilys", points=21, kind="soft")
    dilys = playing(table, DILYS)
    assert [each.label for each in items(dilys) if each.action.command() in ("check", "fate", "attack")] == []
    with pytest.raises(Refusal, match="GM's word"):
        send(dilys, "fate")
    assert send(playing(table, IMRE), "spell", difficulty=2, payer="Dilys").owner == GM
    assert isinstance(answer(table, send(table, "attack", DILYS, target="Tam"), "yes"), Entry)
    assert "comes round" in words(send(dilys, "soak"))


@pytest.mark.parametrize(
    ("who", "action", "dice", "values"),
    [
        (DILYS, "attack", "2,2,2,2", {"target": "Tam"}),
        (DILYS, "fate", "4", {}),
        (DILYS, "check", "3", {"trait": "unfamiliar", "against": 2}),
        (IMRE, "spell", FIVE_TWOS, {"difficulty": 2, "target": "Tam", "hostile": "yes"}),
    ],
)
def test_a_player_with_real_dice_is_asked_only_for_their_own(table, who, action, dice, values):
    assert isinstance(send(playing(table, who), action, None, dice, **values), Entry)


def test_a_soak_button_goes_when_there_is_nothing_left_to_soak_with(table):
    for points in (5, 4):
        send(table, "hurt", target="Tam", points=points)
    tam = playing(table, TAM)
    assert len(offers(tam)) == 2
    send(tam, "soak", **button(tam, "Soak the hit of 5 Hard").values)
    assert (offers(tam), sheet(table, TAM).damage.hard) == ([], 6)


def test_the_offer_of_cover_ends_with_the_battle(battle):
    send(battle, "attack", DILYS, "2,5,5,5,5", target="Tam", weapon="gun", attack=1)
    assert offers(battle) == ["Give Tam Okonkwo cover against guns"]
    send(battle, "end-battle")
    assert offers(battle) == []


def test_a_lasting_spells_form_shows_its_terms_and_can_rename_and_clear(table):
    for _ in range(2):
        send(table, "spell", IMRE, FIVE_TWOS, difficulty=2, helpful="yes", effect="Gills")
    _, second = world(table).spells
    send(table, "edit-spell", editing=second, name="Gills", side_effect="Fishy", health=2)
    assert offers(table) == ["Name the side effect of Gills, and set its upkeep"]
    shown = form(table, [each for each in items(table) if each.label == "Gills"][1])
    assert [field.text for field in shown.values()] == ["Gills", "Fishy", "2", "Imre Voss"]
    send(table, "edit-spell", editing=second, name="Fins", side_effect="")
    assert [(it.name, it.side_effect, it.upkeep) for it in world(table).spells.values()] == [
        ("Gills", "", 1),
        ("Fins", "", 2),
    ]


def test_the_form_for_marks_shows_them_and_offers_no_bland_trait_for_a_fight(table):
    dilys = playing(table, DILYS)
    shown = form(dilys, button(dilys, "Mark what traits are good for"))
    assert shown["combat"].value == ("Last Tram on a Saturday",)
    assert ("Prize Marmalade" in shown["combat"].choices, "Prize Marmalade" in shown["health"].choices) == (False, True)


def test_part_of_a_mages_name_binds_to_that_mage(table):
    send(table, "bind", TAM, mage="imre")
    assert sheet(table, TAM).mage == "Imre Voss"


def test_a_weapon_is_not_replaced_unasked(table):
    assert "Points iron (+2) already" in send(table, "arm", DILYS, weapon="Points iron", bonus=1).question.text


def test_the_answers_to_a_stunt_show_what_tells_them_apart(table):
    asked = send(table, "check", DILYS, "6", trait="unfamiliar", difficulty=5, stunts="ask")
    # An exploding d6 averages 4.2.
    assert asked.details == {"explode": "Total about 10.2", "stunt": "Total 6, Stunts 1"}


def test_only_someone_with_a_weapon_is_asked_what_they_attack_with(table):
    def asked(who):
        return [field.name for field in action_form(playing(table, who).view(), ActionRequest("attack")).fields]

    assert "weapon" in asked(DILYS) and "weapon" not in asked(TAM)
