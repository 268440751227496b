"""What a Shifting Task would do to the team."""

from typing import Annotated

from msgspec import Struct

from elsewhen import engine
from elsewhen.chance.odds import spread
from elsewhen.engine import Findings, Number, Pick, Refusal
from elsewhen.games.shifter import tasks
from elsewhen.games.shifter.actions.rolls import LIMIT, shifting_skills
from elsewhen.games.shifter.team import existing, shifting_skill
from elsewhen.games.shifter.world import Play

TRANSIT = "transit"


class Stakes(Struct, frozen=True):
    unscathed: float
    deletion: float
    mean_loss: float
    worst_loss: int


def risk(play: Play, skill: str, modifier: int) -> Stakes:
    """The actor's prospects in one Shifting Task, from the deck as it stands."""
    results = spread(tasks.shifting_task(play, tasks.shifting_terms(play, skill, modifier)))
    return Stakes(
        unscathed=sum(ways for result, ways in results.weights if not result.loss) / results.total,
        deletion=sum(ways for result, ways in results.weights if result.outcome == "deleted") / results.total,
        mean_loss=sum(result.loss * ways for result, ways in results.weights) / results.total,
        worst_loss=max(result.loss for result, _ in results.weights),
    )


class Risk(engine.Study):
    """See what a journey, or any other Shifting Task, would cost each Shifter."""

    example = "--modifier -4"

    skill: Annotated[str, Pick("The Shifting skill; travel uses Transit", shifting_skills)] = TRANSIT
    modifier: Annotated[int, Number("The Difficulty as it applies to the level, such as -4", -LIMIT, LIMIT)] = 0

    def study(self, play: Play) -> Findings:
        if not existing(play):
            raise Refusal("This needs a campaign with characters; for one draw, use shift --odds.")
        table: list[list[str | int | float]] = [["Shifter", "Stability", "No loss", "Mean loss", "Worst", "Deleted"]]
        for who, name in existing(play).items():
            stakes = risk(play.acting(who), self.skill, self.modifier)
            losses = f"{stakes.mean_loss:.1f}", stakes.worst_loss
            table.append([name, play[who].stability, stakes.unscathed, *losses, stakes.deletion])
        skill = play.pack.tree.name(shifting_skill(play, self.skill))
        return Findings(lines=[f"{skill} at {self.modifier:+}, one Task each."], table=table)
