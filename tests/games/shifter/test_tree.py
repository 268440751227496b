from itertools import product
from random import Random

import pytest

from elsewhen.games.shifter import GAME
from elsewhen.games.shifter.rules.tree import Skill, Tree

SMALL = Tree(
    {
        "family": Skill(name="Family", cost=100),
        "branch": Skill(name="Branch", cost=30, parent="family"),
        "twig": Skill(name="Twig", cost=5, parent="branch"),
    }
)


@pytest.mark.parametrize(
    ("bought", "points", "twig"),
    [
        ({"family": 3}, 300, 3),
        ({"family": 4}, 500, 4),
        ({"family": 4, "twig": 1}, 510, 5),
        ({"branch": 2, "twig": 2}, 60 + 5 + 10, 4),
        ({"twig": 2, "branch": 1, "family": 2}, 200 + 30 + 20, 5),
    ],
)
def test_levels_are_inherited_and_cost_double_above_three(bought, points, twig):
    assert (SMALL.spent(bought), SMALL.level(bought, "twig")) == (points, twig)


def by_the_book(skills, bought):
    """Levels and price, one level at a time from the top. Parents come first in `skills`."""
    levels, points = {None: 0}, 0
    for node, skill in skills.items():
        levels[node] = levels[skill.parent]
        for _ in range(bought.get(node, 0)):
            levels[node] += 1
            points += skill.cost * (2 if levels[node] > 3 else 1)
    return levels, points


@pytest.mark.parametrize("seed", range(12))
def test_no_way_of_buying_is_cheaper_than_the_one_found(seed):
    random, skills = Random(seed), {}
    for node in "abcde":
        skills[node] = Skill(name=node, cost=random.randint(1, 12), parent=random.choice([*skills] or [None]))
    every_way = [by_the_book(skills, dict(zip(skills, way, strict=True))) for way in product(range(6), repeat=5)]
    for _ in range(6):
        wanted = {node: random.randint(0, 5) for node in random.sample([*skills], 4)}
        enough = [points for levels, points in every_way if all(levels[node] >= n for node, n in wanted.items())]
        bought = Tree(skills).cheapest(wanted)
        levels, points = by_the_book(skills, bought)
        assert all(levels[node] >= level for node, level in wanted.items())
        assert points == min(enough) == Tree(skills).spent(bought)


def test_between_equal_prices_the_branch_is_bought():
    assert GAME.starter().tree.cheapest({"driving": 1, "piloting": 1}) == {"vehicles": 1}
