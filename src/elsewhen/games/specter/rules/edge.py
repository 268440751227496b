"""What a human brings to an action: their talents, and every effect that covers it."""

from collections.abc import Iterable
from typing import get_args

from msgspec import Struct

from elsewhen.games.specter.rules.arrow import PLUS_DICE, PlusDie
from elsewhen.games.specter.rules.character import Character
from elsewhen.games.specter.rules.effects import Effect, Grant
from elsewhen.games.specter.rules.mechanics import gold_bonus
from elsewhen.games.specter.rules.pack import Pack
from elsewhen.games.specter.rules.verbs import PHYSICAL, SPARK, Context, Verb
from elsewhen.games.specter.rules.world import Active, Play

TALENT = Grant(means=1, die="d8")


class Edge(Struct, frozen=True):
    grants: tuple[tuple[str, Grant], ...]
    """Each with the name of what gives it."""

    @property
    def die(self) -> PlusDie:
        return max((grant.die for _, grant in self.grants if grant.die), key=PLUS_DICE.index, default="d6")

    @property
    def means(self) -> int:
        """Everyone has one to begin with."""
        return 1 + sum(grant.means for _, grant in self.grants)

    @property
    def gold(self) -> tuple[int, ...]:
        return tuple(grant.gold for _, grant in self.grants if grant.gold)

    @property
    def boosts(self) -> int:
        """These come afresh with each action, and are spent before those that the human holds."""
        return sum(grant.boost for _, grant in self.grants)

    @property
    def clutches(self) -> int:
        """As with Boosts."""
        return sum(grant.clutch for _, grant in self.grants)

    @property
    def marks(self) -> str:
        """As a sheet shows it beside a verb: `d8 g2 ↑↻`."""
        gold = f"g{gold_bonus(self.gold)}" if self.gold else ""
        return " ".join(filter(None, (self.die, gold, "↑" * self.boosts + "↻" * self.clutches)))

    def __str__(self) -> str:
        return "; ".join(f"{name} ({', '.join(grant.lasting)})" for name, grant in self.grants)


def own_edge(
    human: Character, pack: Pack, verb: Verb | None, context: Context | None = None, used: Iterable[Active] = ()
) -> Edge:
    """What the sheet alone gives, and any effects that have been `used`."""
    effects = _in_force(human, pack, used)
    talents = [("Talent", TALENT) for talent in human.talents if talent == verb]
    return Edge((*talents, *((name, effect.grant) for name, effect in effects if effect.covers(verb, context))))


def edge(play: Play, verb: Verb | None, context: Context | None = None, *, successive: bool = True) -> Edge:
    """`successive` is whether the action is toward the goal that is open."""
    used = (each for each in play.world.active_on(play.actor_id).values() if successive or each.effect.until != "goal")
    return own_edge(play.actor, play.pack, verb, context, used)


def favoured_contexts(play: Play) -> list[Context]:
    """The contexts in which one of the human's effects applies to some verb."""
    effects = _in_force(play.actor, play.pack, play.world.active_on(play.actor_id).values())
    return [context for context in get_args(Context) if any(context in effect.contexts for _, effect in effects)]


def _in_force(human: Character, pack: Pack, used: Iterable[Active]) -> list[tuple[str, Effect]]:
    """The effects that need no using, and those that have been `used`, each with the name of what gives it."""
    passive = [(each.name, each.effect) for each in pack.abilities_of(human).values() if each.effect.passive]
    return passive + [(each.name, each.effect) for each in used]


def sink_on(human: Character, verb: Verb | None) -> int:
    """The Sink that weighs on a verb. COAX and DETECT have none."""
    return human.harm if verb in PHYSICAL else human.drain if verb in SPARK else 0
