"""What a Shifting Task would do to the team."""

from collections.abc import Mapping
from fractions import Fraction
from math import prod
from typing import Annotated

from elsewhen import engine
from elsewhen.engine import Findings, Pick, Refusal
from elsewhen.games.shifter.actions.parameters import JOURNEY_DIFFICULTY, SHIFTING_MODIFIER, shifting_skills
from elsewhen.games.shifter.rules.stakes import stakes_in_turn
from elsewhen.games.shifter.rules.tasks import discards_drawn_cards, shifting_terms
from elsewhen.games.shifter.rules.team import existing, shifting_skill
from elsewhen.games.shifter.rules.tree import TRANSIT
from elsewhen.games.shifter.rules.world import Play, Terms

TEAM_OUTCOMES = {"unscathed": "No loss", "loss": "Some loss", "deleted": "Someone deleted"}


class Risk(engine.Study):
    """See what a journey, or any other Shifting Task, would cost each Shifter."""

    example = "--difficulty 4"

    skill: Annotated[str, Pick("The Shifting skill; travel uses Transit", shifting_skills, campaign=True)] = TRANSIT
    difficulty: Annotated[int, JOURNEY_DIFFICULTY] = 0
    modifier: Annotated[int, SHIFTING_MODIFIER] = 0

    def study(self, play: Play) -> Findings:
        if not existing(play):
            raise Refusal("This needs a campaign with characters.")
        turns = {
            who: shifting_terms(play.acting(who), self.skill, self.difficulty, self.modifier) for who in existing(play)
        }
        skill = play.pack.tree.name(shifting_skill(play, self.skill))
        return team_odds(play, turns, f"{skill} at {self.modifier - self.difficulty:+}, one Task each.")


def team_odds(play: Play, turns: Mapping[str, Terms], heading: str) -> Findings:
    """What a Shifting Task each would cost some Shifters, and if their draws are independent, the whole team."""
    stakes = stakes_in_turn(play, turns)
    table: list[list[str | int | float]] = [["Shifter", "Stability", "No loss", "Mean loss", "Worst", "Deleted"]]
    for who, each in stakes.items():
        losses = f"{each.mean_loss:.1f}", each.worst_loss
        table.append([play[who].name, play[who].stability, float(each.unscathed), *losses, float(each.deletion)])
    means = {"loss": sum(each.mean_loss for each in stakes.values())}
    if len(turns) > 1 and discards_drawn_cards(play):
        return Findings(
            lines=[heading, "They share a running deck, so these are each one's own odds."], means=means, table=table
        )
    unscathed = prod((each.unscathed for each in stakes.values()), start=Fraction(1))
    survive = prod((1 - each.deletion for each in stakes.values()), start=Fraction(1))
    chances = {"unscathed": unscathed, "loss": survive - unscathed, "deleted": 1 - survive}
    exact = {outcome: chance for outcome, chance in chances.items() if chance}
    odds = {outcome: float(chance) for outcome, chance in exact.items()}
    return Findings(
        lines=[heading], odds=odds, labels=TEAM_OUTCOMES, exact=exact, means=means, table=table if turns else ()
    )
