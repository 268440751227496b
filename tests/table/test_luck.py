from itertools import product
from math import prod

import pytest

from elsewhen.campaign.records import Entry
from elsewhen.campaign.roster import Roster
from elsewhen.chance.live import Script
from elsewhen.engine.game import find_game
from elsewhen.report import Cards, Dice
from elsewhen.table import ActionRequest
from elsewhen.table.log.luck import JudgedRoll, Run, luck
from tests.sessions import playing

D6 = Dice("Roll", "d6", (4,))


def entry(who="ada", parts=(D6,), **more):
    known = {"id": "", "by": who, "name": who.title(), "action": "try", "chance": 0.5, "success": True}
    return Entry(who=who, parts=parts, **known | more)


def tosses(heads, tails):
    return Run.of([JudgedRoll("", 0.5, True)] * heads + [JudgedRoll("", 0.5, False)] * tails)


def test_each_roll_is_held_against_its_own_chance():
    chances = (0.1, 0.5, 0.75, 0.9)
    run = Run.of([JudgedRoll("", chance, chance > 0.3) for chance in chances])
    worlds = [
        (sum(world), prod(chance if won else 1 - chance for won, chance in zip(world, chances, strict=True)))
        for world in product((0, 1), repeat=4)
    ]
    assert (run.successes, run.expected) == (3, 2.25)
    assert run.as_good == pytest.approx(sum(weight for wins, weight in worlds if wins >= 3))
    assert run.as_bad == pytest.approx(sum(weight for wins, weight in worlds if wins <= 3))


@pytest.mark.parametrize(
    ("heads", "tails", "fortune"),
    [
        (7, 0, "unknown"),
        (8, 2, "ordinary"),  # 56 in 1,024 do as well
        (9, 1, "hot"),  # 11 in 1,024
        (10, 0, "charmed"),
        (1, 9, "cold"),
        (0, 10, "cursed"),
    ],
)
def test_luck_is_named_only_when_chance_would_seldom_give_it(heads, tails, fortune):
    assert tosses(heads, tails).fortune == fortune


def test_the_usual_range_holds_what_is_not_called_hot_or_cold():
    assert tosses(5, 5).usual == (2, 8)


def test_upsets_go_against_the_odds_and_streaks_are_unbroken():
    told = [("a", 0.2, True), ("b", 0.1, True), ("c", 0.4, False), ("d", 0.9, True)]
    run = Run.of([JudgedRoll(*each) for each in told])
    assert (run.upset(True).heading, run.upset(False), run.streak(True), run.streak(False)) == ("b", None, 2, 1)


@pytest.mark.parametrize("mark", [{"undone": True}, {"reverses": "x"}, {"action": "disclose"}, {"action": "drop"}])
def test_a_roll_that_does_not_stand_is_left_out(mark):
    assert luck([entry(**mark)], {"ada": "Ada"}, Roster()) == []


@pytest.mark.parametrize("chance", [0, 1, None])
def test_a_roll_that_is_certain_or_has_no_odds_gives_only_its_dice(chance):
    [found] = luck([entry(chance=chance)], {"ada": "Ada"}, Roster())
    assert (found.run.attempts, found.faces[0].total) == ((), 1)


def test_typed_and_seeded_rolls_stand_apart_and_opponents_are_the_gms():
    log = [entry(seeded=True), entry(typed=True), entry("thug", by="gm"), entry(by="gm"), entry()]
    assert [(each.name, each.origin, len(each.run.attempts)) for each in luck(log, {"ada": "Ada"}, Roster())] == [
        ("Ada", "chance", 2),
        ("The GM", "chance", 1),
        ("Ada", "typed", 1),
        ("Ada", "seeded", 1),
    ]


def test_every_face_that_fell_is_counted_whether_or_not_it_was_kept():
    parts = (Dice("", "d4", (4, 1), (4, 2), (1,)), Dice("", "dF", (-1,)), Dice("", "d100", (7,)))
    [found] = luck([entry(parts=(*parts, Cards("", ("KS", "KH", "10D"), ("KH",))))], {"ada": "Ada"}, Roster())
    fudge, d4, colours, ranks = (faces.counts for faces in found.faces)
    assert (fudge, d4) == ({"-1": 1, "0": 0, "1": 0}, {"1": 1, "2": 1, "3": 0, "4": 2})
    assert (colours, ranks["K"], ranks["10"], len(ranks)) == ({"Black": 1, "Red": 2}, 2, 1, 13)


def test_a_player_learns_nothing_of_secret_rolls(campaigns):
    table = campaigns.start_demo(find_game("continuum"))
    who, *_ = table.view().play.party
    for manner in ({}, {"hidden": True}, {"secret": True}):
        table.act(ActionRequest("check", {"pool": 2, "difficulty": 7}, who=who, script=Script(dice=(3, 5)), **manner))
    [gms], [theirs] = table.luck()[0], playing(table, who).luck()[0]
    assert (len(gms.run.attempts), gms.faces[0].total) == (3, 6)
    assert (len(theirs.run.attempts), theirs.faces[0].total) == (1, 4)
