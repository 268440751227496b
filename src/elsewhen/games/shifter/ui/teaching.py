"""A Shifter and their numbers, in sentences for a new player."""

from collections.abc import Iterator

from elsewhen.engine import Fact, Introduction, in_mid_sentence, listing, split_wants
from elsewhen.games.shifter.rules import tasks, team
from elsewhen.games.shifter.rules.matrix import NEXUS
from elsewhen.games.shifter.rules.mechanics import FULL_STABILITY, performance
from elsewhen.games.shifter.rules.stakes import stakes_of
from elsewhen.games.shifter.rules.tree import FOCUSING, LASHING, SHIFTING, TELEPATHY
from elsewhen.games.shifter.rules.world import Play


def introduce(play: Play) -> Introduction:
    shifter, mission = play.actor, play.world.mission
    notes, wants = split_wants(shifter.notes)
    post = f"{shifter.rank_name(play.pack)} {shifter.speciality}".strip()
    variant = play.world.variants[play.world.whereabouts.of(play.actor_id)]
    best = listing(map(play.pack.tree.name, _best_skills(play)), "and")
    host = play.world.hosts.get(play.actor_id)
    return Introduction(
        who=[shifter.species, f"{post} of the Variant Corp." + (best and f", best at {best}"), *notes],
        where=[
            f"{variant.name}, {variant.date}" + (f", in a borrowed body: {in_mid_sentence(host)}" if host else ""),
            variant.notes,
        ],
        wants=[
            f"Your mission: {mission.goal or mission.name}" if mission else "A mission, which the Corp. will supply.",
            f"For yourself: {in_mid_sentence(' '.join(wants)) or 'to go on existing. At 0 Stability you are deleted.'}",
        ],
    )


def _best_skills(play: Play) -> list[str]:
    tree, bought = play.pack.tree, play.actor.skills
    skills = [node for node in bought if node in tree.depth and not tree.is_shifting(node)]
    return sorted(skills, key=lambda node: -tree.level(bought, node))[:2]


def figures(play: Play) -> Iterator[Fact]:
    yield from _skills(play)
    shifter, world, who = play.actor, play.world, play.actor_id
    for term in ("Stability", "deleted"):
        yield Fact(term, f"You have {shifter.stability} Stability of {FULL_STABILITY}.")
    covered = listing((play.pack.tree.name(node) for node in sorted(team.covered(play))), "and")
    for term in ("Speciality", "Task", "court card"):
        yield Fact(term, f"You draw two cards for {covered}, and otherwise one." if covered else "You draw one card.")
    yield Fact("Rank", f"Yours is {shifter.rank_name(play.pack)}.")
    yield Fact("Privilege", f"You have {shifter.privileges}.")
    place = world.whereabouts.of(who)
    yield Fact("variant", f"You are in {world.variants[place].name}, and your home is {shifter.home}.")
    yield Fact("Nexus", "You are there now." if place == NEXUS else "Going back there will cost you nothing.")
    yield Fact("host body", f"Yours: {world.hosts[who]}." if who in world.hosts else "You have none just now.")
    yield Fact("telepathic link", "You are in it." if team.in_link(play) else "You are not in one.")
    yield Fact("Focusing", f"You have +{bonus} waiting for your next Task." if (bonus := tasks.focus(play)) else "")
    if world.mission:
        yield Fact("mission", f"{world.mission.name}. {world.mission.goal}")


def _skills(play: Play) -> Iterator[Fact]:
    tree = play.pack.tree

    def standing(node: str) -> str:
        level, cards = tree.level(play.actor.skills, node), "two cards" if team.covers(play, node) else "one card"
        return f"Your {tree.name(node)} is level {level} ({performance(level)}), on {cards}."

    for node in tree.depth:
        if node not in (SHIFTING, FOCUSING, LASHING):
            yield Fact(tree.name(node), f"{tree.skills[node].text} {standing(node)}".strip())
    skills = {"Shifting": SHIFTING, "Focusing": FOCUSING, "Lashing": LASHING, "telepathic link": TELEPATHY}
    for term, skill in skills.items():
        yield from (Fact(term, standing(node)) for node in tree.depth if node == skill)
    for node in _best_skills(play):
        yield from (Fact(term, standing(node)) for term in ("skill", "level", "Difficulty", "performance"))
    if SHIFTING in tree.depth and not play.actor.deleted:
        stakes = stakes_of(play, tasks.shifting_terms(play, SHIFTING, 2))
        for term in ("Shifting", "Stability"):
            yield Fact(term, f"A Shifting Task at Difficulty 2: {in_mid_sentence(str(stakes))}.")
