"""A fight between two sides, simulated: every trial at once, with each blow drawn from the attack's own odds."""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from elsewhen.chance import Pool
from elsewhen.engine import TooCostly
from elsewhen.games.continuum.rules.duels import Chances, harm
from elsewhen.games.continuum.rules.fighting import Fighter
from elsewhen.games.continuum.rules.mechanics import Blow
from elsewhen.games.continuum.rules.rulings import Rulings

Numbers: TypeAlias = NDArray[np.int64]

MOST_ROUNDS = 100
TIE_BREAKS = 8
"""Initiative is rolled this many times, and the later rolls only settle ties."""
MOST_TRIALS, PILOT_TRIALS = 10_000, 50
MOST_WORK = 80_000_000
"""In trials times rounds times pairs of fighters, which is what the time goes by. This many take some five seconds."""
MOST_DICE_IN_ALL = 20_000
"""Of all the different attacks, since the odds of each are worked out first."""


class MeleeOdds(Struct, frozen=True):
    """Shares of the trials."""

    party_wins: float
    opponents_win: float
    undecided: float
    down: list[float]
    """For each of the party. The dead are down too."""
    dead: list[float]
    rounds: float


class Melee:
    def __init__(self, rulings: Rulings, party: Sequence[Fighter], opponents: Sequence[Fighter]) -> None:
        self._fighters, self._party = [*party, *opponents], len(party)
        self._sides = np.arange(len(self._fighters)) < len(party)
        self._health = np.array([[each.sheet.left(kind) for each in self._fighters] for kind in ("soft", "hard")])
        self._most = int(self._health.max())

        @cache
        def at_most(blow: Blow) -> Chances:
            return np.minimum(1, np.cumsum(harm(rulings, blow, self._most).chances))

        blows = [[attacker.blow(target) for target in self._fighters] for attacker in self._fighters]
        self._hard = np.array([row[0].hard for row in blows], dtype=np.int64)
        foes = self._sides[:, None] != self._sides
        different = {blows[a][b] for a, b in np.argwhere(foes)}
        if sum(blow.hand.dice + blow.defence for blow in different) > MOST_DICE_IN_ALL:
            raise TooCostly("So many different attacks with so many dice would take too long; try fewer fighters.")
        tables = [at_most(blows[a][b]) if foe else np.ones(self._most + 1) for (a, b), foe in np.ndenumerate(foes)]
        # Each pair's table is lifted by its number, so that one search serves every pair.
        self._tables = np.concatenate([table + pair for pair, table in enumerate(tables)])

    def affordable_trials(self, gang_up: bool) -> int:
        """As many thousands as there is time for, going by how long a few fights last."""
        work = self.simulate(PILOT_TRIALS, gang_up, seed=0).rounds * len(self._fighters) ** 2
        return min(MOST_TRIALS, int(MOST_WORK / work) // 1000 * 1000)

    def simulate(self, trials: int, gang_up: bool, seed: int) -> MeleeOdds:
        random, count = np.random.default_rng(seed), len(self._fighters)
        left = np.repeat(self._health[None], trials, axis=0)
        order, rounds, going = self._order(random, trials), np.zeros(trials), np.arange(trials)
        for _ in range(MOST_ROUNDS):
            if not len(going := going[self._undecided(left[going])]):
                break
            rounds[going] += 1
            for turn in range(count):
                self._attack(random, left, going, order[going, turn], gang_up)
        up, undecided = left.min(axis=1) > 0, self._undecided(left)
        party_up = up[:, self._sides].any(axis=1)
        return MeleeOdds(
            party_wins=float((party_up & ~undecided).mean()),
            opponents_win=float((~party_up).mean()),
            undecided=float(undecided.mean()),
            down=(~up[:, : self._party]).mean(axis=0).tolist(),
            dead=(left[:, 1, : self._party] <= 0).mean(axis=0).tolist(),
            rounds=float(rounds.mean()),
        )

    def _undecided(self, left: Numbers) -> NDArray[np.bool_]:
        up = left.min(axis=1) > 0
        return np.asarray(up[:, self._sides].any(axis=1) & up[:, ~self._sides].any(axis=1))

    def _order(self, random: np.random.Generator, trials: int) -> Numbers:
        totals = []
        for fighter in self._fighters:
            throws = Pool(fighter.sheet.use("initiative").dice, "Initiative").spread(())
            faces, chances = zip(*((thrown.total, n / throws.total) for thrown, n in throws.weights), strict=True)
            totals.append(random.choice(faces, (TIE_BREAKS, trials), p=chances))
        return np.lexsort(-np.stack(totals, axis=2), axis=1)

    def _attack(self, random: np.random.Generator, left: Numbers, trials: Numbers, who: Numbers, gang_up: bool) -> None:
        """One turn of each of some trials, in which `who` attacks if they and any foe are still up."""
        rows, kind, state = np.arange(len(trials)), self._hard[who], left[trials]
        up = state.min(axis=1) > 0
        foes = up & (self._sides != self._sides[who][:, None])
        preference = random.random(foes.shape) - (state[rows, kind] if gang_up else 0)
        target = np.where(foes, preference, -np.inf).argmax(axis=1)
        pair = who * len(self._fighters) + target
        found = np.searchsorted(self._tables, pair + random.random(len(trials)), side="right")
        damage = np.minimum(found - pair * (self._most + 1), self._most)
        left[trials, kind, target] -= damage * (up[rows, who] & foes[rows, target])
