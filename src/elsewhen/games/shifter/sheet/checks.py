"""Every rule that a Shifter's sheet breaks, and advice."""

from collections.abc import Iterator

from elsewhen.documents import Problem
from elsewhen.engine import listing, quote, unknown
from elsewhen.games.shifter.rules.character import Shifter
from elsewhen.games.shifter.rules.mechanics import FULL_STABILITY
from elsewhen.games.shifter.rules.pack import Pack
from elsewhen.games.shifter.rules.rulings import Rulings
from elsewhen.games.shifter.rules.tree import Tree

CUSTOM_LIMIT = 100
CUSTOM_LIMIT_WITHOUT_SHIFTING = 150
NO_SHIFTING = "No point went into Shifting, so every journey will be dear; a level or two is wise."


def check(shifter: Shifter, pack: Pack, rulings: Rulings) -> Iterator[Problem]:
    yield from _standing(shifter, pack)
    yield from speciality_faults(shifter, pack)
    if shifter.subfamilies:
        leave = ", and leave to drop Shifting" * shifter.drops_shifting
        yield Problem("note", f"A custom Speciality needs the GM's approval{leave}.", "Speciality")
    yield from _skills(shifter, pack, rulings)


def subfamilies(tree: Tree) -> list[str]:
    """What a custom Speciality can be made of."""
    return [node for node, depth in tree.depth.items() if depth and tree.children[node] and not tree.is_shifting(node)]


def speciality_faults(shifter: Shifter, pack: Pack) -> Iterator[Problem]:
    standard = [speciality.name for speciality in pack.specialities.values()]
    if shifter.subfamilies:
        if not shifter.speciality:
            yield Problem("error", "The custom Speciality has no name; give it one.", "Speciality")
        for fault in custom_faults(pack.tree, shifter.subfamilies, shifter.drops_shifting):
            yield Problem("error", fault, "Subfamilies")
        return
    if not shifter.speciality:
        yield Problem("error", f"There is no Speciality; pick {listing(standard)}, or make a custom one.", "Speciality")
    elif not shifter.standard(pack):
        fault = f"{unknown(shifter.speciality, standard, 'Speciality')} For a custom one, add a line of Subfamilies."
        yield Problem("error", fault, "Speciality")
    if shifter.drops_shifting:
        yield Problem("error", "Only a custom Speciality can drop Shifting; keep it, or make one.", "Speciality")


def custom_faults(tree: Tree, chosen: list[str], drops_shifting: bool) -> Iterator[str]:
    allowed = subfamilies(tree)
    if strangers := [node for node in chosen if node not in allowed]:
        yield from (str(unknown(tree.name(node), map(tree.name, allowed), "subfamily")) for node in strangers)
        return
    names = listing(map(tree.name, chosen), "and")
    from_a_family = [tree.depth[node] == 1 for node in chosen]
    if len(set(chosen)) < len(chosen):
        yield f"A subfamily comes twice among {names}; give each once."
    elif from_a_family not in ([True] * 2, [False] * 3):
        yield f"{names} will not do; take two subfamilies from directly under a family, or three from lower down."
    limit = CUSTOM_LIMIT_WITHOUT_SHIFTING if drops_shifting else CUSTOM_LIMIT
    if (value := sum(tree.skills[node].cost for node in chosen)) > limit:
        way_out = "" if drops_shifting else ", or ask the GM's leave to drop Shifting"
        yield f"{names} are worth {value}, and the limit is {limit}; take cheaper ones{way_out}."


def _standing(shifter: Shifter, pack: Pack) -> Iterator[Problem]:
    if not shifter.name:
        yield Problem("error", "The Shifter has no name; give them one.", "Name")
    if shifter.rank not in pack.ranks:
        yield Problem("error", str(unknown(shifter.rank, (rank.name for rank in pack.ranks.values()), "Rank")), "Rank")
    if not 0 <= shifter.stability <= FULL_STABILITY:
        yield Problem("error", f"Stability is {shifter.stability}; make it 0 to {FULL_STABILITY}.", "Stability")
    elif shifter.deleted:
        yield Problem("note", "At Stability 0, this Shifter has been deleted.", "Stability")
    counts = {
        "Privileges": shifter.privileges,
        "Points awarded": shifter.points_awarded,
        "Points unspent": shifter.points_unspent,
    }
    for place, count in counts.items():
        if count < 0:
            yield Problem("error", f"{place} cannot be {count}; make it 0 or more.", place)


def _skills(shifter: Shifter, pack: Pack, rulings: Rulings) -> Iterator[Problem]:
    tree = pack.tree
    for node, levels in shifter.skills.items():
        if node not in tree.depth:
            yield Problem("error", str(unknown(node, map(tree.name, tree.depth), "skill")), node)
        elif levels < 0:
            yield Problem("error", f"{quote(tree.name(node))} has {levels} levels; buy 0 or more.", tree.name(node))
    spent, budget = tree.spent(shifter.skills), rulings.skill_points + shifter.points_awarded
    if (over := spent + shifter.points_unspent - budget) > 0:
        in_hand = f", with {shifter.points_unspent} more in hand" if shifter.points_unspent else ""
        fault = f"The skills cost {spent} points{in_hand}, and there are {budget}; give up {over} points' worth."
        yield Problem("error", fault, "Skills")
    if not any(tree.is_shifting(node) and levels > 0 for node, levels in shifter.skills.items()):
        yield Problem("note", NO_SHIFTING, "Skills")
    if saving := shifter.overpaid(pack):
        advice = f"The same levels cost {saving} points less when bought as {tree.listed(shifter.cheapest(pack))}"
        yield Problem("note", f"{advice}; they can be bought again in that way.", "Skills")
