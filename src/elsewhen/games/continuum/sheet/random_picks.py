"""Random picks from a pack, for a character that someone would want to play."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

from elsewhen.games.continuum.rules.character import MOST_STARTING_DICE
from elsewhen.games.continuum.rules.pack import StockTrait

T = TypeVar("T")


def some(random: Random, things: Sequence[T], most: int = 1) -> list[T]:
    return random.sample(things, min(most, len(things)))


def random_traits(stock: Mapping[str, StockTrait], left: int, random: Random) -> dict[str, dict[str, int]]:
    """The archetype's signature, a way to fight and a hobby, and then a past until the dice run out."""
    plain = [key for key, trait in stock.items() if not trait.archetypes and trait.kind == "normal"]
    wishes = (
        ([key for key, trait in stock.items() if trait.archetypes], 1, (4, 5)),
        ([key for key in plain if {"combat", "martial", "attack"} & {*stock[key].roles}], 1, (3, 3, 4)),
        ([key for key, trait in stock.items() if trait.kind == "bland"], 1, (2, 4)),
        ([key for key in plain if not stock[key].roles], 1, (3, 4)),
        ([key for key in plain if {"health", "defence"} & {*stock[key].roles}], 1, (2, 3)),
        (plain, len(plain), (2, 3)),
    )
    bought: dict[str, dict[str, int]] = {"normal": {}, "bland": {}, "exceptional": {}}
    for keys, most, sizes in wishes:
        for key in some(random, keys, most):
            trait = stock[key].learnt(random.choice((2, 3) if stock[key].kind == "exceptional" else sizes))
            trait.dice += trait.kind == "normal" and left - trait.cost == 1 and trait.dice < MOST_STARTING_DICE
            while trait.cost > left:
                trait.dice -= 1
            if trait.dice and key not in bought[trait.kind]:
                bought[trait.kind][key], left = trait.dice, left - trait.cost
    return bought
