"""A fight between two, solved.

Neither side's wounds change its dice, so each needs some number of hits, at most its foe's Health, and the fight is
a race to land them. Counting hits rather than rounds leaves no tail to cut off, however long it goes on.
"""

from typing import TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from elsewhen.chance import Contest, Pool, spread
from elsewhen.engine import TooCostly, bind
from elsewhen.games.continuum.rules import mechanics
from elsewhen.games.continuum.rules.character import Character
from elsewhen.games.continuum.rules.fighting import Fighter
from elsewhen.games.continuum.rules.rulings import Rulings

Chances: TypeAlias = NDArray[np.float64]

MOST_ERROR = 1e-12


class DamageOdds(Struct, frozen=True):
    """What one attack does: `chances[n]` is that of n damage, and the last is that of bringing the target down."""

    chances: Chances
    error: float

    @property
    def hit(self) -> float:
        return float(self.chances[1:].sum())


class DuelOdds(Struct, frozen=True):
    a: float
    b: float
    rounds: float
    """The mean, counting the one in which it ends."""
    error: float


def harm(rulings: Rulings, blow: mechanics.Blow, enough: int) -> DamageOdds:
    attacks, ways = spread(bind(mechanics.attack, rulings, blow)), [0] * (enough + 1)
    for result, weight in attacks.weights:
        ways[min(result.damage, enough)] += weight
    return DamageOdds(np.array([weight / attacks.total for weight in ways]), attacks.error)


def goes_first(ours: int, theirs: int) -> tuple[float, float]:
    """The chance of winning initiative, and its error. Ties are rolled again, so they do not count."""
    throws = Contest(Pool(ours, "Initiative"), Pool(theirs, "Initiative"), only_means=True).spread(())
    ahead = sum(weight for (a, b), weight in throws.weights if a.total > b.total)
    decided = sum(weight for (a, b), weight in throws.weights if a.total != b.total)
    return ahead / decided, throws.error * (throws.total / decided)


def solve(rulings: Rulings, a: Character, b: Character, first: str) -> DuelOdds:
    blows = Fighter(a).blow(Fighter(b)), Fighter(b).blow(Fighter(a))
    by_a, by_b = harm(rulings, blows[0], b.left(blows[0].kind)), harm(rulings, blows[1], a.left(blows[1].kind))
    if by_a.hit + by_b.hit < MOST_ERROR:
        raise TooCostly(f"{a.name} and {b.name} can hardly hit each other, so their duel has no end; pick others.")
    a_sooner, together, b_sooner, rounds = _race(by_a, by_b)
    if first == "roll":
        a_first, error = goes_first(a.use("initiative").dice, b.use("initiative").dice)
    else:
        a_first, error = float(first == "a"), 0
    error += rounds * (by_a.error + by_b.error)
    if error > MOST_ERROR:
        length = f"This duel would last about {rounds:,.0f} rounds"
        raise TooCostly(f"{length}, too long to give its odds to 12 places; try fighters who can hurt each other.")
    return DuelOdds(a_sooner + together * a_first, b_sooner + together * (1 - a_first), rounds, error)


def _hits_needed(attack: DamageOdds) -> Chances:
    """The chance that it takes exactly n hits to bring the target down."""
    enough = len(attack.chances) - 1
    needed, standing = np.zeros(enough + 1), np.eye(1, enough)[0]
    if not attack.hit:
        return np.array([0.0, 1.0])
    one_hit = np.concatenate(([0], attack.chances[1:] / attack.hit))
    for hits in range(1, enough + 1):
        taken = np.convolve(standing, one_hit)
        standing, needed[hits] = taken[:enough], taken[enough:].sum()
    return np.trim_zeros(needed, "b")


def _race(by_a: DamageOdds, by_b: DamageOdds) -> tuple[float, float, float, float]:
    """The chances that a finishes in an earlier round than b, in the same or in a later one, and the mean rounds."""
    needs = np.outer(_hits_needed(by_a), _hits_needed(by_b))
    most_a, most_b = needs.shape[0] - 1, needs.shape[1] - 1
    only_a, only_b, both = by_a.hit * (1 - by_b.hit), by_b.hit * (1 - by_a.hit), by_a.hit * by_b.hit
    # The mean number of rounds that begin with a needing i more hits and b needing j.
    # A diagonal follows from the two beyond it.
    rounds = np.zeros((most_a + 2, most_b + 2))
    for diagonal in range(most_a + most_b, 1, -1):
        i = np.arange(max(1, diagonal - most_b), min(most_a, diagonal - 1) + 1)
        j = diagonal - i
        arrivals = needs[i, j] + only_a * rounds[i + 1, j] + only_b * rounds[i, j + 1] + both * rounds[i + 1, j + 1]
        rounds[i, j] = arrivals / (only_a + only_b + both)
    a_sooner = only_a * rounds[1, 1] + by_a.hit * rounds[1, 2:].sum()
    b_sooner = only_b * rounds[1, 1] + by_b.hit * rounds[2:, 1].sum()
    return float(a_sooner), float(both * rounds[1, 1]), float(b_sooner), float(rounds.sum())
