"""What a skill or an opponent would be like in play, for the GM who is making it."""

from elsewhen.engine import Findings, glance, listing
from elsewhen.games.shifter.actions.rolls import Task
from elsewhen.games.shifter.rules.opponents import Opponent
from elsewhen.games.shifter.rules.tree import CAP, SHIFTING, price
from elsewhen.games.shifter.rules.world import Play

SAMPLED = (2, 4, 6)
MOST_ROWS = 6


def try_content(play: Play, section: str, key: str) -> Findings | None:
    if section == "skills":
        return _skill(play, key)
    return _opponent(play, play.pack.opponents[key]) if section == "opponents" else None


def _skill(play: Play, node: str) -> Findings:
    tree, skill = play.pack.tree, play.pack.skills[node]
    place = f"Under {tree.name(skill.parent)}" if skill.parent else "A family of its own"
    costs = listing((price(skill.cost, 0, level) for level in range(1, CAP + 2)), "and")
    levels = [f"{each.name} {tree.levels(each.skills)[node]}" for each in play.party.values()]
    party = [f"The party's levels in it: {listing(levels, 'and')}."] if levels else []
    return Findings(lines=[f"{place}. From nothing, levels 1 to {CAP + 1} cost {costs} points.", *party])


def _opponent(play: Play, opponent: Opponent) -> Findings:
    tree, play = play.pack.tree, play.acting(play.add_opponent(opponent.character(play)))
    levels = tree.levels(play.actor.skills)
    nodes = dict.fromkeys([*opponent.skills, *(family for family in tree.families if family != SHIFTING)])
    rows = [
        (f"{tree.name(node)} {levels[node]}", *(_chance(play, node, difficulty) for difficulty in SAMPLED))
        for node in nodes
        if not tree.is_shifting(node)
    ]
    return Findings(table=[("At Difficulty", *map(str, SAMPLED)), *rows[:MOST_ROWS]])


def _chance(play: Play, skill: str, difficulty: int) -> float | None:
    task = Task.fill({"skill": skill, "difficulty": difficulty}, play)
    odds = glance(task, task.mechanic(play))
    return odds.chance if odds else None
