"""What a Shifting Task is likely to cost. Its chance of success says little, since it fails only by deleting."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from elsewhen.chance import DECK, spread
from elsewhen.engine import bind
from elsewhen.games.shifter.rules import mechanics, tasks
from elsewhen.games.shifter.rules.cards import Hand
from elsewhen.games.shifter.rules.world import Play, Terms
from elsewhen.report import percent


class Stakes(Struct, frozen=True):
    unscathed: Fraction
    deletion: Fraction
    mean_loss: float
    worst_loss: int

    def __str__(self) -> str:
        if self.unscathed > 1 / 2:
            return f"No loss {percent(float(self.unscathed))} of the time"
        return f"Costs about {self.mean_loss:.0f} Stability"


def stakes_of(play: Play, terms: Terms) -> Stakes:
    """The actor's prospects, from the deck as it stands."""
    return _stakes(tasks.hand(play, terms), terms.total, play.actor.stability)


def stakes_in_turn(play: Play, turns: Mapping[str, Terms]) -> dict[str, Stakes]:
    """The prospects of Shifters who draw one after another, before any of them has.

    Cards that nobody has seen yet do not change the next Shifter's chances, unless they use up a running deck.
    """
    stakes, left = {}, tasks.cards_left(play)
    possible = left
    for who, terms in turns.items():
        hand = replace(tasks.hand(play, terms), left=left)
        possible = DECK if hand.reshuffles else possible
        stakes[who] = _stakes(replace(hand, left=possible), terms.total, play[who].stability)
        if tasks.discards_drawn_cards(play):
            left = hand.deck[hand.size :]
    return stakes


@lru_cache(1024)
def _stakes(hand: Hand, level: int, stability: int) -> Stakes:
    results = spread(bind(mechanics.shifting_task, hand, level, stability))
    return Stakes(
        unscathed=Fraction(sum(ways for result, ways in results.weights if not result.loss), results.total),
        deletion=Fraction(sum(ways for result, ways in results.weights if result.outcome == "deleted"), results.total),
        mean_loss=sum(result.loss * ways for result, ways in results.weights) / results.total,
        worst_loss=max(result.loss for result, _ in results.weights),
    )
