"""Making a Shifter, step by step."""

from collections.abc import Callable
from itertools import combinations
from random import Random
from typing import Annotated, Self

from elsewhen import engine
from elsewhen.engine import Budget, Flag, Levels, Many, Option, Pick, Refusal, Text
from elsewhen.games.shifter.rules.opponents import MOST_LEVELS, specialities
from elsewhen.games.shifter.rules.tree import CAP, SHIFTING, priced_skills
from elsewhen.games.shifter.rules.world import Play
from elsewhen.games.shifter.sheet.checks import NO_SHIFTING, custom_faults, subfamilies

CUSTOM = "custom"
MOST_SUGGESTIONS = 4


def _rows(play: Play, table: str) -> tuple[str, ...]:
    return play.pack.tables[table].rows if table in play.pack.tables else ()


def _any_row(play: Play, random: Random, table: str, otherwise: str = "") -> str:
    return random.choice(_rows(play, table) or [otherwise])


def _few(table: str) -> Callable[[Play], list[str]]:
    """Enough suggestions to give the idea, and leave the next question in sight on a phone."""
    return lambda play: [*dict.fromkeys(_rows(play, table))][:MOST_SUGGESTIONS]


def _specialities(play: Play) -> dict[str, Option]:
    return specialities(play) | {CUSTOM: Option("Custom", "Your own mix of subfamilies, if the GM approves.")}


def _subfamilies(play: Play) -> dict[str, Option]:
    return {node: option for node, option in priced_skills(play).items() if node in subfamilies(play.pack.tree)}


class Recruit(engine.Step):
    """Who has the Corp. recruited? Any species will do, since only the mind travels.

    If your home variant is damaged, you are too. The starter pack's suggestions are Elsewhen's own.
    """

    name: Annotated[str, Text("What the Corp. puts on the field pass")]
    species: Annotated[str, Pick("Anything at all", _few("species"), open=True)] = "Human"
    home: Annotated[str, Pick("The variant that they come from", _few("homes"), open=True)] = "Nexus"
    player: Annotated[str, Text("Your own name", folded=True)] = ""

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls(
            name=_any_row(play, random, "names", "Neo"),
            species=_any_row(play, random, "species", "Human"),
            home=_any_row(play, random, "homes", "Nexus"),
        )

    def apply(self, play: Play) -> None:
        shifter = play.actor
        shifter.name, shifter.species, shifter.home, shifter.player = self.name, self.species, self.home, self.player
        shifter.stability = play.rulings.starting_stability


class Speciality(engine.Step):
    """What did you study at the Academy? In that family of skills, and in Shifting, you draw two cards and keep one."""

    speciality: Annotated[str, Pick("It is chosen once, and costs no points", _specialities)]

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls(speciality=random.choice([*play.pack.specialities] or [CUSTOM]))

    def apply(self, play: Play) -> None:
        standard = play.pack.specialities.get(self.speciality)
        play.actor.speciality = standard.name if standard else ""


class CustomSpeciality(engine.Step):
    """Take two subfamilies from directly under a family, or three from lower down, costing 100 at most in all."""

    called: Annotated[str, Text("The Speciality's name")]
    subfamilies: Annotated[tuple[str, ...], Many(Pick("What it covers", _subfamilies), most=3)]
    drop_shifting: Annotated[bool, Flag("With the GM's leave, give up Shifting for a limit of 150")] = False

    @classmethod
    def applies(cls, play: Play) -> bool:
        return not play.actor.speciality

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        tree = play.pack.tree
        pairs = combinations([node for node in subfamilies(tree) if tree.depth[node] == 1], 2)
        legal = [pair for pair in pairs if not any(custom_faults(tree, [*pair], drops_shifting=False))]
        if not legal:
            raise Refusal("No two subfamilies of this tree make a Speciality; pick three yourself.", "subfamilies")
        pair = random.choice(legal)
        return cls(called=f"{' and '.join(map(tree.name, pair))} Specialist", subfamilies=pair)

    def apply(self, play: Play) -> None:
        if not self.subfamilies:
            raise Refusal("A custom Speciality covers something; pick two or three subfamilies.", "subfamilies")
        if faults := [*custom_faults(play.pack.tree, [*self.subfamilies], self.drop_shifting)]:
            raise Refusal(" ".join(faults), "subfamilies")
        shifter = play.actor
        shifter.speciality, shifter.subfamilies = self.called, [*self.subfamilies]
        shifter.drops_shifting = self.drop_shifting
        play.say("Ask the GM to approve this Speciality.")


