from collections import Counter
from functools import cache

import pytest
from msgspec.structs import replace

from elsewhen.chance import Pool
from elsewhen.chance.live import Live, Script
from elsewhen.games.continuum.rules import mechanics
from elsewhen.games.continuum.rules.character import Armour, Character, Damage, Weapon
from elsewhen.games.continuum.rules.duels import solve
from elsewhen.games.continuum.rules.fighting import Fighter
from elsewhen.games.continuum.rules.melees import Melee
from elsewhen.games.continuum.rules.rulings import Rulings
from elsewhen.refusal import TooCostly


def fighter(health, initiative, attack, defence, **more):
    return Character(health=health, initiative_dice=initiative, attack_dice=attack, defence_dice=defence, **more)


BILL = fighter(19, 3, 5, 5, armour=[Armour(points=1)], weapons=[Weapon(name="Night stick", bonus=2)])
MRROW = fighter(14, 3, 2, 4)
ODILE = fighter(40, 4, 3, 4, armour=[Armour(points=2, natural=True)], weapons=[Weapon(name="Pistol", multiplier=2)])


@pytest.mark.parametrize(
    ("a", "b", "first", "wins"),
    [(BILL, MRROW, "a", 0.999001455514), (BILL, ODILE, "b", 0.735241508801), (ODILE, BILL, "roll", 0.254649948071)],
)
def test_a_duel_gives_the_known_odds(a, b, first, wins):
    duel = solve(Rulings(), a, b, first)
    assert (duel.a, duel.b) == pytest.approx((wins, 1 - wins), abs=1e-11)
    assert duel.error <= 1e-12


def test_a_duel_to_the_first_hit_is_a_geometric_series(cli):
    hit, novice = cli("continuum attack --attack 2 --defence 3 --odds")["odds"]["hit"], fighter(1, 2, 2, 3)
    duel = solve(Rulings(), novice, novice, "a")
    assert (duel.a, duel.rounds) == pytest.approx((1 / (2 - hit), 1 / (1 - (1 - hit) ** 2)), abs=1e-12)


def test_only_wounds_of_the_same_kind_shorten_a_duel():
    def mrrow_wins(**damage):
        return solve(Rulings(), MRROW, replace(BILL, damage=Damage(**damage)), "a").a

    assert mrrow_wins(hard=10, magic=8) == mrrow_wins()
    assert mrrow_wins(soft=18) > 10 * mrrow_wins()


def test_a_duel_in_a_campaign_starts_from_present_wounds(group):
    fresh = group.cli("continuum duel Bill Mrrow")
    group("hurt --target Mrrow --points 13")
    assert group.cli("continuum duel Bill Mrrow")["means"]["rounds"] < 2 < fresh["means"]["rounds"]
    group("hurt --target Mrrow --points 1")
    assert "dead already" in group.refusal("duel Bill Mrrow")


@pytest.mark.parametrize(
    ("lines", "cause"),
    [("Health: 1001", "1,000"), ("Defence Dice: 100", "hardly hit"), ("Health: 40\nDefence Dice: 16", "rounds")],
)
def test_a_duel_past_the_limits_is_refused(group, lines, cause):
    group.add("Wall", f"Traits:\nWaiting (1)\n{lines}")
    assert cause in group.refusal("duel Wall Wall")


def test_a_simulated_duel_agrees_with_the_solved_one():
    fought = Melee(Rulings(), [Fighter(ODILE)], [Fighter(BILL)]).simulate(20_000, gang_up=False, seed=1)
    assert fought.party_wins == pytest.approx(0.254649948071, abs=0.012)
    assert fought.rounds == pytest.approx(solve(Rulings(), ODILE, BILL, "roll").rounds, rel=0.02)
    assert fought.down == fought.dead == [fought.opponents_win]


def test_a_simulated_melee_agrees_with_one_rolled_die_by_die():
    sheets = {
        "bill": BILL,
        "mrrow": MRROW,
        "x": replace(BILL, health=12),
        "y": replace(MRROW, attack_dice=4, health=13),
    }
    sides, fights, down = ({"bill", "mrrow"}, {"x", "y"}), 700, Counter()
    blow = cache(lambda who, target: Fighter(sheets[who]).blow(Fighter(sheets[target])))
    for seed in range(fights):
        live = Live(Script(seed=seed))
        left = {who: dict.fromkeys(("soft", "hard"), sheet.health) for who, sheet in sheets.items()}
        totals, up = mechanics.initiative(live, {who: Pool(3, who) for who in sheets}, {}), set(sheets)
        while up & sides[0] and up & sides[1]:
            for who in sorted(totals, key=totals.get, reverse=True):
                if who in up and (foes := sorted(up & sides[who in sides[0]])):
                    target = foes[live.roll(len(foes), "Target") - 1]
                    hit = mechanics.attack(live, Rulings(), blow(who, target))
                    left[target][hit.kind] -= hit.damage
                    up -= {target} if left[target][hit.kind] <= 0 else set()
        down.update(set(sheets) - up)
    fighters = [Fighter(sheet) for sheet in sheets.values()]
    fought = Melee(Rulings(), fighters[:2], fighters[2:]).simulate(5000, gang_up=False, seed=1)
    assert fought.down == pytest.approx([down["bill"] / fights, down["mrrow"] / fights], abs=0.06)


def test_a_simulation_says_what_it_is_and_what_it_assumes(group):
    group.cli("scene Alley")
    group.cli("summon thug --count 3 --scene Alley")
    found = group.cli("continuum simulate --scene Alley")
    assert found["odds"] == group.cli("continuum simulate --opponents 'thug 3'")["odds"]
    said = group("simulate --scene Alley")
    assert [words in said for words in ("Simulated", "margin of error", "Tactics", "Mrrow")] == [True] * 4
    assert "24 at most" in group.refusal("simulate --opponents 'thug 21'")


def test_a_long_fight_among_many_is_fought_fewer_times():
    short, long = (
        Melee(Rulings(), side, side).affordable_trials(gang_up=False)
        for side in ([Fighter(BILL)] * 3, [Fighter(fighter(1000, 3, 3, 3))] * 12)
    )
    assert (short, long) == (10_000, 1000)


def test_a_fight_with_too_many_large_attacks_is_refused_before_any_is_worked_out():
    side = [Fighter(fighter(20, 3, 100 - n, 100 - n)) for n in range(12)]
    with pytest.raises(TooCostly, match="fewer fighters"):
        Melee(Rulings(), side, side)


def test_the_best_spell_strength_beats_every_other(cli):
    def at_least(dice, total):
        return cli(f"continuum check --pool {dice} --difficulty {total} --rule botch=flavour --odds")["odds"]

    kills = {d: at_least(5, d)["success"] * at_least(2, 2 * d - 12 + 1).get("failure", 0) for d in range(6, 25)}
    found = cli("continuum strength --pool 5 --resistance 2 --health 12")
    assert found["means"]["difficulty"] == max(kills, key=kills.get)
    assert found["odds"]["drops"] == pytest.approx(max(kills.values()), abs=1e-12)


def test_spell_strength_says_what_the_caster_can_afford(group):
    assert "pay 11 Health without a death, which is too little" in group("strength --caster Imre --target Tam")
    group("bind --who Tam --mage Imre")
    assert "pay 31 Health" in group("strength --caster Imre --target Bill")
