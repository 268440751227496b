"""What a Shifting Task is likely to cost. Its chance of success says little, since it fails only by deleting."""

from functools import lru_cache

from msgspec import Struct

from elsewhen.chance import spread
from elsewhen.engine import Mechanic
from elsewhen.games.shifter.rules.mechanics import Shifted
from elsewhen.games.shifter.rules.tasks import shifting_task
from elsewhen.games.shifter.rules.world import Play, Terms
from elsewhen.report import percent


class Stakes(Struct, frozen=True):
    unscathed: float
    deletion: float
    mean_loss: float
    worst_loss: int

    def __str__(self) -> str:
        if self.unscathed > 1 / 2:
            return f"No loss {percent(self.unscathed)} of the time"
        return f"Costs about {self.mean_loss:.0f} Stability"


def stakes_of(play: Play, terms: Terms) -> Stakes:
    """The actor's prospects, from the deck as it stands."""
    return _stakes(shifting_task(play, terms))


@lru_cache(1024)
def _stakes(task: Mechanic[Shifted]) -> Stakes:
    results = spread(task)
    return Stakes(
        unscathed=sum(ways for result, ways in results.weights if not result.loss) / results.total,
        deletion=sum(ways for result, ways in results.weights if result.outcome == "deleted") / results.total,
        mean_loss=sum(result.loss * ways for result, ways in results.weights) / results.total,
        worst_loss=max(result.loss for result, _ in results.weights),
    )