class Skills(engine.Step):
    """Say what levels you want, and they are bought in the cheapest way.

    2 is Competent and 3 Professional; levels above 3 cost double. A family's level passes to everything under it.
    A sound start is 3 in your Speciality's family, 2 in Shifting, and a few favourite skills.
    The starter pack's tree and costs are Elsewhen's own.
    """

    levels: Annotated[dict[str, int], Levels(Pick("The levels that you want", priced_skills), MOST_LEVELS)]

    @classmethod
    def budget(cls, play: Play) -> Budget:
        return Budget(play.pack.tree.spent(play.actor.skills), play.rulings.skill_points, "points")

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        """A professional who can shift, with a signature skill or two and some sidelines."""
        tree, points = play.pack.tree, play.rulings.skill_points
        trade = [node for node in play.actor.covered(play.pack) if node != SHIFTING]
        skills = [node for node in tree.depth if not tree.children[node]]
        own = [node for node in skills if any(above in trade for above in tree.lineage(node))]
        tricks = [node for node in skills if tree.is_shifting(node)]
        sidelines = [node for node in skills if node not in own and node not in tricks]

        def some(nodes: list[str], count: int) -> list[str]:
            return random.sample(nodes, min(count, len(nodes)))

        wishes = [(node, level) for level in (1, 2) for node in (SHIFTING, *trade)]
        wishes += [(node, CAP) for node in (*trade, *some(tricks, 1))]
        wishes += [(node, CAP + 1) for node in some(own, random.randint(1, 2))]
        wishes += [(node, random.choice((2, 2, 3))) for node in some(sidelines, 8)]
        wishes += [(node, 1) for node in some(sidelines, 8)]
        bought: dict[str, int] = {}
        for node, level in wishes:
            more = level - tree.level(bought, node)
            if more > 0 and tree.spent(after := bought | {node: bought.get(node, 0) + more}) <= points:
                bought = after
        return cls(levels={node: tree.level(bought, node) for node in tree.depth if node in bought})

    def apply(self, play: Play) -> None:
        tree, points = play.pack.tree, play.rulings.skill_points
        bought = play.actor.skills = tree.cheapest(self.levels)
        spent = tree.spent(bought)
        if spent > points:
            raise Refusal(
                f"At their cheapest those levels cost {spent} points, and there are {points}; "
                f"give up {spent - points} points' worth.",
                "levels",
            )
        levels = tree.listed({node: tree.level(bought, node) for node in bought})
        play.say(f"Bought for {spent} points: {levels or 'nothing'}.")
        if spent < points:
            play.say(f"The {points - spent} points left over are lost, unless you go back and spend them.")
        if not any(map(tree.is_shifting, bought)):
            play.say(NO_SHIFTING)


class Bargain(engine.Step):
    """The same levels cost less when bought higher in the tree, and the points saved can be spent in play."""

    @classmethod
    def applies(cls, play: Play) -> bool:
        """Only to a typed sheet, since the step before buys as cheaply as can be."""
        return play.actor.overpaid(play.pack) > 0

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls()

    def apply(self, play: Play) -> None:
        play.actor.rebuy(play.pack, play.rulings.skill_points)


class Locker(engine.Step):
    """What do you keep in your locker at Nexus? It changes no numbers."""

    possessions: Annotated[str, Text("Your possessions, one to a line", long=True)] = ""

    @classmethod
    def roll(cls, play: Play, random: Random) -> Self:
        return cls(possessions=_any_row(play, random, "possessions"))

    def apply(self, play: Play) -> None:
        play.actor.possessions = [line.strip() for line in self.possessions.splitlines() if line.strip()]


STEPS = Recruit, Speciality, CustomSpeciality, Skills, Bargain, Locker
