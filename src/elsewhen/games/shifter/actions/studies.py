"""What a Shifting Task would do to the team."""

from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Findings, Pick, Refusal
from elsewhen.games.shifter.actions.parameters import JOURNEY_DIFFICULTY, SHIFTING_MODIFIER, shifting_skills
from elsewhen.games.shifter.rules.stakes import stakes_of
from elsewhen.games.shifter.rules.tasks import shifting_terms
from elsewhen.games.shifter.rules.team import existing, shifting_skill
from elsewhen.games.shifter.rules.tree import TRANSIT
from elsewhen.games.shifter.rules.world import Play


class Risk(engine.Study):
    """See what a journey, or any other Shifting Task, would cost each Shifter."""

    example = "--difficulty 4"

    skill: Annotated[str, Pick("The Shifting skill; travel uses Transit", shifting_skills, campaign=True)] = TRANSIT
    difficulty: Annotated[int, JOURNEY_DIFFICULTY] = 0
    modifier: Annotated[int, SHIFTING_MODIFIER] = 0

    def study(self, play: Play) -> Findings:
        if not existing(play):
            raise Refusal("This needs a campaign with characters.")
        table: list[list[str | int | float]] = [["Shifter", "Stability", "No loss", "Mean loss", "Worst", "Deleted"]]
        for who, name in existing(play).items():
            stakes = stakes_of(
                play.acting(who), shifting_terms(play.acting(who), self.skill, self.difficulty, self.modifier)
            )
            losses = f"{stakes.mean_loss:.1f}", stakes.worst_loss
            table.append([name, play[who].stability, stakes.unscathed, *losses, stakes.deletion])
        skill = play.pack.tree.name(shifting_skill(play, self.skill))
        return Findings(lines=[f"{skill} at {self.modifier - self.difficulty:+}, one Task each."], table=table)
