"""A Shifter's standing with the Corp.: Speciality, Rank and skills."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Give, Number, Option, Pick, Refusal, Who, listing, quote
from elsewhen.games.shifter.rules.opponents import MOST_LEVELS
from elsewhen.games.shifter.rules.team import existing, must_exist
from elsewhen.games.shifter.rules.world import Play
from elsewhen.games.shifter.sheet.checks import speciality_faults


def price_of(play: Play, skill: str, levels: int = 1) -> int:
    """What more levels at a node would cost the actor, counting any below it that they push past the cap."""
    tree, bought = play.pack.tree, play.actor.skills
    return tree.spent(bought | {skill: bought.get(skill, 0) + levels}) - tree.spent(bought)


def _trainable(play: Play) -> dict[str, Option]:
    tree = play.pack.tree

    def detail(node: str) -> str:
        return f"{tree.level(play.actor.skills, node)}, next for {price_of(play, node)}" if play.who else ""

    return {node: Option(tree.name(node), detail(node), depth) for node, depth in tree.depth.items()}


def _ranks(play: Play) -> dict[str, Option]:
    ranks = {key: play.pack.ranks[key] for key in play.pack.ladder}
    return {key: Option(rank.name, f"{rank.text} ({rank.source})") for key, rank in ranks.items()}


class Approve(engine.Action):
    """Agree to a character's custom Speciality."""

    example = "Pim"
    role = "gm"

    shifter: Annotated[str, Who("Whose Speciality", existing, positional=True)]

    def perform(self, play: Play) -> None:
        shifter = play[self.shifter]
        if not shifter.subfamilies:
            raise Refusal(f"{quote(shifter.name)} has no custom Speciality, so there is nothing to approve.", "shifter")
        covered = play.world.approved[self.shifter] = shifter.covered(play.pack)
        names = listing(map(play.pack.tree.name, covered), "and")
        play.say(f"Approved: {shifter.name} is a {shifter.speciality}, with two cards for {names}.", "custom")
        for fault in speciality_faults(shifter, play.pack):
            play.say(f"Overruled by the GM: {fault.message}", "custom")


class Promote(engine.Action):
    """Raise a Shifter to the next Rank, or move them to any other."""

    example = "Pim"
    role = "gm"

    shifter: Annotated[str, Who("Whom to promote", existing, positional=True)]
    rank: Annotated[str | None, Pick("The new Rank, if not the next", _ranks)] = None

    def perform(self, play: Play) -> None:
        shifter = play[self.shifter]
        before, new = shifter.rank_name(play.pack), self.rank or shifter.next_rank(play.pack)
        if new is None:
            raise Refusal(
                f"{quote(shifter.name)} is a {before}, the highest Rank.",
                "rank",
                Give("rank", to="move them to another"),
            )
        shifter.rank = new
        rank = play.pack.ranks[shifter.rank]
        play.say(f"{shifter.name}: {before} → {rank.name}. {rank.text}".strip(), "pay")


class Train(engine.Action):
    """Spend awarded skill points on a family, a subfamily or a skill."""

    example = "Sniper --who Pim"

    skill: Annotated[str, Pick("What to raise, with everything under it", _trainable, positional=True)]
    levels: Annotated[int, Number("By how many levels", 1, MOST_LEVELS)] = 1

    def perform(self, play: Play) -> None:
        must_exist(play)
        shifter, tree = play.actor, play.pack.tree
        name, before = tree.name(self.skill), tree.level(shifter.skills, self.skill)
        price = price_of(play, self.skill, self.levels)
        if price > shifter.points_unspent:
            raise Refusal(
                f"Raising {quote(name)} to {before + self.levels} costs {price} points, and {shifter.name} has "
                f"{shifter.points_unspent}; the GM can award more.",
                "skill",
            )
        shifter.skills[self.skill] = shifter.skills.get(self.skill, 0) + self.levels
        shifter.points_unspent -= price
        raised = f"{name} {before} → {before + self.levels}"
        play.say(f"{raised} for {price} points, leaving {shifter.points_unspent}.", "skills", about=play.who)
        if (saving := shifter.overpaid(play.pack)) and play.who in play.party:
            play.offer(f"Buy the same levels higher in the tree, and save {saving} points", Rebuy, play.who)


class Rebuy(engine.Action):
    """Buy the same levels in the cheapest way, and keep the points saved."""

    example = "--who Pim"

    def stale(self, play: Play) -> bool:
        return play.actor.deleted or not play.actor.overpaid(play.pack)

    def perform(self, play: Play) -> None:
        must_exist(play)
        shifter, saving = play.actor, play.actor.overpaid(play.pack)
        if not saving:
            raise Refusal(f"{shifter.name}'s levels are bought as cheaply as they can be; there is nothing to do.")
        shifter.rebuy(play.pack, play.rulings.skill_points)
        bought = f"Now bought as {play.pack.tree.listed(shifter.skills)}"
        play.say(f"{bought}, saving {saving} points: {shifter.points_unspent} to spend.", "skills", about=play.who)
