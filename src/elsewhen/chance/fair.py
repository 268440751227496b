"""Closed forms for what is asked most: fair dice that are added up, exploded, or kept from one end.

They rest on a fair die's generating function, 1 + x + ... + xˢ⁻¹, being (1 − xˢ) / (1 − x).
"""

from fractions import Fraction
from itertools import accumulate
from math import comb

from flint import fmpz_poly

from elsewhen.chance.ranking import last_kept_ways
from elsewhen.chance.series import Series, stays_exact
from elsewhen.chance.tally import Tally

_WORD = 2**61
"""Weights up to this are quickest in FLINT."""
_MOST_ENDINGS = 100_000


def fair_sum(count: int, faces: range) -> Tally:
    """Differentiating the power gives each weight from three earlier ones, and the upper half mirrors the lower."""
    sides = len(faces)
    span = count * (sides - 1)
    weights = [0] * sides + [1]
    for k in range(span // 2):
        earlier = (k + 1 - sides - count * sides) * weights[k + 1] + (span + sides - k) * weights[k]
        weights.append(((k + count) * weights[-1] + earlier) // (k + 1))
    lower = weights[sides:]
    return _from(count * faces.start, lower + lower[: (span + 1) // 2][::-1], sides**count)


def fair_kept(count: int, faces: range, kept: int, *, highest: bool) -> Tally:
    """Sums over the last face kept and the number of better dice, whose total goes by inclusion and exclusion."""
    sides = len(faces)
    ways = [last_kept_ways(count, kept, 1, 1, worse) for worse in range(sides)]
    length = kept * (sides - 1) + 1
    weights = [0] * length
    for better in reversed(range(kept)):
        # Horner's rule in x / (1 − x), by which multiplying is taking running sums.
        weights = list(accumulate(weights[:-1], initial=0))
        choices = 1
        for overshooting in range(better + 1):
            places = range(overshooting * (sides - 1), length, kept - overshooting)
            for at, by_better in zip(places, ways, strict=True):
                weights[at] += choices * by_better[better]
            choices = choices * (overshooting - better) // (overshooting + 1)
    return _from(kept * faces.start, weights if highest else weights[::-1], sides**count)


def fair_exploding(count: int, faces: range) -> Series:
    """The dice come to some highest faces, and for each die one other face that ended its run."""
    sides, top = len(faces), faces[-1]
    fewest, weights = tops(count, sides, _WORD, 1)
    spaced = [0] * (len(weights) * top)
    spaced[::top] = weights
    endings = Series(fmpz_poly([1] * (sides - 1)), sides - 1, faces.start) ** count
    return Series(fmpz_poly(spaced), _WORD, fewest * top, rough=count > 0) * endings


def exploding_below(count: int, faces: range, total: int) -> Fraction | None:
    """The exact chance that exploding dice come to less than a total, where that is cheap.

    However far the dice can run, only so many highest faces fit below the total.
    """
    sides, room = len(faces), total - count * faces.start
    most = (room - 1) // faces[-1]
    if not stays_exact(count * sides, (count + most) * sides.bit_length()) or count * sides > _MOST_ENDINGS:
        return None
    endings, ways = fair_sum(count, range(sides - 1)), 0
    below = list(accumulate(endings.weights))
    for shown in range(most + 1):
        ways = ways * sides + comb(shown + count - 1, shown) * below[min(room - shown * faces[-1], len(below)) - 1]
    return Fraction(ways, sides ** (count + most))


def tops(runs: int, sides: int, ways: int, out_of: int) -> tuple[int, list[int]]:
    """How many highest faces some exploding dice show: the fewest, and the whole weights from there on.

    This is a negative binomial that shares out a weight of `ways / out_of`, without the tails that round to nothing.
    """
    ways, out_of, shown = ways * (sides - 1) ** runs, out_of * sides**runs, 0
    weights: list[int] = []
    while (weight := ways // out_of) or shown * (sides - 1) < runs:
        if weight or weights:
            weights.append(weight)
        ways, out_of, shown = ways * (runs + shown) // (shown + 1), out_of * sides, shown + 1
    return shown - len(weights), weights


def _from(lowest: int, weights: list[int], out_of: int) -> Tally:
    return Tally(tuple(range(lowest, lowest + len(weights))), tuple(weights), out_of)
