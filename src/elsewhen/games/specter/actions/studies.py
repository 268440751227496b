"""Where Boosts do the most good."""

from typing import Annotated

from msgspec import Struct

from elsewhen import engine
from elsewhen.engine import Findings, Given, Number
from elsewhen.games.specter.actions.circumstances import Circumstances, edge_for
from elsewhen.games.specter.actions.rolls import Act
from elsewhen.games.specter.rules.arrow import BLOCKS, boosted, lowered, spelled, steps_left
from elsewhen.games.specter.rules.mechanics import SUCCESSES, blocks_faced
from elsewhen.games.specter.rules.world import Play
from elsewhen.report import percent

MOST_BOOSTS = 6


class Split(Struct, frozen=True):
    """One way to spend the Boosts, and its odds."""

    on_die: int
    on_block: int
    odds: dict[str, float]

    def chance(self, *outcomes: str) -> float:
        return sum((self.odds.get(outcome, 0) for outcome in outcomes), 0.0)

    @property
    def merit(self) -> tuple[float, ...]:
        """As best play ranks outcomes, and then the fewest Boosts. Rounding keeps equal chances equal."""
        wants = self.chance(*SUCCESSES), self.chance("success"), -self.chance("disaster"), -self.chance("failure")
        return *(round(want, 12) for want in wants), -self.on_die - self.on_block


def _held(play: Play, given: Given) -> int:
    return min(MOST_BOOSTS, play.actor.boosts + edge_for(play, given).boosts)


class Boosts(Circumstances, engine.Study):
    """Find the best use of some Boosts: on the die, on the Block, or kept to raise the step."""

    example = "--boost 2 --die d8 --difficulty 5 --block d8"

    boost: Annotated[int, Number("Boosts to share out", 0, MOST_BOOSTS, label="Boosts", sheet=_held)] = 1

    def study(self, play: Play) -> Findings:
        blocks = blocks_faced(self.attempt(play, 0, 0))
        block_room = sum(BLOCKS.index(block) + 1 for block in blocks)
        shares = [
            (on_die, on_block)
            for on_die in range(min(self.boost, steps_left(self.die)) + 1)
            for on_block in range(min(self.boost - on_die, block_room) + 1)
        ]
        splits = [self._split(play, on_die, on_block, len(shares)) for on_die, on_block in shares]
        unboosted, ranked = splits[0], sorted(splits, key=lambda split: split.merit, reverse=True)
        rows = [
            [
                split.on_die,
                split.on_block,
                boosted(self.die, split.on_die),
                spelled(lowered(blocks, split.on_block)),
                split.chance(*SUCCESSES),
                *map(split.chance, ("success", "fouled-success", "disaster")),
            ]
            for split in ranked
        ]
        headings = ["↑ die", "↑ Block", "Die", "Block", "Success", "Clean", "Fouled", "Disaster"]
        return Findings(lines=self._advice(ranked, unboosted), table=[headings, *rows])

    def _split(self, play: Play, on_die: int, on_block: int, one_of: int) -> Split:
        roll = Act(**{**self.given, "boost": on_die, "boost_block": on_block})
        return Split(on_die, on_block, engine.odds(roll, play, one_of=one_of).odds)

    def _advice(self, ranked: list[Split], unboosted: Split) -> list[str]:
        best = ranked[0]
        cleanest = max(ranked, key=lambda split: round(split.chance("success"), 12))
        gain = f"{percent(best.chance(*SUCCESSES))} success, against {percent(unboosted.chance(*SUCCESSES))} with none"
        lines = [f"Best: {self._plan(best)}. That is {gain}."]
        if cleanest is not best:
            clean = f"{percent(cleanest.chance('success'))} clean, against {percent(best.chance('success'))}"
            lines.append(f"That leans on Fouls. To avoid them: {self._plan(cleanest)}. That is {clean}.")
        return lines

    def _plan(self, split: Split) -> str:
        kept = self.boost - split.on_die - split.on_block
        shares = {"on the die": split.on_die, "on the Block": split.on_block, "kept to raise a success": kept}
        return ", ".join(f"{boosts} {where}" for where, boosts in shares.items() if boosts) or "roll as it is"
