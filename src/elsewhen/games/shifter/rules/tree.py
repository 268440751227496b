"""The skill tree: what levels are inherited, what they cost, and the cheapest way to buy them."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import takewhile
from typing import Annotated, Any, TypeAlias

from msgspec import Meta

from elsewhen.engine import Content, Number, Option, Pick

SHIFTING = "shifting"
TRANSIT, FOCUSING, LASHING, TELEPATHY = "transit", "focusing", "lashing", "telepathy"
"""The ids of the skills that the rules call for."""
CAP = 3

Bought: TypeAlias = Mapping[str, int]
"""The levels paid for at each node, by id, on top of what it inherits."""


def priced_skills(play: Any) -> dict[str, Option]:
    tree: Tree = play.pack.tree
    return {node: Option(tree.name(node), f"cost {tree.skills[node].cost}", deep) for node, deep in tree.depth.items()}


class Skill(Content):
    """The skill tree. One that is under nothing is a family, and one with others under it is a subfamily."""

    cost: Annotated[int, Number("The points that each level costs", 1)]
    parent: Annotated[str | None, Pick("Whose levels it inherits", priced_skills, label="Under")] = None
    samples: Annotated[
        dict[str, int],
        Meta(title="Things to try", description="For a Shifting skill: one to a line, as in Stop a clock: 3"),
    ] = {}


def price(cost: int, inherited: int, level: int) -> int:
    """To raise a node from what it inherits to `level`. Each level above the cap is paid for twice."""
    return cost * (level - inherited + max(0, level - CAP) - max(0, inherited - CAP))


class Tree:
    """A pack's skills from the top down. Any that hang from no family are left out."""

    def __init__(self, skills: Mapping[str, Skill]) -> None:
        self.skills = skills
        self.children: dict[str | None, list[str]] = defaultdict(list)
        for node, skill in skills.items():
            self.children[skill.parent].append(node)
        self.families = self.children[None]
        self.depth: dict[str, int] = {}
        """Every node, each followed by those under it. A family's depth is 0."""
        ahead = [(family, 0) for family in reversed(self.families)]
        while ahead:
            node, depth = ahead.pop()
            self.depth[node] = depth
            ahead += [(child, depth + 1) for child in reversed(self.children[node])]

    def name(self, node: str) -> str:
        return self.skills[node].name if node in self.skills else node

    def lineage(self, node: str | None) -> list[str]:
        """A node, its parent, and so on up to its family."""
        line = []
        while node is not None and node in self.depth:
            line.append(node)
            node = self.skills[node].parent
        return line

    def under(self, top: str) -> list[str]:
        """A node and everything below it."""
        if top not in self.depth:
            return []
        after = [*self.depth][[*self.depth].index(top) + 1 :]
        return [top, *takewhile(lambda node: self.depth[node] > self.depth[top], after)]

    def is_shifting(self, node: str | None) -> bool:
        return SHIFTING in self.lineage(node)

    def level(self, bought: Bought, node: str | None) -> int:
        return sum(bought.get(each, 0) for each in self.lineage(node))

    def levels(self, bought: Bought) -> dict[str, int]:
        return {node: self.level(bought, node) for node in self.depth}

    def spent(self, bought: Bought) -> int:
        """Prices go from the top down, so the order of buying does not matter."""
        reached = {node: self.level(bought, node) for node in bought if node in self.depth}
        return sum(price(self.skills[node].cost, level - bought[node], level) for node, level in reached.items())

    def cheapest(self, wanted: Mapping[str, int]) -> dict[str, int]:
        """What to buy so that each node has at least the level wanted. Between equal prices, buy higher up."""
        # It never pays to stop between two levels that are wanted somewhere, so only those are tried.
        stops = sorted({0, *wanted.values()}, reverse=True)
        # Nor does it pay to buy a node when nothing is wanted at it or under it.
        useful = {above for node, level in wanted.items() if level > 0 for above in self.lineage(node)}
        nodes = [node for node in self.depth if node in useful]
        least: dict[str, dict[int, int]] = {}  # for each node and level inherited: the price of all from there down
        raise_to: dict[str, dict[int, int]] = {}
        for node in reversed(nodes):
            cost, need = self.skills[node].cost, wanted.get(node, 0)
            children = [least[child] for child in self.children[node] if child in useful]
            below = {level: sum(child[level] for child in children) for level in stops}
            least[node], raise_to[node] = {}, {}
            for inherited in stops:
                enough = (level for level in stops if level >= max(inherited, need))
                offers = {level: price(cost, inherited, level) + below[level] for level in enough}
                best = min(offers, key=offers.__getitem__)
                least[node][inherited], raise_to[node][inherited] = offers[best], best
        bought: dict[str, int] = {}
        for node in nodes:
            inherited = self.level(bought, node)
            if raise_to[node][inherited] > inherited:
                bought[node] = raise_to[node][inherited] - inherited
        return bought

    def listed(self, levels: Mapping[str, int]) -> str:
        """`COMBAT 3, Sniper 1`."""
        return ", ".join(f"{self.name(node)} {levels[node]}" for node in self.depth if levels.get(node))
