"""The builder, the checks and the starter content."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from elsewhen.engine.building import Builder
from elsewhen.games.specter import GAME
from elsewhen.games.specter.rules.rulings import Rulings
from elsewhen.refusal import Refusal

PACK = GAME.starter()


def builder(answers=(), **rulings):
    return Builder(GAME, GAME.starter, Rulings(**rulings), dict(answers))


def problems(human):
    return list(GAME.check(human, PACK, Rulings()))


@pytest.fixture(scope="module")
def humans(many):
    return [builder().finish(Random(seed)) for seed in range(many)]


def test_random_humans_are_legal_and_whole(humans):
    for human in humans:
        assert problems(human) == []
        assert sum(PACK.qualities[key].points for key in human.qualities) == 20
        assert all((human.look, human.spark, human.keepsake, human.longing, human.awakening))


def test_age_gives_dots_talents_and_contracts(humans):
    made = {(h.age, h.drain_dots, h.harm_dots, len(h.talents), len(h.contracts)) for h in humans}
    assert made == {("single", 10, 10, 1, 1), ("double", 8, 9, 2, 1), ("double", 9, 8, 2, 1), ("triple", 7, 7, 2, 2)}


def test_a_contract_is_rolled_on_a_d10_from_ones_own_heritage(humans):
    assert all(PACK.contracts[human.contracts[0]].heritage == human.heritage for human in humans)
    rarities = Counter(PACK.contracts[human.contracts[0]].rarity for human in humans)
    shares = {rarity: count / len(humans) for rarity, count in rarities.items()}
    assert shares == pytest.approx({"common": 0.4, "uncommon": 0.3, "rare": 0.3}, abs=1.4 / len(humans) ** 0.5)
    assert any(PACK.contracts[human.contracts[-1]].heritage != human.heritage for human in humans)


@pytest.mark.parametrize(("points", "spent"), [(0, 0), (1, 1), (33, 33), (1000, 104)])
def test_the_reactor_spends_the_points_that_the_table_rules(points, spent):
    assert PACK.quality_points(builder(quality_points=points).finish(Random(1))) == spent


CHOSEN = {
    "heritage": {"name": "Ada", "heritage": "Hestian"},
    "age": {"age": "Double digits"},
    "dots": {"deeper": "drain"},
    "talents": {"talents": "LINK, fight"},
    "contract": {"contract": "Ant Choir"},
    "qualities": {"qualities": "Bright Spark, Idle Hands"},
}


def test_the_reactor_fills_in_round_the_qualities_that_were_chosen():
    human = builder(CHOSEN).finish(Random(1))
    assert (human.drain_dots, human.harm_dots, human.qualities[:2]) == (9, 8, ["bright-spark", "idle-hands"])
    assert problems(human) == []


@pytest.mark.parametrize(
    ("answers", "says"),
    [
        ({"talents": {"talents": "link"}}, "gives 2, not 1"),
        ({"reactor": {}}, "14 points are left"),
        ({"contract": {"contract": "Star Wings"}}, "Ember Forge"),
        ({"reactor": {"qualities": "Specter's Favourite, Once a Whole City, Falls Upward, Good Listener"}}, "21 of 20"),
    ],
)
def test_the_builder_refuses_what_the_rules_do(answers, says):
    with pytest.raises(Refusal, match=says):
        builder(CHOSEN | answers)


@pytest.mark.parametrize(
    ("changes", "places"),
    [
        ({"name": " ", "heritage": None, "age": None}, ["Name", "Heritage", "Age"]),
        ({"age": "triple"}, ["Contracts", "Drain Dots"]),
        ({"talents": ["link"], "contracts": ["star-wings"]}, ["Contracts", "Talents"]),
        ({"fires": 1}, ["Drain Dots"]),
        ({"fires": 1, "drain_dots": 8}, []),
        ({"qualities": [*PACK.qualities]}, ["Qualities"]),
        ({"qualities": ["idle-hands", "idle-hands"], "upgrades": ["jetpack"]}, ["Idle Hands", "Upgrades"]),
        ({"harm": 9, "boosts": -1, "points": {"ant-choir": 2}}, ["Boosts", "Harm", "Points"]),
        ({"harm": 9, "status": "harmed"}, []),
    ],
)
def test_a_check_names_every_broken_rule_and_its_place(changes, places):
    human = replace(builder(CHOSEN).finish(Random(1)), **changes)
    assert [problem.place for problem in problems(human) if problem.severity == "error"] == places


def test_the_starter_pack_says_what_is_our_own():
    assert (len(PACK.qualities), len(PACK.upgrades), len(PACK.opponents)) == (40, 10, 10)
    for heritage in ("hyperion", "asterian", "hestian"):
        contracts = [each for each in PACK.contracts.values() if each.heritage == heritage]
        assert Counter(each.rarity for each in contracts) == {"common": 1, "uncommon": 1, "rare": 3}
        assert {each.source == "Elsewhen's own" for each in contracts} == {heritage != "hyperion"}


@pytest.mark.parametrize(
    ("effect", "says"),
    [
        ("grant.luck = 1", "luck"),
        ('grant.die = "d20"', "d20"),
        ('grant.gold = 1, verbs = ["swim"]', "swim"),
        ("cost.drain = 1", "grants nothing"),
        ("cost.drain = 1, grant.gold = 1", "never ends"),
        ('cost.points = 1, grant.gold = 1, until = "rest"', "only a Contract"),
    ],
)
def test_a_broken_effect_is_refused_with_its_place(effect, says):
    pack = f'game = "specter"\n[qualities.odd]\nname = "Odd"\npoints = 1\neffect = {{ {effect} }}'
    with pytest.raises(Refusal, match=rf"qualities\.odd.*{says}"):
        GAME.content({"ours.toml": pack})


def test_a_group_can_write_a_quality_without_code(evening):
    e = evening(qualities=["lucky"])
    pack = 'game = "specter"\n[qualities.lucky]\nname = "Lucky"\npoints = 5\neffect.grant.die = "d12"'
    e.table.use_packs({"ours.toml": pack})
    assert e.die("coax") == "d12"
